#include "importers/merge.h"

#include "base/text.h"
#include "merge_cells.h"
#include "merge_appearances.h"
#include "project/block_edits.h"
#include "project/cell_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

class BlockMerger {
public:
    BlockMerger(Project& project, int source, const Offer& offer, const MergedCells& cells)
        : project_(project), blocks_(project.blocks.own()), source_(source), offered_(offer.blocks), cells_(cells),
          owners_(offered_.size()) {
        for (OfferedBlock& block : offered_) {
            for (Variant& variant : block.design.variants) {
                for (Face& face : variant.faces) {
                    face.cell = cells[face.cell];
                }
            }
        }
    }

    void merge(SourceChanges& changes) {
        match_by_key();
        match_the_rest();
        std::set<std::string>& passed_over = project_.sources[source_].passed_over;
        std::set<std::string> still_offered;
        std::vector<const OfferedBlock*> fresh;
        for (std::size_t index = 0; index < offered_.size(); ++index) {
            const OfferedBlock& offered = offered_[index];
            if (owners_[index] != nullptr) {
                update(*owners_[index], offered, changes);
            } else if (passed_over.contains(offered.key)) {
                still_offered.insert(offered.key);
            } else if (offered.described || uses_a_new_cell(offered)) {
                fresh.push_back(&offered);
            }
        }
        passed_over = std::move(still_offered);
        add(fresh, changes);
    }

private:
    [[nodiscard]] bool uses_a_new_cell(const OfferedBlock& offered) const {
        return std::ranges::any_of(offered.design.cells(), [&](CellId cell) { return cells_.added.contains(cell); });
    }

    void match_by_key() {
        for (Block& block : blocks_) {
            if (block.origin && block.origin->source == source_) {
                orphans_.emplace(block.origin->key, &block);
            }
        }
        for (std::size_t index = 0; index < offered_.size(); ++index) {
            if (const auto node = orphans_.extract(offered_[index].key)) {
                owners_[index] = node.mapped();
            }
        }
    }

    // A block whose tiles were renamed has the same cells as before. One that the user made may be the source's too.
    void match_the_rest() {
        std::map<std::vector<CellId>, Block*> by_cells;
        for (const auto& [key, block] : orphans_) {
            by_cells.emplace(block->origin->design->cells(), block);
        }
        std::map<std::string, Block*> users;
        for (Block& block : blocks_) {
            if (!block.origin) {
                users[block.name] = &block;
            }
        }
        for (std::size_t index = 0; index < offered_.size(); ++index) {
            if (owners_[index] != nullptr) {
                continue;
            }
            const std::vector<CellId> cells = offered_[index].design.cells();
            const auto namesake = users.find(project_.sources[source_].prefix + offered_[index].name);
            if (const auto node = by_cells.extract(cells)) {
                owners_[index] = node.mapped();
            } else if (namesake != users.end() &&
                       std::ranges::any_of(cells, [&](CellId cell) { return namesake->second->design->uses(cell); })) {
                owners_[index] = users.extract(namesake).mapped();
            }
        }
    }

    void update(Block& block, const OfferedBlock& offered, SourceChanges& changes) const {
        if (block.origin && *block.origin->design == offered.design) {
            block.origin->key = offered.key;
            return;
        }
        // Where faces only follow from names, nothing but a tile that has just come can change one.
        const auto may_change = [&](CellId from, CellId to) {
            const bool has_come =
                cells_.added.contains(to) || cells_.revived.contains(to) || cells_.displaced.contains(to);
            return offered.described || (!cells_.displaced.contains(from) && (has_come || from == to));
        };
        const Design design = merged_design(block.origin ? *block.origin->design : offered.design, *block.design,
                                            offered.design, may_change);
        if (design != *block.design) {
            block.design = design;
            changes.changed_blocks.push_back(block.id);
        }
        block.origin = {source_, offered.key, offered.design};
    }

    [[nodiscard]] bool is_free(std::int64_t id) const {
        return id >= 0 && id <= max_block_id && project_.find_block(static_cast<BlockId>(id)) == nullptr &&
               !project_.retired_ids.contains(static_cast<BlockId>(id));
    }

    // What the source's own numbers are moved by. Empty once they no longer agree with the blocks' IDs.
    [[nodiscard]] std::optional<int> id_shift(const std::vector<const OfferedBlock*>& fresh) const {
        std::set<int> shifts;
        for (std::size_t index = 0; index < offered_.size(); ++index) {
            if (owners_[index] != nullptr && offered_[index].id) {
                shifts.insert(owners_[index]->id - *offered_[index].id);
            }
        }
        if (!shifts.empty()) {
            return shifts.size() == 1 ? std::optional(*shifts.begin()) : std::nullopt;
        }
        BlockId least = max_block_id;
        bool clashes = false;
        for (const OfferedBlock* offered : fresh) {
            least = std::min(least, offered->id.value_or(least));
            clashes = clashes || (offered->id && !is_free(*offered->id));
        }
        return clashes ? next_block_id(project_) - least : 0;
    }

    void add(const std::vector<const OfferedBlock*>& fresh, SourceChanges& changes) {
        const std::optional<int> shift = id_shift(fresh);
        std::set<std::string> names;
        for (const Block& block : blocks_) {
            names.insert(block.name);
        }
        // Those with a number of their own go first, so that no other takes it.
        std::vector<const OfferedBlock*> unnumbered;
        const auto insert = [&](const OfferedBlock& offered, BlockId id) {
            const Shared<Design> design = offered.design;
            blocks_.insert(std::ranges::lower_bound(blocks_, id, {}, &Block::id),
                           {.id = id,
                            .name = unique_name(project_.sources[source_].prefix + offered.name, names),
                            .design = design,
                            .origin = BlockOrigin{source_, offered.key, design}});
            changes.new_blocks.push_back(id);
        };
        for (const OfferedBlock* offered : fresh) {
            if (shift && offered->id && is_free(std::int64_t{*offered->id} + *shift)) {
                insert(*offered, *offered->id + *shift);
            } else {
                unnumbered.push_back(offered);
            }
        }
        for (const OfferedBlock* offered : unnumbered) {
            insert(*offered, next_block_id(project_));
        }
    }

    Project& project_;
    std::vector<Block>& blocks_;
    int source_;
    std::vector<OfferedBlock> offered_;  // With the project's cells.
    const MergedCells& cells_;
    std::vector<Block*> owners_;  // For each offered block. They last until one is added.
    std::map<std::string, Block*> orphans_;
};

}  // namespace

std::string SourceChanges::summary() const {
    std::vector<std::string> parts;
    for (const auto& [count, verb] : {std::pair(added.size(), "added"),
                                      {changed.size(), "changed"},
                                      {renamed.size(), "renamed"},
                                      {removed.size(), "removed"}}) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", parts.empty() ? counted(count, "cell") : std::to_string(count), verb));
        }
    }
    if (!new_blocks.empty()) {
        parts.push_back(counted(new_blocks.size(), "new block"));
    }
    if (!changed_blocks.empty()) {
        parts.push_back(counted(changed_blocks.size(), "changed block"));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

void merge_offer(Project& project, int source, const Offer& offer, SourceChanges& changes) {
    const MergedCells cells = merge_cells(project, source, offer, changes);
    find_lost_cells(project);
    BlockMerger(project, source, offer, cells).merge(changes);
    drop_unused_gone_cells(project);
}

bool names_clash(const Project& project, const Offer& offer) {
    std::set<std::string_view> cells;
    std::set<std::string_view> blocks;
    for (const Cell& cell : *project.cells) {
        cells.insert(cell.lost ? "" : std::string_view(cell.name));
    }
    for (const Block& block : *project.blocks) {
        blocks.insert(block.name);
    }
    return std::ranges::any_of(offer.cells, [&](const Cell& cell) { return cells.contains(cell.name); }) ||
           std::ranges::any_of(offer.blocks, [&](const OfferedBlock& block) { return blocks.contains(block.name); });
}

}  // namespace mipwright
