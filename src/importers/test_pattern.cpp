#include "source_importers.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

// A slot is two cells, one above the other. The upper goes on a block's sides and the lower on its caps.
constexpr int slot_columns = 32;
constexpr int slot_rows = 16;
constexpr int cell_side = 64;
constexpr double pattern_inset = 0.02;

constexpr TexelCodes white{255, 255, 255, 255};
constexpr TexelCodes black{0, 0, 0, 255};
constexpr TexelCodes red{255, 0, 0, 255};

// The digits and a comma, 5 dots wide and 8 high. Drawing them here keeps the pattern's bytes free of any font.
constexpr int glyph_pitch = 6;
constexpr std::array<std::string_view, 8> glyph_rows{
    ".###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. .....",
    "#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# .....",
    "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# .....",
    "#...# ..#.. ...#. .###. #..#. ....# ####. ...#. .###. .#### .....",
    "#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# .....",
    "#...# ..#.. .#... ....# ...#. #...# #...# ..#.. #...# ...#. .#...",
    ".###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .##.. .#...",
    "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... #....",
};

void draw_label(Image& image, Rect cell, std::string_view label, const TexelCodes& ink) {
    constexpr int dot_width = 2;
    constexpr int dot_height = 3;
    constexpr int comma_glyph = 10;
    constexpr int comma_pitch = 3;
    int left = cell.x + 6;
    const int top = cell.y + 21;
    for (const char letter : label) {
        const int glyph = letter == ',' ? comma_glyph : letter - '0';
        for (int y = 0; y < std::ssize(glyph_rows); ++y) {
            for (int x = 0; x < glyph_pitch - 1; ++x) {
                if (glyph_rows.at(y)[glyph * glyph_pitch + x] == '#') {
                    image.fill({left + x * dot_width, top + y * dot_height, dot_width, dot_height}, ink);
                }
            }
        }
        left += (letter == ',' ? comma_pitch : glyph_pitch) * dot_width;
    }
}

Rect cell_rect(int column, int cell_row) {
    return {column * cell_side, cell_row * cell_side, cell_side, cell_side};
}

CellId cell_id(int column, int cell_row) {
    return CellId{cell_row * slot_columns + column};
}

}  // namespace

Image draw_test_pattern() {
    constexpr int outline = 2;
    Image image({slot_columns * cell_side, slot_rows * 2 * cell_side}, PixelFormat::Rgba8);
    for (int row = 0; row < slot_rows; ++row) {
        for (int column = 0; column < slot_columns; ++column) {
            const Rect slot{column * cell_side, row * 2 * cell_side, cell_side, 2 * cell_side};
            image.fill(slot, black);
            image.fill({slot.x + outline, slot.y + outline, slot.width - 2 * outline, slot.height - 2 * outline},
                       white);
            const std::string label = fmt::format("{:02},{:02}", column, row);
            draw_label(image, cell_rect(column, 2 * row), label, black);
            draw_label(image, cell_rect(column, 2 * row + 1), label, red);
        }
    }
    return image;
}

ImportResult import_test_pattern() {
    ImportResult import_result{.inset = pattern_inset};
    for (int cell_row = 0; cell_row < 2 * slot_rows; ++cell_row) {
        for (int column = 0; column < slot_columns; ++column) {
            import_result.add({.name = fmt::format("{}_{}", column, cell_row),
                               .art = {.rect = cell_rect(column, cell_row), .is_part = true}});
        }
    }
    for (BlockId id = 0; id < slot_columns * slot_rows; ++id) {
        const int column = id % slot_columns;
        const int row = slot_rows - 1 - id / slot_columns;  // IDs start at the bottom left.
        Appearance appearance = Appearance::of(cell_id(column, 2 * row + 1), stock_shape("hex"));
        appearance.states.front().variants.front().faces[stock_shape("hex")->face_for(FaceRole::Side)].cell =
            cell_id(column, 2 * row);
        const std::string name = fmt::format("slot_{:02}_{:02}", column, row);
        import_result.blocks.push_back({name, name, appearance, id});
    }
    return import_result;
}

}  // namespace mipwright
