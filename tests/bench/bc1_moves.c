/* Finds a list of moves for kernels/bc/colour_moves.h: each in turn is the one, of many drawn at random, that
 * raises the pictures' mean PSNR most. It then scores that list and the table on blocks that it did not tune
 * on. Scores leave out the encoder's last rematch, so they compare only with each other. */
#include "core/codec/codec.h"
#include "core/picture/read.h"
#include "kernels/bc/colour_search.h"

#include <math.h>
#include <stdalign.h>
#include <stdio.h>

static int blocks = 1024, draws = 400, seed = 1;
static char **paths;

static const GOptionEntry options[] = {
    {"blocks", 0, 0, G_OPTION_ARG_INT, &blocks, "Of each picture, to tune on and to score on (1024)", "N"},
    {"draws", 0, 0, G_OPTION_ARG_INT, &draws, "Moves to try for each place in the list (400)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "For the blocks and the moves (1)", "N"},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "IMAGE..."},
    {0},
};

/* A vector of blocks from one picture, part of the way through a list. */
typedef struct {
    Patch patch;
    Extent extent;
    Candidate best;
    vf energy; /* the constant that errors leave out */
    vf flat_error;
} Search;

typedef struct {
    Search *searches; /* picture by picture */
    int pictures, vectors;
} Sample;

static MsImage *read_bytes(const char *path, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) image = ms_image_read(path, NULL, NULL, error);
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) plain = image ? ms_decode(run, image, error) : NULL;
    g_autoptr(MsImage) bytes = plain ? ms_convert_samples(run, plain, MS_SAMPLE_U8, error) : NULL;
    if (!bytes)
        return NULL;
    ms_run_keep_image(run, bytes);
    return ms_run_finish(run, error) ? g_steal_pointer(&bytes) : NULL;
}

/* Takes blocks at random from the black squares of a chessboard, or from the white ones. */
static void start_search(Search *search, const MsPlane *plane, int colour, GRand *random)
{
    vu texels[16];
    search->energy = splat(0);
    for (int lane = 0; lane < LANES; lane++) {
        int row = g_rand_int_range(random, 0, (plane->height + 3) / 4);
        int column = g_rand_int_range(random, 0, (plane->width + 7) / 8) * 2 + (row + colour) % 2;
        for (int i = 0; i < 16; i++) {
            const guint32 *line =
                (const guint32 *)ms_plane_row(plane, MIN(4 * row + i / 4, plane->height - 1));
            texels[i][lane] = line[MIN(4 * column + i % 4, plane->width - 1)];
        }
    }
    for (int i = 0; i < 48; i++)
        search->energy += to_float(byte_of(texels[i / 3], i % 3) * byte_of(texels[i / 3], i % 3));
    search->patch = (Patch){.channels = 3, .weights = {1, 1, 1}};
    patch_load(&search->patch, texels);
    Projection onto;
    project(&search->patch, &onto);
    search->extent = extent_of(&search->patch, &onto);
    search->best = first_candidate(&search->extent, splat(3));
    search->flat_error =
        vmin(try_flat(&search->patch, splat(3)).error, try_flat(&search->patch, splat(2)).error);
}

static Candidate after_move(const Search *search, Move move, gboolean as_best)
{
    Candidate best = search->best;
    if (as_best)
        make_move(&search->patch, &search->extent, move, splat(3), BEST_REACH, &best);
    else
        make_move(&search->patch, &search->extent, move, splat(3), NORMAL_REACH, &best);
    return best;
}

/* The mean PSNR after a move, which stays made if `keep` is set. */
static double score_move(const Sample *sample, Move move, gboolean as_best, gboolean keep)
{
    double sum = 0;
    Search *search = sample->searches;
    for (int picture = 0; picture < sample->pictures; picture++) {
        double squares = 0;
        for (int i = 0; i < sample->vectors; i++, search++) {
            Candidate best = after_move(search, move, as_best);
            vf error = vfma(vmin(best.error, search->flat_error), 2, search->energy);
            for (int lane = 0; lane < LANES; lane++)
                squares += error[lane];
            if (keep)
                search->best = best;
        }
        sum += 10 * log10(255.0 * 255 * 48 * LANES * sample->vectors / MAX(squares, 1));
    }
    return sum / sample->pictures;
}

/* From the start. */
static double score_list(const Sample *sample, const Move *moves, int count, gboolean as_best)
{
    for (int i = 0; i < sample->pictures * sample->vectors; i++)
        sample->searches[i].best = first_candidate(&sample->searches[i].extent, splat(3));
    double score = 0;
    for (int i = 0; i < count; i++)
        score = score_move(sample, moves[i], as_best, TRUE);
    return score;
}

/* Small insets are the likeliest, since they gain most often. */
static Move any_move(GRand *random)
{
    static const int tops[] = {3, 3, 2, 0};
    Move move = {g_rand_boolean(random) ? FROM_AXIS : FROM_BEST};
    move.top = tops[g_rand_int_range(random, 0, move.from == FROM_AXIS ? 3 : 4)];
    int most_inset = 1 << g_rand_int_range(random, 1, 5), most_width = 10 * g_rand_int_range(random, 0, 3);
    for (int end = 0; end < 2; end++) {
        move.insets[end] = (float)g_rand_int_range(random, -most_inset, MIN(most_inset, 6) + 1);
        move.widen[end] = move.from == FROM_AXIS ? (float)g_rand_int_range(random, 0, most_width + 1) : 0;
    }
    return move;
}

static void print_move(Move move, double score)
{
    static const char *const names[] = {
        [FROM_AXIS] = "FROM_AXIS", [FROM_BEST] = "FROM_BEST", [REMATCH] = "REMATCH"};
    printf("    {%s, %d, {%g, %g}, {%g, %g}}, /* %.3f dB */\n", names[move.from], move.top, move.insets[0],
           move.insets[1], move.widen[0], move.widen[1], score);
}

/* The moves that `normal` makes are chosen for its fit, and the rest for that of `best`. */
static void tune(const Sample *sample, GRand *random, Move *moves)
{
    for (int place = 0; place < BEST_MOVES; place++) {
        gboolean as_best = place >= NORMAL_MOVES;
        if (place == NORMAL_MOVES)
            score_list(sample, moves, place, TRUE);
        double most = -INFINITY;
        for (int draw = 0; draw <= draws; draw++) {
            Move move = draw ? any_move(random) : (Move){REMATCH};
            double score = score_move(sample, move, as_best, FALSE);
            if (score > most)
                moves[place] = move;
            most = MAX(most, score);
        }
        print_move(moves[place], score_move(sample, moves[place], as_best, TRUE));
    }
}

static gboolean fill_samples(Sample *samples, GRand *random, GError **error)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu"}, error);
    for (int picture = 0; devices && paths[picture]; picture++) {
        g_autoptr(MsImage) image = read_bytes(paths[picture], &(MsContext){devices}, error);
        if (!image) {
            g_prefix_error(error, "%s: ", paths[picture]);
            return FALSE;
        }
        for (int colour = 0; colour < 2; colour++)
            for (int i = 0; i < samples[colour].vectors; i++)
                start_search(&samples[colour].searches[picture * samples[colour].vectors + i],
                             ms_image_plane(image, 0, 0), colour, random);
    }
    return devices != NULL;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_add_main_entries(parser, options, NULL);
    if (!g_option_context_parse(parser, &argc, &argv, &error) || !paths || blocks < LANES || draws < 1) {
        g_printerr("%s\n", error ? error->message : "Name some pictures; --help lists the options.");
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    int pictures = (int)g_strv_length(paths), vectors = blocks / LANES;
    gsize count = (gsize)pictures * (gsize)vectors;
    Search *searches = g_aligned_alloc(2 * count, sizeof(Search), alignof(Search));
    Sample samples[2] = {{searches, pictures, vectors}, {searches + count, pictures, vectors}};
    if (fill_samples(samples, random, &error)) {
        Move moves[BEST_MOVES] = {0};
        tune(&samples[0], random, moves);
        for (int as_best = 0; as_best < 2; as_best++) {
            int length = as_best ? BEST_MOVES : NORMAL_MOVES;
            printf("%d moves on other blocks: %.3f dB, and the table's %.3f\n", length,
                   score_list(&samples[1], moves, length, as_best),
                   score_list(&samples[1], colour_moves, length, as_best));
        }
    } else {
        g_printerr("%s\n", error->message);
    }
    g_aligned_free(searches);
    return error != NULL;
}
