#include "placeholders.h"

#include "base/text.h"

#include <xxhash.h>

#include <algorithm>
#include <sstream>

namespace mipwright {
namespace {

// No font is this small: four letters must fit across 16 texels.
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
constexpr int letter_width = 3;
constexpr std::array<std::string_view, 5> letter_rows{
    ".#.##..####.######.###.####..##.##..#.###..#.##..#.##..######.##.##.##.##.#######.#.##.##.#.####.###########",
    "#.##.##..#.##..#..#..#.#.#...##.##..####.##.##.##.##.##...#.#.##.##.##.##.#..##.###...#..##.##..#....##.##.#",
    "#####.#..#.###.##.#.####.#...###.#..####.##.###.#.###..#..#.#.##.####.#..#..#.#.#.#..#..#.#####.###.#.######",
    "#.##.##..#.##..#..#.##.#.#.#.##.##..#.##.##.##..##.#.#..#.#.#.##.#####.#.#.#..#.#.#.#....#..#..##.#.#.#.#..#",
    "#.###..####.####...###.####.#.#.#####.##.#.#.#...###.###..#.###.#.#.##.#.#.##############...###.###.#.#####."};

void draw_word(Image& image, std::string_view word, int top, int dot) {
    for (int place = 0; place < std::ssize(word); ++place) {
        for (int y = 0; y < std::ssize(letter_rows); ++y) {
            for (int x = 0; x < letter_width; ++x) {
                const Rect texels{(place * (letter_width + 1) + x) * dot, (top + y) * dot, dot, dot};
                if (letter_rows.at(y)[letters.find(word[place]) * letter_width + x] == '#' &&
                    texels.fits_in(image.size())) {
                    image.fill(texels, {40, 40, 40, 255});
                }
            }
        }
    }
}

}  // namespace

Texture placeholder(Size size, Size cell) {
    Image image(size, PixelFormat::Rgba8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int level = (2 * x / cell.width + 2 * y / cell.height) % 2 == 0 ? 255 : 0;
            image.set_texel(x, y, {level, 0, level, 255});
        }
    }
    return Texture::of(std::move(image));
}

Texture labelled_placeholder(Size size, const std::string& name) {
    const std::uint32_t hash = XXH32(name.data(), name.size(), 0);
    const auto pale = [&](unsigned shift) { return static_cast<int>(130 + (hash >> shift & 63U)); };
    Image image(size, PixelFormat::Rgba8);
    image.fill({0, 0, size.width, size.height}, {pale(0), pale(8), pale(16), 255});
    std::string text = lower_case(name);
    std::ranges::replace_if(
        text, [](char letter) { return letters.find(letter) == std::string_view::npos; }, ' ');
    std::istringstream stream(text);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const int dot = std::max(std::min(size.width, size.height) / 16, 1);
    if (!words.empty()) {
        const std::string& first = words[words.size() - std::min<std::size_t>(words.size(), 2)];
        draw_word(image, first.substr(0, 4), 2, dot);
        draw_word(image,
                  words.size() > 1 ? words.back().substr(0, 4)
                                   : first.substr(std::min<std::size_t>(first.size(), 4), 4),
                  9, dot);
    }
    return Texture::of(std::move(image));
}

}  // namespace mipwright
