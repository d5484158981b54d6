#include "core/base/error.h"
#include "core/base/system.h"
#include "ui/window/application.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* In the build tree the settings schema is not installed, and GIO aborts without it. */
static void use_schema_of_build_tree(void)
{
    g_autofree char *program = ms_program_path();
    g_autofree char *data = g_canonicalize_filename("../../../data", program);
    g_autofree char *schemas = g_build_filename(data, "gschemas.compiled", NULL);
    if (g_file_test(schemas, G_FILE_TEST_EXISTS))
        g_setenv("GSETTINGS_SCHEMA_DIR", data, FALSE);
}

int main(int argc, char **argv)
{
    use_schema_of_build_tree();
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, MS_LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    int status = g_application_run(ms_application_new(), argc, argv);
    /* Cancelled work may still be inside a driver, which would not survive its own exit handlers.
     * Settings are saved by now, and an unfinished export has no name on disk yet. */
    fflush(NULL);
    _Exit(status);
}
