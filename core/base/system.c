#include "core/base/system.h"

#include "config.h"
#include "core/base/os.h"

#include <libintl.h>

void ms_bind_translations(const char *binary)
{
    g_autofree char *file = binary ? ms_real_path(binary) : NULL;
    g_autofree char *beside = file ? ms_absolute_path("../../share/locale", file) : NULL;
    ms_os_bind_domain(GETTEXT_PACKAGE, beside && ms_is_folder(beside) ? beside : MS_LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

char **ms_program_start(char **argv)
{
    argv = ms_os_start(argv);
    g_autofree char *program = ms_program_path();
    ms_bind_translations(program);
    textdomain(GETTEXT_PACKAGE);
    return argv;
}
