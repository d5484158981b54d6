/* Settings for a library: targets, and rules that pick files by pattern. docs/batch.md has the format. */
#pragma once

#include "core/texture/choice.h"

/* What the rules come to for one file and target. */
typedef struct {
    MsRequest request;
    gboolean skip;
    guint64 key; /* a digest of the target and the rules that matched: equal keys mean equal settings */
} MsFileSettings;

typedef struct {
    char *pattern;       /* NULL for every file */
    MsTargets targets;   /* that it is limited to; 0 for all */
    GPtrArray *settings; /* keys and values in turn */

    /*< private >*/
    GPatternSpec *matcher;
} MsRule;

typedef struct {
    MsTargets targets; /* 0 for none in particular */
    GPtrArray *rules;  /* MsRule; later ones win. The first has no pattern. */
} MsPreset;

MsPreset *ms_preset_new(void);
MsPreset *ms_preset_copy(const MsPreset *preset);
void ms_preset_free(MsPreset *preset);

/* The bytes may be anything. A fault gives MS_ERROR_USAGE, with its line. Errors do not name the file. */
MsPreset *ms_preset_parse(GBytes *bytes, GError **error);
MsPreset *ms_preset_load(const char *path, GError **error);
char *ms_preset_text(const MsPreset *preset);

/* Appends a rule, which the preset owns. */
MsRule *ms_preset_add_rule(MsPreset *preset, const char *pattern);
/* The last rule for just this file and target, or all targets if that is NULL. It is added if `create`,
 * and else may be NULL. */
MsRule *ms_preset_file_rule(MsPreset *preset, const char *name, const MsTarget *target, gboolean create);
/* Takes a recipe's keys, "min-psnr" and "skip". A NULL value takes the key out. */
gboolean ms_rule_set(MsRule *rule, const char *key, const char *value, GError **error);
/* NULL if the rule does not set the key. */
const char *ms_rule_get(const MsRule *rule, const char *key);

/* `name` is the file's path within the library. `target` may be NULL. */
MsFileSettings ms_preset_settings(const MsPreset *preset, const MsTarget *target, const char *name);

/* Adds a notice for each rule that sets something, and matches none of the names. */
void ms_preset_tell_idle_rules(const MsPreset *preset, const GPtrArray *names, GPtrArray *notices);

/* The same for names that differ only in letter case or in how their accents are composed. */
char *ms_fold_name(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPreset, ms_preset_free)
