#include "base/files.h"
#include "image/statistics.h"
#include "importers/importers.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

// Some sheets have the margin on all four sides, and some only before the first cell.
int cells_along(int sheet_side, int cell_side, const Source& source, std::string_view extent, Warnings& warnings) {
    const int pitch = cell_side + source.spacing;
    const int room = sheet_side - source.margin + source.spacing;
    if (room < pitch) {
        const std::string margin = source.margin > 0 ? fmt::format(" after a margin of {}", source.margin) : "";
        throw InputError(
            source.path,
            fmt::format("the sheet is {} texels {}, but one cell is {}{}", sheet_side, extent, cell_side, margin),
            "choose a smaller cell size");
    }
    if (const int between_margins = room - source.margin; between_margins >= pitch && between_margins % pitch == 0) {
        return between_margins / pitch;
    }
    if (const int unused = room % pitch; unused > source.margin + source.spacing) {
        warnings.push_back(
            message(source.path,
                    fmt::format("the sheet is {} texels {}, so the last {} are in no cell", sheet_side, extent, unused),
                    "check the cell size, margin and spacing"));
    }
    return room / pitch;
}

void check_grid(const Source& source) {
    if (!source.cell_size) {
        throw InputError(source.path, "a sheet needs a cell size", "give one, such as --cell 16x16");
    }
    naming_file(source.path, [&] { require_valid_size(*source.cell_size, "a cell"); });
    if (std::min(source.margin, source.spacing) < 0 || std::max(source.margin, source.spacing) > max_image_side) {
        throw InputError(source.path, fmt::format("the margin and the spacing must be from 0 to {}", max_image_side));
    }
}

}  // namespace

Imported import_sheet(const Source& source, const ImageLoader& load) {
    check_grid(source);
    const std::shared_ptr<const Texture> texture = load(source.path);
    const ImageView sheet = texture->top().view();
    const Size cell = *source.cell_size;

    Imported imported;
    const int columns = cells_along(sheet.size.width, cell.width, source, "wide", imported.warnings);
    const int rows = cells_along(sheet.size.height, cell.height, source, "high", imported.warnings);
    if (source.first_id < 0 || source.first_id > max_block_id - (columns * rows - 1)) {
        throw InputError(source.path,
                         fmt::format("{} cells from ID {} do not fit the IDs 0 to {}", columns * rows, source.first_id,
                                     max_block_id),
                         "choose another first ID");
    }

    std::vector<Cell> cells;
    std::vector<Block> blocks;
    for (int index = 0; index < columns * rows; ++index) {
        const int column = index % columns;
        const int row = index / columns;
        const Rect rect{source.margin + column * (cell.width + source.spacing),
                        source.margin + row * (cell.height + source.spacing), cell.width, cell.height};
        if (alpha_coverage(sheet.region(rect), 0) > 0) {
            const std::string name = fmt::format("{}_{}", column, row);
            cells.push_back({.id = CellId{index}, .name = name, .rect = rect});
            blocks.push_back({.id = source.first_id + index,
                              .name = name,
                              .faces = std::vector(cube_shape().faces.size(), CellId{index})});
        }
    }
    if (cells.empty()) {
        throw InputError(source.path, "every cell of the sheet is wholly clear");
    }

    imported.project.sources = {source};
    imported.project.sources.front().path = resolved(source.path);
    imported.project.cells = std::move(cells);
    imported.project.blocks = std::move(blocks);
    return imported;
}

}  // namespace mipwright
