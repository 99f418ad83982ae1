#include "image/float_rows.h"
#include "image/statistics.h"
#include "mips/chain.h"
#include "support.h"

#include <catch2/catch.hpp>

#include <cmath>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

Texture chain_of(const Image& image, const MipSettings& settings = {}) {
    Progress progress;
    return make_mips(Texture::of(image), settings, progress);
}

TexelCodes last_texel(const Texture& chain) {
    return chain.levels.back().view().texel(0, 0);
}

double linear_rgb_of(double coded) {
    return coded <= 0.04045 ? coded / 12.92 : std::pow((coded + 0.055) / 1.055, 2.4);
}

double mean_linear_rgb(const Image& image) {
    double sum = 0;
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            sum += linear_rgb_of(image.view().texel(x, y)[0] / static_cast<double>(max_code(image.format())));
        }
    }
    return sum / static_cast<double>(image.size().area());
}

Image checker() {
    return painted({2, 2}, [](int x, int y) { return (x + y) % 2 == 0 ? white : black; });
}

}  // namespace

TEST_CASE("a black and white checker gives 188 and as linear data 128") {
    CHECK(last_texel(chain_of(checker())) == TexelCodes{188, 188, 188, 255});
    CHECK(last_texel(chain_of(checker(), {.colour_space = ColourSpace::Linear})) == TexelCodes{128, 128, 128, 255});
}

TEST_CASE("the naive box has the faults that it is there to show") {
    Progress progress;
    CHECK(last_texel(make_naive_mips(Texture::of(checker()), progress))[0] == 127);
    const Image last_column = painted({5, 3}, [](int x, int) { return x == 4 ? white : black; });
    CHECK(last_texel(make_naive_mips(Texture::of(last_column), progress))[0] == 0);
    CHECK(make_naive_mips(Texture::of(flat({2048, 1}, red)), progress).level_count() == 10);
}

TEST_CASE("an odd size keeps the light of its last column") {
    const Texture chain = chain_of(painted({5, 3}, [](int x, int) { return x == 4 ? white : black; }));
    REQUIRE(chain.level_count() == 3);
    CHECK(chain.levels[1].size() == Size{2, 1});
    for (const Image& level : chain.levels) {
        CHECK(mean_linear_rgb(level) == Approx(0.2).margin(0.002));
    }
}

TEST_CASE("every size keeps the mean light and a flat image stays flat") {
    Random random(3);
    for (int attempt = 0; attempt < 60; ++attempt) {
        const Size size{random.between(1, 70), random.between(1, 70)};
        const Image deep = noise(size, random, PixelFormat::Rgba16);
        for (const Image& level : chain_of(deep, {.alpha_is_data = true}).levels) {
            CHECK(mean_linear_rgb(level) == Approx(mean_linear_rgb(deep)).margin(3e-5));
        }
        const TexelCodes colour{random.between(0, 255), random.between(0, 255), random.between(0, 255),
                                random.between(0, 255)};
        for (const Image& level : chain_of(flat(size, colour)).levels) {
            CHECK(level == flat(level.size(), colour));
        }
    }
}

TEST_CASE("every code stays itself down the box chain under any alpha") {
    Random random(5);
    for (int code = 0; code < 256; ++code) {
        const Image image = painted({64, 64}, [&](int, int y) {
            return TexelCodes{code, code, code, y < 32 ? 255 : random.between(0, 3) * 85};
        });
        for (const Image& level : chain_of(image).levels) {
            const ValueRange range = value_range(level.view());
            CHECK(*std::min_element(range.least.begin(), range.least.end() - 1) * 255 == Approx(code));
            CHECK(*std::max_element(range.greatest.begin(), range.greatest.end() - 1) * 255 == Approx(code));
        }
    }
}

TEST_CASE("wholly clear texels keep their colour") {
    for (const Image& level : chain_of(flat({7, 8}, {200, 100, 50, 0})).levels) {
        CHECK(level == flat(level.size(), {200, 100, 50, 0}));
    }
}

TEST_CASE("a clear neighbour lends no colour unless alpha is data") {
    const Image pair = painted({2, 1}, [](int x, int) { return x == 0 ? red : TexelCodes{0, 0, 255, 0}; });
    CHECK(last_texel(chain_of(pair)) == TexelCodes{255, 0, 0, 128});
    CHECK(last_texel(chain_of(pair, {.colour_space = ColourSpace::Linear, .alpha_is_data = true})) ==
          TexelCodes{128, 0, 128, 128});
}

TEST_CASE("light is rounded to the nearest sRGB code on both sides of every boundary") {
    Image image({2, 1}, PixelFormat::Rgba8);
    FloatRow row(2);
    for (int code = 0; code < 255; ++code) {
        const auto boundary = static_cast<float>(linear_rgb_of((code + 0.5) / 255));
        row[0][0] = std::nextafter(boundary, 0.0F);
        row[0][1] = std::nextafter(boundary, 1.0F);
        encode_row(row, ColourSpace::Srgb, image, 0);
        CHECK(image.view().texel(0, 0)[0] == code);
        CHECK(image.view().texel(1, 0)[0] == code + 1);
    }
}

TEST_CASE("coverage is kept to the nearest texel where plain mips lose it") {
    Random random(4);
    const double threshold = GENERATE(0.5, 0.75, 0.9);
    const auto leaf = [](bool covered) { return TexelCodes{0, 200, 0, covered ? 255 : 0}; };
    const std::array images{painted({128, 128}, [&](int, int) { return leaf(random.between(1, 100) <= 30); }),
                            painted({128, 128}, [&](int x, int) { return leaf(x % 4 == 0); }),
                            painted({99, 61}, [&](int x, int y) { return leaf((x + 2 * y) % 10 < 3); })};
    for (const Image& image : images) {
        const double share = alpha_coverage(image.view(), threshold);
        CHECK(alpha_coverage(chain_of(image).levels[4].view(), threshold) == 0);
        for (const Image& level : chain_of(image, {.alpha_coverage = threshold}).levels) {
            const auto texels = static_cast<double>(level.size().area());
            CHECK(alpha_coverage(level.view(), threshold) * texels == Approx(share * texels).margin(0.501));
        }
    }
}

TEST_CASE("texels that keep the coverage pass with room to be filtered") {
    const Image mesh = painted({32, 32}, [](int x, int y) {
        return TexelCodes{9, 9, 9, x % 2 == 0 && y % 2 == 0 ? 255 : 0};
    });
    const Texture chain = chain_of(mesh, {.alpha_coverage = 0.5});
    CHECK(alpha_coverage(chain.levels[2].view(), 0.74) == 0.25);
    CHECK(alpha_coverage(chain.levels[2].view(), 0.26) == 0.25);
}

TEST_CASE("keeping coverage leaves level 0 and clear and solid areas alone") {
    const Image image = painted({64, 64}, [](int x, int y) {
        return TexelCodes{9, 9, 9, x < 16 || (x < 48 && (x + y) % 4 == 0) ? 255 : 0};
    });
    const Texture chain = chain_of(image, {.alpha_coverage = 0.5});
    CHECK(chain.levels[0] == image);
    CHECK(chain.levels[2].view().texel(0, 5) == TexelCodes{9, 9, 9, 255});
    CHECK(chain.levels[2].view().texel(15, 5) == TexelCodes{9, 9, 9, 0});
}

TEST_CASE("filtering stops when it is cancelled") {
    Progress progress;
    progress.cancel();
    CHECK_THROWS_AS(make_mips(Texture::of(flat({64, 64}, red)), {}, progress), Cancelled);
}
