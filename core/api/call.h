/* Translates between one call of the public interface and the core. */
#pragma once

#include "core/api/mipsmith.h"
#include "core/base/error.h"
#include "core/image/part.h"
#include "core/texture/choice.h"

typedef struct {
    MsContext context;
    MipsmithOptions options;
    MsRecipe recipe;
    MsPart part;
    gboolean overwrite;
    GError *error;
} ApiCall;

/* Reads the settings alone. */
gboolean api_call_read(ApiCall *call, const MipsmithOptions *options);
/* The same, and makes the context. */
gboolean api_call_begin(ApiCall *call, MipsmithDevices *devices, const MipsmithOptions *options);
/* Keeps the call's error, if it has one, for mipsmith_error(). `file` is what it is about, or NULL. */
MipsmithStatus api_call_status(const ApiCall *call, const char *file);
void api_call_clear(ApiCall *call);

/* Fails, naming the argument, if it is NULL. */
gboolean api_require(ApiCall *call, gconstpointer argument, const char *name);
#define API_REQUIRE(call, argument) api_require(call, argument, #argument)
gboolean api_check_room(size_t size, guint64 needed, GError **error);

/* Tells the caller of work that succeeded. `candidate` is NULL if the image was not encoded. */
void api_report(const ApiCall *call, const MsImage *image, const MsCandidate *candidate,
                const GArray *notices, MipsmithFigures *figures);
/* Compares two whole images by the call's settings. `name` hints at the role, and may be NULL. */
void api_compare(ApiCall *call, MsImage *reference, MsImage *other, const char *name,
                 MipsmithFigures *figures);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ApiCall, api_call_clear)
