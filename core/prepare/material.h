/* Materials, told by the names of their files. No file is read. */
#pragma once

#include "core/prepare/slot.h"

typedef struct {
    char *path;         /* NULL for an empty slot */
    const char *reason; /* why it is in that slot, translated; static or interned */
    /* Of a packed map, the job of each channel; all none if its name does not tell. Of any other, only alpha
     * may have one, as in `hero_AlbedoSmoothness`. */
    MsSlot holds[4];
} MsMaterialFile;

typedef struct {
    char *stem; /* the path that its files' names share: "art/rock". Its last part is the material's name. */
    MsMaterialFile files[MS_SLOTS];
    GPtrArray *spare; /* paths with its stem and no slot: a specular map, or a second normal map */
} MsMaterial;

/* Groups the paths, up to a NULL, by folder and stem: MsMaterial, in order of stem. Each path is in exactly
 * one, and a picture that belongs with no other is a material by itself. */
GPtrArray *ms_materials_find(char *const *paths);
/* One material of all these paths, whatever their stems, as when they are dropped together. */
MsMaterial *ms_material_of(char *const *paths);
/* The material of one file, with those in its folder that share its stem and that `is_picture` accepts. */
MsMaterial *ms_material_around(const char *path, gboolean (*is_picture)(const char *path));
MsMaterial *ms_material_copy(const MsMaterial *material);
void ms_material_free(MsMaterial *material);

/* How many slots have a file. */
int ms_material_count(const MsMaterial *material);
/* The artist's correction. The file leaves any other slot, and the slot's old file becomes spare. A NULL path
 * empties the slot. With NULL for `holds`, the name tells them, and a packed map is otherwise ORM. */
void ms_material_set(MsMaterial *material, MsSlot slot, const char *path, const MsSlot holds[4]);

#define MS_ANY_CHANNEL (-1)

/* Where a material has one of its values. */
typedef struct {
    MsSlot file;     /* the slot whose file holds it; none if ms_slot_neutral() stands in */
    int channel;     /* 0 to 3, or MS_ANY_CHANNEL if the whole file is that map */
    gboolean invert; /* it is stored as its opposite, as roughness is in a gloss map */
} MsMaterialValue;

/* A map of its own wins over a channel of another. Alpha falls back on the colour map's, if that is free. */
MsMaterialValue ms_material_value(const MsMaterial *material, MsSlot wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMaterial, ms_material_free)
