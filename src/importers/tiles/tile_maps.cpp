#include "tile_maps.h"

#include "base/parallel.h"
#include "base/text.h"
#include "mips/roles.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

struct PossibleMap {
    std::string name;
    Path file;
    const MapWord* word = nullptr;
    std::string owner;
    bool is_map = false;
};

// Finds the painted tile of a set: "wall", "wall_1k", "Wall_BaseColor" or "wall_diff_1k".
class Owners {
public:
    explicit Owners(const TileFiles& tiles) : tiles_(tiles) {
        for (const auto& tile : tiles) {
            by_set_.emplace(std::pair(lower_case(tile.first), ""), tile.first);
        }
        for (const auto& tile : tiles) {
            if (const MapName name = MapName::of(tile.first); name.word == nullptr || name.word->is_base_colour()) {
                by_set_.emplace(std::pair(lower_case(name.stem), name.size), tile.first);
            }
        }
    }

    // Empty if there is none.
    [[nodiscard]] std::string of(const std::string& tile, const MapName& name) const {
        const std::string stem = lower_case(name.stem);
        // Beside a "_w", the letters are points of the compass.
        if (name.word->text.size() == 1 && (tile[name.stem.size()] != '_' || by_set_.contains({stem + "_w", ""}))) {
            return {};
        }
        if (name.size.empty() && tiles_.contains(name.stem)) {
            return name.stem;
        }
        auto owner = by_set_.find({stem, name.size});
        owner = owner != by_set_.end() ? owner : by_set_.find({stem, ""});
        return owner != by_set_.end() ? owner->second : "";
    }

private:
    const TileFiles& tiles_;
    std::map<std::pair<std::string, std::string>, std::string> by_set_;  // By the stem and the size.
};

// A pack's "_n" has other things than Z in its blue, and pixel art has height maps too.
bool needs_a_look(const MapWord& word) {
    return word.role == Role::Normal ? word.text != "n" : word.doubt != MapWord::Doubt::None && word.text != "height";
}

bool is_what_it_is_called(const PossibleMap& map, const Source& source, const SourceReader& reader) {
    if (!needs_a_look(*map.word) || reader.known.maps.contains(map.file)) {
        return true;
    }
    const Path file = source.locate(map.file);
    try {
        return role_of(*reader.load(file), {}, map.file.stem().string(), [&] {
                   return reader.files.names_beside(file);
               }).role == map.word->role;
    } catch (const ArchiveError&) {
        throw;
    } catch (const InputError&) {
        // Whoever reads it next reports it.
        return map.word->role == Role::Normal;
    }
}

std::vector<PossibleMap> possible_maps(const TileFiles& tiles, const KnownFiles& known) {
    const Owners owners(tiles);
    std::vector<PossibleMap> found;
    for (const auto& [tile, file] : tiles) {
        const MapName name = MapName::of(tile);
        const bool is_a_cell = known.whole.contains(file) || known.cut.contains(file) || known.drawn.contains(file);
        if (name.word != nullptr && !name.word->is_base_colour() && (!is_a_cell || known.maps.contains(file))) {
            if (std::string owner = owners.of(tile, name); !owner.empty()) {
                found.push_back({tile, file, name.word, std::move(owner)});
            }
        }
    }
    return found;
}

}  // namespace

TileMaps take_out_maps(const Source& source, TileFiles& tiles, const SourceReader& reader, Diagnostics& warnings,
                       Progress& progress) {
    std::vector<PossibleMap> found = possible_maps(tiles, reader.known);
    parallel_for_parts("reading maps", found.size(), progress, [&](std::size_t index, Progress& /*part*/) {
        found[index].is_map = is_what_it_is_called(found[index], source, reader);
    });
    std::vector<PossibleMap> taken;
    for (const PossibleMap& map : found) {
        if (map.is_map && tiles.contains(map.owner)) {
            tiles.erase(map.name);
            taken.push_back(map);
        }
    }
    // Of two files with one map, the better is the one that needs no unpacking and no turning over.
    std::ranges::stable_sort(
        taken, {}, [](const PossibleMap& map) { return map.word->is_packed() || map.word->has_green_down(); });
    TileMaps maps;
    for (const PossibleMap& map : taken) {
        bool is_used = map.word->is_packed() || map.word->has_green_down();
        for (const std::optional<MapRole> role : map.word->maps) {
            is_used = (role && maps[map.owner].emplace(*role, map.file).second) || is_used;
        }
        if (!is_used) {
            warnings.push_back(
                warning(source.locate(map.file),
                        fmt::format("left out, since the cell \"{}\" has no place for this map", map.owner)));
        }
    }
    return maps;
}

}  // namespace mipwright
