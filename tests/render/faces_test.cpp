#include "grid_studio.h"
#include "project/grid.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// Counts what reaches OpenGL's buffers.
struct UploadCounter {
    static inline PFNGLBUFFERSUBDATAPROC real = nullptr;
    static inline GLsizeiptr bytes = 0;

    UploadCounter() {
        real =
            std::exchange(glad_glBufferSubData, [](GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
                bytes += size;
                real(target, offset, size, data);
            });
    }
    UploadCounter(const UploadCounter&) = delete;
    UploadCounter& operator=(const UploadCounter&) = delete;
    ~UploadCounter() { glad_glBufferSubData = real; }
};

constexpr Camera from_the_south{.distance = 2};

}  // namespace

TEST_CASE_METHOD(GridStudio, "a face is flipped then turned clockwise and tinted in linear light") {
    Baked result = baked({quadrants(), flat({16, 16}, black)}, {.layout = {.array = GENERATE(false, true)}});
    const auto top_corners = [&](const ChangeFaces& change) {
        show(edited(result.project, change), result.atlas);
        shoot(from_the_south, {64, 64});
        return std::array{picture.view().texel(16, 16), picture.view().texel(48, 16)};
    };
    CHECK(std::ranges::equal(top_corners({.blocks = {1}, .turns = 1}), std::array{blue, red}, alike));
    CHECK(std::ranges::equal(top_corners({.blocks = {1}, .turns = 2}), std::array{white, blue}, alike));
    CHECK(std::ranges::equal(top_corners({.blocks = {1}, .flip = true}), std::array{green, red}, alike));
    CHECK(std::ranges::equal(top_corners({.blocks = {1}, .turns = 1, .flip = true}), std::array{white, green}, alike));
    CHECK(alike(top_corners({.blocks = {1}, .turns = 2, .tint = Tint(145, 189, 89)})[0], {145, 189, 89, 255}));
}

TEST_CASE_METHOD(GridStudio, "frames play for their durations") {
    Baked result = baked({flat({4, 4}, red), flat({4, 4}, green), flat({4, 4}, blue)},
                         {.layout = {.array = GENERATE(false, true)}});
    result.project = edited(result.project, SetAnimation{CellId{0}, {{CellId{1}, 100}, {CellId{2}, 300}}});
    result.project.instances = std::vector<Instance>{{{}, 1}};
    show(result.project, result.atlas);
    for (const auto& [time, colour] : {std::pair(0, green), {99, green}, {100, blue}, {399, blue}, {400, green}}) {
        renderer.set_time(time);
        shoot(from_the_south, {16, 16});
        CHECK(alike(seen_at({}), colour));
    }
}

TEST_CASE_METHOD(GridStudio, "variants stand by their weights") {
    Baked result = baked({flat({4, 4}, red), flat({4, 4}, green)});
    const std::vector<glm::ivec3> floor = GridBox{{-20, 0, -20}, {19, 0, 19}}.positions();
    result.project = edited(
        result.project, SetVariants{1, {{std::vector(6, Face{CellId{0}}), 3}, {std::vector(6, Face{CellId{1}}), 1}}});
    show(edited(result.project, PaintInstances{floor, 1}), result.atlas);
    shoot({.pitch_degrees = 89, .distance = 60}, {200, 200});
    const auto greens = std::ranges::count_if(
        floor, [&](glm::ivec3 at) { return alike(seen_at(glm::vec3(at) + glm::vec3(0, 0.5F, 0)), green); });
    CHECK(greens == Approx(400).margin(50));
    CHECK(draw_calls == 1);
}

TEST_CASE_METHOD(GridStudio, "maps light the grid and neutral ones change nothing") {
    const auto top_with = [&](MapRole role, const TexelCodes& codes, int turns = 0) {
        Project project = edited(project_of(1), ChangeFaces{.blocks = {1}, .turns = turns});
        Progress progress;
        const auto image = [](const TexelCodes& colour) { return CellImage::of(Texture::of(flat({4, 4}, colour))); };
        show(project, bake(project, {{{image({100, 100, 100, 255}), {{role, image(codes)}}}}}, progress));
        // The sun is in the north-west, and its reflection comes here.
        shoot({.target = {0, 0.5F, 0}, .yaw_degrees = 55, .pitch_degrees = 49, .distance = 5}, {32, 32});
        return seen_at({0, 0.5F, 0})[0];
    };
    CHECK(top_with(MapRole::Normal, {128, 128, 255, 255}) == Approx(100).margin(2));
    CHECK(top_with(MapRole::Normal, {51, 128, 230, 255}) > 105);
    CHECK(top_with(MapRole::Normal, {204, 128, 230, 255}) < 85);
    CHECK(top_with(MapRole::Normal, {128, 204, 230, 255}) > top_with(MapRole::Normal, {128, 51, 230, 255}) + 15);
    CHECK(top_with(MapRole::Normal, {204, 128, 230, 255}, 2) > 105);
    CHECK(top_with(MapRole::Roughness, white) == Approx(100).margin(2));
    CHECK(top_with(MapRole::Roughness, {100, 100, 100, 255}) > 150);
    CHECK(top_with(MapRole::Emissive, {100, 0, 0, 255}) == Approx(138).margin(2));
}

TEST_CASE_METHOD(GridStudio, "after any edits the grid is as one drawn afresh") {
    Random random(GENERATE(1U, 2U));
    Baked result = baked({quadrants(), flat({16, 16}, {0, 0, 255, 128}), flat({16, 16}, red)});
    Project& project = result.project;
    const auto place = [&] { return glm::ivec3{random.between(-2, 2), random.between(0, 2), random.between(-2, 2)}; };
    for (int step = 0; step < 60; ++step) {
        const BlockId block = random.between(1, 3);
        project = edited(project,
                         random.one_of<Edit>(
                             {PaintInstances{GridBox::between(place(), place()).positions(), block},
                              PaintInstances{{place()}, block, random.between(0, 7)},
                              EraseInstances{GridBox::between(place(), place()).positions()},
                              TurnInstance{place(), {1, 0, 0}}, SetBlockShape{{block}, &random.one_of(shape_kinds())},
                              SetAlphaMode{{block}, random.one_of<AlphaMode>({AlphaMode::Opaque, AlphaMode::Blend})}}));
        const auto table = std::make_shared<const BlockTable>(make_block_table(project, result.atlas));
        if (step == 0) {
            show(project, result.atlas);
        }
        renderer.set_contents(project, table, 7);
        shoot({.yaw_degrees = 20, .pitch_degrees = 30, .distance = 12}, {64, 64});
        if (step % 10 == 9) {
            renderer.set_contents(project, table);
            shoot(camera, {64, 64});
            GridRenderer fresh;
            fresh.set_contents(project, table);
            CHECK(fresh.draw({.camera = camera, .shaded = false}, pages, {64, 64}, target) == draw_calls);
            CHECK(target.read() == picture);
        }
    }
}

TEST_CASE_METHOD(GridStudio, "an edit among many instances uploads only what it changed") {
    Baked result = baked(std::vector(3, flat({4, 4}, red)));
    Project project = edited(result.project, GenerateTerrain{{{1, 2, 3}, 100}});
    const UploadCounter counter;
    const auto bytes_for = [&](const Edit& edit) {
        project = edited(project, edit);
        UploadCounter::bytes = 0;
        show(project, result.atlas);
        shoot({.target = {0, 900, 0}}, {8, 8});
        return UploadCounter::bytes;
    };
    REQUIRE(bytes_for(RenameBlock{1, "a"}) > 240'000);
    const glm::ivec3 early = (*project.instances)[50].position;
    CHECK(bytes_for(RenameBlock{1, "b"}) == 0);
    CHECK(bytes_for(EraseInstances{{early}}) < 6000);
    CHECK(bytes_for(PaintInstances{{early - glm::ivec3(0, 1, 0)}, 2}) < 6000);
    CHECK(bytes_for(assign_face(1, 0, CellId{2})) < 1000);
    CHECK(draw_calls == 1);
}
