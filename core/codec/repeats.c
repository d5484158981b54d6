#include "core/codec/repeats.h"

#include <math.h>

#include "core/base/error.h"
#include "core/base/memory.h"
#include "kernels/rdo/knobs.h"
#include "kernels/rdo/params.h"

/* A repeat that costs no more than this is not worth a search. */
#define CHEAP_BITS 6
/* Blocks of a flat area stay plain, and with them all that are equal to them. */
#define FLAT_RUN 4
#define FLAT G_MAXUINT32

/* One section's blocks are numbered from 0, in the order of the file. */
typedef struct {
    const MsRdoLayout *layout;
    int first_row, first_region, regions;
    int across, count, size;
    int region_blocks;
} Section;

static Section section_of(const MsPass *pass, const MsPlane *blocks, int index)
{
    const MsRdoLayout *layout = pass->params;
    int most = layout->section_regions * layout->region_rows, rows = MIN(most, blocks->height - index * most);
    return (Section){layout,
                     index * most,
                     index * layout->section_regions,
                     (rows - 1) / layout->region_rows + 1,
                     blocks->width,
                     rows * blocks->width,
                     blocks->texel_size,
                     layout->region_rows * blocks->width};
}

int ms_rdo_plan_width(const MsRdoLayout *layout)
{
    return RDO_PLAN_AT(layout->columns, layout->words, layout->strip) +
           (layout->columns * layout->strip >> layout->halved);
}

static guint32 *region_in(const MsPlane *plane, const Section *section, int region)
{
    return (guint32 *)ms_plane_row(plane, section->first_region + region);
}

static guint32 *leaders_in(const MsPlane *plan, const Section *section, int region)
{
    return region_in(plan, section, region) +
           RDO_PLAN_AT(section->layout->columns, section->layout->words, section->layout->strip);
}

/* A block of 8 bytes is padded with zeros. */
typedef struct {
    guint64 halves[2];
} Block;

static gboolean equal(const Block *a, const Block *b)
{
    return a->halves[0] == b->halves[0] && a->halves[1] == b->halves[1];
}

typedef struct {
    Block block;
    int leader;      /* itself, unless it is a repeat */
    int distance;    /* back to the block that zstd would match it with */
    guint32 repeats; /* of a leader: how many cheap ones follow it, or FLAT */
    int bits;
} Instance;

static Instance *read_instances(const Section *section, const MsPlane *blocks)
{
    Instance *instances = ms_memory_new(sizeof(Instance) * (gsize)section->count);
    for (int i = 0; instances && i < section->count; i += section->across) {
        const guint8 *row = ms_plane_row(blocks, section->first_row + i / section->across);
        for (int x = 0; x < section->across; x++, row += section->size) {
            instances[i + x] = (Instance){0};
            memcpy(instances[i + x].block.halves, row, sizeof(guint64));
            if (section->size == sizeof(Block))
                memcpy(instances[i + x].block.halves + 1, row + sizeof(guint64), sizeof(guint64));
        }
    }
    return instances;
}

static gsize hash_of(const Block *block, guint order)
{
    return (block->halves[0] * 0x9e3779b97f4a7c15U ^ block->halves[1]) * 0xc2b2ae3d27d4eb4fU >> (64 - order);
}

/* A match goes on if it can, and otherwise takes the latest equal block. Probing is cut short, so that no
 * picture makes it slow. */
static void find_leaders(Instance *instances, int count)
{
    enum { MOST_PROBES = 16 };
    guint order = g_bit_storage((gulong)count) + 1;
    g_autofree int *latest = g_new0(int, ((gsize)1 << order) + MOST_PROBES);
    for (int i = 0, distance = 0; i < count; i++) {
        const Block *block = &instances[i].block;
        __builtin_prefetch(latest + hash_of(&instances[MIN(i + MOST_PROBES, count - 1)].block, order));
        int *slot = latest + hash_of(block, order), *last = slot + MOST_PROBES;
        while (slot < last && *slot && !equal(&instances[*slot - 1].block, block))
            slot++;
        if (distance == 0 || !equal(&instances[i - distance].block, block))
            distance = slot < last && *slot ? i + 1 - *slot : 0;
        instances[i].distance = distance;
        instances[i].leader = distance ? instances[i - distance].leader : i;
        if (slot < last)
            *slot = i + 1;
    }
}

/* The blocks of a match share its bits. */
static void price_repeats(Instance *instances, int count, int size)
{
    for (int first = 0, end = 0; first < count; first = end) {
        int distance = instances[first].distance;
        while (end < count && instances[end].distance == distance)
            end++;
        int bits = (MATCH_BITS + 1 + (int)g_bit_storage((gulong)distance * (gulong)size)) / (end - first);
        for (int i = first; i < end; i++) {
            Instance *leader = &instances[instances[i].leader];
            instances[i].bits = distance ? bits : RDO_NO_REPEAT;
            leader->repeats += distance && bits <= CHEAP_BITS && leader->repeats != FLAT;
        }
    }
    for (int i = 1, run = 1; i < count; i++) {
        run = instances[i].leader == instances[i - 1].leader ? run + 1 : 1;
        if (run >= FLAT_RUN)
            instances[instances[i].leader].repeats = FLAT;
    }
}

/* A leader's error is seen in every repeat, while its bits are spent once. */
static guint32 note_for(const Instance *instances, int index, int halved)
{
    const Instance *instance = &instances[index];
    if (instances[instance->leader].repeats == FLAT)
        return RDO_NO_REPEAT;
    if (instance->leader == index)
        return RDO_NO_REPEAT | (instance->repeats ? (guint32)(255 / sqrt(1. + instance->repeats)) : 255) << 8;
    return (guint32)instance->bits >> halved | (instance->bits > CHEAP_BITS ? 255U << 8 : 0);
}

/* Exact at powers of two and straight between them, so that no library's rounding can change a byte. */
static float straight_log2(guint32 value)
{
    guint octave = g_bit_storage(value) - 1;
    return (float)octave + (float)value / (float)(1U << octave) - 1;
}

/* By a sample of the blocks that are not repeats. */
static void price_bytes(const Instance *instances, int count, int size, guint32 *prices)
{
    guint32 counts[RDO_PRICES] = {0}, total = 0;
    for (int index = 0; index < count; index += 7)
        for (int i = 0; i < size && instances[index].distance == 0; i++, total++)
            counts[((const guint8 *)&instances[index].block)[i]]++;
    for (guint32 value = 0; value < RDO_PRICES; value++) {
        float bits = straight_log2(total + 4 * RDO_PRICES) - straight_log2(counts[value] + 4);
        prices[value] = (guint32)(MIN(bits, RDO_LONGEST_CODE) * (RDO_BIT >> 8)) << 8 | value;
    }
}

/* Strips past the region's end hold its last block, so that whatever is borrowed is a sound block. */
static void plan_region(const MsPass *pass, const Section *section, const Instance *instances, int region)
{
    const MsRdoLayout *layout = section->layout;
    guint32 *plan = region_in(pass->out[0].plane, section, region);
    guint32 *ledger = region_in(pass->out[1].plane, section, region);
    guint32 *leaders = leaders_in(pass->out[0].plane, section, region);
    int first = region * section->region_blocks, count = MIN(section->region_blocks, section->count - first);
    for (int strip = 0, unit = 0; strip < layout->columns; strip++) {
        for (int place = 0; place < layout->strip; place++, unit++) {
            int block = unit >> layout->halved, index = first + MIN(block, count - 1);
            const guint8 *bytes =
                (const guint8 *)&instances[index].block + sizeof(guint64) * (unit & layout->halved);
            guint32 *fields = plan + RDO_PLAN_AT(layout->columns, layout->words, place) + strip;
            for (int w = 0; w < layout->words; w++)
                memcpy(fields + w * layout->columns, bytes + 4 * w, 4);
            fields[layout->words * layout->columns] =
                block < count ? note_for(instances, index, layout->halved) : 0;
            leaders[block] = (guint32)instances[index].leader;
        }
    }
    memset(ledger, 0, pass->out[1].plane->pitch);
    price_bytes(instances + first, count, section->size, ledger);
}

gboolean ms_rdo_plan(const MsPass *pass, const Launch *tile, GError **error)
{
    for (int index = tile->top; index < tile->bottom; index++) {
        Section section = section_of(pass, pass->in[0].plane, index);
        Instance *instances = read_instances(&section, pass->in[0].plane);
        if (!instances)
            return ms_fail_for_memory(error);
        find_leaders(instances, section.count);
        price_repeats(instances, section.count, section.size);
        for (int region = 0; region < section.regions; region++)
            plan_region(pass, &section, instances, region);
        ms_memory_free(instances);
    }
    return TRUE;
}

static guint32 *block_in(const MsPlane *blocks, const Section *section, int index)
{
    return (guint32 *)(ms_plane_row(blocks, section->first_row + index / section->across) +
                       index % section->across * section->size);
}

static void collect_region(const MsPass *pass, const Section *section, int region)
{
    const MsRdoLayout *layout = section->layout;
    const guint32 *plan = region_in(pass->in[0].plane, section, region);
    const guint32 *ledger = region_in(pass->in[1].plane, section, region);
    const guint32 *leaders = leaders_in(pass->in[0].plane, section, region);
    int first = region * section->region_blocks, count = MIN(section->region_blocks, section->count - first);
    for (int unit = 0; unit < count << layout->halved; unit++) {
        int index = first + (unit >> layout->halved), leader = (int)leaders[index - first];
        int place = unit % layout->strip, strip = unit / layout->strip,
            start = (unit & layout->halved) * layout->words;
        const guint32 *plain = plan + RDO_PLAN_AT(layout->columns, layout->words, place) + strip;
        const guint32 *found = ledger + RDO_LEDGER_AT(layout->columns, layout->words, place) +
                               RDO_SKETCH_FIELDS * layout->columns + strip;
        guint32 *words = block_in(pass->out[0].plane, section, index) + start;
        gboolean follows = leader != index;
        for (int w = 0; w < layout->words; w++) {
            words[w] = found[w * layout->columns];
            follows = follows && words[w] == plain[w * layout->columns];
        }
        if (follows)
            memcpy(words, block_in(pass->out[0].plane, section, leader) + start, 4 * (gsize)layout->words);
    }
}

gboolean ms_rdo_collect(const MsPass *pass, const Launch *tile, GError **error)
{
    for (int index = tile->top; index < tile->bottom; index++) {
        Section section = section_of(pass, pass->out[0].plane, index);
        for (int region = 0; region < section.regions; region++)
            collect_region(pass, &section, region);
    }
    return TRUE;
}
