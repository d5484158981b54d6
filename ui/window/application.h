#pragma once

#include <adwaita.h>

#define MS_TYPE_APPLICATION (ms_application_get_type())
G_DECLARE_FINAL_TYPE(MsApplication, ms_application, MS, APPLICATION, AdwApplication)

GApplication *ms_application_new(void);
