// Our filter as it is exported, drawn by real OpenGL, on textures and at angles that its constants were not fitted to.

#include "analysis/scorer.h"
#include "grid_studio.h"
#include "mips/chain.h"
#include "pipeline/export.h"
#include "pipeline/shader_file.h"
#include "pipeline/sync.h"
#include "project/grid.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// A floor in perspective. At a zoom of 1, footprints run from 1 to 256 texels.
struct Floor {
    static constexpr Size size{128, 76};

    // Gives `uv` and its exact derivatives.
    static constexpr const char* view = R"(
        uniform vec2 u_turn;
        out vec4 o_colour;
        vec2 on_floor(vec2 way) { return vec2(way.x * u_turn.x + way.y * u_turn.y, way.x * u_turn.y - way.y * u_turn.x); }
        vec2 floor_uv() { return on_floor(vec2(gl_FragCoord.x - 64.0, 110.0)) / (gl_FragCoord.y + 4.5) + 0.37; }
    )";

    static glm::vec2 turn(float degrees, float scale) {
        return glm::vec2(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))) * scale;
    }

    // `scale` is the camera's height in widths of the texture.
    explicit Floor(float camera_height) : scale(camera_height) {
        for (const float degrees : angles) {
            const glm::vec2 way = turn(degrees, scale);
            const auto on_floor = [&](float east, float north) {
                return glm::vec2(east * way.x + north * way.y, east * way.y - north * way.x);
            };
            for (int y = 0; y < size.height; ++y) {
                for (int x = 0; x < size.width; ++x) {
                    const auto row = static_cast<float>(y + 5);
                    const glm::vec2 far = on_floor(static_cast<float>(x) - 63.5F, 110) / row;
                    probes.push_back({far + 0.37F, on_floor(1, 0) / row, -far / row});
                }
            }
        }
    }

    // `main` writes straight, linear colour.
    [[nodiscard]] LinearColours drawn(const std::string& code, const char* main,
                                      std::span<const Texture> textures) const {
        const ScreenPass pass({code.c_str(), view, main});
        RenderTarget target(RenderTarget::Kind::Sum);
        target.begin(size);
        pass.use();
        std::list<GpuTexture> uploaded;
        for (const Texture& texture : textures) {
            glActiveTexture(GL_TEXTURE0 + static_cast<int>(uploaded.size()));
            uploaded.emplace_back(std::make_shared<const Texture>(texture), GpuTexture::Reading::Light).upload_all();
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
        }
        pass.set("u_lookup", 1);
        LinearColours colours(probes.size());
        for (std::size_t index = 0; index < angles.size(); ++index) {
            pass.set("u_turn", turn(angles.at(index), scale));
            pass.draw();
            glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, &colours[index * size.area()]);
        }
        return colours;
    }

    void set_truth(const Surface& surface) {
        Progress progress;
        truth = Reference(surface, probes, 4, progress).over({});
    }

    [[nodiscard]] double error(const LinearColours& colours) const {
        const DisplayColours steps = displayed(colours, {});
        double squares = 0;
        for (std::size_t at = 0; at < steps.size(); ++at) {
            squares +=
                std::pow(glm::distance(steps[at], truth.colours[at]), 2) - glm::dot(truth.noise[at], truth.noise[at]);
        }
        return std::sqrt(squares / 3 / static_cast<double>(steps.size()));
    }

    [[nodiscard]] double error_at_best_bias(Surface plain) const {
        double least = std::numeric_limits<double>::infinity();
        for (int step = -5; step <= 10; ++step) {
            plain.sampler.lod_bias = 0.2 * step;
            least = std::min(least, error(drawn_by_gpu(plain, probes)));
        }
        return least;
    }

    static constexpr std::array angles{11.0F, 52.0F, 128.0F};
    GlWindow window = GlWindow::hidden();
    float scale;
    std::vector<Probe> probes;
    DisplayedReference truth;
};

// Rings, diagonal bars and a weave.
Image held_out_pattern(int kind) {
    return painted({256, 256}, [&](int x, int y) {
        const std::array is_white{static_cast<int>(std::hypot(x % 64 - 32, y % 64 - 32) / 3) % 2 == 0,
                                  (x + 2 * y) % 32 < 10, (x / 2 + y / 16) % 4 == 0 || (y % 8 == 0)};
        return is_white.at(kind) ? white : TexelCodes{30, 20, 60, 255};
    });
}

Image pixel_art(Random& random, bool has_holes) {
    const std::vector<TexelCodes> palette{
        {90, 60, 30, 255}, {140, 100, 60, 255}, {60, 140, 50, 255}, {200, 190, 150, 255}};
    return painted({16, 16}, [&](int x, int y) {
        return has_holes && (x % 5 != 2 || y < 9) ? TexelCodes{} : random.one_of(palette);
    });
}

// The code, the page and the lookup texture of an atlas of that tile and another, with default settings.
std::pair<std::string, std::vector<Texture>> exported_atlas(const Image& tile) {
    const TempFolder folder;
    write_png(folder / "tiles/a.png", tile);
    write_png(folder / "tiles/b.png", flat({16, 16}, red));
    ImageCache images;
    Progress progress;
    static_cast<void>(export_project(new_atlas({.path = folder / "tiles"}, {}, images, progress).project,
                                     {{folder / "out"}}, images, progress));
    return {text_of(folder / "out/blocks.glsl"),
            {read_texture(folder / "out/atlas.ktx2"), read_texture(folder / "out/lookup.ktx2")}};
}

// As the manual tells a game to draw: with `mw_read`, and a plain alpha test.
constexpr const char* atlas_main = R"(
    uniform sampler2D u_page, u_lookup;
    void main() {
        vec3 place, tint;
        vec4 bounds;
        vec2 uv = floor_uv();
        mw_lookup(u_lookup, 0.0, 0.0, fract(uv), 0.0, place, bounds, tint);
        vec2 extent = bounds.zw - bounds.xy;
        vec4 base = mw_colour(mw_read(u_page, place, bounds, dFdx(uv) * extent, dFdy(uv) * extent), tint);
        o_colour = base.a > 0.5 ? vec4(base.rgb, 1.0) : vec4(0.0);
    })";

}  // namespace

TEST_CASE("mw_sample beats 16x anisotropy at its best bias and draws what the scores say") {
    Floor floor(58.2F / 256);
    const TempFolder folder;
    Progress progress;
    const std::array chain{make_mips(Texture::of(held_out_pattern(GENERATE(0, 1, 2))), {}, progress)};
    Surface surface = GroundTruth{.sampler = {.aniso = 16, .max_lod = 8}}.surface_of(chain[0]);
    floor.set_truth(surface);
    const double plain = floor.error_at_best_bias(surface);
    for (const auto& [reads, share] : {std::pair(8, 0.55), {16, 0.4}}) {
        static_cast<void>(write_shader(folder / "a.glsl", {}, {.reads = reads}));
        const double error = floor.error(
            floor.drawn(text_of(folder / "a.glsl"),
                        "uniform sampler2D u_page; void main() { o_colour = mw_sample(u_page, floor_uv()); }", chain));
        surface.sampler.reads = reads;
        CHECK(error / plain <= share);
        CHECK(floor.error(drawn_by_gpu(surface, floor.probes)) == Approx(error).epsilon(0.1));
    }
}

TEST_CASE("mw_sample for multisampling covers quarters of a pixel, and otherwise whole ones") {
    const Floor floor(58.2F / 16);
    const TempFolder folder;
    Progress progress;
    Random random(3);
    const bool multisample = GENERATE(false, true);
    const std::array chain{make_mips(Texture::of(pixel_art(random, true)), {}, progress)};
    static_cast<void>(
        write_shader(folder / "a.glsl", {}, {.alpha_mode = AlphaMode::Cutout, .multisample = multisample}));
    std::set<long> eighths;
    for (const auto& pixel : floor.drawn(
             text_of(folder / "a.glsl"),
             "uniform sampler2D u_page; void main() { o_colour = vec4(mw_sample(u_page, floor_uv()).aaa, 1.0); }",
             chain)) {
        eighths.insert(std::lround(8 * pixel.x));
    }
    CHECK(eighths == (multisample ? std::set<long>{0, 2, 4, 6, 8} : std::set<long>{0, 8}));
}

TEST_CASE("pixel art in an atlas has a quarter of the error of nearest sampling") {
    Floor floor(58.2F / 8 / 16);
    Random random(GENERATE(1, 2));
    Progress progress;
    const Image tile = pixel_art(random, false);
    const Surface nearest = GroundTruth{.sampler = {.sampling = Sampling::Nearest, .max_lod = 4}}.surface_of(
        make_mips(Texture::of(tile), {}, progress));
    floor.set_truth(nearest);
    const auto [code, textures] = exported_atlas(tile);
    CHECK(floor.error(floor.drawn(code, atlas_main, textures)) / floor.error_at_best_bias(nearest) <= 0.25);
}

TEST_CASE("a sparse crop is as dense as it should be at every distance behind a plain alpha test") {
    const Floor floor(58.2F / 16);
    Random random(3);
    const auto [code, textures] = exported_atlas(pixel_art(random, true));
    const LinearColours drawn = floor.drawn(code, atlas_main, textures);
    std::array<glm::dvec2, distance_bands> bands{};
    for (std::size_t at = 0; at < drawn.size(); ++at) {
        const auto row = static_cast<int>(at % Floor::size.area()) / Floor::size.width + 5;
        bands.at(std::min(static_cast<int>(2 * std::log2(80.0 / row)), distance_bands - 1)) +=
            glm::dvec2(drawn[at].a, 1);
    }
    for (const glm::dvec2 band : bands) {
        CHECK(band.x / band.y == Approx(3.0 * 7 / 256).margin(0.03));
    }
}

TEST_CASE_METHOD(GridStudio, "no read of our filter leaves its cell whatever the layout") {
    Random random(GENERATE(range(0, 24)));
    const int side = random.one_of<int>({7, 16, 16, 24, 64});
    const Settings settings{.mips = {.wrap = random.one_of<Wrap>({Wrap::Clamp, Wrap::Repeat}),
                                     .format = random.one_of<PixelFormat>({PixelFormat::Rgba8, PixelFormat::Bc1})},
                            .sampler = {.sampling = random.one_of<Sampling>({Sampling::Linear, Sampling::Nearest}),
                                        .reads = random.between(1, 16),
                                        .lod_bias = 1.0 * random.between(-1, 3),
                                        .multisample = random.between(0, 1) == 1},
                            .layout = {.gutter = random.between(0, 3)}};
    std::vector<Image> cells(25, flat({side, side}, red));
    cells[12] = flat({side, side}, green);
    const Baked result = baked(cells, settings);
    show(
        edited(edited(result.project, ClearGrid{}), PaintInstances{GridBox{{-30, 0, -60}, {30, 0, 6}}.positions(), 13}),
        result.atlas);
    int most_red = 0;
    for (const float pitch : {70.0F, 12.0F, 3.0F}) {
        shoot({.target = {0, 0.5F, 0}, .yaw_degrees = 7, .pitch_degrees = pitch, .distance = 5}, {96, 72});
        for (std::size_t at = 0; at < picture.bytes().size(); at += 4) {
            most_red = std::max<int>(most_red, picture.bytes()[at + 2] <= 1 ? picture.bytes()[at] : 0);
        }
    }
    CAPTURE(side, *settings.layout.gutter, result.table.sampler.max_lod);
    CHECK(most_red <= 2);
    CHECK(result.table.sampler.max_lod >=
          std::min(result.table.plain_sampler.max_lod, 1) - (settings.sampler.sampling == Sampling::Nearest ? 1 : 0));
}
