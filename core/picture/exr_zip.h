/* EXR's usual storage, rows under ZIP or ZIPS, unpacked with ISA-L. That takes under half the time of
 * OpenEXR's own way, which goes through zlib. */
#pragma once

#include "core/picture/exr_layers.h"

#include <ImfInputPart.h>

bool exr_has_zip_rows(const Imf::Header &header);
/* As exr_input_read(), on the library's threads; `first` is a line of the file. Throws if it is damaged. */
void exr_read_zip_rows(Imf::InputPart &part, const ExrLayer &layer, int first, int count, float *texels);
