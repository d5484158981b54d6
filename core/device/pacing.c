#include "core/device/pacing.h"

#define LARGE_PLANE ((gsize)8 << 20)
#define LEAD_A_THREAD ((gsize)1 << 20)
#define LEAST_LEAD ((gsize)4 << 20)

int ms_stage_limit(const MsStage *stage, MsPlane **awaited)
{
    const MsPass *pass = &stage->pass;
    int limit = pass->rows;
    for (int i = 0; i < KERNEL_INPUTS && limit > stage->done; i++) {
        MsPlane *plane = pass->in[i].plane;
        if (!plane)
            continue;
        int present = stage->sources[i] ? ms_product_rows(stage->sources[i]) : ms_plane_rows(plane);
        if (present == plane->height)
            continue;
        if (!stage->sources[i] && !*awaited)
            *awaited = plane;
        int low = stage->done;
        while (low < limit) {
            int middle = (low + limit + 1) / 2;
            if (ms_pass_reach(pass, i, (MsRows){stage->done, middle}) <= present)
                low = middle;
            else
                limit = middle - 1;
        }
    }
    return limit;
}

static MsPlane *passing_plane(const MsProduct *product)
{
    MsPlane *plane = product && product->stage ? ms_pass_plane(&product->stage->pass, product->index) : NULL;
    return plane && !product->keep && ms_plane_size(plane) >= LARGE_PLANE &&
                   ms_plane_references(plane) == 1 + (int)g_slist_length(product->readers)
               ? plane
               : NULL;
}

int ms_stage_paced(const MsStage *stage, int limit, int threads)
{
    for (int i = 0; i < KERNEL_OUTPUTS && limit > stage->done; i++) {
        const MsPlane *plane = passing_plane(&stage->products[i]);
        if (!plane)
            continue;
        for (const GSList *link = stage->products[i].readers; link; link = link->next) {
            const MsStage *reader = link->data;
            MsPlane *awaited = NULL;
            if (ms_stage_limit(reader, &awaited) > reader->done)
                return stage->done;
        }
        gsize lead = MAX(LEAD_A_THREAD * (gsize)threads, LEAST_LEAD);
        limit = MIN(limit, stage->done + 1 + (int)(lead * (gsize)stage->pass.rows / ms_plane_size(plane)));
    }
    return limit;
}

static int first_row_still_read(const MsStage *reader, const MsProduct *product, int height)
{
    int first = height;
    for (int i = 0; i < KERNEL_INPUTS && reader->done < reader->pass.rows; i++) {
        MsRows rows = reader->sources[i] == product
                          ? ms_pass_rows(&reader->pass, i, (MsRows){reader->done, reader->pass.rows})
                          : (MsRows){height, height};
        first = MIN(first, rows.end > height ? 0 : MAX(rows.first, 0));
    }
    return first;
}

void ms_stage_discard_spent(const MsStage *stage)
{
    for (int i = 0; i < KERNEL_INPUTS; i++) {
        MsPlane *plane = passing_plane(stage->sources[i]);
        if (!plane)
            continue;
        int spent = ms_product_rows(stage->sources[i]);
        for (const GSList *link = stage->sources[i]->readers; link; link = link->next)
            spent = MIN(spent, first_row_still_read(link->data, stage->sources[i], plane->height));
        ms_plane_discard(plane, spent);
    }
}
