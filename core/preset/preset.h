/* Settings for a library: targets, and rules that pick files by pattern. docs/batch.md has the format. */
#pragma once

#include "core/prepare/slot.h"
#include "core/preset/pattern.h"
#include "core/texture/choice.h"

/* The most that one target's textures may take, in bytes; 0 for no limit. */
typedef struct {
    guint64 memory, download;
} MsBudget;

/* From MiB, or "none" for 0. An error names the key. */
gboolean ms_budget_parse(const char *key, const char *value, guint64 *bytes, GError **error);
/* In MiB as a preset takes it, without the unit, and rounded up. */
char *ms_budget_text(guint64 bytes);

/* What the rules come to for one file and target. */
typedef struct {
    MsRequest request;
    gboolean skip;
    MsChannelLayouts pack_as; /* the packs that it goes into, by its name */
    gboolean cubemap;
    MsBudget budget;          /* the same for every file */
    gboolean protect;         /* a budget gives it the best that it has */
    gboolean may_shrink;      /* under a budget */
    gboolean strength_is_set; /* so a budget has no say in it */
    gboolean overridden;      /* by a rule for this file alone */
    guint64 key; /* a digest of the target and the rules that matched: equal keys mean equal settings */
} MsFileSettings;

typedef struct {
    char *pattern;       /* NULL for every file */
    MsTargets targets;   /* that it is limited to; 0 for all */
    GPtrArray *settings; /* keys and values in turn */
    GString *comments;   /* whole lines, which are written back */

    /*< private >*/
    guint index;
    GPatternSpec *matcher; /* NULL if the pattern has no wildcard */
} MsRule;

typedef struct {
    MsTargets targets; /* 0 for none in particular */
    GPtrArray *rules;  /* MsRule; later ones win. The first has no pattern. */

    /*< private >*/
    /* The same rules, kept so that thousands for single files cost the others nothing. */
    GPtrArray *with_wildcards;
    GHashTable *by_subject; /* an array of those without */
} MsPreset;

MsPreset *ms_preset_new(void);
MsPreset *ms_preset_copy(const MsPreset *preset);
/* A copy whose patterns have gone through ms_pattern_move(). */
MsPreset *ms_preset_moved(const MsPreset *preset, const char *from, const char *to);
void ms_preset_free(MsPreset *preset);

/* The bytes may be anything. A fault gives MS_ERROR_USAGE, with its line. Errors do not name the file. */
MsPreset *ms_preset_parse(GBytes *bytes, GError **error);
MsPreset *ms_preset_load(const char *path, GError **error);
char *ms_preset_text(const MsPreset *preset);
gboolean ms_preset_save(const MsPreset *preset, const char *path, GError **error);

/* Appends a rule, which the preset owns. */
MsRule *ms_preset_add_rule(MsPreset *preset, const char *pattern);
/* The last rule with this pattern for just this target, or for all if that is NULL; NULL if there is none. */
MsRule *ms_preset_find_rule(const MsPreset *preset, const char *pattern, const MsTarget *target);
/* The same, added if need be. */
MsRule *ms_preset_rule(MsPreset *preset, const char *pattern, const MsTarget *target);
/* Takes a recipe's keys, and those of the rest of MsFileSettings. A NULL value takes the key out. */
gboolean ms_rule_set(MsRule *rule, const char *key, const char *value, GError **error);
/* NULL if there is no rule, or it does not set the key. */
const char *ms_rule_get(const MsRule *rule, const char *key);

/* `name` is the file's path within the library. `target` may be NULL. */
MsFileSettings ms_preset_settings(const MsPreset *preset, const MsTarget *target, const char *name);

/* Adds a notice for each rule that sets something, and matches none of the names. */
void ms_preset_tell_idle_rules(const MsPreset *preset, const GPtrArray *names, GPtrArray *notices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPreset, ms_preset_free)
