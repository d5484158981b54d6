#include "core/texture/origin.h"
#include "tests/support/support.h"

/* Each material as its stem, then a letter and the index among the names for each slot that has a file, then
 * the letters of any channels' jobs. */
static char *describe(const char *names)
{
    static const char letters[MS_SLOTS] = {'-', 'c', 'n', 'r', 'g', 'm', 'o', 'p', 'e', 'a', 'h'};
    g_auto(GStrv) paths = g_strsplit(names, "|", -1);
    g_autoptr(GPtrArray) materials = ms_materials_find(paths);
    GString *text = g_string_new(NULL);
    guint files = 0;
    for (guint i = 0; i < materials->len; i++) {
        const MsMaterial *material = materials->pdata[i];
        files += (guint)ms_material_count(material) + material->spare->len;
        g_string_append_printf(text, "%s%s:", i ? " " : "", material->stem);
        for (MsSlot slot = 0; slot < MS_SLOTS; slot++) {
            const MsMaterialFile *file = &material->files[slot];
            for (int n = 0; paths[n]; n++)
                if (g_strcmp0(paths[n], file->path) == 0)
                    g_string_append_printf(text, " %c%d", letters[slot], n);
            g_assert_true(!file->path == !file->reason);
            const MsSlot *holds = file->holds;
            if (holds[0] | holds[1] | holds[2] | holds[3])
                g_string_append_printf(text, "=%c%c%c%c", letters[holds[0]], letters[holds[1]],
                                       letters[holds[2]], letters[holds[3]]);
        }
    }
    g_assert_cmpuint(files, ==, g_strv_length(paths));
    return g_string_free(text, FALSE);
}

static void test_names(void)
{
    static const char *const cases[][2] = {
        {"rock_albedo.png|rock_normal.png|rock_roughness.png|rock_metallic.png|rock_ao.png|rock_emissive.png|"
         "rock_opacity.png|rock_height.png",
         "rock: c0 n1 r2 m3 o4 e5 a6 h7"},
        {"T_Rock_D.tga|T_Rock_N.tga|T_Rock_ORM.tga|T_Rock_E.tga", "T_Rock: c0 n1 p2=orm- e3"},
        {"brick_diff_4k.jpg|brick_nor_dx_4k.exr|brick_nor_gl_4k.exr|brick_arm_4k.jpg|brick_rough_2k.jpg",
         "brick_2k: r4 brick_4k: c0 n2 p3=orm-"},
        {"Wood043_1K_Color.jpg|Wood043_1K_Color.png|Wood043_1K_NormalGL.jpg|Wood043_1K_AmbientOcclusion.jpg",
         "Wood043_1K: c1 n2 o3"},
        {"Gun_Base_Color.png|gun normal map.png|Gun_Mixed_AO.png|Gun_Glossiness.png", "Gun: c0 n1 g3 o2"},
        {"Lamp_Base_Color.png|Lamp_Base_Normal.png|Lamp_Normal.png|Lamp_Base_AO.png",
         "Lamp: n2 Lamp_Base: c0 n1 o3"},
        {"a_baseColor.png|a_metallicRoughness.png|b_occlusionRoughnessMetallic.png|c_roughnessmetallic.png",
         "a: c0 p1=-rm- b: p2=orm- c: p3=-rm-"},
        {"a_MaskMap.tif|b_MetallicSmoothness.png|b_AlbedoTransparency.png|c_RMA.png|d_mrao.png|e_packed.png",
         "a: p0=mo-g b: c2=---a p1=m--g c: p3=rmo- d: p4=mro- e: p5"},
        {"hero_AlbedoSmoothness.png|hero_emissive_color.png", "hero: c0=---g e1"},
        {"brickroughness.png|brickalbedo.png|brick.png", "brick: c1 r0"},
        {"art/tiles/albedo.png|art/tiles/normal.png|art/wall/normal.png",
         "art/tiles/tiles: c0 n1 art/wall/wall: n2"},
        {"wall_color.1001.exr|wall_color.1002.exr|wall_normal.1002.exr", "wall.1001: c0 wall.1002: c1 n2"},
        {"стена_albedo.png|стена_rough.png|\xff_ao.png", "стена: c0 r1 \xff: o2"},
        /* The files beside it tell what a word is. */
        {"rusty_metal.png|rusty_metal_rough.png|rusty_metal_normal.png", "rusty_metal: c0 n2 r1"},
        {"helmet_albedo.png|helmet_metal_rough.png", "helmet: c0 p1=-rm-"},
        {"helmet_metal_albedo.png|helmet_metal_normal.png|helmet_metal_orm.png|helmet_leather_albedo.png",
         "helmet_leather: c3 helmet_metal: c0 n1 p2=orm-"},
        {"robot.png|robot_arm.png|sword.png|sword_r.png", "robot: c0 robot_arm: c1 sword: c2 sword_r: c3"},
        {"leaf.png|leaf_alpha.png|crate.png|crate_n.png|crate_spec.png", "crate: c2 n3 leaf: c0 a1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = describe(cases[i][0]);
        g_assert_cmpstr(found, ==, cases[i][1]);
    }
}

static void test_any_names(void)
{
    static const char *const parts[] = {"_",
                                        "-",
                                        ".",
                                        " ",
                                        "Metal",
                                        "rough",
                                        "AO",
                                        "ORM",
                                        "n",
                                        "mask",
                                        "Map",
                                        "base",
                                        "Color",
                                        "normal",
                                        "and",
                                        "1",
                                        "/",
                                        "é",
                                        "spec",
                                        "Gloss",
                                        "direct",
                                        "X",
                                        "metallicroughness",
                                        "ambient",
                                        "aorm"};
    g_autoptr(GRand) random = test_random("names");
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (int file = 0; file < 4; file++) {
            g_string_append(names, file ? "|" : "");
            for (int n = g_rand_int_range(random, 0, 8); n > 0; n--)
                g_string_append(names, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
            g_string_append_printf(names, ".%d", file);
        }
        g_free(describe(names->str));
    }
}

static void assert_packs(const MsMaterial *material, const char *layout, const char *name, const char *words)
{
    g_autoptr(MsOrigin) origin = ms_origin_new_layout(material, ms_channel_layout_find(layout), NULL);
    g_auto(GStrv) each = ms_origin_words(origin);
    g_autofree char *all = g_strjoinv(" ", each);
    g_assert_cmpstr(all, ==, words);
    g_assert_cmpstr(origin->name, ==, name);
    g_autoptr(MsOrigin) again = ms_origin_parse(MS_GATHER_PACK, each, NULL);
    g_assert_true(ms_origin_equal(origin, again));
}

static void test_layouts(void)
{
    g_autoptr(MsMaterial) loose =
        ms_material_of((char *[]){"a_gloss.png", "a_ao.png", "a_col.jpg", "a_opacity.png", NULL});
    assert_packs(loose, "orm", "a_orm.png", "a_ao.png a_gloss.png:invert 0");
    assert_packs(loose, "Unity", "a_maskmap.png", "0 a_ao.png 1 a_gloss.png");
    assert_packs(loose, "color-alpha", "a_col.jpg", "a_col.jpg a_col.jpg a_col.jpg a_opacity.png");

    g_autoptr(MsMaterial) packed = ms_material_of((char *[]){"b_RMA.tga", NULL});
    assert_packs(packed, "gltf", "b_orm.tga", "b_RMA.tga:b b_RMA.tga:r b_RMA.tga:g");
    assert_packs(packed, "mask-map", "b_maskmap.tga", "b_RMA.tga:g b_RMA.tga:b 1 b_RMA.tga:r:invert");
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_origin_new_layout(packed, ms_channel_layout_find("color-alpha"), &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_REFUSED);
}

static void test_cubemap_names(void)
{
    static const char *const cases[][2] = {
        {"a/skybox_px.png a/skybox_nx.png a/skybox_py.png a/skybox_ny.png a/skybox_pz.png a/skybox_nz.png",
         "a/skybox.png"},
        {"/a/dusk/back.jpg /a/dusk/bottom.jpg /a/dusk/front.jpg /a/dusk/left.jpg /a/dusk/right.jpg "
         "/a/dusk/top.jpg",
         "/a/dusk/dusk.jpg"},
        {"day-neg-x.exr day-neg-y.exr day-neg-z.exr day-pos-x.exr day-pos-y.exr day-pos-z.exr", "day.exr"},
        {"0.png 1.png 2.png 3.png 4.png 5.png", "0.png"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) paths = g_strsplit(cases[i][0], " ", -1);
        g_autoptr(MsOrigin) origin = ms_origin_parse(MS_GATHER_CUBEMAP, paths, NULL);
        g_assert_cmpstr(origin->name, ==, cases[i][1]);
    }
}

static void test_corrections(void)
{
    g_autoptr(MsMaterial) found =
        ms_material_of((char *[]){"a_rough.png", "a_metallic.png", "a_spec.png", NULL});
    g_autoptr(MsMaterial) material = ms_material_copy(found);
    ms_material_set(material, MS_SLOT_GLOSS, material->files[MS_SLOT_ROUGHNESS].path, NULL);
    ms_material_set(material, MS_SLOT_METAL, "a_spec.png", NULL);
    assert_packs(material, "orm", "a_orm.png", "1 a_rough.png:invert a_spec.png");
    g_assert_cmpuint(material->spare->len, ==, 1);
    g_assert_cmpstr(material->spare->pdata[0], ==, "a_metallic.png");
    ms_material_set(material, MS_SLOT_METAL, NULL, NULL);
    ms_material_set(material, MS_SLOT_PACKED, "x.png", NULL);
    assert_packs(material, "orm", "a_orm.png", "x.png:r a_rough.png:invert x.png:b");
    assert_packs(found, "orm", "a_orm.png", "1 a_rough.png a_metallic.png");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/materials/names", test_names);
    g_test_add_func("/materials/any-names", test_any_names);
    g_test_add_func("/materials/layouts", test_layouts);
    g_test_add_func("/materials/cubemap-names", test_cubemap_names);
    g_test_add_func("/materials/corrections", test_corrections);
    return g_test_run();
}
