/* Precompiled for core, since reading these is most of the time that a file takes. */
#include <CL/cl.h>
#include <gio/gio.h>
