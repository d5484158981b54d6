#include "core/prepare/names.h"

#include "core/prepare/words.h"

static const char *const *const cutouts =
    WORDS("cutout", "foliage", "leaf", "leaves", "grass", "bush", "fern", "branch", "fence", "hair");

/* The words just before one for data tell what shares the texture with it. */
static void add_neighbours(MsNameHint *hint, const MsWord *words, guint index)
{
    for (guint i = index; i-- > 0;) {
        if (ms_is_filler(&words[i]))
            continue;
        MsTerm found = ms_look_up_word(&words[i], i == 0);
        if (found.role == MS_ROLE_AUTO || found.weight == MS_HINT_LETTER)
            return;
        if (found.role != MS_ROLE_DATA) {
            hint->before = found.role;
            return;
        }
        hint->several = TRUE;
        /* `rusty_metal_rough` is the roughness of a metal, where `metalRough` has both. */
        if (found.traits & TERM_ANYWHERE || (words[i + 1].joined && g_str_equal(words[i].text, "metal"))) {
            hint->packed = TRUE;
            hint->weight = MS_HINT_SURE;
        }
    }
}

static void find_role(MsNameHint *hint, const MsWord *words, guint count)
{
    gboolean last = TRUE;
    for (guint i = count; i-- > 0;) {
        MsTerm found = ms_look_up_word(&words[i], i == 0);
        /* What may be the subject, or chance, yields to a term before it: `albedo_metal`, `normal_r`. */
        gboolean yields =
            hint->role == MS_ROLE_DATA && hint->weight <= MS_HINT_FAINT && found.weight == MS_HINT_SURE;
        if (found.role != MS_ROLE_AUTO && (last || found.traits & TERM_ANYWHERE) &&
            (hint->role == MS_ROLE_AUTO || yields)) {
            /* Away from the end, a word for data may be an adjective: `car_metallic_red`. */
            gboolean lesser = !last && found.role == MS_ROLE_DATA && !(found.traits & TERM_PACKED);
            /* Run into the subject, it is no pipeline's suffix, and tells less about the slot. */
            gboolean run_in = words[i].joined && i > 0 && !ms_is_filler(&words[i - 1]);
            *hint = (MsNameHint){found.role,
                                 .weight = found.weight - (lesser ? 1 : 0),
                                 .packed = (found.traits & TERM_PACKED) != 0,
                                 .height = (found.traits & TERM_HEIGHT) != 0,
                                 .opacity = found.slot == MS_SLOT_ALPHA,
                                 .any_slot = found.traits & TERM_ANY_SLOT ||
                                             (run_in && !(found.traits & TERM_HEIGHT))};
            g_strlcpy(hint->word, found.text, sizeof hint->word);
            if (found.role == MS_ROLE_DATA && !(found.traits & TERM_ALONE))
                add_neighbours(hint, words, i);
        }
        last = last && ms_is_filler(&words[i]);
    }
}

MsNameHint ms_name_hint(const char *name)
{
    MsNameHint hint = {MS_ROLE_AUTO};
    if (!name)
        return hint;
    g_autoptr(GArray) list = ms_words_of(name);
    const MsWord *words = (const MsWord *)list->data;
    find_role(&hint, words, list->len);
    hint.systematic = list->len > 0 && g_strv_contains(WORDS("t", "tx", "tex"), words[0].text);
    g_autofree char *base = g_path_get_basename(name);
    hint.numbered = strpbrk(base, "0123456789") != NULL;
    for (guint i = 0; i < list->len; i++) {
        const char *text = words[i].text;
        hint.numbered &= g_strv_contains(WORDS("texture", "tex", "image", "img"), text);
        hint.cutout |= g_strv_contains(cutouts, text);
        hint.terrain |= g_strv_contains(WORDS("terrain", "landscape", "dem"), text);
        if (g_strv_contains(WORDS("dx", "directx", "normaldx"), text) ||
            (i > 0 && g_str_equal(text, "x") && g_str_equal(words[i - 1].text, "direct")))
            hint.green = MS_GREEN_DOWN;
        if (g_strv_contains(WORDS("gl", "ogl", "opengl", "normalgl"), text))
            hint.green = MS_GREEN_UP;
    }
    return hint;
}
