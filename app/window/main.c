#include "core/base/file.h"
#include "core/base/system.h"
#include "ui/window/application.h"

/* In the build tree the settings schema is not installed, and GIO aborts without it. */
static void use_schema_of_build_tree(void)
{
    g_autofree char *program = ms_program_path();
    g_autofree char *data = ms_absolute_path("../../../data", program);
    g_autofree char *schemas = ms_path_join(data, "gschemas.compiled");
    if (ms_file_exists(schemas))
        g_setenv("GSETTINGS_SCHEMA_DIR", data, FALSE);
}

int main(int argc, char **argv)
{
    use_schema_of_build_tree();
    argv = ms_program_start(argv);
    int status = g_application_run(ms_application_new(), (int)g_strv_length(argv), argv);
    /* Settings are saved by now, and an unfinished export leaves nothing on disk. */
    ms_program_end(status);
}
