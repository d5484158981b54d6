/* Decodes any LDR block of any size to 8 bits. in[0] holds the blocks, and in[1] the AstcTables. */
#include "kernels/astc/texel.h"
#include "kernels/astc/unpack.h"
#include "kernels/kernel.h"

LANE_FN void astc_decode(const Item *at, const AstcFootprint *footprint)
{
    const GLOBAL AstcTables *tables = (const GLOBAL AstcTables *)at->in[1].data;
    int width = footprint->width, height = footprint->height;
    vu block[4], ends[8];
    vi weights[ASTC_MOST_WEIGHTS];
    load_item(&at->in[0], at, 4, block);
    Header header = read_header(tables, block);
    vi columns = ipick(header.legal, ASTC_MODE_COLUMNS(header.mode), 1);
    vi rows = ipick(header.legal, ASTC_MODE_ROWS(header.mode), 1);
    vi planes = ASTC_MODE_DUAL(header.mode) + 1, dual = header.legal & (planes == 2);
    read_colours(tables, &header, block, ends);
    read_weights(tables, header.mode, ipick(header.legal, columns * rows * planes, 0), block, weights);

    vi pace_across = grid_pace(width, columns), pace_down = grid_pace(height, rows);
    vi left = item_x(at) * width, members = isplat(0), pitch = columns * planes;
    NO_UNROLL
    for (int y = 0, i = 0; y < height && at->y * height + y < at->out[0].shape.height; y++) {
        GLOBAL uint *row = row_of(&at->out[0], at->y * height + y);
        vi down = grid_position(pace_down, y), above = (down >> 4) * pitch;
        vi below = imin((down >> 4) + 1, rows - 1) * pitch;
        NO_UNROLL
        for (int x = 0; x < width; x++, i++) {
            members = next_members(tables, header.pattern, i, members);
            vi across = grid_position(pace_across, x), node = (across >> 4) * planes;
            vu upper = as_vu(own_element(weights, above + node));
            vu lower = as_vu(own_element(weights, below + node));
            vu first =
                upick(dual, (upper & 255) | (upper >> 8 & 0xff00) | (lower & 255) << 16 | (lower >> 16) << 24,
                      (upper & 0xffff) | lower << 16);
            vi odd = (members & 1) != 0, late = (members & 2) != 0;
            vu low = upick(late, upick(odd, ends[6], ends[4]), upick(odd, ends[2], ends[0]));
            vu high = upick(late, upick(odd, ends[7], ends[5]), upick(odd, ends[3], ends[1]));
            vu texel = blend_texel(low, high, infill(first, across, down), footprint->srgb);
            if (any_lane(dual)) {
                vu second =
                    (upper >> 8 & 255) | (upper >> 24) << 8 | (lower << 8 & 0xff0000) | (lower & 0xff000000);
                texel ^= (texel ^ blend_texel(low, high, infill(second, across, down), footprint->srgb)) &
                         header.second_plane;
            }
            scatter(row, left + x, left + x < at->out[0].shape.width, texel);
        }
    }
}
KERNEL(astc_decode, AstcFootprint)
