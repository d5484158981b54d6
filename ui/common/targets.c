#include "ui/common/targets.h"

#define KEY "targets"

MsTargets ms_chosen_targets(GSettings *settings)
{
    g_auto(GStrv) names = g_settings_get_strv(settings, KEY);
    MsTargets targets = 0;
    for (char **name = names; *name; name++)
        ms_targets_parse(*name, &targets, NULL);
    return targets;
}

void ms_choose_targets(GSettings *settings, MsTargets targets)
{
    g_autofree char *text = ms_targets_text(targets);
    g_auto(GStrv) names = g_strsplit(text, ", ", -1);
    if (targets != ms_chosen_targets(settings))
        g_settings_set_strv(settings, KEY, (const char *const *)names);
}
