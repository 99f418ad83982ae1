#include "atlas/block_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace mipwright {
namespace {

template <typename Entry, typename Id>
std::optional<int> index_in(const std::vector<Entry>& entries, Id id) {
    const auto entry = std::ranges::lower_bound(entries, id, {}, &Entry::id);
    return entry != entries.end() && entry->id == id ? std::optional(static_cast<int>(entry - entries.begin()))
                                                     : std::nullopt;
}

UvRect uv_of(Rect rect, Size page, double inset) {
    return {(rect.x + rect.width * inset) / page.width, (rect.y + rect.height * inset) / page.height,
            (rect.right() - rect.width * inset) / page.width, (rect.bottom() - rect.height * inset) / page.height};
}

// Small cells are pixel art. The short side judges, so that a strip of frames counts as its frame does.
Sampling automatic_sampling(const Layout& layout) {
    constexpr int pixel_art_side = 32;
    const auto is_small = [](const Placement& cell) {
        return std::min(cell.rect.width, cell.rect.height) <= pixel_art_side;
    };
    return std::ranges::all_of(layout.cells, is_small) ? Sampling::Nearest : Sampling::Linear;
}

// Past this level every cell is one flat colour, so there is nothing to gain.
int last_useful_level(const Layout& layout) {
    int level = 0;
    for (const Placement& cell : layout.cells) {
        level = std::max(level, full_level_count(cell.rect.size()) - 1);
    }
    return level;
}

void add_pages(BlockTable& table, const Project& project, const BakedAtlas& atlas) {
    const Settings& settings = project.settings;
    const Sampling sampling = settings.sampler.sampling.value_or(automatic_sampling(atlas.layout));
    const int useful_levels = last_useful_level(atlas.layout) + 1;
    int usable_levels = atlas.pages.empty() ? 0 : std::numeric_limits<int>::max();
    bool has_mips = false;
    for (const std::shared_ptr<const Texture>& page : atlas.pages) {
        const auto safe_for = [&](Sampling reach) {
            return count_safe_levels(atlas.layout, static_cast<int>(table.pages.size()), page->level_count(),
                                     settings.layout.inset, reach, page->format());
        };
        const int safe_levels = safe_for(Sampling::Linear);
        usable_levels = std::min(usable_levels, std::max(safe_levels, std::min(safe_for(sampling), useful_levels)));
        has_mips = has_mips || (page->level_count() > 1 && useful_levels > 1);
        table.pages.push_back({page, safe_levels, atlas.pictures[table.pages.size()]});
    }
    table.sampler = Sampler::of(settings.sampler, sampling, std::max(usable_levels - 1, 0));
    if (has_mips && usable_levels <= 1 && !settings.sampler.no_mips) {
        table.warnings.push_back(
            message({},
                    fmt::format("max_lod is 0, which turns mips off, since cells bleed into each other from level {}",
                                usable_levels),
                    project.keeps_layout() ? "use a larger inset" : "use a wider gutter or a larger inset"));
    }
}

TableBlock table_block(const Block& block, const BlockTable& table, const Settings& settings, const BakedAtlas& atlas) {
    TableBlock entry{.id = block.id, .name = block.name, .shape = block.shape};
    AlphaKind alpha = AlphaKind::Opaque;
    for (const CellId cell : block.faces) {
        const int index = table.index_of(cell).value();
        entry.faces.push_back(index);
        entry.page = table.cells[index].page;
        entry.missing = entry.missing || table.cells[index].missing;
        alpha = std::max(alpha, atlas.alpha_kinds[index]);
    }
    entry.alpha_mode = alpha_mode_for(alpha, settings.sampler.alpha_mode, settings.mips);
    return entry;
}

}  // namespace

std::optional<int> BlockTable::index_of(CellId id) const {
    return index_in(cells, id);
}

std::optional<int> BlockTable::index_of(BlockId id) const {
    return index_in(blocks, id);
}

BlockTable make_block_table(const Project& project, const BakedAtlas& atlas) {
    BlockTable table;
    add_pages(table, project, atlas);
    for (const Cell& cell : *project.cells) {
        const std::size_t index = table.cells.size();
        const Placement& place = atlas.layout.cells.at(index);
        table.cells.push_back({cell.id, cell.name, place.page, place.rect,
                               uv_of(place.rect, atlas.layout.pages[place.page], project.settings.layout.inset),
                               atlas.cells[index].missing});
    }
    for (const Block& block : *project.blocks) {
        table.blocks.push_back(table_block(block, table, project.settings, atlas));
    }
    return table;
}

}  // namespace mipwright
