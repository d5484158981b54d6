/* Queues the encoding and decoding of whole images. Results are not kept unless the caller asks. */
#pragma once

#include "core/device/run.h"
#include "kernels/encode_params.h"

#define MS_ENCODE_PARAMS_DEFAULT ((EncodeParams){{1, 1, 1}, .alpha_cutoff = 128})

/* Every level and slice of a plain image, in any sample type. */
MsImage *ms_encode(MsRun *run, MsImage *plain, const MsFormat *format, MsQuality quality,
                   const EncodeParams *params, GError **error);
/* The same into an existing compressed image, from texels of its size and ms_format_sample_for(). */
void ms_encode_into(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                    const EncodeParams *params);
/* The texels as the blocks hold them, in the format's sample type. A plain image comes back itself. */
MsImage *ms_decode(MsRun *run, MsImage *encoded, GError **error);
/* The same in ms_format_sample_for(), to compare with a source of that sample type. */
MsImage *ms_decode_for(MsRun *run, MsImage *encoded, MsSample source, GError **error);
/* A plain image in another sample type, rounded to nearest and clamped; or itself, if it has that type. */
MsImage *ms_convert_samples(MsRun *run, MsImage *plain, MsSample sample, GError **error);

/* As ms_devices_preload(), for all that encodes the format at that quality, decodes it and measures it. */
void ms_codec_preload(MsDevices *devices, const MsFormat *format, MsQuality quality);

/* Applies a kernel without parameters to every texel of a plain image. */
MsImage *ms_map_texels(MsRun *run, const char *kernel, MsImage *plain, MsSample sample, GError **error);
