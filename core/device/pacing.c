#include "core/device/pacing.h"

#define LARGE_PLANE ((gsize)8 << 20)
#define LEAD_A_THREAD ((gsize)1 << 20)
#define LEAST_LEAD ((gsize)4 << 20)

int ms_node_limit(const MsNode *node, MsPlane **awaited)
{
    const MsPass *pass = &node->pass;
    int limit = pass->rows;
    for (int i = 0; i < KERNEL_INPUTS && limit > node->done; i++) {
        MsPlane *plane = pass->in[i].plane;
        if (!plane)
            continue;
        int present = node->inputs[i] ? ms_resource_rows(node->inputs[i]) : ms_plane_rows(plane);
        if (present == plane->height)
            continue;
        if (!node->inputs[i] && !*awaited)
            *awaited = plane;
        int low = node->done;
        while (low < limit) {
            int middle = (low + limit + 1) / 2;
            if (ms_pass_reach(pass, i, (MsRows){node->done, middle}) <= present)
                low = middle;
            else
                limit = middle - 1;
        }
    }
    return limit;
}

static MsPlane *discardable_plane(const MsResource *resource)
{
    if (!resource || !resource->readers || resource->lifetime != MS_LIFETIME_EXPIRED)
        return NULL;
    MsPlane *plane = ms_pass_plane(&resource->writer->pass, resource->index);
    return ms_plane_size(plane) >= LARGE_PLANE ? plane : NULL;
}

int ms_node_paced(const MsNode *node, int limit, int threads)
{
    for (int i = 0; i < KERNEL_OUTPUTS && limit > node->done; i++) {
        const MsPlane *plane = discardable_plane(&node->outputs[i]);
        if (!plane)
            continue;
        for (const GSList *link = node->outputs[i].readers; link; link = link->next) {
            const MsNode *reader = link->data;
            MsPlane *awaited = NULL;
            if (ms_node_limit(reader, &awaited) > reader->done)
                return node->done;
        }
        gsize lead = MAX(LEAD_A_THREAD * (gsize)threads, LEAST_LEAD);
        limit = MIN(limit, node->done + 1 + (int)(lead * (gsize)node->pass.rows / ms_plane_size(plane)));
    }
    return limit;
}

static int first_row_still_read(const MsNode *reader, const MsResource *resource, int height)
{
    int first = height;
    for (int i = 0; i < KERNEL_INPUTS && reader->done < reader->pass.rows; i++) {
        MsRows rows = reader->inputs[i] == resource
                          ? ms_pass_rows(&reader->pass, i, (MsRows){reader->done, reader->pass.rows})
                          : (MsRows){height, height};
        first = MIN(first, rows.end > height ? 0 : MAX(rows.first, 0));
    }
    return first;
}

void ms_node_discard_spent(const MsNode *node)
{
    for (int i = 0; i < KERNEL_INPUTS; i++) {
        MsPlane *plane = discardable_plane(node->inputs[i]);
        if (!plane)
            continue;
        int written = ms_resource_rows(node->inputs[i]), spent = written;
        for (const GSList *link = node->inputs[i]->readers; link; link = link->next)
            spent = MIN(spent, first_row_still_read(link->data, node->inputs[i], plane->height));
        if (spent == plane->height)
            ms_plane_discard_all(plane);
        /* A move has to free more rows than it copies. */
        else if (written < plane->height && spent - plane->first_row > written - spent)
            ms_plane_slide(plane, spent);
    }
}

void ms_node_drop_scratch(const MsNode *node, MsCommands *commands)
{
    for (int i = 0; i < KERNEL_INPUTS && node->done == node->pass.rows; i++) {
        const MsResource *input = node->inputs[i];
        if (!input || input->lifetime != MS_LIFETIME_EXPIRED || input->readers->next ||
            !input->writer->pass.out[input->index - KERNEL_INPUTS].scratch)
            continue;
        /* If the GPU fails, work starts again from what the host has. */
        if (commands->gpu)
            ms_commands_drop_mirror(commands, node->pass.in[i].plane);
        else
            ms_plane_discard_all(node->pass.in[i].plane);
    }
}
