#include "ui/inspect/shipment.h"

#include "core/base/path.h"
#include "ui/common/background.h"
#include "ui/common/mends.h"
#include "ui/inspect/memory.h"

typedef struct {
    GWeakRef page;
    GPtrArray *parcels;
    guint encoding; /* how many are still being encoded */
    guint done;     /* by the step under way, so that the next one is at fault if it fails */
    GError *error;  /* the first that encoding gave */
    guint planning; /* an idle source */
} Shipment;

typedef struct {
    Shipment *shipment;
    guint index;
} Ticket;

static int running;

gboolean ms_is_shipping(void)
{
    return running > 0;
}

static MsParcel *parcel_at(const Shipment *shipment, guint index)
{
    return shipment->parcels->pdata[index];
}

static MsContext context_of(const Shipment *shipment)
{
    return (MsContext){parcel_at(shipment, 0)->document->devices};
}

static void end(Shipment *shipment, const GError *error)
{
    g_autoptr(GtkWidget) page = g_weak_ref_get(&shipment->page);
    if (page && error) {
        g_autofree char *why = ms_with_way_out(error->message, ms_error_kind(error), ms_window_ways_out);
        ms_toast(page, _("%s was not written: %s"), parcel_at(shipment, shipment->done)->name, why);
    }
    for (guint i = 0; i < shipment->parcels->len; i++)
        ms_document_set_awake(parcel_at(shipment, i)->document, FALSE);
    g_weak_ref_clear(&shipment->page);
    g_ptr_array_unref(shipment->parcels);
    g_clear_error(&shipment->error);
    g_free(shipment);
    running--;
}

static guint hash_of_losses(const MsParcel *parcel)
{
    g_autofree char *losses = ms_paragraphs(parcel->export->notices, MS_NEEDS_ATTENTION);
    return *losses ? g_str_hash(losses) : 0;
}

static void remember(MsInspectPage *page, const Shipment *shipment, guint index)
{
    const MsParcel *parcel = parcel_at(shipment, index);
    GSettings *settings = ms_inspect_page_get_settings(page);
    gboolean first = TRUE;
    for (guint i = 0; i < index; i++)
        first &= parcel_at(shipment, i)->document != parcel->document;
    if (parcel->request.recipe.write.container)
        g_settings_set_string(settings, "container", parcel->request.recipe.write.container->name);
    if (parcel->variant.format)
        ms_memory_add_destination(
            settings, parcel->document,
            &(MsDestination){parcel->variant, parcel->path, .accepted = hash_of_losses(parcel)}, first);
}

static void tell_written(GtkWidget *page, const Shipment *shipment)
{
    const MsParcel *parcel = parcel_at(shipment, 0);
    const MsShape *written = &parcel->export->image->shape;
    const MsContainer *container = parcel->request.recipe.write.container;
    gboolean drops_mips = !(container && container->mips) && ms_wants_mips(&parcel->document->recipe.prepare);
    guint count = shipment->parcels->len;
    if (count > 1)
        ms_toast(page, g_dngettext(GETTEXT_PACKAGE, "Wrote %u file", "Wrote %u files", count), count);
    else
        ms_toast(page,
                 drops_mips ? _("Wrote %s as %s, without the mips that its type cannot hold")
                            : _("Wrote %s as %s"),
                 parcel->name,
                 parcel->variant.format ? ms_variant_name(parcel->variant) : written->format->label);
}

static void on_written(gpointer owner, gpointer data, const GError *error)
{
    Shipment *shipment = data;
    g_autoptr(MsInspectPage) page = g_weak_ref_get(&shipment->page);
    for (guint i = 0; page && i < shipment->done; i++)
        remember(page, shipment, i);
    if (page && !error)
        tell_written(GTK_WIDGET(page), shipment);
    end(shipment, error);
}

static void for_each(Shipment *shipment, gboolean (*step)(MsParcel *, const MsContext *, GError **),
                     const MsContext *context, GError **error)
{
    for (shipment->done = 0; shipment->done < shipment->parcels->len; shipment->done++)
        if (!step(parcel_at(shipment, shipment->done), context, error))
            return;
}

static void write_all(gpointer shipment, const MsContext *context, GError **error)
{
    for_each(shipment, ms_parcel_write, context, error);
}

static void make_all(gpointer shipment, const MsContext *context, GError **error)
{
    for_each(shipment, ms_parcel_make, context, error);
}

static void wait_to_plan(Shipment *shipment);

static void apply(const Shipment *shipment, const MsMend *mend)
{
    for (guint i = 0; i < shipment->parcels->len; i++) {
        MsParcel *parcel = parcel_at(shipment, i);
        MsRecipe recipe = parcel->document->recipe;
        if (ms_mend_applies(mend, parcel->export->notices) &&
            ms_recipe_set(&recipe, mend->key, mend->value, NULL))
            ms_document_set_recipe(parcel->document, &recipe);
    }
}

static void on_answered(AdwMessageDialog *dialog, const char *response, Shipment *shipment)
{
    g_signal_handlers_disconnect_by_data(dialog, shipment);
    const MsMend *mend = ms_mends;
    while (mend->label && !g_str_equal(mend->key, response))
        mend++;
    if (mend->label) {
        apply(shipment, mend);
        wait_to_plan(shipment);
    } else if (g_str_equal(response, "export")) {
        ms_in_background(NULL, context_of(shipment), write_all, on_written, shipment);
    } else {
        end(shipment, NULL);
    }
}

static void on_dialog_destroyed(AdwMessageDialog *dialog, Shipment *shipment)
{
    on_answered(dialog, "cancel", shipment);
}

/* A file of several is named with its folder, which may be all that tells them apart. */
static void tell_about(GArray *questions, const Shipment *shipment, const MsParcel *parcel)
{
    g_autofree char *folder = g_path_get_dirname(parcel->path),
                    *folder_name = g_filename_display_basename(folder);
    gboolean several = shipment->parcels->len > 1;
    g_autofree char *name = several ? ms_path_join(folder_name, parcel->name) : g_strdup(parcel->name);
    if (parcel->replaces)
        ms_tell(questions, MS_NOTICE_WOULD_REPLACE, _("A file named “%s” already exists."), name);
    if (hash_of_losses(parcel) == parcel->accepted)
        return;
    for (guint i = 0; i < parcel->export->notices->len; i++) {
        const MsNotice *notice = &g_array_index(parcel->export->notices, MsNotice, i);
        if (several)
            ms_tell(questions, notice->kind, _("%s: %s."), name, notice->text);
        else
            ms_tell(questions, notice->kind, _("%s."), notice->text);
    }
}

static void ask(GtkWidget *page, Shipment *shipment, const GArray *questions, const char *body)
{
    guint replaced = 0;
    gboolean crisp = FALSE;
    for (guint i = 0; i < shipment->parcels->len; i++) {
        const MsDocument *document = parcel_at(shipment, i)->document;
        replaced += (guint)parcel_at(shipment, i)->replaces;
        crisp |= document->base && ms_bar_for(document->base, &document->recipe.choose).crisp;
    }
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(page)),
        replaced ? g_dngettext(GETTEXT_PACKAGE, "Replace File?", "Replace Files?", replaced)
                 : _("Export Anyway?"),
        body));
    adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
    adw_message_dialog_set_close_response(dialog, "cancel");
    const char *safest = NULL;
    for (const MsMend *mend = ms_mends; mend->label; mend++) {
        if (!ms_mend_applies(mend, questions))
            continue;
        adw_message_dialog_add_response(dialog, mend->key, _(mend->label));
        if (!safest && !(crisp && mend->resamples))
            safest = mend->key;
    }
    adw_message_dialog_add_response(dialog, "export", replaced ? _("_Replace") : _("_Export"));
    if (replaced)
        adw_message_dialog_set_response_appearance(dialog, "export", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, safest ? safest : replaced ? "cancel" : "export");
    g_signal_connect(dialog, "response", G_CALLBACK(on_answered), shipment);
    g_signal_connect(dialog, "destroy", G_CALLBACK(on_dialog_destroyed), shipment);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_made(gpointer owner, gpointer data, const GError *error)
{
    Shipment *shipment = data;
    g_autoptr(GtkWidget) page = g_weak_ref_get(&shipment->page);
    if (!page || error) {
        end(shipment, error);
        return;
    }
    g_autoptr(GArray) questions = ms_notices_new();
    for (guint i = 0; i < shipment->parcels->len; i++)
        tell_about(questions, shipment, parcel_at(shipment, i));
    g_autofree char *body = ms_plain_paragraphs(questions, MS_NEEDS_ATTENTION);
    if (*body)
        ask(page, shipment, questions, body);
    else
        ms_in_background(NULL, context_of(shipment), write_all, on_written, shipment);
}

static void count_encoded(Shipment *shipment)
{
    if (--shipment->encoding > 0)
        return;
    if (shipment->error)
        end(shipment, shipment->error);
    else
        ms_in_background(NULL, context_of(shipment), make_all, on_made, shipment);
}

static void on_encoded(GObject *document, GAsyncResult *result, gpointer data)
{
    g_autofree Ticket *ticket = data;
    Shipment *shipment = ticket->shipment;
    if (!shipment->error)
        shipment->done = ticket->index;
    parcel_at(shipment, ticket->index)->candidate =
        ms_document_encode_finish(MS_DOCUMENT(document), result, shipment->error ? NULL : &shipment->error);
    count_encoded(shipment);
}

static gboolean plan_one(MsParcel *parcel, const MsContext *context, GError **error)
{
    return ms_parcel_plan(parcel, error);
}

static void plan_if_ready(gpointer data)
{
    Shipment *shipment = data;
    shipment->planning = 0;
    for (guint i = 0; i < shipment->parcels->len; i++)
        if (!ms_parcel_can_plan(parcel_at(shipment, i)))
            return;
    for (guint i = 0; i < shipment->parcels->len; i++)
        g_signal_handlers_disconnect_by_data(parcel_at(shipment, i)->document, shipment);
    for_each(shipment, plan_one, NULL, &shipment->error);
    shipment->encoding = 1;
    for (guint i = 0; !shipment->error && i < shipment->parcels->len; i++) {
        MsParcel *parcel = parcel_at(shipment, i);
        if (parcel->candidate)
            continue;
        shipment->encoding++;
        ms_document_encode_async(parcel->document, &parcel->contender, on_encoded,
                                 g_memdup2(&(Ticket){shipment, i}, sizeof(Ticket)));
    }
    count_encoded(shipment);
}

/* Not within the signal, since planning may end the shipment and let go of the document. */
static void look_again(Shipment *shipment)
{
    if (!shipment->planning)
        shipment->planning = g_idle_add_once(plan_if_ready, shipment);
}

static void wait_to_plan(Shipment *shipment)
{
    for (guint i = 0; i < shipment->parcels->len; i++)
        g_signal_connect_swapped(parcel_at(shipment, i)->document, "changed", G_CALLBACK(look_again),
                                 shipment);
    look_again(shipment);
}

static gboolean is_at_hand(const MsParcel *parcel)
{
    MsVariant variant = parcel->asked;
    if (variant.target && !variant.format &&
        !ms_document_get_shipped(parcel->document, variant.target, &variant))
        return FALSE;
    const MsOutcome *outcome = ms_document_get_outcome(parcel->document, variant);
    return outcome && !ms_document_is_stand_in(parcel->document, variant, outcome);
}

void ms_ship(MsInspectPage *page, GPtrArray *parcels)
{
    g_autoptr(GPtrArray) taken = parcels;
    const MsParcel *awaited = NULL;
    for (guint i = 0; i < parcels->len; i++) {
        const MsParcel *parcel = parcels->pdata[i];
        if (!ms_inspect_page_may_write(page, parcel->path))
            return;
        awaited = is_at_hand(parcel) ? awaited : parcel;
    }
    if (parcels->len == 0)
        return;
    if (awaited)
        ms_toast(GTK_WIDGET(page), _("%s will be written when encoding is done"), awaited->name);
    Shipment *shipment = g_new0(Shipment, 1);
    shipment->parcels = g_steal_pointer(&taken);
    g_weak_ref_init(&shipment->page, page);
    running++;
    for (guint i = 0; i < shipment->parcels->len; i++)
        ms_document_set_awake(parcel_at(shipment, i)->document, TRUE);
    wait_to_plan(shipment);
}
