/* mipsmith-cli: the headless tool. */
#include "app/cli/commands.h"
#include "core/base/system.h"
#include "core/base/text.h"

#include <stdio.h>

static const CliCommand *const commands[] = {&cli_convert, &cli_rank,    &cli_compare, &cli_info,
                                             &cli_devices, &cli_formats, &cli_bench};

static void print_usage(FILE *stream)
{
    fprintf(stream, "%s\n\n", _("Usage: mipsmith-cli COMMAND [OPTION…]"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s %s%*s %s\n", commands[i]->name, commands[i]->arguments,
                16 - (int)g_utf8_strlen(commands[i]->arguments, -1), "", _(commands[i]->summary));
    fprintf(stream, "\n%s\n", _("“mipsmith-cli COMMAND --help” lists a command’s options."));
}

int main(int argc, char **argv)
{
    argv = ms_program_start(argv);
    argc = (int)g_strv_length(argv);

    const char *name = argc > 1 ? argv[1] : NULL;
    for (gsize i = 0; name && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i]->name))
            return (int)cli_run(commands[i], argc - 1, argv + 1);
    if (!name) {
        print_usage(stderr);
        return CLI_USAGE;
    }
    if (g_str_equal(name, "--version")) {
        puts("mipsmith-cli " MS_VERSION);
        return CLI_DONE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, name)) {
        print_usage(stdout);
        return CLI_DONE;
    }
    g_autofree char *shown = ms_printable(name);
    fprintf(stderr, _("mipsmith-cli: there is no command “%s”; “mipsmith-cli --help” lists them\n"), shown);
    return CLI_USAGE;
}
