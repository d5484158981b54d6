#include "core/picture/read.h"
#include "tests/unit/prepare/common.h"

typedef struct {
    const char *folder;
    MsRole role;
} Folder;

static void check_file(const char *path, const Folder *folder, gboolean named)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) source = ms_image_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    MsAnalysis analysis = analyse(source, named ? path : "image1.png", RECIPE());
    g_test_message("%s: role %d, opacity %d, channels %d: %s", path, analysis.role, analysis.alpha_is_opacity,
                   analysis.needed, analysis.reason);
    gboolean with_alpha = folder->role == MS_ROLE_CUTOUT;
    if (with_alpha) {
        g_assert_cmpint(analysis.needed, ==, MS_RGBA);
        gboolean hard = strstr(path, "foliage") || strstr(path, "decal");
        g_assert_true(analysis.role == MS_ROLE_CUTOUT || (analysis.role == MS_ROLE_COLOR && !hard));
        /* That sheet has whole sprites under its clear texels. */
        g_assert_true(analysis.alpha_is_opacity == !strstr(path, "robot"));
    } else if (folder->role == MS_ROLE_DATA && (!named || strstr(path, "grey"))) {
        /* Only a name tells data from colour, which keeps all of it. */
        g_assert_true(analysis.role == MS_ROLE_COLOR && analysis.needed == MS_RGB);
    } else {
        g_assert_cmpint(analysis.role, ==, folder->role);
        g_assert_true((analysis.needed == MS_RG) == (folder->role == MS_ROLE_NORMAL));
    }
    if (!with_alpha)
        return;
    g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = MS_ROLE_CUTOUT));
    double coverage = coverage_of(source, 0, 0.5);
    for (int level = 0; MIN(source->shape.width, source->shape.height) >> level >= 16; level++)
        g_assert_cmpfloat_with_epsilon(coverage_of(mips, level, 0.5), coverage, 0.02);
}

static void test_folder_roles(gconstpointer data)
{
    const Folder *folder = data;
    g_autoptr(GPtrArray) paths = test_sample_files(folder->folder);
    for (guint i = 0; i < 2 * paths->len; i++)
        check_file(paths->pdata[i / 2], folder, i % 2 == 0);
}

int main(int argc, char **argv)
{
    static const Folder folders[] = {
        {"corpus/kodak", MS_ROLE_COLOR}, {"corpus/color", MS_ROLE_COLOR},  {"corpus/normal", MS_ROLE_NORMAL},
        {"corpus/mask", MS_ROLE_DATA},   {"corpus/alpha", MS_ROLE_CUTOUT}, {"corpus/hdr", MS_ROLE_COLOR},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *name = g_strconcat("/", folders[i].folder, NULL);
        g_test_add_data_func(name, &folders[i], test_folder_roles);
    }
    return g_test_run();
}
