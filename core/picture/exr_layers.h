/* Sorts the channels of an EXR file's parts into the pictures that they make. */
#pragma once

#include <ImfHeader.h>

#include <array>
#include <string>
#include <vector>

struct ExrLayer {
    std::string name; /* as a user gives it: "diffuse", "left.Z" */
    int part = 0;
    std::string prefix;                  /* of its channels' names, with the dot */
    std::array<std::string, 4> channels; /* that give RGBA; empty for none */
    bool colour = false;
    bool chroma = false; /* luminance with subsampled colour */
    int rank = 0;        /* how likely it is to be the finished picture */
};

/* In the file's order. A channel that is no part of a picture, such as Z, is a layer of its own. */
std::vector<ExrLayer> exr_find_layers(const std::vector<Imf::Header> &headers);
/* By its name in any letter case, or a piece of that between dots; NULL if there is none. */
const ExrLayer *exr_named_layer(const std::vector<ExrLayer> &layers, const std::string &name);
/* The finished picture, or the nearest thing to it. There must be a layer. */
const ExrLayer *exr_main_layer(const std::vector<ExrLayer> &layers);
