#include "core/base/error.h"
#include "ui/window/application.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, MS_LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    int status = g_application_run(ms_application_new(), argc, argv);
    /* Cancelled work may still be inside a driver, which would not survive its own exit handlers.
     * Settings are saved by now, and an unfinished export has no name on disk yet. */
    fflush(NULL);
    _exit(status);
}
