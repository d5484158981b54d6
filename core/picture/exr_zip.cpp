#include "core/picture/exr_zip.h"

#include "core/base/isal.h"

#include <IlmThreadPool.h>
#include <ImfChannelList.h>
#include <half.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace
{

/* A line holds each channel's samples in turn. */
struct Run {
    size_t offset;
    Imf::PixelType type;
    int slot; /* in RGBA */
};

struct Band {
    std::vector<Run> runs;
    size_t width = 0, line_size = 0;
    int64_t first = 0, end = 0;
    float *texels = nullptr;
    std::atomic<bool> damaged{false};
};

template <typename Sample> void place(const uint8_t *samples, size_t count, float *texels)
{
    for (size_t x = 0; x < count; x++) {
        Sample sample;
        memcpy(static_cast<void *>(&sample), samples + x * sizeof sample, sizeof sample);
        texels[4 * x] = float(sample);
    }
}

bool inflate_exactly(std::vector<uint8_t> &packed, uint8_t *bytes, size_t size)
{
    std::unique_ptr<inflate_state> state(new inflate_state);
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = packed.data();
    state->avail_in = uint32_t(packed.size());
    state->next_out = bytes;
    state->avail_out = uint32_t(size);
    return MS_ISAL(isal_inflate_stateless(state.get())) == ISAL_DECOMP_OK && state->total_out == size;
}

/* The even bytes come before the odd ones, and each is stored as its step from the last, plus 128. */
void restore_order(uint8_t *steps, size_t size, uint8_t *bytes)
{
    uint8_t value = 128;
    for (size_t i = 0; i < size; i++)
        steps[i] = value += steps[i] ^ 128;
    for (size_t i = 0; i < size / 2; i++) {
        bytes[2 * i] = steps[i];
        bytes[2 * i + 1] = steps[size / 2 + i];
    }
}

struct Chunk : IlmThread::Task {
    Band &band;
    int64_t first, end;
    std::vector<uint8_t> stored;
    std::unique_ptr<uint8_t[]> room;

    Chunk(IlmThread::TaskGroup *group, Band &band, int64_t first, int64_t end, const char *data, int size)
        : Task(group), band(band), first(first), end(end), stored(data, data + size)
    {
    }

    /* A chunk that would not shrink is stored as it is. */
    const uint8_t *unpack()
    {
        size_t size = band.line_size * size_t(end - first);
        if (stored.size() >= size)
            return stored.data();
        room.reset(new (std::nothrow) uint8_t[2 * size]);
        if (!room || !inflate_exactly(stored, room.get() + size, size))
            return nullptr;
        restore_order(room.get() + size, size, room.get());
        return room.get();
    }

    void execute() override
    {
        const uint8_t *lines = unpack();
        if (!lines) {
            band.damaged = true;
            return;
        }
        for (int64_t y = std::max(first, band.first); y < std::min(end, band.end); y++) {
            for (const Run &run : band.runs) {
                auto *place_run = run.type == Imf::HALF    ? place<half>
                                  : run.type == Imf::FLOAT ? place<float>
                                                           : place<uint32_t>;
                place_run(lines + size_t(y - first) * band.line_size + run.offset, band.width,
                          band.texels + 4 * band.width * size_t(y - band.first) + run.slot);
            }
        }
    }
};

} // namespace

bool exr_has_zip_rows(const Imf::Header &header)
{
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
        if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1)
            return false;
    return !header.hasTileDescription() &&
           (header.compression() == Imf::ZIP_COMPRESSION || header.compression() == Imf::ZIPS_COMPRESSION);
}

void exr_read_zip_rows(Imf::InputPart &part, const ExrLayer &layer, int first, int count, float *texels)
{
    const Imf::Header &header = part.header();
    const Imath::Box2i &window = header.dataWindow();
    Band band;
    band.width = size_t(window.size().x) + 1;
    band.first = first;
    band.end = band.first + count;
    band.texels = texels;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
        for (int slot = 0; slot < 4; slot++)
            if (layer.channels[slot] == channel.name())
                band.runs.push_back({band.line_size, channel.channel().type, slot});
        band.line_size += band.width * (channel.channel().type == Imf::HALF ? 2 : 4);
    }

    int lines = header.compression() == Imf::ZIP_COMPRESSION ? 16 : 1;
    {
        /* Its end waits for the tasks. */
        IlmThread::TaskGroup group;
        for (int64_t y = first - (first - window.min.y) % lines; y < band.end; y += lines) {
            const char *data = nullptr;
            int size = 0;
            part.rawPixelData(int(y), data, size);
            int64_t end = std::min(y + lines, int64_t(window.max.y) + 1);
            IlmThread::ThreadPool::addGlobalTask(new Chunk(&group, band, y, end, data, size));
        }
    }
    if (band.damaged)
        throw std::runtime_error("its rows cannot be unpacked");
}
