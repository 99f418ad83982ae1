#include "project/block_edits.h"

#include "blocks/joined_tiles.h"
#include "blocks/states.h"
#include "project/cell_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace mipwright {
namespace {

const Cell& cell_with(const Project& project, CellId id) {
    const Cell* cell = project.find_cell(id);
    if (cell == nullptr) {
        throw InputError("that cell is not in the project");
    }
    return *cell;
}

void add_as_new(Project& project, Block block) {
    std::set<std::string> names;
    for (const Block& other : *project.blocks) {
        names.insert(other.name);
    }
    block.name = unique_name(block.name, names);
    block.id = next_block_id(project);
    block.origin.reset();
    block.first_id.reset();
    std::vector<Block>& blocks = project.blocks.own();
    const auto place = std::ranges::lower_bound(blocks, block.id, {}, &Block::id);
    blocks.insert(place, std::move(block));
}

void change_face(Face& face, const ChangeFaces& edit) {
    face = {edit.cell.value_or(face.cell), edit.turns.value_or(face.turns), edit.flip.value_or(face.flip),
            edit.tint.value_or(face.tint), edit.shaded.value_or(face.shaded)};
}

// With a `pattern`, only a face changes that has the cell of its namesake there.
void change_variant(Variant& variant, const Variant* pattern, const ChangeFaces& edit) {
    for (std::size_t index = 0; index < variant.faces.size(); ++index) {
        const std::string& name = variant.shape->faces[index].name;
        const std::optional<int> twin = pattern != nullptr ? pattern->shape->face_named(name) : std::nullopt;
        if (edit.face.empty() ||
            (edit.face == name && (!twin || pattern->faces[*twin].cell == variant.faces[index].cell))) {
            change_face(variant.faces[index], edit);
        }
    }
}

void change_faces(Appearance& appearance, const ChangeFaces& edit) {
    const BlockState chosen = appearance.state(edit.state.value_or(0));
    for (BlockState& state : appearance.states) {
        const bool is_chosen = !edit.state || state.number == chosen.number;
        if (!is_chosen && (edit.state_alone || !are_painted_alike(appearance, state, chosen))) {
            continue;
        }
        for (int index = 0; index < std::ssize(state.variants); ++index) {
            if (edit.variant.value_or(index) == index) {
                change_variant(state.variants[index],
                               is_chosen || index >= std::ssize(chosen.variants) ? nullptr : &chosen.variants[index],
                               edit);
            }
        }
    }
}

}  // namespace

void change_blocks(Project& project, const std::vector<BlockId>& ids, const std::function<void(Block&)>& change) {
    std::vector<Block>& blocks = project.blocks.own();
    for (const BlockId id : ids) {
        change(blocks[&block_with(project, id) - blocks.data()]);
    }
}

const Block& block_with(const Project& project, BlockId id) {
    const Block* block = project.find_block(id);
    if (block == nullptr) {
        throw InputError(fmt::format("no block has the ID {}", id));
    }
    return *block;
}

void apply_edit(Project& project, const AddBlock& edit) {
    add_as_new(project, {.name = cell_with(project, edit.cell).name, .appearance = Appearance::of(edit.cell)});
}

void apply_edit(Project& project, const DuplicateBlock& edit) {
    add_as_new(project, block_with(project, edit.block));
}

void apply_edit(Project& project, const DeleteBlocks& edit) {
    const std::set<BlockId> ids(edit.blocks.begin(), edit.blocks.end());
    for (const BlockId id : ids) {
        if (const std::optional<BlockOrigin>& origin = block_with(project, id).origin) {
            project.sources.at(origin->source).passed_over.insert(origin->key);
        }
        project.retired_ids.insert(id);
        project.former_blocks.emplace(id, block_with(project, id).name);
    }
    std::erase_if(project.blocks.own(), [&](const Block& block) { return ids.contains(block.id); });
    std::erase_if(project.instances.own(), [&](const Instance& instance) { return ids.contains(instance.block); });
}

void apply_edit(Project& project, const RenameBlock& edit) {
    const std::string name = trimmed(edit.name);
    if (name.empty()) {
        throw InputError("a block needs a name");
    }
    const auto other = std::ranges::find(*project.blocks, name, &Block::name);
    if (other != project.blocks->end() && other->id != edit.block) {
        throw InputError({}, fmt::format("the name \"{}\" belongs to the block with ID {}", name, other->id),
                         "choose another name", {Topic::Kind::Block, name});
    }
    change_blocks(project, {edit.block},
                  [&](Block& block) { project.former_blocks.emplace(block.id, std::exchange(block.name, name)); });
    forget_revived_blocks(project);
}

void apply_edit(Project& project, const RenumberBlocks& edit) {
    std::map<BlockId, const Block*> owners;
    for (const auto& [old_id, id] : edit.new_ids) {
        if (id < 0 || id > max_block_id) {
            throw InputError(fmt::format("an ID is a whole number from 0 to {}", max_block_id));
        }
        const auto [owner, is_first] = owners.emplace(id, &block_with(project, old_id));
        const Block* stayer = edit.new_ids.contains(id) ? nullptr : project.find_block(id);
        if (const Block* other = is_first ? stayer : owner->second) {
            throw InputError({}, fmt::format("ID {} belongs to the block \"{}\"", id, other->name),
                             "choose another ID, or change that block's first", {Topic::Kind::Block, other->name});
        }
        project.retired_ids.insert(old_id);
        project.former_blocks.emplace(old_id, block_with(project, old_id).name);
    }
    std::erase_if(project.retired_ids, [&](BlockId id) { return owners.contains(id); });
    const auto renumber = [&](BlockId& id) {
        const auto change = edit.new_ids.find(id);
        id = change != edit.new_ids.end() ? change->second : id;
    };
    std::vector<Block>& blocks = project.blocks.own();
    for (Block& block : blocks) {
        const BlockId first = block.first_id.value_or(block.id);
        renumber(block.id);
        block.first_id = block.id != first ? std::optional(first) : std::nullopt;
    }
    std::ranges::sort(blocks, {}, &Block::id);
    std::ranges::for_each(project.instances.own(), renumber, &Instance::block);
    forget_revived_blocks(project);
}

void apply_edit(Project& project, const ChangeFaces& edit) {
    if (edit.cell) {
        cell_with(project, *edit.cell);
    }
    change_blocks(project, edit.blocks, [&](Block& block) {
        Appearance& appearance = block.appearance.own();
        change_faces(appearance, edit);
        // Every face of a joined block shows the one set, which follows the cell that it is made from.
        std::vector<CellId>& tiles = appearance.joined_tiles;
        if (edit.cell && !tiles.empty() && !cell_with(project, tiles.back()).made_from.empty()) {
            change_faces(appearance, {.cell = edit.cell});
            tiles = joined_cells(project, *edit.cell, tile_masks(tiles.size()));
        }
    });
}

void apply_edit(Project& project, const ReplaceTint& edit) {
    std::set<CellId> overlaid;
    change_blocks(project, edit.blocks, [&](Block& block) {
        block.appearance.own().for_each_variant([&](Variant& variant) {
            for (Face& face : variant.faces) {
                face.tint = face.tint == edit.from ? edit.to : face.tint;
                if (!cell_with(project, face.cell).art.overlays.empty()) {
                    overlaid.insert(face.cell);
                }
            }
        });
    });
    if (overlaid.empty()) {
        return;
    }
    for (Cell& cell : project.cells.own()) {
        for (Overlay& overlay : cell.art.overlays) {
            if (overlaid.contains(cell.id) && overlay.own_tint.value_or(overlay.tint) == edit.from) {
                overlay.own_tint = edit.to != overlay.tint ? std::optional(edit.to) : std::nullopt;
            }
        }
    }
}

void apply_edit(Project& project, const SetAlphaMode& edit) {
    change_blocks(project, edit.blocks, [&](Block& block) { block.alpha_mode = edit.mode; });
}

void apply_edit(Project& project, const SetProperty& edit) {
    const std::string name = trimmed(edit.name);
    if (name.empty()) {
        throw InputError("a property needs a name");
    }
    change_blocks(project, edit.blocks, [&](Block& block) {
        if (edit.value) {
            block.appearance.own().properties[name] = *edit.value;
        } else {
            block.appearance.own().properties.erase(edit.name);
        }
    });
}

void apply_edit(Project& project, const SetVariants& edit) {
    const auto is_valid = [](const Variant& variant) {
        return variant.weight >= 1 && variant.weight <= greatest_weight;
    };
    if (edit.variants.empty() || !std::ranges::all_of(edit.variants, is_valid)) {
        throw InputError(fmt::format("a block needs a variant, and each a weight from 1 to {}", greatest_weight));
    }
    change_blocks(project, {edit.block}, [&](Block& block) {
        const int index = block.appearance->index_of(edit.state);
        block.appearance.own().states[index].variants = edit.variants;
    });
}

void apply_edit(Project& project, const SetAnimation& edit) {
    for (const AnimationFrame& frame : edit.frames) {
        cell_with(project, frame.cell);
        if (frame.milliseconds < 1 || frame.milliseconds > longest_frame_milliseconds) {
            throw InputError(fmt::format("a frame lasts from 1 to {} ms", longest_frame_milliseconds));
        }
    }
    const std::ptrdiff_t index = &cell_with(project, edit.cell) - project.cells->data();
    Cell& cell = project.cells.own()[index];
    cell.own_frames = cell.own_frames || cell.frames != edit.frames;
    cell.frames = edit.frames;
}

BlockId next_block_id(const Project& project) {
    BlockId id = 1 + std::max(project.blocks->empty() ? 0 : project.blocks->back().id,
                              project.retired_ids.empty() ? 0 : *project.retired_ids.rbegin());
    if (id > max_block_id) {
        id = 1;
        while (project.find_block(id) != nullptr || project.retired_ids.contains(id)) {
            ++id;
        }
    }
    return id;
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

}  // namespace mipwright
