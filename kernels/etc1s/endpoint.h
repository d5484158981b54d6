/* An ETC1S block has one endpoint, which is a base colour of five bits a channel and a table, and one
 * selector, which gives each texel one of the endpoint's four paints. Shared by C and OpenCL C.
 *
 * An endpoint's code is its hue, then its green, then its table. A file lists endpoints in the order of their
 * codes and stores the step from one block's to the next, which is short where only the brightness changes.
 */
#pragma once

#define ETC1S_ENDPOINT_BITS 18
#define ETC1S_ENDPOINT_CODES (1 << ETC1S_ENDPOINT_BITS)
#define ETC1S_TABLES 8
#define ETC1S_LEVELS 32

#define etc1s_endpoint(red, green, blue, table) \
    ((((red) - (green) + 16) & 31) << 13 | (((blue) - (green) + 16) & 31) << 8 | (green) << 3 | (table))
#define etc1s_table(endpoint) ((endpoint)&7)
#define etc1s_green(endpoint) ((endpoint) >> 3 & 31)
#define etc1s_red(endpoint) ((((endpoint) >> 13) + etc1s_green(endpoint) + 16) & 31)
#define etc1s_blue(endpoint) ((((endpoint) >> 8) + etc1s_green(endpoint) + 16) & 31)
#define etc1s_is_grey(endpoint) ((endpoint) >> 8 == (16 << 5 | 16))
