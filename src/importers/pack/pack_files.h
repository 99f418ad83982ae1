#pragma once

#include "pack_models.h"
#include "pack_states.h"
#include "source_importers.h"

namespace mipwright {

// What a resource pack holds for blocks. Everything goes by its resource name.
struct PackFiles {
    Path assets;                // From the source's folder or ZIP.
    std::vector<Path> listing;  // All of its files.
    std::map<std::string, Path> images;
    std::map<std::string, std::string> cell_names;  // Of the images below textures/block.
    TileFiles tiles;                                // The same, by those names.
    PackModels models;
    std::map<std::string, BlockStates> states;

    // Throws InputError if it is no pack.
    [[nodiscard]] static PackFiles read(const Source& source, SourceFiles& files, Diagnostics& warnings,
                                        Progress& progress);
};

// "minecraft:block/ore/coal" is "ore/coal".
[[nodiscard]] std::string short_name(const std::string& resource);

}  // namespace mipwright
