/* Finds peers and times them. */
#pragma once

#include "core/texture/encoder_bench.h"
#include "tests/bench/peer.h"

typedef struct {
    const MsPeer *peer;
    MsPeerPrepare *prepare;
} LoadedPeer;

/* An array of LoadedPeer from every shared object in the folders. */
GArray *peers_load(char **folders);
MsBenchResult peer_bench(const LoadedPeer *loaded, const GPtrArray *images, MsDevices *cpu);
