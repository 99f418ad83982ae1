#pragma once

#include "pack_tints.h"

namespace mipwright {

// The cells of a pack: its own block textures, and whatever else its models use.
class PackCells {
public:
    // `wanted` has the resource names of those others.
    PackCells(const Source& source, const PackFiles& pack, const std::set<std::string>& wanted,
              const SourceReader& reader, ImportResult& import_result, Progress& progress);

    // A texture that no pack has gets a cell too, which waits for its file.
    [[nodiscard]] CellId of_texture(const std::string& resource);
    // The layers of one face as one cell, so that it stays one quad. Empty where that would change its look.
    [[nodiscard]] std::optional<Face> layered(const std::vector<Face>& layers);
    // A cube of the tile, or the tiles, of that name.
    [[nodiscard]] std::optional<Variant> cube_named(const std::string& name);
    // Those that nothing has asked for, without those of the namespaces in `left_alone`.
    [[nodiscard]] NamedCells unused(const std::set<std::string>& left_alone) const;

private:
    const std::string& name_for(const std::string& resource);

    const PackFiles& pack_;
    ImportResult& import_result_;
    std::map<std::string, std::string> names_;   // By resource.
    std::map<std::string, std::string> owners_;  // The other way round.
    NamedCells cells_;
    std::map<std::string, Appearance> by_tile_names_;
    std::set<CellId> used_;
};

}  // namespace mipwright
