#include "image/float_rows.h"
#include "mips/chain.h"
#include "support.h"

#include <catch2/catch.hpp>

#include <cmath>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// Far enough apart that any mixture of two is neither.
TexelCodes colour_for(int index) {
    return {index * 97 % 256, index * 57 % 256, index % 2 * 255, 255};
}

// Looks at the texels themselves: all that a sample inside the UVs can give weight to.
bool reads_only_own_colour(const Baked& result, int level, Sampling sampling) {
    const ImageView page = result.atlas.pages[0].colour.stored.base()->first().levels[level].view();
    const double reach = (sampling == Sampling::Linear ? 0.5 : 0) - 1e-7;
    const auto first = [&](double uv, int side) { return static_cast<int>(std::floor(uv * side - reach)); };
    const auto end = [&](double uv, int side) { return static_cast<int>(std::ceil(uv * side + reach)); };
    for (int index = 0; index < std::ssize(result.table.cells); ++index) {
        const UvRect uv = result.table.cells[index].uv;
        for (int y = first(uv.v_min, page.size.height); y < end(uv.v_max, page.size.height); ++y) {
            for (int x = first(uv.u_min, page.size.width); x < end(uv.u_max, page.size.width); ++x) {
                if (!Rect{x, y, 1, 1}.fits_in(page.size) || page.texel(x, y) != colour_for(index)) {
                    return false;
                }
            }
        }
    }
    return true;
}

std::vector<Image> flat_cells(int count, const std::function<Size()>& size) {
    std::vector<Image> cells(count);
    for (int index = 0; index < count; ++index) {
        cells[index] = flat(size(), colour_for(index));
    }
    return cells;
}

}  // namespace

TEST_CASE("the automatic gutter is half a cell and is safe down to one texel a cell") {
    const int levels = GENERATE(1, 2, 3, 5, 7);
    const int side = 1 << (levels - 1);
    const Baked result = baked(flat_cells(7, [&] { return Size{side, side}; }));
    CHECK(result.table.cells[0].rect == Rect{(side + 1) / 2, (side + 1) / 2, side, side});
    CHECK(result.table.pages[0].safe_levels == levels);
    CHECK(result.table.plain_sampler.max_lod == levels - 1);
    CHECK(result.table.sampler.sampling == (side <= 32 ? Sampling::Nearest : Sampling::Linear));
    CHECK(result.table.warnings.empty());
}

TEST_CASE("one small tile keeps its size and costs the others no level") {
    std::vector<Image> cells = flat_cells(5, [] { return Size{16, 16}; });
    cells[2] = flat({4, 4}, colour_for(2));
    const Baked result = baked(cells);
    CHECK(result.table.cells[2].rect.size() == Size{4, 4});
    CHECK(result.table.pages[0].safe_levels == 5);
    CHECK(reads_only_own_colour(result, 4, Sampling::Linear));
}

TEST_CASE("safe levels and max_lod hold in the texels for any sizes and gutter and inset") {
    Random random(5);
    int unsafe_levels_seen = 0;
    for (int attempt = 0; attempt < 150; ++attempt) {
        Settings settings{.sampler = {.sampling = random.one_of<Sampling>({Sampling::Linear, Sampling::Nearest})},
                          .layout = {random.one_of<std::optional<int>>({std::nullopt, 0, 1, 2, 3, 8}),
                                     random.one_of<double>({0, 0, 0.02, 0.125})}};
        const bool mixed = random.between(0, 1) == 0;
        const Size common{random.one_of<int>({8, 16, 24, 30}), 16};
        const Baked result =
            baked(flat_cells(random.between(4, 12),
                             [&] {
                                 return mixed ? Size{random.between(1, 40), random.between(1, 40)} : common;
                             }),
                  settings);
        CAPTURE(attempt);

        const int safe_levels = result.table.pages[0].safe_levels;
        for (int level = 0; level < safe_levels; ++level) {
            CHECK(reads_only_own_colour(result, level, Sampling::Linear));
        }
        for (int level = 1; level <= result.table.plain_sampler.max_lod; ++level) {
            CHECK(reads_only_own_colour(result, level, *settings.sampler.sampling));
        }
        if (!mixed) {
            CHECK_FALSE(reads_only_own_colour(result, safe_levels, Sampling::Linear));
            ++unsafe_levels_seen;
        }
    }
    CHECK(unsafe_levels_seen > 50);
}

TEST_CASE("without gutter or inset no level is safe and mips are off for linear sampling") {
    const std::vector<Image> cells = flat_cells(4, [] { return Size{16, 16}; });
    const BlockTable nearest = baked(cells, {.layout = {.gutter = 0}}).table;
    CHECK(nearest.pages[0].safe_levels == 0);
    CHECK(nearest.plain_sampler.max_lod == 4);
    const BlockTable linear = baked(cells, {.sampler = {.sampling = Sampling::Linear}, .layout = {.gutter = 0}}).table;
    CHECK(linear.plain_sampler.max_lod == 0);
    CHECK_THAT(linear.warnings.at(0).text(), Catch::Contains("turns mips off"));
}

TEST_CASE("each level holds the cell's own chain and a gutter that continues it") {
    Random random(6);
    const Wrap wrap = GENERATE(Wrap::Repeat, Wrap::Clamp, Wrap::Mirror);
    const std::vector<Image> cells{noise({16, 16}, random), noise({16, 16}, random), noise({16, 16}, random)};
    const Baked result = baked(cells, {.mips = {.wrap = wrap}});
    const auto source_of = [&](int at, int side) {
        if (at >= 0 && at < side) {
            return at;
        }
        return std::array{std::clamp(at, 0, side - 1), (at + side) % side, at < 0 ? -1 - at : 2 * side - 1 - at}.at(
            static_cast<int>(wrap));
    };
    for (std::size_t index = 0; index < cells.size(); ++index) {
        Progress progress;
        const Texture alone = make_mips(Texture::of(cells[index]), {}, progress);
        const Rect rect = result.table.cells[index].rect;
        for (int level = 0; level <= 4; ++level) {
            const int side = 16 >> level;
            const int gutter = 8 >> level;
            const Rect slot{(rect.x - 8) >> level, (rect.y - 8) >> level, 2 * side, 2 * side};
            const Image expected = painted(slot.size(), [&](int x, int y) {
                return alone.levels[level].view().texel(source_of(x - gutter, side), source_of(y - gutter, side));
            });
            CHECK(converted(result.atlas.pages[0].colour.stored.base()->first().levels[level].view().region(slot),
                            PixelFormat::Rgba8) == expected);
        }
    }
}

TEST_CASE("a cut-out cell keeps its coverage for the plain sampler unless it is drawn blended") {
    const Image bars = painted({16, 16}, [](int x, int) { return TexelCodes{90, 90, 90, x % 4 == 0 ? 255 : 0}; });
    const auto coverage = [](const Baked& result, int level) {
        const Rect rect = result.table.cells[0].rect;
        return alpha_coverage(result.atlas.pages[0].colour.stored.base()->first().levels[level].view().region(
                                  {rect.x >> level, rect.y >> level, 16 >> level, 16 >> level}),
                              0.5);
    };
    const Baked result =
        baked({bars, flat({16, 16}, red), flat({16, 16}, {0, 0, 255, 100})}, {.sampler = {.reads = 0}});
    CHECK(std::array{coverage(result, 1), coverage(result, 2), coverage(result, 3), coverage(result, 4)} ==
          std::array{0.25, 0.25, 0.25, 0.0});
    CHECK(result.table.blocks[0].alpha_mode == AlphaMode::Cutout);
    CHECK(result.table.blocks[1].alpha_mode == AlphaMode::Opaque);
    CHECK(result.table.blocks[2].alpha_mode == AlphaMode::Blend);
    CHECK(coverage(baked({bars}, {.sampler = {.reads = 0, .alpha_mode = AlphaMode::Blend}}), 2) == 0);
}
