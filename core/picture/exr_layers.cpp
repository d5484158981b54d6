#include "core/picture/exr_layers.h"

#include <ImfChannelList.h>
#include <ImfPartType.h>

#include <algorithm>
#include <map>

namespace
{

/* A layer's channels that no picture has taken yet: from the end of the name, in lower case, to all of it. */
using Channels = std::multimap<std::string, std::string>;

struct Model {
    std::array<const char *, 3> names;
    int rank;
};

constexpr int RANK_GREY = 4, RANK_COLOUR = 5, RANK_FINISHED = 2, RANK_DEEP = -10;
constexpr Model MODELS[] = {{{"r", "g", "b"}, RANK_COLOUR},
                            {{"red", "green", "blue"}, RANK_COLOUR},
                            {{"y", "ry", "by"}, RANK_COLOUR},
                            {{"x", "y", "z"}, 2},
                            {{"u", "v", "w"}, 1}};

std::string lower(std::string text)
{
    for (char &c : text)
        c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return text;
}

std::string take(Channels &channels, const char *name)
{
    auto found = channels.find(name);
    if (found == channels.end())
        return "";
    std::string whole = found->second;
    channels.erase(found);
    return whole;
}

/* Takes the channels of colour, or else of grey. */
bool take_picture(Channels &channels, ExrLayer &layer)
{
    for (const Model &model : MODELS) {
        auto has = [&](int c) { return channels.count(model.names[c]) > 0; };
        /* Y beside Z is grey with depth. */
        if (model.rank == RANK_COLOUR ? has(0) + has(1) + has(2) < 2 : !has(0) || !has(1))
            continue;
        for (int c = 0; c < 3; c++)
            layer.channels[c] = take(channels, model.names[c]);
        layer.colour = true;
        layer.chroma = model.names[0] == std::string("y");
        layer.rank = model.rank;
        return true;
    }
    for (const char *name : {"y", "r"})
        if (layer.channels[0].empty())
            layer.channels[0] = take(channels, name);
    layer.rank = RANK_GREY;
    return !layer.channels[0].empty();
}

/* Renderers put the finished picture in the unnamed layer, or give it one of these names. */
bool is_finished(const std::string &name)
{
    std::string last = lower(name.substr(name.rfind('.') + 1));
    for (const char *word : {"", "combined", "beauty", "rgba", "rgb", "color", "colour"})
        if (last == word)
            return true;
    return false;
}

/* Some programs repeat the part's name in its channels'. */
std::string full_name(const Imf::Header &header, const std::string &inner)
{
    std::string part = header.hasName() ? header.name() : "";
    if (part.empty() || (inner + ".").compare(0, part.size() + 1, part + ".") == 0)
        return inner;
    return inner.empty() ? part : part + "." + inner;
}

void add_layers(const Imf::Header &header, ExrLayer picture, Channels &channels,
                std::vector<ExrLayer> &layers)
{
    int penalty = header.hasType() && Imf::isDeepData(header.type()) ? RANK_DEEP : 0;
    std::string group = full_name(header, picture.prefix.substr(0, picture.prefix.size() - 1));
    bool alone = channels.size() == 1 && !group.empty();
    if (take_picture(channels, picture)) {
        for (const char *name : {"a", "alpha"})
            if (picture.channels[3].empty())
                picture.channels[3] = take(channels, name);
        picture.name = group.empty() ? "rgba" : group;
        picture.rank += penalty + (is_finished(group) ? RANK_FINISHED : 0);
        layers.push_back(picture);
    }
    for (const auto &channel : channels)
        layers.push_back({alone ? group : full_name(header, channel.second),
                          picture.part,
                          picture.prefix,
                          {channel.second},
                          false,
                          false,
                          penalty});
}

} // namespace

std::vector<ExrLayer> exr_find_layers(const std::vector<Imf::Header> &headers)
{
    std::vector<ExrLayer> layers;
    for (size_t part = 0; part < headers.size(); part++) {
        std::map<std::string, Channels> groups;
        const Imf::ChannelList &list = headers[part].channels();
        for (auto channel = list.begin(); channel != list.end(); ++channel) {
            std::string name = channel.name();
            size_t start = name.rfind('.') + 1;
            groups[name.substr(0, start)].emplace(lower(name.substr(start)), name);
        }
        for (auto &group : groups)
            add_layers(headers[part], {"", int(part), group.first, {}}, group.second, layers);
    }
    return layers;
}

const ExrLayer *exr_named_layer(const std::vector<ExrLayer> &layers, const std::string &name)
{
    const ExrLayer *best = nullptr;
    int best_match = 0;
    std::string wanted = "." + lower(name) + ".";
    for (const ExrLayer &layer : layers) {
        std::string own = "." + lower(layer.name) + ".";
        int match = layer.name == name ? 3 : own == wanted ? 2 : own.find(wanted) != std::string::npos;
        if (match > best_match || (best && match == best_match && layer.rank > best->rank)) {
            best = &layer;
            best_match = match;
        }
    }
    return best;
}

const ExrLayer *exr_main_layer(const std::vector<ExrLayer> &layers)
{
    return &*std::max_element(layers.begin(), layers.end(),
                              [](const ExrLayer &a, const ExrLayer &b) { return a.rank < b.rank; });
}
