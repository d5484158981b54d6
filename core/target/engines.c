/* The rules come from each engine's loader or manual; docs/batch.md says which. */
#include "core/recipe/value.h"
#include "core/target/loadable.h"

#define ON_BC MS_FAMILY_BC
#define ON_ETC MS_FAMILY_ETC
#define ON_ASTC MS_FAMILY_ASTC
#define ON_BASIS MS_FAMILY_BASIS
#define DXT " bc1 bc2 bc3 ycocg "
/* All that OpenGL ES 3.0 has without extensions. */
#define GLES_PLAIN " r8 rg8 rgba8 rgba16f rgb9e5 "

// clang-format off
static const MsLoadable desktop[] = {
    {"dds",  ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {"ktx2", ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {"ktx",  ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {0},
};

static const MsLoadable mobile[] = {
    {"ktx",  ON_ETC,  ANY_ETC | ASTC, GLES_PLAIN, ANY_SHAPE},
    {"ktx2", ON_ETC,  ANY_ETC | ASTC, GLES_PLAIN, ANY_SHAPE},
    {"pkm",  ON_ETC,  ANY_ETC},
    {"astc", ON_ASTC, ASTC | ASTC_HDR},
    {0},
};

/* Every device with ASTC has ETC2 and EAC too. */
static const MsLoadable mobile_astc[] = {
    {"ktx2", ON_ASTC, ASTC | ASTC_HDR | ANY_ETC, GLES_PLAIN, ANY_SHAPE},
    {"ktx",  ON_ASTC, ASTC | ANY_ETC,            GLES_PLAIN, ANY_SHAPE},
    {"astc", ON_ASTC, ASTC | ASTC_HDR},
    {"pkm",  ON_ETC,  ANY_ETC},
    {0},
};

static const MsLoadable android_etc1[] = {
    {"pkm", ON_ETC, 0, " etc1 "},
    {"ktx", ON_ETC, 0, " etc1 ", CUBEMAPS},
    {0},
};

/* Its DDS loader rounds a side up by its remainder, which is right only for even ones, and reads a volume's
 * mips in another order. It takes RG8 from DDS and KTX2 for grey and alpha, and turns RGBA8 that KTX tags
 * as sRGB into linear bytes. */
#define GODOT (FULL_CHAIN | LIKES_WHOLE_BLOCKS)
#define GODOT_DDS (GODOT | EVEN_SIDES | MISCOUNTED_ODD_MIPS)
#define GODOT_PLAIN " r8 rgba8 rgba16f rgb9e5 "
#define GODOT_ETC " etc1 etc2 etc2a eac-r eac-rg "
static const MsLoadable godot[] = {
    {"dds",  ON_BC,  BC, GODOT_PLAIN "bc6hs ",                     GODOT_DDS | CUBEMAPS | ARRAYS},
    {"dds",  ON_BC,  BC, GODOT_PLAIN "bc6hs ",                     GODOT_DDS | VOLUMES | ONE_LEVEL},
    {"dds",  ON_BC,  0,  " r16 ",                                  GODOT_DDS | CUBEMAPS | ARRAYS | NEW_FORMAT},
    {"dds",  ON_BC,  0,  " r16 ",                                  GODOT_DDS | VOLUMES | ONE_LEVEL | NEW_FORMAT},
    {"ktx2", ON_BC,  BC, GODOT_ETC "bc6hs r8 rgba16f rgb9e5 ",     GODOT | LINEAR_CODE},
    {"ktx2", ON_BC,  0,  " astc4x4 astc8x8 ",                      GODOT},
    {"ktx",  ON_ETC, BC, GODOT_ETC "rgba8 rgba16f rgb9e5 ",        GODOT | LINEAR_CODE},
    {"ktx",  ON_ETC, 0,  " astc4x4 astc8x8 ",                      GODOT},
    {0},
};

/* It flips a DDS file as it imports it, but cannot flip BC7. */
#define UNITY (WHOLE_BLOCKS | IGNORES_SRGB_TAG)
static const MsLoadable unity[] = {
    {"dds",  ON_BC,   0,          DXT "bc1a bc4 bc5 bc6h r16" GLES_PLAIN, UNITY | CUBEMAPS},
    {"dds",  ON_BC,   0,          " bc7 ",                                UNITY | CUBEMAPS | FLIPPED},
    {"ktx",  ON_ETC,  ETC | ASTC, " bc1 bc3 ycocg bc4 bc5 bc7 rgba8 ",    UNITY},
    {"ktx2", ON_BC,   BC | ANY_ETC | ASTC | ASTC_HDR | PLAIN, NULL,       WHOLE_BLOCKS | FLIPPED},
    {"astc", ON_ASTC, ASTC,       NULL,                                   UNITY},
    {0},
};

/* WebGL wants whole blocks of BC alone. The DDS loader takes DXT1 as opaque, and the KTX loader hands the
 * file's code on, though three.js knows only the linear ones. ASTC HDR loads, but a desktop draws magenta. */
#define THREEJS_BC " bc1 bc1a bc3 ycocg bc4 bc4s bc5 bc5s bc7 "
#define THREEJS_EAC " eac-r eac-rs eac-rg eac-rgs "
static const MsLoadable threejs[] = {
    {"ktx2", ON_BC, 0,    THREEJS_BC,                     CUBEMAPS | WHOLE_BLOCKS},
    {"ktx2", ON_BC, 0,    " etc1 etc2 etc2a ",            CUBEMAPS | SRGB_CODE},
    {"ktx2", ON_BC, 0,    THREEJS_EAC "astc4x4 astc6x6 ", CUBEMAPS},
    {"ktx2", ON_BC, 0,    GLES_PLAIN},
    {"ktx2", ON_BC, BASIS, NULL,                          CUBEMAPS | WHOLE_BLOCKS},
    {"ktx2", ON_BC, BASIS, NULL,                          ARRAYS | WHOLE_BLOCKS},
    {"dds",  ON_BC, 0,    DXT "rgba8 ",                   CUBEMAPS | WHOLE_BLOCKS | LEGACY_HEADER | USUAL_FOURCC},
    {"dds",  ON_BC, 0,    " bc6h bc6hs ",                 CUBEMAPS | WHOLE_BLOCKS},
    {"ktx",  ON_BC, ANY_BC, NULL,                         LINEAR_CODE | WHOLE_BLOCKS},
    {"ktx",  ON_BC, ASTC, THREEJS_EAC "etc1 etc2 etc2a ", LINEAR_CODE},
    {0},
};

/* It reads a cubemap with the DX10 header as one layer. It has no BasisLZ, and transcodes no volume. */
#define BEVY (WHOLE_BLOCKS | IGNORES_SRGB_TAG)
static const MsLoadable bevy[] = {
    {"ktx2", ON_BC, ANY_BC | ANY_ETC | ASTC | ASTC_HDR | PLAIN, NULL, BEVY | ANY_SHAPE},
    {"ktx2", ON_BC, 0,              " uastc ",                        BEVY | CUBEMAPS | ARRAYS | OPTIONAL_FORMAT},
    {"dds",  ON_BC, BC,             " rgba8 rgba16f ",                BEVY | CUBEMAPS | VOLUMES | LEGACY_HEADER},
    {"dds",  ON_BC, ANY_BC | PLAIN, NULL,                             BEVY | ARRAYS | VOLUMES | DX10_HEADER},
    {0},
};

static const MsLoadable raylib[] = {
    {"dds",  ON_BC,   0, DXT "bc1a rgba8 ",   WHOLE_BLOCKS | LEGACY_HEADER | USUAL_FOURCC | MISCOUNTS_MIPS},
    {"ktx",  ON_ETC,  0, " etc1 etc2 etc2a ", WHOLE_BLOCKS | LINEAR_CODE | ONE_LEVEL},
    {"pkm",  ON_ETC,  0, " etc1 etc2 etc2a ", WHOLE_BLOCKS},
    {"astc", ON_ASTC, 0, " astc4x4 astc8x8 ", WHOLE_BLOCKS},
    {0},
};

/* KHR_texture_basisu. */
static const MsLoadable gltf[] = {
    {"ktx2", ON_BASIS, BASIS, NULL, WHOLE_BLOCKS | NO_MARKS | RESIZED | DOWNLOADED},
    {0},
};

const MsTarget ms_targets[] = {
    {"desktop", N_("Desktop"), N_("BC7, BC5, BC4 and BC6H in DDS"), FALSE, desktop},
    {"mobile", N_("Mobile"), N_("ETC2 and EAC in KTX"), FALSE, mobile},
    {"mobile-astc", N_("Mobile with ASTC"), N_("ASTC in KTX2, for newer phones"), FALSE, mobile_astc},
    {"android-etc1", N_("Android ETC1"), N_("ETC1 in PKM, with no alpha or mips"), FALSE, android_etc1},
    {"godot", N_("Godot 4"), N_("BC formats in DDS, with full mip chains"), TRUE, godot},
    {"unity", N_("Unity"), N_("BC formats in DDS, with BC7 flipped"), TRUE, unity},
    {"threejs", N_("three.js"), N_("BC7, BC5 and BC4 in KTX2"), TRUE, threejs},
    {"bevy", N_("Bevy"), N_("BC formats in KTX2"), TRUE, bevy},
    {"raylib", N_("raylib"), N_("DXT1 and DXT5 in DDS, with no mips"), TRUE, raylib},
    {"gltf", N_("Web (glTF)"), N_("UASTC and ETC1S in KTX2, which every device transcodes"), TRUE, gltf},
    {0},
};
// clang-format on

const MsTarget *ms_targets_next(MsTargets targets, const MsTarget *after)
{
    for (const MsTarget *target = after ? after + 1 : ms_targets; target->name; target++)
        if (ms_targets_have(targets, target))
            return target;
    return NULL;
}

char *ms_targets_text(MsTargets targets)
{
    GString *text = g_string_new(NULL);
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", target->name);
    return g_string_free(text, FALSE);
}

gboolean ms_targets_parse(const char *names, MsTargets *targets, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(names, ",; \t", -1);
    for (char **word = words; *word; word++) {
        const MsTarget *target = ms_targets;
        while (target->name && g_ascii_strcasecmp(target->name, *word) != 0)
            target++;
        if (target->name) {
            *targets |= ms_target_bit(target);
        } else if (**word) {
            g_autofree char *choices = ms_targets_text(G_MAXUINT);
            return ms_refuse_value("target", *word, choices, error);
        }
    }
    return TRUE;
}
