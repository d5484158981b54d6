/* A budget against one format under one cap on size, on real game textures. */
#include "tests/cli/batch_common.h"

/* So that a few lossless textures do not decide the mean. */
#define MOST_DB 60

typedef struct {
    double mean, worst;
    gint64 memory;
} Scores;

static Scores convert(const char *folder, const char *options)
{
    g_autofree char *words = g_strconcat("art -o out -t desktop -q fast ", options, NULL);
    g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 0);
    JsonArray *files = json_object_get_array_member(cli_outcome_json(outcome), "files");
    Scores scores = {0, MOST_DB, total(outcome, "memory_bytes")};
    for (guint i = 0; i < json_array_get_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);
        double score = json_object_get_null_member(file, "score_db")
                           ? MOST_DB
                           : json_object_get_double_member(file, "score_db");
        scores.mean += MIN(score, MOST_DB) / json_array_get_length(files);
        scores.worst = MIN(scores.worst, score);
    }
    return scores;
}

static void test_beats_one_cap(void)
{
    static const char *const kinds[] = {"corpus/alpha", "corpus/color", "corpus/mask", "corpus/normal"};
    g_autofree char *folder = test_folder();
    test_write(folder, "art/.keep", "", 0);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = test_sample_path(kinds[i]);
        g_autoptr(GFile) link = g_file_new_build_filename(folder, "art", strchr(kinds[i], '/'), NULL);
        if (!path)
            return;
        g_assert_true(g_file_make_symbolic_link(link, path, NULL, NULL));
    }
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    Scores capped = convert(folder, "-f bc7 --max-size 512");
    g_autofree char *budget = g_strdup_printf("--budget %.6f", (double)capped.memory / (1 << 20));
    Scores fitted = convert(folder, budget);
    g_assert_cmpint(fitted.memory, <=, capped.memory + 1);
    g_assert_cmpint(fitted.memory, >, capped.memory / 100 * 97);
    g_assert_cmpfloat(fitted.mean, >, capped.mean + 1.5);
    g_assert_cmpfloat(fitted.worst, >, capped.worst + 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/budget/beats-one-cap", test_beats_one_cap);
    return g_test_run();
}
