#include "image/statistics.h"
#include "platform/files.h"
#include "source_importers.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

// Some sheets have the margin on all four sides, and some only before the first cell.
int cells_along(int sheet_side, int cell_side, const Source& source, std::string_view extent, Diagnostics& warnings) {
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
            warning(source.path,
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

SheetGrid SheetGrid::of(const Source& source, Size sheet) {
    check_grid(source);
    SheetGrid grid{.cell = *source.cell_size, .margin = source.margin, .spacing = source.spacing};
    grid.columns = cells_along(sheet.width, grid.cell.width, source, "wide", grid.warnings);
    grid.rows = cells_along(sheet.height, grid.cell.height, source, "high", grid.warnings);
    if (grid.columns * grid.rows > most_cells) {
        throw InputError(
            source.path,
            fmt::format("that makes {} cells, and a project holds {}", grid.columns * grid.rows, most_cells),
            "choose a larger cell size");
    }
    return grid;
}

std::vector<SheetGrid> SheetGrid::fitting(Size sheet) {
    std::vector<SheetGrid> grids;
    for (const auto& [margin, spacing] : {std::pair(0, 0), {0, 1}, {1, 1}, {1, 2}, {0, 2}, {2, 2}, {2, 4}}) {
        const Size room{sheet.width - 2 * margin + spacing, sheet.height - 2 * margin + spacing};
        for (const int side : {8, 16, 24, 32, 48, 64, 96, 128, 256, 512}) {
            if (const int pitch = side + spacing;
                room.width >= pitch && room.height >= pitch && room.width % pitch == 0 && room.height % pitch == 0) {
                grids.push_back({room.width / pitch, room.height / pitch, {side, side}, margin, spacing});
            }
        }
    }
    return grids;
}

Rect SheetGrid::rect(int column, int row) const {
    return {margin + column * (cell.width + spacing), margin + row * (cell.height + spacing), cell.width, cell.height};
}

ImportResult import_sheet(const Source& source, const SourceReader& reader) {
    check_grid(source);
    const std::shared_ptr<const Texture> sheet = reader.load(source.path);
    const SheetGrid grid = SheetGrid::of(source, sheet->size());
    const int count = grid.columns * grid.rows;
    if (source.first_id < 0 || source.first_id > max_block_id - (count - 1)) {
        throw InputError(
            source.path,
            fmt::format("{} cells from ID {} do not fit the IDs 0 to {}", count, source.first_id, max_block_id),
            "choose another first ID");
    }

    ImportResult import_result{.warnings = grid.warnings};
    for (int index = 0; index < count; ++index) {
        const Rect rect = grid.rect(index % grid.columns, index / grid.columns);
        if (alpha_coverage(sheet->top().view().region(rect), 0) > 0) {
            const std::string name = fmt::format("{}_{}", index % grid.columns, index / grid.columns);
            const CellId cell = import_result.add({.name = name, .art = {.rect = rect, .is_part = true}});
            import_result.blocks.push_back({name, name, Appearance::of(cell), source.first_id + index});
        }
    }
    return import_result;
}

}  // namespace mipwright
