#include "atlas/remedies.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace mipwright {
namespace {

std::vector<Size> baked_sizes(const BakedAtlas& atlas) {
    std::vector<Size> sizes;
    for (const BakedCell& cell : atlas.cells) {
        sizes.push_back(cell.colour.rect.size());
    }
    return sizes;
}

// Fills in the memory and the safe levels.
Remedy costed(Remedy remedy, Project project, const BakedAtlas& atlas) {
    project.settings.layout = remedy.layout;
    const bool is_as_baked = BakeSettings::of(project.settings).layout == atlas.settings.layout;
    const Layout layout = is_as_baked ? atlas.layout : lay_out(project, baked_sizes(atlas));
    std::vector<PixelFormat> formats{atlas.pages.front().colour.stored.format()};
    for (const auto& map : atlas.pages.front().maps) {
        formats.push_back(map.second.stored.format());
    }
    remedy.safe_levels = std::numeric_limits<int>::max();
    for (int page = 0; page < std::ssize(layout.pages); ++page) {
        const Size size = layout.array ? layout.cells.front().rect.size() : layout.pages[page];
        const std::size_t layers = layout.array ? std::ranges::count(layout.cells, page, &Placement::page) : 1;
        const int levels =
            std::min(full_level_count(size), atlas.settings.mips.levels.value_or(full_level_count(size)));
        for (int level = 0; level < levels; ++level) {
            for (const PixelFormat format : formats) {
                remedy.bytes += layers * image_bytes(level_size(size, level), format);
            }
        }
        remedy.safe_levels = std::min(remedy.safe_levels, count_safe_levels(layout, page, levels, remedy.layout.inset,
                                                                            Sampling::Linear, formats.front()));
    }
    return remedy;
}

}  // namespace

std::vector<Remedy> bleed_remedies(const Project& project, const BakedAtlas& atlas) {
    const LayoutSettings& now = project.settings.layout;
    std::vector<Remedy> remedies{costed({"As it is", "", now}, project, atlas)};
    if (now.array) {
        return remedies;
    }
    const auto offer = [&](const std::string& label, const std::string& note, const auto& change,
                           bool reaches_further) {
        Remedy remedy{label, note, now};
        change(remedy.layout);
        try {
            remedy = costed(remedy, project, atlas);
        } catch (const InputError&) {
            return;
        }
        if (remedy.layout != now && (reaches_further || remedy.safe_levels > remedies.front().safe_levels)) {
            remedies.push_back(remedy);
        }
    };
    const Size usual = layer_size_for(baked_sizes(atlas));
    const int side = std::min(usual.width, usual.height);
    const SamplerSettings& sampler = project.settings.sampler;
    if (!project.keeps_layout()) {
        offer(
            "Automatic gutter", "Safe down to one texel a cell.", [](LayoutSettings& layout) { layout.gutter.reset(); },
            false);
        const int wider = std::max(2 * atlas.layout.cells.front().rect.x - 2 * atlas.layout.cells.front().slot.x, 1);
        offer(
            fmt::format("Gutter of {}", wider), "Without our shader, anisotropy and multisampling need more.",
            [&](LayoutSettings& layout) { layout.gutter = wider; }, sampler.aniso > 1 || sampler.multisample);
    }
    // Half a texel of the first level that bleeds. Where there can be no gutter, the next levels' are offered too.
    constexpr double greatest_inset = 0.25;
    const int first_level = std::max(remedies.front().safe_levels, 1);
    for (int level = first_level; level < first_level + (project.keeps_layout() ? 4 : 1); ++level) {
        if (const double inset = std::exp2(level - 1) / side; inset <= greatest_inset) {
            offer(
                fmt::format("Inset of {:.3g}%", 100 * inset), "Crops the edges of every cell, so tiles no longer join.",
                [&](LayoutSettings& layout) { layout.inset = inset; }, false);
        }
    }
    offer(
        "Texture array", "Never bleeds. The engine must read arrays, and all cells get one size.",
        [](LayoutSettings& layout) { layout.array = true; }, true);
    // Our filter needs no gutter, as long as the cells then lie on the grid of every level that it reads.
    if (!project.keeps_layout() && sampler.reads_for(true) > 0) {
        const auto last_level = [&](const Layout& layout) {
            return contain_reads(layout, full_level_count(usual) - 1, now.inset,
                                 atlas.pages.front().colour.stored.format())
                .first;
        };
        Project bare = project;
        bare.settings.layout.gutter = 0;
        const Remedy remedy =
            costed({"No gutter", "Our shader needs none. A game that reads the atlas without it gets seams.",
                    bare.settings.layout},
                   project, atlas);
        if (remedy.bytes < remedies.front().bytes &&
            last_level(lay_out(bare, baked_sizes(atlas))) >= last_level(atlas.layout)) {
            remedies.emplace_back(remedy).needs_our_shader = true;
        }
    }
    return remedies;
}

}  // namespace mipwright
