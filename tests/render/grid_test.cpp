#include "blocks/orientation.h"
#include "grid_studio.h"
#include "pipeline/baking.h"
#include "pipeline/sync.h"
#include "project/edits.h"
#include "render/gl_window.h"
#include "render/grid_renderer.h"
#include "render/picking.h"
#include "support.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

Baked six_colour_cube() {
    Baked result = baked({flat({4, 4}, red), flat({4, 4}, green), flat({4, 4}, blue), flat({4, 4}, white),
                          flat({4, 4}, {255, 255, 0, 255}), flat({4, 4}, {255, 0, 255, 255})});
    for (int face = 0; face < 6; ++face) {
        result.project = edited(result.project, assign_face(1, face, CellId{face}));
    }
    return result;
}

}  // namespace

TEST_CASE_METHOD(GridStudio, "each of the test pattern's 512 instances draws the cells of its ID") {
    ImageCache images;
    Progress progress;
    Project project = new_atlas({.kind = SourceKind::TestPattern}, {}, images, progress).project;
    project.settings.sampler = {.sampling = Sampling::Nearest, .no_mips = true};
    const BakeReport report = bake_project(project, images, progress);
    const ImageView pattern = report.atlas->pages[0].colour.stored.base()->first().levels[0].view();
    show(project, *report.atlas);
    REQUIRE(project.instances->size() == 512);

    constexpr float inset = 0.02F;
    constexpr float across_flats = 0.8660254F;
    for (const Instance& instance : *project.instances) {
        const int id = instance.block;
        const glm::vec3 centre(instance.position);
        // Compares the centre of each texel of the label's rows with where the formula's (s, t) lies on the mesh.
        const auto mismatches = [&](int t_offset, const std::function<glm::vec3(float, float)>& on_mesh) {
            int count = 0;
            for (int row = 17; row < 47; ++row) {
                for (int column = 4; column < 60; ++column) {
                    const float s = (static_cast<float>(column) + 0.5F) / 64;
                    const float t = (static_cast<float>(row) + 0.5F) / 64;
                    const TexelCodes expected =
                        pattern.texel(id % 32 * 64 + column, 2047 - (id / 32 * 128 + t_offset * 64 + row));
                    count +=
                        alike(seen_at(centre + on_mesh((s - 0.5F) / (1 - 2 * inset), (t - 0.5F) / (1 - 2 * inset))),
                              expected)
                            ? 0
                            : 1;
                }
            }
            return count;
        };
        CAPTURE(id);
        shoot({.target = centre + glm::vec3(0, 0.5F, 0), .pitch_degrees = 89, .distance = 1.5F}, {144, 144});
        REQUIRE(draw_calls == 1);
        REQUIRE(mismatches(0, [&](float right, float up) { return glm::vec3(right * across_flats, 0.5F, -up); }) == 0);
        shoot({.target = centre, .yaw_degrees = 90, .distance = 1.4F}, {192, 192});
        REQUIRE(mismatches(1, [&](float right, float up) { return glm::vec3(across_flats / 2, up, -right / 2); }) == 0);
    }
}

TEST_CASE_METHOD(GridStudio, "every face of a cube is upright and unmirrored from outside") {
    const Baked result = baked({quadrants()});
    show(result.project, result.atlas);
    // At yaw 0, north is at the top from above, and south from below.
    for (const glm::vec2 view : {glm::vec2(0, 0), glm::vec2(90, 0), glm::vec2(180, 0), glm::vec2(-90, 0),
                                 glm::vec2(0, 89), glm::vec2(0, -89)}) {
        shoot({.yaw_degrees = view.x, .pitch_degrees = view.y, .distance = 2}, {64, 64});
        CAPTURE(view.x, view.y);
        CHECK(alike(picture.view().texel(16, 16), red));
        CHECK(alike(picture.view().texel(48, 16), green));
        CHECK(alike(picture.view().texel(16, 48), blue));
    }
}

TEST_CASE_METHOD(GridStudio, "faces point the way of their names in all 24 orientations") {
    Baked result = six_colour_cube();
    const std::array<glm::vec3, 6> top_bottom_north_south_east_west{
        {{0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}}};
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        result.project.instances = std::vector<Instance>{{{}, 1, orientation}};
        show(result.project, result.atlas);
        shoot({.yaw_degrees = 45, .pitch_degrees = 35, .distance = 3}, {64, 64});
        for (int face = 0; face < 6; ++face) {
            const glm::vec3 normal = rotation_of(orientation) * top_bottom_north_south_east_west.at(face);
            if (glm::dot(normal, glm::vec3(1)) > 0) {
                CHECK(alike(seen_at(normal / 2.0F), result.atlas.cells[face].colour.view().texel(0, 0)));
            }
        }
    }
}

TEST_CASE_METHOD(GridStudio, "a ray picks the face that OpenGL draws in that pixel") {
    Random random(7);
    Baked result = six_colour_cube();
    result.project = edited(edited(result.project, DuplicateBlock{1}), SetBlockShape{{7}, &shape_kind("hex")});
    std::vector<Instance> instances;
    for (int index = 0; index < 64; ++index) {
        if (random.between(0, 2) > 0) {
            instances.push_back(
                {{index % 4, index / 16, index / 4 % 4}, random.one_of<BlockId>({1, 7}), random.between(0, 23)});
        }
    }
    result.project.instances = instances;
    show(result.project, result.atlas);
    shoot(overview_camera(result.project, {160, 120}), {160, 120});
    CHECK(draw_calls == 1);

    const BlockTable table = make_block_table(result.project, result.atlas);
    int hits = 0;
    int disagreements = 0;
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 160; ++x) {
            const TexelCodes seen = picture.view().texel(x, y);
            if (const std::optional<Pick> hit =
                    pick(result.project, table, camera.ray_through(glm::vec2(x, y) + 0.5F, picture.size()))) {
                const CellId cell = faces_of(result.project, hit->instance.block)[hit->face];
                disagreements +=
                    alike(seen, result.atlas.cells[static_cast<int>(cell)].colour.view().texel(0, 0)) ? 0 : 1;
                ++hits;
            } else {
                disagreements += std::max({seen[0], seen[1], seen[2]}) > 200 ? 1 : 0;
            }
        }
    }
    CHECK(hits > 4000);
    // The rasteriser snaps corners to a fraction of a pixel, so a centre that lies on an edge may go either way.
    CHECK(disagreements <= hits / 500);
}

TEST_CASE_METHOD(GridStudio, "each alpha mode draws as its name says in linear light") {
    const auto seen_over_black = [&](AlphaMode mode, int alpha) {
        Baked result =
            baked({flat({4, 4}, black), flat({4, 4}, {255, 255, 255, alpha})}, {.sampler = {.alpha_mode = mode}});
        result.project.instances = std::vector<Instance>{{{0, 0, -2}, 1}, {{}, 2}};
        show(result.project, result.atlas);
        shoot({.distance = 6}, {64, 64});
        return seen_at({})[0];
    };
    CHECK(seen_over_black(AlphaMode::Opaque, 10) == 255);
    CHECK(seen_over_black(AlphaMode::Cutout, 127) == 0);
    CHECK(seen_over_black(AlphaMode::Cutout, 128) == 255);
    CHECK(seen_over_black(AlphaMode::Blend, 128) == Approx(188).margin(2));
    // Drivers differ in how they resolve and dither samples.
    CHECK(seen_over_black(AlphaMode::Coverage, 128) == Approx(170).margin(60));
}
