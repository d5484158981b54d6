/* The Netpbm family: PBM, PGM and PPM as text or binary, PAM, and PFM. */
#include "core/picture/unpack.h"

#include <string.h>

#define WORD_SIZE 64

typedef struct {
    MsRaster raster;
    gboolean text;
    gboolean bitmap;
    guint64 width, height, max;
} Pnm;

static gboolean recognise(const guint8 *start)
{
    /* Text that merely begins with "P1" goes on with something other than a size. */
    const guint8 *next = start + 2, *last = start + MS_SIGNATURE_SIZE - 1;
    while (next < last && g_ascii_isspace(*next))
        next++;
    return start[0] == 'P' && start[1] && strchr("1234567fF", start[1]) &&
           (*next == '#' || (next > start + 2 && (g_ascii_isdigit(*next) || next == last ||
                                                  (start[1] == '7' && g_ascii_isupper(*next)))));
}

/* A comment counts as the line break that ends it. */
static int next_char(MsLoader *loader)
{
    int c = ms_input_byte(loader->file);
    if (c == '#')
        while (c != EOF && c != '\n' && c != '\r')
            c = ms_input_byte(loader->file);
    return c;
}

static int next_visible(MsLoader *loader)
{
    int c = next_char(loader);
    while (c != EOF && g_ascii_isspace(c))
        c = next_char(loader);
    return c;
}

/* Also takes the one space after the word; gives that, or EOF. */
static int scan_word(MsLoader *loader, char word[WORD_SIZE])
{
    int c = next_visible(loader), length = 0;
    for (; c != EOF && !g_ascii_isspace(c); c = next_char(loader))
        if (length < WORD_SIZE - 1)
            word[length++] = (char)c;
    word[length] = '\0';
    return c;
}

static gboolean read_word(MsLoader *loader, char word[WORD_SIZE], GError **error)
{
    return scan_word(loader, word) != EOF || ms_loader_truncated(loader, error);
}

static gboolean parse_number(MsLoader *loader, const char *word, guint64 max, guint64 *number, GError **error)
{
    return g_ascii_string_to_unsigned(word, 10, 0, max, number, NULL) ||
           ms_loader_damaged(loader, _("a number is wrong or out of range"), error);
}

static gboolean read_number(MsLoader *loader, guint64 *number, GError **error)
{
    char word[WORD_SIZE];
    return read_word(loader, word, error) && parse_number(loader, word, G_MAXUINT64, number, error);
}

static gboolean read_pam_header(MsLoader *loader, Pnm *self, GError **error)
{
    guint64 depth = 0;
    gboolean inks = FALSE;
    char word[WORD_SIZE] = "";
    while (strcmp(word, "ENDHDR") != 0) {
        if (!read_word(loader, word, error))
            return FALSE;
        guint64 *field = strcmp(word, "WIDTH") == 0    ? &self->width
                         : strcmp(word, "HEIGHT") == 0 ? &self->height
                         : strcmp(word, "DEPTH") == 0  ? &depth
                         : strcmp(word, "MAXVAL") == 0 ? &self->max
                                                       : NULL;
        if (field && !read_number(loader, field, error))
            return FALSE;
        inks |= g_str_has_prefix(word, "CMYK");
    }
    self->raster.model = inks && depth >= 4 ? MS_MODEL_CMYK : depth >= 3 ? MS_MODEL_RGB : MS_MODEL_GREY;
    self->raster.alpha = depth > (guint64)ms_raster_colours(&self->raster);
    return depth == (guint64)ms_raster_planes(&self->raster) ||
           ms_loader_unsupported(loader, _("an unusual number of channels"), error);
}

/* The scale's sign gives the byte order. */
static gboolean read_scale(MsLoader *loader, Pnm *self, GError **error)
{
    char word[WORD_SIZE];
    if (!read_word(loader, word, error))
        return FALSE;
    self->raster.big_endian = word[0] != '-';
    return g_ascii_strtod(word, NULL) != 0 || ms_loader_damaged(loader, _("its scale is 0"), error);
}

static gboolean read_header(MsLoader *loader, Pnm *self, char kind, GError **error)
{
    if (kind == '7')
        return read_pam_header(loader, self, error);
    self->raster.model = kind == '3' || kind == '6' || kind == 'F' ? MS_MODEL_RGB : MS_MODEL_GREY;
    if (!read_number(loader, &self->width, error) || !read_number(loader, &self->height, error))
        return FALSE;
    if (self->raster.is_float)
        return read_scale(loader, self, error);
    return self->bitmap || read_number(loader, &self->max, error);
}

/* In a file with Windows line ends, the header's last one is two bytes. Only the size tells that
 * from a first sample of 10. */
static gboolean skip_line_feed(MsLoader *loader, Pnm *self, GError **error)
{
    guint64 start = ms_loader_tell(loader);
    guint8 end[2];
    if (loader->size - start != ms_raster_row_size(&self->raster, self->width) * self->height + 1)
        return TRUE;
    return ms_loader_seek(loader, start - 1, error) && ms_loader_read(loader, end, sizeof end, error) &&
           (memcmp(end, "\r\n", 2) == 0 || ms_loader_seek(loader, start, error));
}

static gboolean open_pnm(MsLoader *loader, GError **error)
{
    Pnm *self = loader->state;
    char magic[2];
    if (!ms_loader_read(loader, magic, sizeof magic, error))
        return FALSE;
    self->text = magic[1] <= '3';
    self->bitmap = magic[1] == '1' || magic[1] == '4';
    self->max = self->bitmap || g_ascii_isalpha(magic[1]) ? 1 : 0;
    MsRaster *raster = &self->raster;
    *raster = (MsRaster){.is_float = g_ascii_isalpha(magic[1]), .big_endian = TRUE, .inverted = self->bitmap};
    if (!read_header(loader, self, magic[1], error))
        return FALSE;
    if (self->max == 0 || self->max > G_MAXUINT16)
        return ms_loader_damaged(loader, _("its largest value is not between 1 and 65535"), error);
    raster->max = (guint32)self->max;
    raster->bits = raster->is_float ? 32 : self->bitmap ? 1 : self->max > 255 ? 16 : 8;
    loader->streams = TRUE;
    return ms_raster_start(raster, loader, self->width, self->height,
                           raster->is_float ? MS_BOTTOM_LEFT : MS_TOP_LEFT, error) &&
           (self->text || skip_line_feed(loader, self, error));
}

static gboolean read_text_sample(MsLoader *loader, const Pnm *self, guint64 *value, GError **error)
{
    char word[WORD_SIZE] = "";
    int last = self->bitmap ? next_visible(loader) : scan_word(loader, word);
    if (self->bitmap && last != EOF)
        word[0] = (char)last;
    if (last == EOF && !word[0])
        return ms_loader_truncated(loader, error);
    if (!parse_number(loader, word, self->max, value, error))
        return FALSE;
    /* With nothing after it, a number that could have gone on may have been cut. */
    return last != EOF || *value == 0 || *value * 10 > self->max || ms_loader_truncated(loader, error);
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Pnm *self = loader->state;
    if (!self->text)
        return ms_unpack_file(&self->raster, loader, 1, error);

    self->raster.bits = MAX(self->raster.bits, 8);
    gsize size = ms_raster_row_size(&self->raster, self->width);
    g_autofree guint8 *row = g_malloc(size);
    for (int y = 0; y < loader->height; y++) {
        for (guint8 *to = row; to < row + size;) {
            guint64 value = 0;
            if (!read_text_sample(loader, self, &value, error))
                return FALSE;
            if (self->raster.bits == 16)
                *to++ = (guint8)(value >> 8);
            *to++ = (guint8)value;
        }
        ms_unpack_row(&self->raster, row, loader->width, ms_loader_row(loader, y));
        if (!ms_loader_progress(loader, y + 1, error))
            return FALSE;
    }
    return TRUE;
}

const MsLoaderType ms_pnm_loader = {"PNM", NULL, recognise, sizeof(Pnm), open_pnm, decode};
