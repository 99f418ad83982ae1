#include "project/block_edits.h"

#include "blocks/joined_tiles.h"
#include "blocks/states.h"
#include "project/cell_edits.h"
#include "project/groups.h"
#include "project/made_cells.h"
#include "project/state_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace mipwright {
namespace {

// `id` is empty for the next one.
void add_as_new(Project& project, std::vector<Block> added, std::optional<BlockId> id = {}) {
    std::vector<Block>& blocks = project.blocks.own();
    std::set<std::string> names;
    for (const Block& other : blocks) {
        names.insert(other.name);
    }
    for (Block& block : added) {
        block.name = unique_name(block.name, names);
        block.id = id ? *id : next_block_id(project, block.group);
        block.origin.reset();
        block.first_id.reset();
        project.retired_ids.erase(block.id);
        const auto place = std::ranges::lower_bound(blocks, block.id, {}, &Block::id);
        blocks.insert(place, std::move(block));
    }
    forget_revived_blocks(project);
    require_room_for_states(project);
}

// A derived cell that has been dropped since is made again. Throws InputError if any other is gone.
std::vector<Block> with_present_cells(const CopiedBlocks& copied, Project& project) {
    std::map<std::string, CellId> by_uid;
    for (const Cell& cell : *project.cells) {
        by_uid[cell.uid] = cell.id;
    }
    const Project then{.cells = copied.cells};
    const auto present = [&](CellId id) {
        const Cell& cell = cell_with(then, id);
        if (!by_uid.contains(cell.uid)) {
            throw InputError({}, fmt::format("the copied cell \"{}\" is gone", cell.name),
                             "undo that, or copy another block");
        }
        return by_uid.at(cell.uid);
    };
    std::vector<Block> blocks = copied.blocks;
    for (Block& block : blocks) {
        for (const CellId id : block.appearance->cells()) {
            if (const Cell& cell = cell_with(then, id); cell.is_derived() && !by_uid.contains(cell.uid)) {
                std::vector<Layer> layers = layers_of(then, cell);
                std::ranges::for_each(layers, [&](Layer& layer) { layer.cell = present(layer.cell); });
                by_uid[cell.uid] = joined_cells(project, stacked_cell(project, layers), {cell.art.joined}).front();
            }
        }
        block.appearance.own().replace_cells(present);
    }
    return blocks;
}

void require_valid_id(BlockId id) {
    if (id < 0 || id > max_block_id) {
        throw InputError(fmt::format("an ID is a whole number from 0 to {}", max_block_id));
    }
}

InputError taken_id(BlockId id, const Block& holder) {
    return {{},
            fmt::format("ID {} belongs to the block \"{}\"", id, holder.name),
            "choose another ID, or change that block's first",
            {Topic::Kind::Block, holder.name}};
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
    require_valid_id(edit.id.value_or(0));
    if (const Block* holder = project.find_block(edit.id.value_or(-1))) {
        throw taken_id(holder->id, *holder);
    }
    add_as_new(
        project,
        {{.name = cell_with(project, edit.cell).name, .appearance = Appearance::of(edit.cell), .group = edit.group}},
        edit.id);
}

void apply_edit(Project& project, const DuplicateBlock& edit) {
    add_as_new(project, {block_with(project, edit.block)});
}

void apply_edit(Project& project, const PasteBlocks& edit) {
    add_as_new(project, with_present_cells(edit.copied, project));
}

void apply_edit(Project& project, const PasteFaces& edit) {
    const Shared<Appearance> from = with_present_cells(edit.copied, project).at(0).appearance;
    std::map<std::string, const BlockState*> by_key;
    for (const BlockState& state : from->states) {
        by_key[from->key_of(state)] = &state;
    }
    change_blocks(project, edit.blocks, [&](Block& block) {
        Appearance& appearance = block.appearance.own();
        for (BlockState& state : appearance.states) {
            const auto twin = by_key.find(appearance.key_of(state));
            const std::vector<Variant>& looks = (twin != by_key.end() ? *twin->second : from->states.front()).variants;
            for (std::size_t index = 0; index < state.variants.size(); ++index) {
                state.variants[index].faces = looks[index % looks.size()].with_shape(state.variants[index].shape).faces;
            }
        }
        appearance.joined_tiles = block.shape() == *cube_shape() ? from->joined_tiles : std::vector<CellId>();
    });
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
        require_valid_id(id);
        const auto [owner, is_first] = owners.emplace(id, &block_with(project, old_id));
        const Block* stayer = edit.new_ids.contains(id) ? nullptr : project.find_block(id);
        if (const Block* other = is_first ? stayer : owner->second) {
            throw taken_id(id, *other);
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
        static_cast<void>(cell_with(project, *edit.cell));
    }
    change_blocks(project, edit.blocks, [&](Block& block) {
        Appearance& appearance = block.appearance.own();
        change_faces(appearance, edit);
        // Every face of a joined block shows the one set, which follows the cell that it is made from.
        std::vector<CellId>& tiles = appearance.joined_tiles;
        if (edit.cell && !tiles.empty() && cell_with(project, tiles.back()).art.joined != 0) {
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
            if (overlaid.contains(cell.id) && overlay.shown_tint() == edit.from) {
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
        static_cast<void>(cell_with(project, frame.cell));
        if (frame.milliseconds < 1 || frame.milliseconds > longest_frame_milliseconds) {
            throw InputError(fmt::format("a frame lasts from 1 to {} ms", longest_frame_milliseconds));
        }
    }
    Cell& cell = own_cell(project, edit.cell);
    cell.own_frames = cell.own_frames || cell.frames != edit.frames;
    cell.frames = edit.frames;
    follow_made_cells(project);
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

}  // namespace mipwright
