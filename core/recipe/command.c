#include "core/recipe/command.h"

#include "core/base/file.h"

static void append_word(GString *command, const char *prefix, const char *rest)
{
    g_autofree char *word = g_strconcat(prefix, rest, NULL);
    gboolean harmless = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./+:")];
    g_autofree char *quoted = harmless ? g_strdup(word) : ms_shell_quote(word);
    g_string_append_printf(command, " %s", quoted);
}

static void append_option(GString *command, const MsRecipeKey *key, const char *value)
{
    append_word(command, key->letter ? "-" : "--", key->letter ? (char[]){key->letter, 0} : key->name);
    if (key->value_name)
        append_word(command, "", value);
}

static void append_path(GString *command, const char *path)
{
    append_word(command, path[0] == '-' ? "./" : "", path);
}

static GString *start_command(const char *gathering, char *const *inputs, const char *output)
{
    GString *command = g_string_new("mipsmith-cli convert");
    if (gathering)
        append_word(command, "--", gathering);
    for (; *inputs; inputs++)
        append_path(command, *inputs);
    append_path(g_string_append(command, " -o"), output);
    return command;
}

char *ms_command_for(const char *gathering, char *const *inputs, const char *output, const MsRecipe *recipe,
                     const char *target)
{
    MsRecipe shown = *recipe;
    if (ms_container_for_path(output))
        shown.write.container = NULL;
    GString *command = start_command(gathering, inputs, output);
    for (int i = 0; ms_recipe_key(i); i++) {
        const MsRecipeKey *key = ms_recipe_key(i);
        g_autofree char *value = ms_recipe_get(&shown, key->name);
        g_autofree char *usual = ms_recipe_get(&MS_RECIPE_DEFAULT, key->name);
        if (!g_str_equal(value, usual))
            append_option(command, key, value);
    }
    if (target)
        append_word(g_string_append(command, " --target"), "", target);
    return g_string_free(command, FALSE);
}

char *ms_library_command(char *const *inputs, const char *output, const char *preset)
{
    g_autofree char *folder = ms_path_join(output, "/");
    GString *command = start_command(NULL, inputs, folder);
    append_path(g_string_append(command, " --preset"), preset);
    return g_string_free(command, FALSE);
}
