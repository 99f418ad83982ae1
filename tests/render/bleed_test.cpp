

#include "analysis/check.h"
#include "grid_studio.h"
#include "project/grid.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

constexpr int green_index = 5;
constexpr int last_level = 4;

// A floor of one green cell, which lies among red ones on its page.
struct GreenFloor : GridStudio {
    void lay(const LayoutSettings& layout, const SamplerSettings& sampler = {.sampling = Sampling::Linear}) {
        std::vector<Image> cells(16, flat({16, 16}, red));
        cells[green_index] = flat({16, 16}, green);
        result = baked(cells, {.sampler = sampler, .layout = layout});
        result.project = edited(edited(result.project, ClearGrid{}),
                                PaintInstances{GridBox{{-30, 0, -60}, {30, 0, 6}}.positions(), green_index + 1});
        show(result.project, result.atlas);
    }

    // Where only the floor is in view, from above and at grazing angles.
    int most_red(const Sampler& sampler) {
        int most = 0;
        for (const auto& [pitch, distance] : {std::pair(80.0F, 3.0F), {25.0F, 5.0F}, {8.0F, 5.0F}, {3.0F, 5.0F}}) {
            shoot({.target = {0, 0.5F, 0}, .yaw_degrees = 7, .pitch_degrees = pitch, .distance = distance}, {160, 120},
                  sampler);
            for (std::size_t at = 0; at < picture.bytes().size(); at += 4) {
                most = std::max<int>(most, picture.bytes()[at + 2] <= 1 ? picture.bytes()[at] : 0);
            }
        }
        return most;
    }

    // The bias makes every pixel read that level.
    std::optional<int> first_level_seen_to_bleed() {
        for (int level = 0; level <= last_level; ++level) {
            if (most_red({.lod_bias = 20, .max_lod = level}) > 2) {
                return level;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<int> first_level_said_to_bleed() const {
        Progress progress;
        const std::vector<LevelCheck> levels =
            check_atlas(result.project, result.atlas, {.only_part = green_index}, progress).parts[0].levels;
        for (int level = 0; level <= last_level; ++level) {
            if (levels[level].bleed > 2) {
                return level;
            }
        }
        return std::nullopt;
    }

    Baked result;
};

}  // namespace

TEST_CASE_METHOD(GreenFloor,
                 "red starts in the level that check names and never with the automatic gutter or an array") {
    const auto [layout, first] = GENERATE(table<LayoutSettings, int>({{LayoutSettings(), -1},
                                                                      {{.array = true}, -1},
                                                                      {{.gutter = 0}, 0},
                                                                      {{.gutter = 1}, 2},
                                                                      {{.gutter = 2}, 3},
                                                                      {{.gutter = 4}, 4},
                                                                      {{.gutter = 0, .inset = 0.125}, 3}}));
    lay(layout);
    CAPTURE(layout.gutter.value_or(-1), layout.inset, layout.array);
    CHECK(first_level_seen_to_bleed().value_or(-1) == first);
    CHECK(first_level_said_to_bleed().value_or(-1) == first);
    CHECK(result.table.pages[0].safe_levels == (first < 0 ? last_level + 1 : first));
    CHECK((most_red(result.table.plain_sampler) > 2) == (first == 0));
}

TEST_CASE_METHOD(GreenFloor,
                 "anisotropy and multisampling show red only to a plain sampler, from the level that check names") {
    const SamplerSettings sampler = GENERATE(SamplerSettings{.sampling = Sampling::Linear, .aniso = 16},
                                             SamplerSettings{.sampling = Sampling::Linear, .multisample = true});
    lay({.array = true}, sampler);
    CHECK(most_red(result.table.plain_sampler) <= 2);
    CHECK_FALSE(first_level_said_to_bleed());

    lay({}, sampler);
    CHECK(most_red(result.table.plain_sampler) <= 2);
    plain_sampler = true;
    CHECK(most_red(result.table.plain_sampler) > 50);
    const int first = first_level_said_to_bleed().value();
    // Up close, every footprint is within what those levels are read for.
    Sampler near = result.table.plain_sampler;
    near.max_lod = std::max(first - 1, 0);
    shoot({.target = {0, 0.5F, 0}, .pitch_degrees = 60, .distance = 4}, {160, 120}, near);
    CHECK(picture == flat({160, 120}, green));
}
