#include "ui/model/view.h"

#include "core/measure/map.h"

G_DEFINE_FINAL_TYPE(MsView, ms_view, G_TYPE_OBJECT)

static void *field_of(GObject *object, guint id)
{
    /* A property's number is its field's offset, plus one since 0 is not allowed. */
    return G_STRUCT_MEMBER_P(&MS_VIEW(object)->options, id - 1);
}

static void ms_view_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (G_VALUE_HOLDS_DOUBLE(value))
        g_value_set_double(value, *(double *)field_of(object, id));
    else if (G_VALUE_HOLDS_ENUM(value))
        g_value_set_enum(value, *(int *)field_of(object, id));
    else if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, *(gboolean *)field_of(object, id));
    else
        g_value_set_int(value, *(int *)field_of(object, id));
}

static void ms_view_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    g_auto(GValue) before = G_VALUE_INIT;
    ms_view_get_property(object, id, g_value_init(&before, spec->value_type), spec);
    if (g_param_values_cmp(spec, &before, value) == 0)
        return;
    if (G_VALUE_HOLDS_DOUBLE(value))
        *(double *)field_of(object, id) = g_value_get_double(value);
    else
        *(int *)field_of(object, id) = G_VALUE_HOLDS_ENUM(value)      ? g_value_get_enum(value)
                                       : G_VALUE_HOLDS_BOOLEAN(value) ? g_value_get_boolean(value)
                                                                      : g_value_get_int(value);
    g_object_notify_by_pspec(object, spec);
}

/* The nicks are separated by spaces, and count from 0. */
static GType new_enum(const char *name, const char *nicks)
{
    g_auto(GStrv) words = g_strsplit(nicks, " ", -1);
    GEnumValue *values = g_new0(GEnumValue, g_strv_length(words) + 1);
    for (int i = 0; words[i]; i++)
        values[i] = (GEnumValue){i, g_intern_string(words[i]), g_intern_string(words[i])};
    return g_enum_register_static(name, values);
}

static GType new_map_enum(void)
{
    g_autoptr(GString) nicks = g_string_new(NULL);
    for (MsMapKind kind = 0; kind < MS_MAP_COUNT; kind++)
        g_string_append_printf(nicks, " %s", ms_map_scale(kind)->name);
    return new_enum("MsMapKind", nicks->str + 1);
}

/* Underscores in the name become dashes. */
#define ADD(field, kind, ...)                                                                   \
    g_object_class_install_property(object_class, offsetof(MsViewOptions, field) + 1,           \
                                    g_param_spec_##kind(#field, NULL, NULL, __VA_ARGS__,        \
                                                        G_PARAM_READWRITE | G_PARAM_CONSTRUCT | \
                                                            G_PARAM_EXPLICIT_NOTIFY |           \
                                                            G_PARAM_LAX_VALIDATION))

static void ms_view_class_init(MsViewClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = ms_view_get_property;
    object_class->set_property = ms_view_set_property;
    ADD(layout, enum, new_enum("MsViewLayout", "side-by-side wipe flip"), MS_LAYOUT_SIDE_BY_SIDE);
    ADD(solo, enum, new_enum("MsSolo", "all red green blue alpha"), 0);
    ADD(backdrop, enum, new_enum("MsBackdrop", "none checker dark sky"), 1);
    ADD(heat, enum, new_enum("MsHeatPlacement", "below over alone hidden"), MS_HEAT_BELOW);
    ADD(heat_kind, enum, new_map_enum(), MS_MAP_ERROR);
    ADD(solid, enum, new_enum("MsSolid", "sphere cube floor"), 0);
    ADD(repeats, int, 1, 8, 1);
    ADD(anisotropy, int, 1, 16, 8);
    ADD(level, int, 0, G_MAXINT, 0);
    ADD(face, int, 0, 5, 0);
    ADD(layer, int, 0, G_MAXINT, 0);
    ADD(depth, int, 0, G_MAXINT, 0);
    ADD(cross, boolean, TRUE);
    ADD(inside, boolean, FALSE);
    ADD(bilinear, boolean, FALSE);
    ADD(grid, boolean, FALSE);
    ADD(tiled, boolean, FALSE);
    ADD(lit, boolean, FALSE);
    ADD(sun, boolean, TRUE);
    ADD(alpha_test, boolean, TRUE);
    ADD(blend_mask, boolean, FALSE);
    ADD(gpu_decoder, boolean, FALSE);
    ADD(show_original, boolean, FALSE);
    ADD(sidebar, boolean, TRUE);
    ADD(timeline, boolean, FALSE);
    ADD(details, boolean, FALSE);
    ADD(gain, double, -3, 5, 0);
    ADD(exposure, double, -16, 16, 0);
    ADD(pitch, double, 0.5, MS_MAX_SIDE, 16);
    ADD(wipe, double, 0, 1, 0.5);
    ADD(light_x, double, -1, 1, -0.45);
    ADD(light_y, double, -1, 1, 0.5);
}

static void ms_view_init(MsView *self)
{
}
