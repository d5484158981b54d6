#include "core/picture/exr_shim.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfXdr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

namespace
{

constexpr size_t TEXEL_SIZE = 4 * sizeof(float);

/* The library's threads are started only for a picture that repays them. */
int threads_for(const Imath::Box2i &window)
{
    static std::once_flag started;
    if ((double(window.max.x) - window.min.x) * (double(window.max.y) - window.min.y) < 500e3)
        return 0;
    std::call_once(started, [] {
        if (Imf::globalThreadCount() == 0)
            Imf::setGlobalThreadCount(
                int(std::min(std::thread::hardware_concurrency(), EXR_BAND_ROWS / 16u)));
    });
    return Imf::globalThreadCount();
}

struct Source : Imf::IStream {
    FILE *file;
    bool ended = false;

    explicit Source(FILE *file) : Imf::IStream("EXR"), file(file)
    {
    }
    bool read(char data[], int size) override
    {
        if (size < 0 || fread(data, 1, size, file) != size_t(size))
            end();
        return true;
    }
    uint64_t tellg() override
    {
        return ftello(file);
    }
    void seekg(uint64_t offset) override
    {
        if (fseeko(file, off_t(offset), SEEK_SET) != 0)
            end();
    }
    void end()
    {
        ended = true;
        throw std::runtime_error("early end of file");
    }
};

bool ends_with(const std::string &name, const std::string &end)
{
    return name.size() >= end.size() && name.compare(name.size() - end.size(), end.size(), end) == 0;
}

/* Renderers put the finished picture in the unnamed layer or, as Blender does, in "Combined". */
std::string choose_layer(const Imf::ChannelList &channels)
{
    if (channels.findChannel("R") || channels.findChannel("Y"))
        return "";
    for (const char *end : {"Combined.R", ".R"})
        for (auto channel = channels.begin(); channel != channels.end(); ++channel)
            if (ends_with(channel.name(), end))
                return std::string(channel.name(), strlen(channel.name()) - 1);
    return "";
}

} // namespace

struct ExrInput {
    Source source;
    std::string failure;
    Imf::Header header;
    std::string layer;
    std::array<std::string, 4> names; /* of the channels that give RGBA; empty for none */
    bool chroma = false;              /* luminance with subsampled colour */
    std::unique_ptr<Imf::MultiPartInputFile> parts;
    std::unique_ptr<Imf::RgbaInputFile> chroma_file;

    explicit ExrInput(FILE *file) : source(file)
    {
    }

    template <typename Step> bool attempt(Step step)
    {
        try {
            step();
            return true;
        } catch (const std::exception &exception) {
            failure = exception.what();
            return false;
        }
    }
};

ExrInput *exr_input_new(FILE *file)
{
    return new ExrInput(file);
}

void exr_input_free(ExrInput *input)
{
    delete input;
}

const char *exr_input_failure(const ExrInput *input)
{
    return input->failure.c_str();
}

bool exr_input_truncated(const ExrInput *input)
{
    return input->source.ended;
}

static void choose_channels(ExrInput *input, ExrInfo *info)
{
    const Imf::ChannelList &channels = input->header.channels();
    if (channels.begin() == channels.end())
        throw std::runtime_error("no channels");
    input->layer = choose_layer(channels);
    auto has = [&](const char *name) { return channels.findChannel(input->layer + name) != nullptr; };
    input->chroma = has("RY") || has("BY");
    info->colour = input->chroma || has("G") || has("B");
    if (info->colour && !input->chroma)
        input->names = {input->layer + "R", input->layer + "G", input->layer + "B"};
    else
        input->names[0] = has("Y")   ? input->layer + "Y"
                          : has("R") ? input->layer + "R"
                                     : channels.begin().name();
    input->names[3] = input->layer + "A";
    if (input->names[3] == input->names[0])
        input->names[3] = "";

    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        if (std::find(input->names.begin(), input->names.end(), channel.name()) != input->names.end())
            info->bits = std::max(info->bits, channel.channel().type == Imf::HALF ? 16 : 32);
        else if (!input->chroma)
            info->unused_channels++;
    }
    info->alpha = channels.findChannel(input->names[3]) != nullptr;
    info->layer = input->layer.c_str();
}

static bool has_foreign_primaries(const Imf::Header &header)
{
    return Imf::hasChromaticities(header) &&
           (Imf::chromaticities(header).green - Imf::Chromaticities().green).length() > 0.02f;
}

bool exr_input_describe(ExrInput *input, ExrInfo *info)
{
    static const char *const compressions[] = {"none",  "RLE", "ZIPS", "ZIP",  "PIZ",
                                               "PXR24", "B44", "B44A", "DWAA", "DWAB"};
    return input->attempt([&] {
        int magic = 0, version = 0;
        Imf::Xdr::read<Imf::StreamIO>(input->source, magic);
        Imf::Xdr::read<Imf::StreamIO>(input->source, version);
        Imf::Header &header = input->header;
        header.readFrom(input->source, version);

        const Imath::Box2i &window = header.dataWindow();
        *info = ExrInfo();
        info->width = std::max<int64_t>(int64_t(window.max.x) - window.min.x + 1, 0);
        info->height = std::max<int64_t>(int64_t(window.max.y) - window.min.y + 1, 0);
        info->cropped = window != header.displayWindow();
        info->deep = header.hasType() && Imf::isDeepData(header.type());
        info->tiled = header.hasTileDescription();
        info->lossy = header.compression() >= Imf::PXR24_COMPRESSION;
        info->compression =
            header.compression() <= Imf::DWAB_COMPRESSION ? compressions[header.compression()] : "?";
        info->foreign_primaries = has_foreign_primaries(header);
        choose_channels(input, info);
    });
}

int exr_input_start(ExrInput *input)
{
    bool sound = input->attempt([&] {
        input->source.seekg(0);
        input->parts = std::make_unique<Imf::MultiPartInputFile>(
            input->source, threads_for(input->header.dataWindow()), false);
        if (input->chroma) {
            input->source.seekg(0);
            input->chroma_file = std::make_unique<Imf::RgbaInputFile>(
                input->source, input->layer.substr(0, input->layer.size() - 1), 0);
        }
    });
    return sound ? input->parts->parts() : 0;
}

static void read_chroma_rows(ExrInput *input, const Imath::Box2i &window, int first, int count, float *texels)
{
    std::vector<Imf::Rgba> row(window.size().x + 1);
    input->chroma_file->setFrameBuffer(row.data() - window.min.x, 1, 0);
    texels += 4 * row.size() * first;
    for (int y = first; y < first + count; y++) {
        input->chroma_file->readPixels(window.min.y + y);
        for (const Imf::Rgba &texel : row)
            for (half value : {texel.r, texel.g, texel.b, texel.a})
                *texels++ = value;
    }
}

bool exr_input_read(ExrInput *input, int first, int count, float *texels)
{
    return input->attempt([&] {
        const Imath::Box2i &window = input->parts->header(0).dataWindow();
        if (window != input->header.dataWindow())
            throw std::runtime_error("it changed while it was read");
        if (input->chroma)
            return read_chroma_rows(input, window, first, count, texels);

        Imf::InputPart part(*input->parts, 0);
        if (first == 0) {
            Imf::FrameBuffer buffer;
            for (int c = 0; c < 4; c++)
                if (!input->names[c].empty())
                    buffer.insert(input->names[c],
                                  Imf::Slice::Make(Imf::FLOAT, texels + c, window, TEXEL_SIZE,
                                                   TEXEL_SIZE * (window.size().x + 1), 1, 1, c == 3));
            part.setFrameBuffer(buffer);
        }
        part.readPixels(window.min.y + first, window.min.y + first + count - 1);
    });
}

static void write_rows(Imf::OStream &sink, int width, int height, const char *channels, bool as_half,
                       ExrRowFunc row, void *data)
{
    Imf::PixelType type = as_half ? Imf::HALF : Imf::FLOAT;
    size_t size = as_half ? sizeof(half) : sizeof(float);
    size_t samples = 4 * size_t(width), band = std::min(height, EXR_BAND_ROWS);
    std::vector<float> floats(as_half ? 0 : samples * band);
    std::vector<half> halves(as_half ? samples * band : 0);
    char *base = as_half ? reinterpret_cast<char *>(halves.data()) : reinterpret_cast<char *>(floats.data());

    Imf::Header header(width, height);
    for (const char *name = channels; *name; name++)
        header.channels().insert(std::string(1, *name), Imf::Channel(type));
    Imf::OutputFile output(sink, header, threads_for(header.dataWindow()));
    for (int top = 0; top < height; top += EXR_BAND_ROWS) {
        int rows = std::min(height - top, EXR_BAND_ROWS);
        for (int y = 0; y < rows; y++) {
            if (as_half)
                std::copy_n(row(top + y, data), samples, halves.data() + samples * y);
            else
                std::copy_n(row(top + y, data), samples, floats.data() + samples * y);
        }
        Imf::FrameBuffer buffer;
        for (const char *name = channels; *name; name++) {
            size_t c = *name == 'Y' ? 0 : std::string("RGBA").find(*name);
            buffer.insert(std::string(1, *name), Imf::Slice::Make(type, base + c * size, Imath::V2i(0, top),
                                                                  width, rows, 4 * size, samples * size));
        }
        output.setFrameBuffer(buffer);
        output.writePixels(rows);
    }
}

char *exr_write(int width, int height, const char *channels, bool as_half, ExrRowFunc row, void *data,
                size_t *size)
{
    try {
        Imf::StdOSStream sink;
        write_rows(sink, width, height, channels, as_half, row, data);
        std::string bytes = sink.str();
        *size = bytes.size();
        void *copy = malloc(*size);
        return copy ? static_cast<char *>(memcpy(copy, bytes.data(), *size)) : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}
