#include "base/parallel.h"
#include "codecs/codecs.h"
#include "image/float_rows.h"
#include "platform/unicode.h"
#include "source_importers.h"
#include "strips.h"
#include "tile_maps.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

void read_tile(const Path& file, const SourceReader& reader, Cell& cell) {
    if (const auto known = reader.known.trusted.find(cell.art.file);
        known != reader.known.trusted.end() && !cell.art.is_part) {
        std::tie(cell.art.rect, cell.fingerprint) = known->second;
        return;
    }
    const std::shared_ptr<const Texture> tile = reader.load(file);
    if (!cell.art.is_part) {
        cell.art.rect = {0, 0, tile->size().width, tile->size().height};
    } else if (!cell.art.rect.fits_in(tile->size())) {
        throw InputError(file,
                         fmt::format("the image is {}, too small for \"{}\"", to_string(tile->size()), cell.name));
    }
    cell.fingerprint = Fingerprint::of(tile->top());
}

}  // namespace

Size usual_size(const std::vector<Cell>& cells) {
    std::map<std::pair<int, int>, int> counts{{{16, 16}, 0}};
    for (const Cell& cell : cells) {
        if (cell.fingerprint) {
            ++counts[{cell.art.rect.width, cell.art.rect.height}];
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    return {most->first.first, most->first.second};
}

Image keyed_out(const ImageView& image, Tint colour) {
    Image keyed = converted(image, PixelFormat::Rgba8);
    const std::span<std::uint8_t> codes = keyed.writable_bytes();
    const auto colour_at = [&](std::size_t at) { return Tint(codes[at], codes[at + 1], codes[at + 2]); };
    glm::dvec4 sum(0);
    for (std::size_t at = 0; at < codes.size(); at += 4) {
        sum += colour_at(at) != colour ? glm::dvec4(colour_at(at), 1) : glm::dvec4(0);
    }
    // Left under the clear texels, the key would show as a fringe wherever they are filtered.
    const Tint mean(glm::dvec3(sum) / std::max(sum.a, 1.0));
    for (std::size_t at = 0; at < codes.size(); at += 4) {
        if (colour_at(at) == colour) {
            std::ranges::copy(std::array<std::uint8_t, 4>{mean.r, mean.g, mean.b, 0}, &codes[at]);
        }
    }
    return keyed;
}

Diagnostic scaling_warning(const Path& tile, Size own, Size cell) {
    return warning(
        tile, fmt::format("the tile is {}, and is scaled to the cell size of {}", to_string(own), to_string(cell)));
}

void list_tile(const Source& source, const std::string& name, const Path& file, TileFiles& tiles,
               Diagnostics& warnings) {
    if (has_unsupported_image_extension(file)) {
        warnings.push_back(warning(source.locate(file), "left out, since this format is not supported",
                                   "save tiles as " + readable_formats()));
    } else if (has_image_extension(file) && !is_utf8(file.string())) {
        throw InputError(source.locate(file), "its name is not UTF-8, so no project can hold it", "rename it");
    } else if (has_image_extension(file) && !tiles.emplace(name, file).second) {
        throw InputError(
            source.locate(file),
            fmt::format("{} has the same name, so both would be the cell \"{}\"", tiles[name].string(), name),
            "rename or remove one");
    }
}

void read_tiles(const Source& source, const SourceReader& reader, ImportResult& import_result, Progress& progress) {
    std::vector<std::optional<Diagnostic>> errors(import_result.cells.size());
    progress.begin("reading tiles", import_result.cells.size());
    parallel_for(import_result.cells.size(), [&](std::size_t index) {
        try {
            if (Cell& cell = import_result.cells[index]; !cell.art.gone) {
                read_tile(source.locate(cell.art.file), reader, cell);
            }
        } catch (const ArchiveError&) {
            throw;
        } catch (const InputError& error) {
            errors[index] = error.diagnostic;
        }
        progress.advance();
    });

    const Size usual = source.cell_size.value_or(usual_size(import_result.cells));
    for (Cell& cell : import_result.cells) {
        if (cell.art.rect.size().area() == 0) {
            cell.art.rect = {0, 0, usual.width, usual.height};
        }
        if (const std::optional<Diagnostic>& error = errors[static_cast<std::size_t>(cell.id)]) {
            import_result.unreadable.insert(cell.id);
            import_result.warnings.push_back(error->as_warning("its cell shows a placeholder"));
        }
    }
}

NamedCells add_tiles(const Source& source, TileFiles tiles, const std::vector<Path>& listing,
                     const SourceReader& reader, ImportResult& import_result, Progress& progress) {
    TileMaps maps = take_out_maps(source, tiles, reader, import_result.warnings, progress);
    NamedCells cells;
    for (const auto& [name, file] : tiles) {
        cells[name] = import_result.add({.name = name, .art = {.file = file, .maps = std::move(maps[name])}});
    }
    read_tiles(source, reader, import_result, progress);

    for (const auto& [name, id] : cells) {
        const Path notes = import_result[id].art.file.string() + ".mcmeta";
        if (import_result[id].fingerprint &&
            std::ranges::binary_search(listing, notes.generic_string(), {},
                                       [](const Path& file) { return file.generic_string(); })) {
            cut_strip(id, source.locate(notes), reader.files, import_result);
        } else if (import_result[id].fingerprint && (!reader.known.drawn.contains(import_result[id].art.file) ||
                                                     reader.known.cut.contains(import_result[id].art.file))) {
            cut_unmarked_strip(id, source, reader, import_result);
        }
        if (const CellArt& art = import_result[id].art; source.cell_size.value_or(art.rect.size()) != art.rect.size()) {
            import_result.warnings.push_back(
                scaling_warning(source.locate(art.file), art.rect.size(), *source.cell_size));
        }
    }
    return cells;
}

}  // namespace mipwright
