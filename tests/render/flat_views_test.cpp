#include "image/srgb.h"
#include "mips/chain.h"
#include "render/distance_renderer.h"
#include "render/gl_window.h"
#include "render/texel_renderer.h"
#include "support.h"

#include <catch2/catch.hpp>

#include <cmath>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

constexpr Size picture_size{128, 96};

// Level K is the flat light 30 K / 255, so a pixel tells the level that was read.
Texture numbered_levels() {
    Texture texture{.colour_space = ColourSpace::Linear};
    for (int level = 0; level <= 8; ++level) {
        texture.levels.push_back(flat(level_size({256, 256}, level), {30 * level, 30 * level, 30 * level, 255}));
    }
    return texture;
}

double level_shown(int code) {
    return srgb_to_linear(code / 255.0) * 255 / 30;
}

struct Studio {
    Image distance(const Texture& texture, DistanceScene scene) {
        GpuTexture chain(std::make_shared<const Texture>(texture), GpuTexture::Reading::Light);
        chain.upload_all();
        scene.ground = scene.wall = {&chain};
        renderer.draw(scene, picture_size, target);
        return target.read();
    }

    GlWindow window = GlWindow::hidden();
    DistanceRenderer renderer;
    RenderTarget target;
};

}  // namespace

TEST_CASE_METHOD(Studio, "the level in use follows the footprint and the bias and anisotropy") {
    // At the view's centre a pixel covers 2 d tan(45) / 96 of the image across, and 1 / sin(pitch) times that along.
    const auto level_at_centre = [&](float pitch, const Sampler& sampler) {
        const Camera camera{.pitch_degrees = pitch, .distance = 1.5F, .field_of_view_degrees = 90};
        const Image picture = distance(numbered_levels(), {.sampler = sampler, .camera = camera});
        return (level_shown(picture.view().texel(64, 47)[0]) + level_shown(picture.view().texel(64, 48)[0])) / 2;
    };
    const double along = 1 / std::sin(16 * std::acos(-1.0) / 180);
    CHECK(level_at_centre(89, {.max_lod = 8}) == Approx(3).margin(0.08));
    CHECK(level_at_centre(89, {.lod_bias = 1.5, .max_lod = 8}) == Approx(4.5).margin(0.08));
    CHECK(level_at_centre(89, {.max_lod = 2}) == Approx(2).margin(0.08));
    CHECK(level_at_centre(16, {.max_lod = 8}) == Approx(3 + std::log2(along)).margin(0.08));
    CHECK(level_at_centre(16, {.aniso = 2, .max_lod = 8}) == Approx(3 + std::log2(along / 2)).margin(0.08));
    CHECK(level_at_centre(16, {.aniso = 16, .max_lod = 8}) == Approx(3 + std::log2(along / 4)).margin(0.08));
}

TEST_CASE_METHOD(Studio, "our trilinear level agrees with the one that the driver chooses") {
    const Image ours = distance(numbered_levels(), {.sampler = {.max_lod = 8}});
    const Image drivers = distance(numbered_levels(), {.sampler = {.max_lod = 8}, .driver_taps = true});
    double squares = 0;
    for (std::size_t at = 0; at < ours.bytes().size(); at += 4) {
        squares += std::pow(level_shown(ours.bytes()[at]) - level_shown(drivers.bytes()[at]), 2);
    }
    CHECK(std::sqrt(squares / static_cast<double>(picture_size.area())) < 0.1);
    CHECK(ours.view().texel(100, 95) != ours.view().texel(100, 45));
}

TEST_CASE_METHOD(Studio, "far away a checker is 188 with our mips and 127 with naive ones and noise with none") {
    const Image checker = painted({64, 64}, [](int x, int y) { return (x + y) % 2 == 0 ? white : black; });
    Progress progress;
    const Texture ours = make_mips(Texture::of(checker), {}, progress);
    const auto range_of_far_row = [&](const Texture& chain, int max_lod) {
        const Image picture = distance(chain, {.sampler = {.sampling = Sampling::Nearest, .max_lod = max_lod}});
        std::pair range{255, 0};
        for (int x = 100; x < 128; ++x) {
            range = {std::min(range.first, picture.view().texel(x, 42)[0]),
                     std::max(range.second, picture.view().texel(x, 42)[0])};
        }
        return range;
    };
    CHECK(range_of_far_row(ours, 6).first == Approx(188).margin(1));
    CHECK(range_of_far_row(ours, 6).second == Approx(188).margin(1));
    CHECK(range_of_far_row(make_naive_mips(Texture::of(checker), progress), 6).second == Approx(127).margin(1));
    CHECK(range_of_far_row(ours, 0) == std::pair(0, 255));
}

TEST_CASE_METHOD(Studio, "the tint is that of the level in use") {
    for (const int level : {0, 3, 5}) {
        const Image picture =
            distance(numbered_levels(), {.sampler = {.lod_bias = 16, .max_lod = level}, .tint_by_level = true});
        const TexelCodes seen = picture.view().texel(100, 80);
        const glm::vec3 tint = level_colours.at(level);
        CHECK(1.0 * seen[0] / seen[1] == Approx(tint.r / tint.g).epsilon(0.1));
        CHECK(1.0 * seen[2] / seen[1] == Approx(tint.b / tint.g).epsilon(0.1));
    }
}

TEST_CASE_METHOD(Studio, "the flat view shows stored texels exactly after an upload in pieces") {
    Random random(8);
    Progress progress;
    const auto chain = std::make_shared<const Texture>(make_mips(Texture::of(noise({20, 12}, random)), {}, progress));
    GpuTexture texture(chain, GpuTexture::Reading::Codes);
    int pieces = 0;
    for (; !texture.complete(); ++pieces) {
        std::size_t budget = 170;
        texture.upload(budget);
    }
    CHECK(pieces > 4);

    const ImageView level = chain->levels[1].view();
    const TexelRenderer texels;
    const auto shown = [&](const TexelStyle& style) {
        texels.draw(std::array<const GpuTexture*, 1>{&texture},
                    std::array{TexelView{1, {0, 0, 90, 54}, {30, 18}, {30, 18}, style}}, {90, 54}, target);
        return target.read();
    };
    CHECK(shown({.channels = {true, true, true, false}, .tiled = true}) == painted({90, 54}, [&](int x, int y) {
              const TexelCodes texel = level.texel(x / 3 % 10, y / 3 % 6);
              return TexelCodes{texel[0], texel[1], texel[2], 255};
          }));
    CHECK(shown({.channels = {false, false, false, true}}) == painted({90, 54}, [&](int x, int y) {
              const int alpha = level.texel(x / 3 % 10, y / 3 % 6)[3];
              return Rect{30, 18, 30, 18}.contains(x, y) ? TexelCodes{alpha, alpha, alpha, 255} : TexelCodes{};
          }));
}
