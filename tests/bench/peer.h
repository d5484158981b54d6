/* Another encoder, to be timed beside ours. A shared object in a --peers folder exports
 * mipsmith_peers(), and may export an MsPeerPrepare named mipsmith_peer_prepare. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *name;
    const char *format;
    const char *rival; /* the level of ours that it is the measure of, or NULL */
    /* Packed RGBA in bytes, or in half floats for an HDR format. Both sides are whole blocks.
     * ASTC is scored as sRGB where the picture is. */
    void (*encode)(const uint8_t *rgba, int width, int height, uint8_t *blocks);
} MsPeer;

/* Rearranges the texels in place into the layout that the peer wants. It is not timed. */
typedef void MsPeerPrepare(const MsPeer *peer, uint8_t *rgba, int width, int height);

#ifdef __cplusplus
extern "C"
#endif
    /* An array that ends with a NULL name. */
    const MsPeer *
    mipsmith_peers(void);
