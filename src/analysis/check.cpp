#include "analysis/check.h"

#include "atlas/bleed.h"
#include "base/parallel.h"
#include "test_subjects.h"
#include "mips/chain.h"
#include "pipeline/baking.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace mipwright {
namespace {

Viewing viewing_of(const SamplerSettings& settings, Size texels) {
    return {texels.width / settings.tile_size, focal_pixels_of(settings.screen.value_or(Screen::FullHd))};
}

double coverage_threshold(const MipSettings& mips, const SamplerSettings& sampler) {
    return mips.alpha_coverage.value_or(sampler.alpha_cutoff);
}

std::vector<std::size_t> chosen_parts(std::size_t count, const CheckExtras& extras) {
    std::vector<std::size_t> parts(extras.only_part ? 1 : count);
    std::iota(parts.begin(), parts.end(), std::min<std::size_t>(extras.only_part.value_or(0), count - 1));
    return parts;
}

void add_extras(Checked& checked, const CheckExtras& extras, const Judge& judge, const Surface& surface,
                const std::function<Surface()>& naive, Progress& progress) {
    if (extras.pictures) {
        const std::array<Image, 3> pictures = judge.pictures(surface, progress);
        checked.pictures.assign(pictures.begin(), pictures.end());
    }
    if (extras.rivals) {
        Surface bare = surface;
        bare.sampler.max_lod = 0;
        checked.rivals = {judge.verdict(bare), judge.verdict(naive())};
    }
}

std::vector<LevelCheck> cell_levels(const Texture& page, Rect place, double threshold, std::span<const double> bleed) {
    std::vector<LevelCheck> levels;
    for (int level = 0; level < page.level_count(); ++level) {
        const Size size = page.levels[level].size();
        Rect rect = rect_in_level(place, page.size(), level);
        rect = {std::min(rect.x, size.width - 1), std::min(rect.y, size.height - 1), std::max(rect.width, 1),
                std::max(rect.height, 1)};
        levels.push_back(
            {rect.size(), alpha_coverage(page.levels[level].view().region(rect), threshold), bleed[level]});
    }
    return levels;
}

// Coverage is that of the cells, without their gutters and the empty rest of the page. Sizes are the largest page's.
std::vector<LevelCheck> page_levels(const BakedAtlas& atlas, std::span<const PartCheck> cells) {
    const auto level_count = [](const BakedPage& page) { return page.colour.stored.level_count(); };
    const PatchedTexture& page = std::ranges::max_element(atlas.pages, {}, level_count)->colour.stored;
    std::vector<LevelCheck> levels;
    for (int level = 0; level < page.level_count(); ++level) {
        LevelCheck& total = levels.emplace_back(LevelCheck{level_size(page.size(), level)});
        for (const PartCheck& cell : cells) {
            const LevelCheck& own = cell.levels[std::min<std::size_t>(level, cell.levels.size() - 1)];
            total.coverage += own.coverage / static_cast<double>(cells.size());
            total.bleed = std::max(total.bleed, own.bleed);
        }
    }
    return levels;
}

}  // namespace

const PartCheck& Checked::worst() const {
    return *std::ranges::max_element(parts, {}, [](const PartCheck& part) { return part.verdict.error; });
}

Checked Checked::of_textures(std::vector<Checked> textures) {
    std::ranges::stable_sort(textures, std::greater<>(), &Checked::error);
    Checked all = textures.front();
    all.textures = std::move(textures);
    return all;
}

std::span<const Checked> Checked::subjects() const {
    return textures.empty() ? std::span(this, 1) : textures;
}

Checked check_texture(const LooseTexture& texture, const CheckExtras& extras, ImageCache& images, Progress& progress) {
    const MipInput input(texture, images, progress);
    Checked checked{.file = texture.path, .as_stored = input.shows_own_mips(), .role = input.role()};
    const std::size_t layer_count = input.stored()->layers.size();
    for (const std::size_t layer : chosen_parts(layer_count, extras)) {
        const TextureExhibit exhibit(texture, input, layer, progress);
        const Judge judge(exhibit.original, {}, progress);
        const Surface surface = judge.surface_of(exhibit.chain);
        PartCheck& part = checked.parts.emplace_back(
            PartCheck{layer_count > 1 ? fmt::format("layer {}", layer) : texture.path.filename().string(),
                      judge.verdict(surface),
                      {},
                      exhibit.layer.source.size().width,
                      viewing_of(texture.sampler, exhibit.layer.source.size()),
                      surface.shading.alpha_mode});
        for (const Image& level : exhibit.chain.levels) {
            part.levels.push_back(
                {level.size(), alpha_coverage(level.view(), coverage_threshold(texture.mips, texture.sampler))});
        }
        if (&checked.worst() == &part) {
            checked.sampler = surface.sampler;
            checked.levels = part.levels;
            checked.warnings = input.warnings(exhibit.chain);
            add_extras(
                checked, extras, judge, surface,
                [&] { return judge.surface_of(make_naive_mips(exhibit.original.texture, progress)); }, progress);
        }
    }
    return checked;
}

Checked check_atlas(const Project& project, const BakedAtlas& atlas, const CheckExtras& extras, Progress& progress) {
    const AtlasExhibit exhibit(project, atlas);
    const BlockTable& table = exhibit.table();
    const std::vector<std::vector<double>> bleed = bleed_of(atlas, table, progress);
    const std::vector<std::size_t> cells = chosen_parts(table.distinct_cells, extras);
    Checked checked{.is_atlas = true,
                    .role = atlas.role,
                    .sampler = table.sampler,
                    .parts = std::vector<PartCheck>(cells.size()),
                    .warnings = table.warnings};
    const Settings& settings = project.settings;
    parallel_for_parts("scoring cells", cells.size(), progress, [&](std::size_t index, Progress& part) {
        const std::size_t cell = cells[index];
        const TableCell& entry = table.cells[cell];
        const Surface surface = exhibit.surface(cell);
        checked.parts[index] = {entry.name,
                                Judge(exhibit.original(cell), {}, part).verdict(surface),
                                cell_levels(exhibit.readable(cell),
                                            table.array ? Rect{0, 0, entry.rect.width, entry.rect.height} : entry.rect,
                                            coverage_threshold(settings.mips, settings.sampler), bleed[cell]),
                                entry.rect.width,
                                viewing_of(settings.sampler, entry.rect.size()),
                                surface.shading.alpha_mode};
    });
    checked.levels = page_levels(atlas, checked.parts);
    if (extras.pictures || extras.rivals) {
        const std::size_t cell = cells[&checked.worst() - checked.parts.data()];
        const auto naive = [&] { return exhibit.naive_surface(cell, progress); };
        add_extras(checked, extras, Judge(exhibit.original(cell), {}, progress), exhibit.surface(cell), naive,
                   progress);
    }
    return checked;
}

Checked check_project(const Project& project, const CheckExtras& extras, ImageCache& images, Progress& progress) {
    if (project.has_only_textures()) {
        std::vector<Checked> textures(project.textures.size());
        parallel_for_parts("scoring textures", textures.size(), progress, [&](std::size_t index, Progress& part) {
            textures[index] = check_texture(project.textures[index], extras, images, part);
        });
        return Checked::of_textures(std::move(textures));
    }
    const BakeReport baked = bake_whole(project, images, progress);
    Checked checked = check_atlas(project, *baked.atlas, extras, progress);
    append(checked.warnings, baked.warnings);
    return checked;
}

}  // namespace mipwright
