#include "cell_images.h"

#include "base/parallel.h"
#include "importers/importers.h"
#include "mips/chain.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

namespace fs = std::filesystem;

CellImage whole(std::shared_ptr<const Texture> image, bool missing = false) {
    const Size size = image->size();
    return {std::move(image), {0, 0, size.width, size.height}, missing};
}

// A magenta and black checker, which nobody takes for art.
std::shared_ptr<const Texture> placeholder(Size size, Size cell) {
    Image image(size, PixelFormat::Rgba8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int level = (2 * x / cell.width + 2 * y / cell.height) % 2 == 0 ? 255 : 0;
            image.set_texel(x, y, {level, 0, level, 255});
        }
    }
    return std::make_shared<const Texture>(Texture::of(std::move(image)));
}

// The smallest sheet that holds all the cells of a source.
Size needed_sheet_size(const Project& project, int source) {
    Size size{1, 1};
    for (const Cell& cell : *project.cells) {
        if (cell.source == source) {
            size = {std::max(size.width, cell.rect.right()), std::max(size.height, cell.rect.bottom())};
        }
    }
    return size;
}

struct LoadedSource {
    std::shared_ptr<const Texture> sheet;  // Null for a folder of tiles.
    bool failed = false;
};

LoadedSource load_source(const Project& project, int index, ImageCache& images, const Progress& progress,
                         std::vector<InputError>& errors) {
    const Source& source = project.sources[index];
    if (source.kind == SourceKind::Tiles) {
        const bool gone = !fs::is_directory(source.path);
        if (gone) {
            errors.emplace_back(source.path, "the folder of tiles does not exist",
                                "put it back, or mend its path in the project");
        }
        return {nullptr, gone};
    }

    const Size needed = needed_sheet_size(project, index);
    naming_file(source.path, [&] { require_valid_size(needed, "the sheet that the cells need"); });
    try {
        auto sheet = source.kind == SourceKind::Sheet
                         ? images.load(source.path, progress)
                         : std::make_shared<const Texture>(Texture::of(draw_test_pattern()));
        if (!Rect{0, 0, needed.width, needed.height}.fits_in(sheet->size())) {
            throw InputError(
                source.path,
                fmt::format("the sheet is {}, but its cells need {}", to_string(sheet->size()), to_string(needed)),
                "restore the sheet, or make a new atlas from it");
        }
        return {std::move(sheet)};
    } catch (const InputError& error) {
        errors.push_back(error);
        return {placeholder(needed, source.cell_size.value_or(needed)), true};
    }
}

struct LoadedTile {
    CellImage image;
    std::string warning;
    std::optional<InputError> error;
};

LoadedTile load_tile(const Project& project, const Cell& cell, bool folder_is_gone, ImageCache& images,
                     Progress& progress) {
    const std::optional<Size> wanted = project.sources[cell.source].cell_size;
    const Path file = project.image_of(cell);
    const auto stand_in = [&] {
        const Size size = wanted.value_or(cell.rect.size());
        return whole(placeholder(size, size), true);
    };
    if (folder_is_gone) {
        return {stand_in()};
    }
    if (std::error_code ignored; fs::status(file, ignored).type() == fs::file_type::not_found) {
        return {stand_in(), message(file, "the tile is missing, so its cell shows a placeholder", "put the file back")};
    }

    try {
        const std::shared_ptr<const Texture> tile = images.load(file, progress);
        if (!wanted || *wanted == tile->size()) {
            return {whole(tile)};
        }
        const MipSettings mips = BakeSettings::of(project.settings).for_cell(alpha_kind(tile->top().view()));
        // Only the size changes here. The bake does the rest, once.
        Texture scaled = filter_to_sizes(*tile, std::array{*wanted},
                                         {.filter = mips.filter,
                                          .colour_space = mips.normal ? ColourSpace::Linear : mips.colour_space,
                                          .wrap = mips.wrap,
                                          .alpha_coverage = mips.alpha_coverage,
                                          .alpha_is_data = mips.alpha_is_data},
                                         progress);
        return {whole(std::make_shared<const Texture>(std::move(scaled))),
                scaling_warning(file, tile->size(), *wanted)};
    } catch (const InputError& error) {
        return {stand_in(), {}, error};
    }
}

}  // namespace

CellImages load_cell_images(const Project& project, ImageCache& images, Progress& progress) {
    CellImages result;
    progress.begin("reading images", project.cells->size());
    std::vector<LoadedSource> sources(project.sources.size());
    for (int index = 0; index < std::ssize(project.sources); ++index) {
        sources[index] = load_source(project, index, images, progress, result.errors);
    }
    if (project.keeps_layout()) {
        result.kept_sheet = sources.front().sheet;
    }

    std::vector<LoadedTile> tiles(project.cells->size());
    parallel_for_parts("reading images", tiles.size(), progress, [&](std::size_t index, Progress& part) {
        const Cell& cell = (*project.cells)[index];
        const LoadedSource& source = sources[cell.source];
        tiles[index] = source.sheet ? LoadedTile{{source.sheet, cell.rect, source.failed}}
                                    : load_tile(project, cell, source.failed, images, part);
        tiles[index].image.filtering = cell.filtering;
    });
    for (LoadedTile& tile : tiles) {
        result.cells.push_back(std::move(tile.image));
        if (!tile.warning.empty()) {
            result.warnings.push_back(std::move(tile.warning));
        }
        if (tile.error) {
            result.errors.push_back(*tile.error);
        }
    }
    return result;
}

}  // namespace mipwright
