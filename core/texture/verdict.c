/* Which contender ships: the smallest that reaches the bar, and of two alike in size the more usual. */
#include "core/base/error.h"
#include "core/texture/ranking.h"

/* Where none reaches the bar, more memory is not worth a gain under this. */
#define SLIGHT_GAIN_DB 1

static gboolean reaches(const MsContender *contender, const MsBar *bar)
{
    return contender->terraces ? isinf(contender->score) : contender->score >= bar->score;
}

/* The first of that standing which scores so much, or whose score is not known; or NULL. */
static MsContender *first_from(const MsRanking *ranking, MsStanding standing, const MsBar *bar)
{
    for (guint i = 0; i < ranking->contenders->len; i++) {
        MsContender *contender = ms_ranking_at(ranking, i);
        if (contender->halvings == 0 && contender->standing == standing &&
            (isnan(contender->score) || reaches(contender, bar)))
            return contender;
    }
    return NULL;
}

/* All that contend have been measured. */
static MsContender *best_of(const MsRanking *ranking)
{
    MsContender *best = NULL;
    for (guint i = 0; i < ranking->contenders->len; i++) {
        MsContender *contender = ms_ranking_at(ranking, i);
        if (contender->halvings == 0 && contender->standing == MS_CONTENDS &&
            (!best || contender->score > best->score))
            best = contender;
    }
    return best;
}

static MsVerdict verdict_for(MsContender *contender, MsVerdictKind kind)
{
    return (MsVerdict){isnan(contender->score) ? MS_VERDICT_PENDING : kind, contender};
}

MsVerdict ms_ranking_verdict(const MsRanking *ranking)
{
    const MsBar *bar = &ranking->bar;
    MsContender *found = first_from(ranking, MS_CONTENDS, bar);
    if (found)
        return verdict_for(found, found->copied ? MS_VERDICT_COPY : MS_VERDICT_REACHES);
    MsContender *best = best_of(ranking);
    if (best->score < bar->spoilt && (found = first_from(ranking, MS_LAST_RESORT, bar)))
        return verdict_for(found, MS_VERDICT_UNCOMPRESSED);
    if (ranking->request.min_psnr == 0)
        found = first_from(ranking, MS_CONTENDS, &(MsBar){.score = best->score - SLIGHT_GAIN_DB});
    gboolean saves = found && ms_shape_size(&found->shape) < ms_shape_size(&best->shape);
    return verdict_for(saves ? found : best, MS_VERDICT_FALLS_SHORT);
}

/* A smaller format that was passed over whatever its score, with an objection if one has that; or NULL. */
static const MsContender *smaller_listed(const MsRanking *ranking, const MsContender *shipped)
{
    const MsContender *found = NULL;
    for (const MsContender *other = ms_ranking_at(ranking, 0); other < shipped; other++)
        if (other->standing == MS_LISTED_ONLY &&
            ms_shape_size(&other->shape) < ms_shape_size(&shipped->shape) && (!found || other->objection))
            found = other;
    return found;
}

char *ms_ranking_reason(const MsRanking *ranking)
{
    MsVerdict verdict = ms_ranking_verdict(ranking);
    const MsContender *smaller = smaller_listed(ranking, verdict.contender);
    const char *format = verdict.contender->shape.format->label;
    double bar = ranking->bar.score;
    g_autofree char *reason = NULL;
    switch (verdict.kind) {
    case MS_VERDICT_COPY:
        return g_strdup_printf(_("It is %s already, and encoding it again could only lose more."), format);
    case MS_VERDICT_REACHES:
        reason = g_strdup_printf(smaller ? _("%s reaches the bar of %g dB.")
                                         : _("%s is the smallest that reaches the bar of %g dB."),
                                 format, bar);
        break;
    case MS_VERDICT_UNCOMPRESSED:
        return g_strdup_printf(_("%s keeps it crisp; all blocks fall far short of the bar of %g dB."), format,
                               bar);
    case MS_VERDICT_FALLS_SHORT:
        reason =
            g_strdup_printf(verdict.contender == best_of(ranking)
                                ? _("Of those that suit it, %s comes closest to the bar of %g dB.")
                                : _("%s falls short of the bar of %g dB, but larger formats gain little."),
                            format, bar);
        break;
    default:
        return NULL;
    }
    const char *objection = smaller ? smaller->objection : NULL;
    if (ranking->keeps_z)
        objection = _("A shader could not be sure to rebuild its Z, so it keeps three channels.");
    return g_strjoin(" ", reason, objection, NULL);
}
