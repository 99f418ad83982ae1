#include "atlas/block_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <limits>

namespace mipwright {
namespace {

template <typename Entry, typename Id>
std::optional<int> index_in(std::span<const Entry> entries, Id id) {
    const auto entry = std::ranges::lower_bound(entries, id, {}, &Entry::id);
    return entry != entries.end() && entry->id == id ? std::optional(static_cast<int>(entry - entries.begin()))
                                                     : std::nullopt;
}

UvRect uv_of(Rect rect, Size page, double inset) {
    return {(rect.x + rect.width * inset) / page.width, (rect.y + rect.height * inset) / page.height,
            (rect.right() - rect.width * inset) / page.width, (rect.bottom() - rect.height * inset) / page.height};
}

// The usual cell decides, so that one odd image does not blur pixel art.
Sampling automatic_sampling(const Layout& layout) {
    const auto is_small = [](const Placement& cell) {
        return std::min(cell.rect.width, cell.rect.height) <= pixel_art_side;
    };
    return 2 * std::ranges::count_if(layout.cells, is_small) > std::ssize(layout.cells) ? Sampling::Nearest
                                                                                        : Sampling::Linear;
}

// All of an array's layers are read in one way. Repeating one that has a seam would blend its far edge in.
Wrap wrap_of_layers(const BakedAtlas& atlas, Sampling sampling) {
    const auto is_seamless = [](const BakedCell& cell) { return cell.edges == Edges::all(Wrap::Repeat); };
    const bool may_repeat = sampling == Sampling::Nearest || std::ranges::all_of(atlas.cells, is_seamless);
    return atlas.settings.mips.wrap.value_or(may_repeat ? Wrap::Repeat : Wrap::Clamp);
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
    int stored_levels = useful_levels;
    bool has_mips = false;
    for (const BakedPage& baked : atlas.pages) {
        const PatchedTexture& page = baked.colour.stored;
        const auto safe_for = [&](Sampling reach) {
            return count_safe_levels(atlas.layout, static_cast<int>(table.pages.size()), page.level_count(),
                                     settings.layout.inset, reach, page.format());
        };
        const int safe_levels = safe_for(Sampling::Linear);
        usable_levels =
            std::min(usable_levels, safe_levels >= useful_levels
                                        ? safe_levels
                                        : std::max(safe_levels, std::min(safe_for(sampling), useful_levels)));
        stored_levels = std::min(stored_levels, page.level_count());
        has_mips = has_mips || (page.level_count() > 1 && useful_levels > 1);
        table.pages.push_back({baked, safe_levels});
    }
    table.wrap = atlas.layout.array ? wrap_of_layers(atlas, sampling) : Wrap::Clamp;
    table.sampler = table.plain_sampler =
        Sampler::of(settings.sampler, sampling, std::max(usable_levels - 1, 0)).without_our_filter();
    table.sampler.reads = settings.sampler.reads_for(true);
    if (table.sampler.reads > 0 && !atlas.pages.empty()) {
        std::tie(table.sampler.max_lod, table.sampler.containment) =
            contain_reads(atlas.layout, settings.sampler.no_mips ? 0 : stored_levels - 1, settings.layout.inset,
                          atlas.pages.front().colour.stored.format());
        table.sampler.containment.layers_repeat = table.wrap == Wrap::Repeat;
    }
    if (has_mips && usable_levels <= 1 && !settings.sampler.no_mips) {
        table.warnings.push_back(
            warning({},
                    fmt::format("max_lod is 0, which turns mips off{}, since cells bleed into each other from level {}",
                                table.sampler.max_lod > 0 ? " in a game without our shader" : "", usable_levels),
                    project.keeps_layout() ? "use a larger inset" : "use a wider gutter or a larger inset",
                    {Topic::Kind::Layout}));
    }
}

// Finds a cell on a page, which may hold a copy of it.
class CellFinder {
public:
    explicit CellFinder(const BlockTable& table) : table_(table) {
        for (int index = static_cast<int>(table.distinct_cells); index < std::ssize(table.cells); ++index) {
            copies_[{table.cells[index].id, table.cells[index].page}] = index;
        }
    }

    // Its first place, if it is not on that page.
    [[nodiscard]] int find(CellId id, int page) const {
        const auto copy = copies_.find({id, page});
        return copy != copies_.end() ? copy->second : table_.index_of(id).value_or(0);
    }

    // The first that has all of them and their frames.
    [[nodiscard]] int page_for(std::span<const CellId> ids) const {
        for (int page = table_.cells[find(ids.front(), -1)].page; page < std::ssize(table_.pages); ++page) {
            const auto is_here = [&](int index) { return table_.cells[index].page == page; };
            if (std::ranges::all_of(ids, [&](CellId id) {
                    const int index = find(id, page);
                    return is_here(index) &&
                           std::ranges::all_of(table_.cells[index].frames, is_here, &TableFrame::cell);
                })) {
                return page;
            }
        }
        return 0;
    }

private:
    const BlockTable& table_;
    std::map<std::pair<CellId, int>, int> copies_;
};

void add_looks(TableBlock& block, int& rows) {
    const Appearance& appearance = *block.appearance;
    const auto add = [&](const Variant& variant) {
        assert(variant.faces.size() == variant.shape->faces.size() && variant.weight > 0);
        block.looks.push_back({&variant, rows});
        rows += lookup_rows_of(*variant.shape);
    };
    block.join_directions = appearance.joins ? join_directions(appearance) : std::vector<Direction>();
    const std::vector<JoinKey> keys =
        block.join_directions.empty() ? std::vector<JoinKey>(appearance.states.size()) : join_keys(appearance);
    for (int index = 0; index < std::ssize(keys); ++index) {
        block.states.push_back({static_cast<int>(block.looks.size()), keys[index]});
        std::ranges::for_each(appearance.states[index].variants, add);
        if (keys[index].mask >= 0) {
            block.joined_states.emplace(std::pair(keys[index].family, keys[index].mask), index);
        }
    }
    if (!appearance.joined_tiles.empty() && block.shape() == *cube_shape()) {
        std::vector<Variant>& tiles = block.tiles.own();
        const Face& like = appearance.look().faces.front();
        for (const CellId cell : appearance.joined_tiles) {
            tiles.push_back(
                {std::vector(directions.size(), Face{.cell = cell, .tint = like.tint, .shaded = like.shaded})});
        }
        std::ranges::for_each(tiles, add);
    }
}

TableBlock table_block(const Block& block, const BlockTable& table, const CellFinder& finder, const Settings& settings,
                       const BakedAtlas& atlas) {
    static const Shared<std::vector<Variant>> no_tiles;
    const std::vector<CellId> cells = block.appearance->cells();
    TableBlock entry{
        .id = block.id, .name = block.name, .group = block.group, .appearance = block.appearance, .tiles = no_tiles};
    entry.page = table.pages.size() > 1 ? finder.page_for(cells) : 0;
    AlphaKind alpha = AlphaKind::Opaque;
    const auto take_in = [&](int index) {
        const BakedCell& cell = atlas.cells[atlas.layout.cells[index].cell];
        entry.missing = entry.missing || cell.missing;
        alpha = std::max(alpha, cell.alpha);
    };
    for (const CellId cell : cells) {
        const int index = entry.cells.emplace_back(cell, finder.find(cell, entry.page)).second;
        take_in(index);
        std::ranges::for_each(table.cells[index].frames, take_in, &TableFrame::cell);
    }
    entry.alpha_mode = alpha_mode_for(
        alpha, block.own_alpha_mode() ? block.own_alpha_mode() : settings.sampler.alpha_mode, atlas.settings.mips);
    return entry;
}

}  // namespace

int lookup_rows_of(const Shape& shape) {
    return std::max((static_cast<int>(shape.patches.size()) + patches_per_row - 1) / patches_per_row, 1);
}

int TableBlock::index_of(CellId cell) const {
    return std::ranges::lower_bound(cells, cell, {}, &std::pair<CellId, int>::first)->second;
}

std::optional<int> BlockTable::index_of(CellId id) const {
    return index_in(std::span(cells).first(distinct_cells), id);
}

std::optional<int> BlockTable::index_of(BlockId id) const {
    return index_in(std::span(blocks), id);
}

int BlockTable::frame_at(int cell, std::int64_t milliseconds) const {
    std::int64_t period = 0;
    for (const TableFrame& frame : cells[cell].frames) {
        period += frame.milliseconds;
    }
    milliseconds %= std::max<std::int64_t>(period, 1);
    for (const TableFrame& frame : cells[cell].frames) {
        milliseconds -= frame.milliseconds;
        if (milliseconds < 0) {
            return frame.cell;
        }
    }
    return cell;
}

BlockTable make_block_table(const Project& project, const BakedAtlas& atlas) {
    const Layout& layout = atlas.layout;
    BlockTable table{.array = layout.array,
                     .holds_normals = atlas.settings.mips.holds_normals(),
                     .distinct_cells = atlas.cells.size()};
    add_pages(table, project, atlas);
    assert(layout.cells.size() >= atlas.cells.size() && layout.pages.size() == atlas.pages.size());
    table.cells.reserve(layout.cells.size());
    table.blocks.reserve(project.blocks->size());
    for (const Placement& place : layout.cells) {
        const BakedCell& baked = atlas.cells[place.cell];
        const UvRect uv = layout.array ? UvRect{0, 0, 1, 1}
                                       : uv_of(place.rect, layout.pages[place.page], project.settings.layout.inset);
        table.cells.push_back({baked.id, "", place.page, place.layer, place.rect, uv, baked.missing,
                               atlas.settings.mips.wrap ? Edges::all(*atlas.settings.mips.wrap) : baked.edges});
    }
    const CellFinder finder(table);
    for (TableCell& entry : table.cells) {
        if (const Cell* cell = project.find_cell(entry.id)) {
            entry.name = cell->name;
            for (const AnimationFrame& frame : cell->frames) {
                entry.frames.push_back({finder.find(frame.cell, entry.page), frame.milliseconds});
            }
        }
    }
    int rows = 0;
    for (const Block& block : *project.blocks) {
        add_looks(table.blocks.emplace_back(table_block(block, table, finder, project.settings, atlas)), rows);
        for (const TableLook& look : table.blocks.back().looks) {
            table.widest_radius = std::max(table.widest_radius, look.variant->shape->radius);
        }
    }
    return table;
}

}  // namespace mipwright
