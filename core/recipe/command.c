#include "core/recipe/command.h"

static void append_word(GString *command, const char *prefix, const char *rest)
{
    g_autofree char *word = g_strconcat(prefix, rest, NULL);
    gboolean harmless = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./+:")];
    g_autofree char *quoted = harmless ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted);
}

static void append_option(GString *command, const MsRecipeKey *key, const char *value)
{
    append_word(command, key->letter ? "-" : "--", key->letter ? (char[]){key->letter, 0} : key->name);
    if (key->value_name)
        append_word(command, "", value);
}

char *ms_command_for(const char *input, const char *output, const MsRecipe *recipe, const char *target)
{
    return ms_command_for_inputs(NULL, (char *[]){(char *)input, NULL}, output, recipe, target);
}

char *ms_command_for_inputs(const char *option, char *const *inputs, const char *output,
                            const MsRecipe *recipe, const char *target)
{
    MsRecipe shown = *recipe;
    if (ms_container_for_path(output))
        shown.write.container = NULL;
    GString *command = g_string_new("mipsmith-cli convert");
    if (option)
        append_word(command, "--", option);
    for (; *inputs; inputs++)
        append_word(command, **inputs == '-' ? "./" : "", *inputs);
    append_word(command, "-", "o");
    append_word(command, output[0] == '-' ? "./" : "", output);
    for (int i = 0; ms_recipe_key(i); i++) {
        const MsRecipeKey *key = ms_recipe_key(i);
        g_autofree char *value = ms_recipe_get(&shown, key->name);
        g_autofree char *usual = ms_recipe_get(&MS_RECIPE_DEFAULT, key->name);
        if (!g_str_equal(value, usual))
            append_option(command, key, value);
    }
    if (target)
        append_option(command, &(MsRecipeKey){"target", .value_name = ""}, target);
    return g_string_free(command, FALSE);
}
