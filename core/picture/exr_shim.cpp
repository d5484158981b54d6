#include "core/picture/exr_shim.h"

#include "core/picture/exr_zip.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <algorithm>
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
    MsInput *file;
    bool ended = false;

    explicit Source(MsInput *file) : Imf::IStream("EXR"), file(file)
    {
    }
    bool read(char data[], int size) override
    {
        if (size < 0 || ms_input_read(file, data, size, nullptr) != size)
            end();
        return true;
    }
    uint64_t tellg() override
    {
        return ms_input_tell(file);
    }
    void seekg(uint64_t offset) override
    {
        ms_input_seek(file, offset);
    }
    void end()
    {
        ended = true;
        throw std::runtime_error("early end of file");
    }
};

} // namespace

struct ExrInput {
    Source source;
    std::string failure;
    std::vector<Imf::Header> headers;
    std::vector<ExrLayer> layers;
    const ExrLayer *layer = nullptr;
    std::unique_ptr<Imf::MultiPartInputFile> parts;
    std::unique_ptr<Imf::RgbaInputFile> chroma_file;

    explicit ExrInput(MsInput *file) : source(file)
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

ExrInput *exr_input_new(MsInput *file)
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

int exr_input_list(ExrInput *input)
{
    bool sound = input->attempt([&] {
        int magic = 0, version = 0;
        Imf::Xdr::read<Imf::StreamIO>(input->source, magic);
        Imf::Xdr::read<Imf::StreamIO>(input->source, version);
        do {
            Imf::Header header;
            header.readFrom(input->source, version);
            if (header.readsNothing())
                break;
            input->headers.push_back(header);
        } while (Imf::isMultiPart(version));
        input->layers = exr_find_layers(input->headers);
        if (input->layers.empty())
            throw std::runtime_error("no channels");
    });
    return sound ? int(input->layers.size()) : 0;
}

const char *exr_input_layer_name(const ExrInput *input, int index)
{
    return input->layers[index].name.c_str();
}

bool exr_input_has_layer(const ExrInput *input, const char *name)
{
    return exr_named_layer(input->layers, name) != nullptr;
}

static bool has_foreign_primaries(const Imf::Header &header)
{
    return Imf::hasChromaticities(header) &&
           (Imf::chromaticities(header).green - Imf::Chromaticities().green).length() > 0.02f;
}

static int64_t side(int min, int max)
{
    return std::max<int64_t>(int64_t(max) - min + 1, 0);
}

bool exr_input_choose(ExrInput *input, const char *name, ExrInfo *info)
{
    static const char *const compressions[] = {"none",  "RLE", "ZIPS", "ZIP",  "PIZ",
                                               "PXR24", "B44", "B44A", "DWAA", "DWAB"};
    return input->attempt([&] {
        const ExrLayer *layer = input->layer =
            name ? exr_named_layer(input->layers, name) : exr_main_layer(input->layers);
        const Imf::Header &header = input->headers[layer->part];
        const Imath::Box2i &display = header.displayWindow(), &data = header.dataWindow();
        *info = ExrInfo();
        info->width = side(display.min.x, display.max.x);
        info->height = side(display.min.y, display.max.y);
        info->data_left = int64_t(data.min.x) - display.min.x;
        info->data_top = int64_t(data.min.y) - display.min.y;
        info->data_width = side(data.min.x, data.max.x);
        info->data_height = side(data.min.y, data.max.y);
        info->deep = header.hasType() && Imf::isDeepData(header.type());
        info->tiled = header.hasTileDescription();
        info->lossy = header.compression() >= Imf::PXR24_COMPRESSION;
        info->compression =
            header.compression() <= Imf::DWAB_COMPRESSION ? compressions[header.compression()] : "?";
        info->foreign_primaries = has_foreign_primaries(header);
        info->colour = layer->colour;
        for (int c = 0; c < 4; c++)
            info->has[c] = !layer->channels[c].empty() || (c < 3 && layer->chroma);
        info->layer = layer->name.c_str();
        for (const std::string &channel : layer->channels)
            if (!channel.empty())
                info->bits = std::max(info->bits, header.channels()[channel].type == Imf::HALF ? 16 : 32);
    });
}

bool exr_input_start(ExrInput *input)
{
    return input->attempt([&] {
        const ExrLayer &layer = *input->layer;
        const Imath::Box2i &window = input->headers[layer.part].dataWindow();
        input->source.seekg(0);
        input->parts = std::make_unique<Imf::MultiPartInputFile>(input->source, threads_for(window), false);
        if (input->parts->header(layer.part).dataWindow() != window)
            throw std::runtime_error("it changed while it was read");
        if (!layer.chroma)
            return;
        if (layer.part > 0)
            throw std::runtime_error("subsampled colour outside the first part");
        input->source.seekg(0);
        input->chroma_file = std::make_unique<Imf::RgbaInputFile>(
            input->source, layer.prefix.substr(0, layer.prefix.size() - 1), 0);
        if (input->chroma_file->dataWindow() != window)
            throw std::runtime_error("it changed while it was read");
    });
}

static void read_chroma_rows(ExrInput *input, const Imath::Box2i &window, int first, int count, float *texels)
{
    std::vector<Imf::Rgba> row(window.size().x + 1);
    input->chroma_file->setFrameBuffer(row.data() - window.min.x, 1, 0);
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
        const ExrLayer &layer = *input->layer;
        const Imath::Box2i &window = input->headers[layer.part].dataWindow();
        if (layer.chroma)
            return read_chroma_rows(input, window, first, count, texels);

        Imf::InputPart part(*input->parts, layer.part);
        if (exr_has_zip_rows(part.header()))
            return exr_read_zip_rows(part, layer, window.min.y + first, count, texels);

        Imath::Box2i band({window.min.x, window.min.y + first},
                          {window.max.x, window.min.y + first + count - 1});
        Imf::FrameBuffer buffer;
        for (int c = 0; c < 4; c++)
            if (!layer.channels[c].empty())
                buffer.insert(layer.channels[c], Imf::Slice::Make(Imf::FLOAT, texels + c, band, TEXEL_SIZE,
                                                                  TEXEL_SIZE * (window.size().x + 1)));
        part.setFrameBuffer(buffer);
        part.readPixels(band.min.y, band.max.y);
    });
}
