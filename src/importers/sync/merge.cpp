#include "importers/merge.h"

#include "base/text.h"
#include "merge_appearances.h"
#include "merge_cells.h"
#include "project/block_edits.h"
#include "project/cell_edits.h"
#include "project/groups.h"
#include "project/made_cells.h"
#include "project/removal.h"
#include "project/state_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

class BlockMerger {
public:
    BlockMerger(Project& project, int source, const ImportResult& import_result, const MergedCells& cells)
        : project_(project), blocks_(project.blocks.own()), source_(source), imported_(import_result.blocks),
          cells_(cells), owners_(imported_.size()) {
        for (ImportedBlock& block : imported_) {
            block.appearance.replace_cells([&](CellId cell) { return cells[cell]; });
        }
    }

    void merge(SourceChanges& changes) {
        match_by_key();
        match_the_rest();
        std::set<std::string>& passed_over = project_.sources[source_].passed_over;
        std::set<std::string> still_imported;
        std::vector<const ImportedBlock*> fresh;
        for (std::size_t index = 0; index < imported_.size(); ++index) {
            const ImportedBlock& imported = imported_[index];
            if (owners_[index] != nullptr) {
                update(*owners_[index], imported, changes);
            } else if (passed_over.contains(imported.key) ||
                       (is_a_mods(imported) && passed_over.contains(imported.name))) {
                still_imported.insert(imported.key);
            } else if (imported.described || uses_a_new_cell(imported)) {
                fresh.push_back(&imported);
            }
        }
        passed_over = std::move(still_imported);
        add(fresh, changes);
    }

private:
    static bool is_a_mods(const ImportedBlock& imported) { return imported.key.ends_with(':' + imported.name); }

    [[nodiscard]] bool uses_a_new_cell(const ImportedBlock& imported) const {
        return std::ranges::any_of(imported.appearance.cells(),
                                   [&](CellId cell) { return cells_.added.contains(cell); });
    }

    void match_by_key() {
        for (Block& block : blocks_) {
            if (block.origin && block.origin->source == source_) {
                orphans_.emplace(block.origin->key, &block);
            }
        }
        // Projects of version 1 know a mod's blocks by their names alone.
        for (const auto key : {&ImportedBlock::key, &ImportedBlock::name}) {
            for (std::size_t index = 0; index < imported_.size(); ++index) {
                const bool may_match =
                    owners_[index] == nullptr && (key == &ImportedBlock::key || is_a_mods(imported_[index]));
                if (const auto orphan = orphans_.find(imported_[index].*key); may_match && orphan != orphans_.end()) {
                    owners_[index] = orphans_.extract(orphan).mapped();
                }
            }
        }
    }

    // A block whose tiles were renamed has the same cells as before. One that the user made may be the source's too.
    void match_the_rest() {
        // A wood's slab, stairs and fence all have the same cells.
        const auto likeness_of = [](const Appearance& appearance) {
            return std::pair(appearance.cells(), appearance.look().shape->name);
        };
        std::map<std::pair<std::vector<CellId>, std::string>, Block*> by_cells;
        for (const auto& [key, block] : orphans_) {
            by_cells.emplace(likeness_of(*block->origin->appearance), block);
        }
        std::map<std::string, Block*> users;
        for (Block& block : blocks_) {
            if (!block.origin) {
                users[block.name] = &block;
            }
        }
        for (std::size_t index = 0; index < imported_.size(); ++index) {
            if (owners_[index] != nullptr) {
                continue;
            }
            const std::vector<CellId> cells = imported_[index].appearance.cells();
            const auto namesake = users.find(project_.sources[source_].prefix + imported_[index].name);
            if (const auto node = by_cells.extract(likeness_of(imported_[index].appearance))) {
                owners_[index] = node.mapped();
            } else if (namesake != users.end() && std::ranges::any_of(cells, [&](CellId cell) {
                           return namesake->second->appearance->uses(cell);
                       })) {
                owners_[index] = users.extract(namesake).mapped();
            }
        }
    }

    void update(Block& block, const ImportedBlock& imported, SourceChanges& changes) const {
        if (block.origin && *block.origin->appearance == imported.appearance) {
            block.origin->key = imported.key;
            return;
        }
        // Where faces only follow from names, nothing but a tile that has just come can change one.
        const auto may_change = [&](CellId from, CellId to) {
            const bool has_come =
                cells_.added.contains(to) || cells_.revived.contains(to) || cells_.displaced.contains(to);
            return imported.described || (!cells_.displaced.contains(from) && (has_come || from == to));
        };
        const Appearance appearance = merged_appearance(block.origin ? *block.origin->appearance : imported.appearance,
                                                        *block.appearance, imported.appearance, may_change);
        if (appearance != *block.appearance) {
            block.appearance = appearance;
            changes.changed_blocks.push_back(block.id);
        }
        block.origin = {source_, imported.key,
                        appearance == imported.appearance ? block.appearance : imported.appearance};
    }

    [[nodiscard]] bool is_free(std::int64_t id) const {
        return id >= 0 && id <= max_block_id && project_.find_block(static_cast<BlockId>(id)) == nullptr &&
               !project_.retired_ids.contains(static_cast<BlockId>(id));
    }

    // What the source's own numbers are moved by. Empty once they no longer agree with the blocks' IDs.
    [[nodiscard]] std::optional<int> id_shift(const std::vector<const ImportedBlock*>& fresh) const {
        std::set<int> shifts;
        for (std::size_t index = 0; index < imported_.size(); ++index) {
            if (owners_[index] != nullptr && imported_[index].id) {
                shifts.insert(owners_[index]->id - *imported_[index].id);
            }
        }
        if (!shifts.empty()) {
            return shifts.size() == 1 ? std::optional(*shifts.begin()) : std::nullopt;
        }
        BlockId least = max_block_id;
        bool clashes = false;
        for (const ImportedBlock* imported : fresh) {
            least = std::min(least, imported->id.value_or(least));
            clashes = clashes || (imported->id && !is_free(*imported->id));
        }
        return clashes ? next_block_id(project_) - least : 0;
    }

    void add(const std::vector<const ImportedBlock*>& fresh, SourceChanges& changes) {
        const std::optional<int> shift = id_shift(fresh);
        std::set<std::string> names;
        for (const Block& block : blocks_) {
            names.insert(block.name);
        }
        // Those with a number of their own go first, so that no other takes it.
        std::vector<const ImportedBlock*> unnumbered;
        const auto insert = [&](const ImportedBlock& imported, BlockId id) {
            const Shared<Appearance> appearance = imported.appearance;
            blocks_.insert(std::ranges::lower_bound(blocks_, id, {}, &Block::id),
                           {.id = id,
                            .name = unique_name(project_.sources[source_].prefix + imported.name, names),
                            .appearance = appearance,
                            .origin = BlockOrigin{source_, imported.key, appearance}});
            changes.new_blocks.push_back(id);
        };
        for (const ImportedBlock* imported : fresh) {
            if (shift && imported->id && is_free(std::int64_t{*imported->id} + *shift)) {
                insert(*imported, *imported->id + *shift);
            } else {
                unnumbered.push_back(imported);
            }
        }
        for (const ImportedBlock* imported : unnumbered) {
            insert(*imported, next_block_id(project_));
        }
    }

    Project& project_;
    std::vector<Block>& blocks_;
    int source_;
    std::vector<ImportedBlock> imported_;  // With the project's cells.
    const MergedCells& cells_;
    std::vector<Block*> owners_;  // For each imported block. They last until one is added.
    std::map<std::string, Block*> orphans_;
};

// One that a new block of the source shows has to come back.
void remove_again(Project& project, int source, std::set<CellId> cells, SourceChanges& changes) {
    std::set<std::string>& keys = project.sources[source].removed_cells;

    const std::set<CellId> used = cells.empty() ? cells : cells_in_use(project);
    for (const CellId id : cells) {
        if (const Cell& cell = cell_with(project, id); used.contains(id)) {
            changes.added.push_back(cell.name);
            keys.erase(cell.source_key());
        }
    }
    std::erase_if(cells, [&](CellId id) { return used.contains(id); });
    erase_cells(project, cells);
}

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

void merge_import(Project& project, int source, const ImportResult& import_result, SourceChanges& changes) {
    const MergedCells cells = merge_cells(project, source, import_result, changes);
    find_lost_cells(project);
    follow_made_cells(project);
    BlockMerger(project, source, import_result, cells).merge(changes);
    remove_again(project, source, cells.removed, changes);
    drop_unused_gone_cells(project);
    require_room_for_states(project);
}

bool names_clash(const Project& project, const ImportResult& import_result) {
    std::set<std::string_view> cells;
    std::set<std::string_view> blocks;
    for (const Cell& cell : *project.cells) {
        cells.insert(cell.lost ? "" : std::string_view(cell.name));
    }
    for (const Block& block : *project.blocks) {
        blocks.insert(block.name);
    }
    return std::ranges::any_of(import_result.cells, [&](const Cell& cell) { return cells.contains(cell.name); }) ||
           std::ranges::any_of(import_result.blocks,
                               [&](const ImportedBlock& block) { return blocks.contains(block.name); });
}

}  // namespace mipwright
