/* The command "rank". */
#include "app/cli/commands.h"
#include "app/cli/origin.h"
#include "app/cli/print.h"
#include "core/base/text.h"
#include "core/texture/choice.h"

/* Half and quarter size. */
#define HALVINGS 2

static void print_row(const char *mark, const char *format, const char *size, const char *memory,
                      const char *download, const char *score)
{
    const char *const cells[] = {size, memory, download, score};
    printf("  %s %s%*s", mark, format, (int)MAX(16 - g_utf8_strlen(format, -1), 0), "");
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
        printf(" %*s%s", (int)MAX(11 - g_utf8_strlen(cells[i], -1), 0), "", cells[i]);
    putchar('\n');
}

static void print_ranking(const MsRanking *ranking)
{
    const MsContender *shipped = ms_ranking_verdict(ranking).contender;
    g_autofree char *reason = ms_ranking_reason(ranking);
    printf("\n%s: %s\n", _(ranking->request.target->label), reason);
    print_row(" ", _("format"), _("size"), _("memory"), _("download"), _("score"));
    for (guint i = 0; i < ranking->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(ranking, i);
        const MsShape *shape = &contender->shape;
        g_autofree char *size = g_strdup_printf("%dx%d", shape->width, shape->height),
                        *memory = ms_size_text(ms_shape_size(shape)),
                        *download = ms_size_text(contender->download),
                        *score = ms_psnr_text(contender->score);
        print_row(contender == shipped ? "*" : " ", shape->format->name, size, memory, download, score);
    }
}

static void add_verdict(JsonBuilder *json, const MsRanking *ranking)
{
    const MsContender *shipped = ms_ranking_verdict(ranking).contender;
    g_autofree char *reason = ms_ranking_reason(ranking);
    g_autoptr(GPtrArray) notices = ms_notices_texts(ranking->notices, MS_FOR_INFORMATION, cli_ways_out);
    ms_json_text(json, "target", ranking->request.target->name);
    ms_json_text(json, "recommended", shipped->shape.format->name);
    ms_json_text(json, "reason", reason);
    ms_json_texts(json, "notices", notices);
    json_builder_begin_array(json_builder_set_member_name(json, "candidates"));
    for (guint i = 0; i < ranking->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(ranking, i);
        ms_json_shape(json_builder_begin_object(json), &contender->shape);
        ms_json_text(json, "container", contender->recipe.write.container->name);
        ms_json_integer(json, "download_bytes", (gint64)contender->download);
        ms_json_number(json, "score_db", contender->score);
        ms_json_boolean(json, "recommended", contender == shipped);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

/* A script that names one target finds its answer at the top. */
static void add_json(JsonBuilder *json, const MsPrepared *prepared, const GPtrArray *rankings)
{
    const MsRanking *first = rankings->pdata[0];
    ms_json_text(json, "file", prepared->source.name);
    ms_json_text(json, "role", ms_role_name(prepared->analysis.role));
    ms_json_text(json, "role_reason", prepared->analysis.reason);
    ms_json_text(json, "kind", ms_kind_name(first->bar.kind));
    ms_json_text(json, "kind_reason", first->bar.reason);
    ms_json_number(json, "bar_db", first->bar.score);
    add_verdict(json, first);
    if (rankings->len == 1)
        return;
    json_builder_begin_array(json_builder_set_member_name(json, "targets"));
    for (guint i = 0; i < rankings->len; i++) {
        add_verdict(json_builder_begin_object(json), rankings->pdata[i]);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void print_text(const MsPrepared *prepared, const GPtrArray *rankings)
{
    const MsBar *bar = &((const MsRanking *)rankings->pdata[0])->bar;
    g_autofree char *name = ms_printable(prepared->source.name);
    cli_clear_progress();
    printf("%s\n", name);
    cli_print_field(_("Role"), "%s (%s)", ms_role_name(prepared->analysis.role), prepared->analysis.reason);
    cli_print_field(_("Kind"), "%s (%s)", ms_kind_name(bar->kind), bar->reason);
    for (guint i = 0; i < rankings->len; i++) {
        const MsRanking *ranking = rankings->pdata[i];
        g_autoptr(GPtrArray) notices = ms_notices_texts(ranking->notices, MS_FOR_INFORMATION, cli_ways_out);
        print_ranking(ranking);
        fflush(stdout);
        cli_print_notices(prepared->source.name, notices);
    }
}

static MsRanking *rank(CliSession *session, MsPrepared *source, const MsTarget *target, GError **error)
{
    MsRequest request = cli_request(session, target, TRUE);
    g_autoptr(MsPrepared) prepared = ms_prepared_vary(source, &request.recipe.prepare);
    g_autoptr(MsRanking) ranking = ms_ranking_new(prepared, &request, HALVINGS, &session->context, error);
    if (!ranking || !ms_ranking_measure(ranking, prepared, TRUE, &session->context, error))
        return NULL;
    /* What the target has to say of the one to ship. */
    request.recipe.encode.format = ms_ranking_verdict(ranking).contender->shape.format;
    g_autoptr(MsChoice) choice = ms_choice_new(prepared, &request, &session->context, error);
    if (!choice)
        return NULL;
    ms_tell_all(ranking->notices, choice->notices);
    return g_steal_pointer(&ranking);
}

static CliStatus run(CliSession *session)
{
    if (session->file_count == 0 || (session->file_count > 1 && !cli_gathers()))
        return cli_usage(session, _("name one file"));
    if (session->recipe.encode.format)
        return cli_usage(session, _("rank chooses the format, so it takes no --format"));
    g_autoptr(GError) error = NULL;
    g_autoptr(MsOrigin) origin = cli_origin(session, &error);
    if (!origin)
        return cli_report(session, NULL, error);
    if (!cli_start_devices(session))
        return CLI_FAILED;
    const char *path = origin->name;
    g_autoptr(MsImage) image = cli_open_origin(session, origin, &error);
    if (!image)
        return cli_report(session, NULL, error);
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){image, path}, &session->recipe.prepare);
    if (!ms_prepared_analyse(prepared, &session->context, &error))
        return cli_report(session, path, error);

    CliStatus status = CLI_DONE;
    MsTargets targets = ms_targets_to_rank(session->targets);
    g_autoptr(GPtrArray) rankings = g_ptr_array_new_with_free_func((GDestroyNotify)ms_ranking_free);
    for (const MsTarget *target = NULL;
         status != CLI_INTERRUPTED && (target = ms_targets_next(targets, target));) {
        MsRanking *ranking = rank(session, prepared, target, &error);
        if (ranking)
            g_ptr_array_add(rankings, ranking);
        else
            status = cli_report(session, path, error);
        g_clear_error(&error);
    }
    if (rankings->len > 0 && session->json)
        add_json(session->json, prepared, rankings);
    else if (rankings->len > 0)
        print_text(prepared, rankings);
    return status;
}

const CliCommand cli_rank = {"rank",
                             "FILE",
                             N_("List a texture’s candidates, and the one to ship"),
                             CLI_TAKES_DEVICE | CLI_TAKES_RECIPE | CLI_TAKES_PART | CLI_TAKES_TARGETS,
                             (const GOptionEntry *const[]){cli_origin_options, NULL},
                             run};
