// The scores' model of a GPU, held against real OpenGL.

#include "analysis/scorer.h"
#include "mips/chain.h"
#include "render/gl_window.h"
#include "render/replay.h"
#include "support.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

struct LabBench {
    static constexpr Size size{128, 160};
    static constexpr std::size_t first_pixel = 128 * 85;

    // The scores' own view of an image of 256 texels: the rows from 5 to 80 below the horizon. The image starts at x =
    // -1.5.
    LabBench() {
        scene.camera.set_focal_pixels(110, size);
        const auto uv_at = [&](glm::dvec2 pixel) {
            const glm::dvec3 way = scene.camera.ray_through(pixel, size).direction;
            const glm::dvec3 point = glm::dvec3(scene.camera.eye()) - way * (scene.camera.eye().y / way.y);
            return glm::dvec2(point.x + 1.5, point.z);
        };
        constexpr double step = 0.05;
        for (int at = first_pixel; at < static_cast<int>(size.area()); ++at) {
            const glm::dvec2 centre = glm::dvec2(at % size.width, at / size.width) + 0.5;
            const auto slope = [&](glm::dvec2 way) {
                return (uv_at(centre + way * step) - uv_at(centre - way * step)) / (2 * step);
            };
            probes.push_back({uv_at(centre), slope({1, 0}), slope({0, 1})});
        }
    }

    Surface load(const Image& image, const Sampler& sampler, const Shading& shading = {}) {
        const Texture chain = make_mips(Texture::of(image), {.normal = shading.normal}, progress);
        texture.emplace(std::make_shared<const Texture>(chain), GpuTexture::Reading::Light).upload_all();
        scene.ground = {&*texture, shading};
        scene.sampler = sampler;
        return GroundTruth{.shading = shading, .sampler = sampler}.surface_of(chain);
    }

    [[nodiscard]] double steps_from(const DisplayColours& expected) const {
        const Image seen = picture.read();
        double squares = 0;
        for (std::size_t at = 0; at < expected.size(); ++at) {
            const std::uint8_t* codes = &seen.bytes()[4 * (first_pixel + at)];
            squares += std::pow(glm::distance(expected[at], glm::vec3(codes[0], codes[1], codes[2])), 2) / 3;
        }
        return std::sqrt(squares / static_cast<double>(expected.size()));
    }

    double steps_between_gpu_and_model(const Surface& surface) {
        renderer.draw(scene, size, picture);
        return steps_from(displayed(drawn_by_gpu(surface, probes), Shading::background));
    }

    GlWindow window = GlWindow::hidden();
    LabRenderer renderer;
    RenderTarget picture;
    Progress progress;
    std::optional<GpuTexture> texture;
    DistanceScene scene{.camera = {.target = {0, 58.2F / 256, 0}, .yaw_degrees = 17, .distance = 1},
                        .stage = Stage::Ground};
    std::vector<Probe> probes;
};

}  // namespace

TEST_CASE_METHOD(LabBench, "the model agrees with the driver's own trilinear and nearest sampling") {
    scene.driver_taps = true;
    for (const Image& image : moire_patterns()) {
        for (const Sampler& sampler : {Sampler{.max_lod = 8}, Sampler{.sampling = Sampling::Nearest, .max_lod = 8}}) {
            INFO(name_in(sampling_names, sampler.sampling));
            CHECK(steps_between_gpu_and_model(load(image, sampler)) < 2);
        }
    }
}

TEST_CASE_METHOD(LabBench, "the editor's anisotropic view agrees with the model") {
    for (const Image& image : moire_patterns()) {
        for (const Sampler& sampler : {Sampler{Sampling::Linear, 8, 0, 8}, Sampler{Sampling::Nearest, 16, 1.25, 8},
                                       Sampler{Sampling::Linear, 2, -1, 3}}) {
            CHECK(steps_between_gpu_and_model(load(image, sampler)) < 2);
        }
    }
}

TEST_CASE_METHOD(LabBench, "the editor shades alpha and normals and exposure as the model does") {
    Random random(42);
    const Image image = noise({64, 64}, random);
    for (const Shading& shading : {Shading{.alpha_mode = AlphaMode::Blend}, Shading{.normal = true},
                                   Shading{.normal = true, .coding = {.lacks_z = true}}, Shading{.exposure = 0.3F}}) {
        CHECK(steps_between_gpu_and_model(load(image, {.aniso = 4, .max_lod = 6}, shading)) < 2);
    }
    // A few pixels lie so near a threshold that the driver's rounding decides them.
    for (const AlphaMode mode : {AlphaMode::Cutout, AlphaMode::Coverage}) {
        CHECK(steps_between_gpu_and_model(load(image, {.max_lod = 6, .alpha_cutoff = 0.4}, {.alpha_mode = mode})) < 5);
    }
}

TEST_CASE_METHOD(LabBench, "the editor's reference converges on that of the scores") {
    const Reference expected(load(moire_patterns()[0], {.aniso = 8, .max_lod = 8}), probes, 4, progress);
    ProgressiveReference reference;
    std::vector<double> misses;
    for (const int passes : {16, ProgressiveReference::full_passes}) {
        while (reference.passes() < passes) {
            reference.add_pass(renderer, scene, size);
        }
        reference.show_in(picture);
        misses.push_back(steps_from(expected.over(Shading::background).colours));
    }
    CHECK(misses[1] < 3);
    CHECK(misses[1] < misses[0] / 3);
}

TEST_CASE_METHOD(LabBench, "the recording keeps its latest frames in the memory that it began with") {
    Recording recording({8, 6}, 3);
    const std::uint8_t* first_slot = nullptr;
    for (int frame = 0; frame < 7; ++frame) {
        load(flat({4, 4}, {10 * frame, 0, 0, 255}), {});
        recording.add_frame(renderer, scene);
        first_slot = frame == 0 ? recording.frame(0).bytes.data() : first_slot;
    }
    REQUIRE(recording.frame_count() == 3);
    CHECK(std::array{recording.frame(0).texel(3, 3)[0], recording.frame(1).texel(3, 3)[0],
                     recording.frame(2).texel(3, 3)[0]} == std::array{40, 50, 60});
    CHECK(recording.frame(2).bytes.data() == first_slot);
}
