/* Today's schema gives back every setting that an earlier release stored. */
#define G_SETTINGS_ENABLE_BACKEND
#include "config.h"

#include <gio/gio.h>
#include <gio/gsettingsbackend.h>

#define GROUP "io/github/mipsmith/Mipsmith"

static void test_settings(void)
{
    g_autofree char *data = g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "data", NULL);
    g_autofree char *path =
        g_build_filename(g_getenv("MIPSMITH_SOURCE_DIR"), "tests/released/0.1.0/settings.ini", NULL);
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(data, NULL, TRUE, NULL);
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, MS_APP_ID, FALSE);
    g_autoptr(GSettingsBackend) backend = g_keyfile_settings_backend_new(path, "/", NULL);
    g_autoptr(GSettings) settings = g_settings_new_full(schema, backend, NULL);

    g_autoptr(GKeyFile) stored = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(stored, path, G_KEY_FILE_NONE, NULL));
    g_auto(GStrv) keys = g_key_file_get_keys(stored, GROUP, NULL, NULL);
    g_assert_nonnull(keys);
    for (char **key = keys; *key; key++) {
        g_autoptr(GVariant) value = g_settings_get_value(settings, *key);
        g_autofree char *now = g_variant_print(value, FALSE);
        g_autofree char *then = g_key_file_get_value(stored, GROUP, *key, NULL);
        g_assert_cmpstr(now, ==, then);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/released/settings", test_settings);
    return g_test_run();
}
