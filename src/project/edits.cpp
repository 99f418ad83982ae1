#include "project/edits.h"

#include "base/text.h"
#include "project/grid.h"
#include "project/orientation.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

const Block& block_with(const Project& project, BlockId id) {
    const Block* block = project.find_block(id);
    if (block == nullptr) {
        throw InputError(fmt::format("no block has the ID {}", id));
    }
    return *block;
}

Block& own_block(Project& project, BlockId id) {
    const std::ptrdiff_t index = &block_with(project, id) - project.blocks->data();
    return project.blocks.own()[index];
}

const Cell& cell_with(const Project& project, CellId id) {
    const Cell* cell = project.find_cell(id);
    if (cell == nullptr) {
        throw InputError("that cell is not in the project");
    }
    return *cell;
}

const Block* block_named(const Project& project, const std::string& name) {
    const auto block = std::ranges::find(*project.blocks, name, &Block::name);
    return block == project.blocks->end() ? nullptr : &*block;
}

void insert_block(Project& project, Block block) {
    std::vector<Block>& blocks = project.blocks.own();
    const auto place = std::ranges::lower_bound(blocks, block.id, {}, &Block::id);
    blocks.insert(place, std::move(block));
}

void add_as_new(Project& project, Block block) {
    const std::string stem = block.name;
    for (int number = 2; block_named(project, block.name) != nullptr; ++number) {
        block.name = fmt::format("{}_{}", stem, number);
    }
    block.id = next_block_id(project);
    insert_block(project, std::move(block));
}

void retire(Project& project, BlockId id) {
    std::erase_if(project.blocks.own(), [&](const Block& block) { return block.id == id; });
    project.retired_ids.insert(id);
}

void apply(Project& project, const AddBlock& edit) {
    add_as_new(project, {.name = cell_with(project, edit.cell).name,
                         .faces = std::vector(cube_shape().faces.size(), edit.cell)});
}

void apply(Project& project, const DuplicateBlock& edit) {
    add_as_new(project, block_with(project, edit.block));
}

void apply(Project& project, const DeleteBlock& edit) {
    retire(project, block_with(project, edit.block).id);
    std::erase_if(project.instances.own(), [&](const Instance& instance) { return instance.block == edit.block; });
}

void apply(Project& project, const RenameBlock& edit) {
    const std::string name = trimmed(edit.name);
    if (name.empty()) {
        throw InputError("a block needs a name");
    }
    if (const Block* other = block_named(project, name); other != nullptr && other->id != edit.block) {
        throw InputError({}, fmt::format("the name \"{}\" belongs to the block with ID {}", name, other->id),
                         "choose another name");
    }
    own_block(project, edit.block).name = name;
}

void apply(Project& project, const SetBlockId& edit) {
    Block block = block_with(project, edit.block);
    if (edit.id == edit.block) {
        return;
    }
    if (edit.id < 0 || edit.id > max_block_id) {
        throw InputError(fmt::format("an ID is a whole number from 0 to {}", max_block_id));
    }
    if (const Block* other = project.find_block(edit.id)) {
        throw InputError({}, fmt::format("ID {} belongs to the block \"{}\"", edit.id, other->name),
                         "choose another ID, or change that block's first");
    }
    retire(project, edit.block);
    project.retired_ids.erase(edit.id);
    block.id = edit.id;
    insert_block(project, std::move(block));
    for (Instance& instance : project.instances.own()) {
        if (instance.block == edit.block) {
            instance.block = edit.id;
        }
    }
}

void apply(Project& project, const SetBlockShape& edit) {
    Block& block = own_block(project, edit.block);
    if (block.shape == edit.shape) {
        return;
    }
    std::vector<CellId> faces;
    for (const ShapeFace& face : edit.shape->faces) {
        faces.push_back(block.faces.at(block.shape->face_for(face.role)));
    }
    block.shape = edit.shape;
    block.faces = std::move(faces);
}

void apply(Project& project, const AssignFace& edit) {
    const CellId cell = cell_with(project, edit.cell).id;
    Block& block = own_block(project, edit.block);
    if (edit.face) {
        block.faces.at(*edit.face) = cell;
    } else {
        std::ranges::fill(block.faces, cell);
    }
}

void apply(Project& project, const PaintInstances& edit) {
    const BlockId block = block_with(project, edit.block).id;
    const GridBox grid{glm::ivec3(-grid_limit), glm::ivec3(grid_limit)};
    std::vector<Instance> instances;
    for (const glm::ivec3 position : edit.positions) {
        if (grid.contains(position)) {
            const Instance* old = project.find_instance(position);
            instances.push_back({position, block, old != nullptr ? old->orientation : 0});
        }
    }
    // The new come first and the sort is stable, so they are the ones that stay.
    instances.insert(instances.end(), project.instances->begin(), project.instances->end());
    std::ranges::stable_sort(instances, comes_before, &Instance::position);
    const auto same_place = [](const Instance& a, const Instance& b) { return a.position == b.position; };
    instances.erase(std::unique(instances.begin(), instances.end(), same_place), instances.end());
    project.instances = std::move(instances);
}

void apply(Project& project, const EraseInstances& edit) {
    std::vector<glm::ivec3> positions = edit.positions;
    std::ranges::sort(positions, comes_before);
    std::erase_if(project.instances.own(), [&](const Instance& instance) {
        return std::ranges::binary_search(positions, instance.position, comes_before);
    });
}

void apply(Project& project, const TurnInstance& edit) {
    if (const Instance* found = project.find_instance(edit.position)) {
        const std::ptrdiff_t index = found - project.instances->data();
        Instance& instance = project.instances.own()[index];
        instance.orientation = turned(instance.orientation, edit.axis);
    }
}

void apply(Project& project, const ShowEveryBlock& /*edit*/) {
    project.instances = one_of_each(*project.blocks);
}

void apply(Project& project, const ClearGrid& /*edit*/) {
    project.instances = {};
}

void apply(Project& project, const SetSettings& edit) {
    project.settings = edit.settings;
}

void apply(Project& project, const AddTextures& edit) {
    for (const Path& path : edit.paths) {
        if (project.find_texture(path) == nullptr) {
            project.textures.push_back({path});
        }
    }
}

void apply(Project& project, const RemoveTexture& edit) {
    std::erase_if(project.textures, [&](const LooseTexture& texture) { return texture.path == edit.path; });
}

void apply(Project& project, const SetTexture& edit) {
    for (LooseTexture& texture : project.textures) {
        if (texture.path == edit.texture.path) {
            texture = edit.texture;
        }
    }
}

void apply(Project& project, const ApplyTuning& edit) {
    for (LooseTexture& texture : project.textures) {
        texture = texture.path == edit.texture ? edit.applied_to(texture) : texture;
    }
    if (edit.texture.empty()) {
        project.settings.sampler.lod_bias = edit.lod_bias;
    }
    for (std::size_t index = 0; !edit.cells.empty() && index < project.cells->size(); ++index) {
        if (const auto own = edit.cells.find((*project.cells)[index].id); own != edit.cells.end()) {
            project.cells.own()[index].filtering = own->second;
        }
    }
}

void apply(Project& project, const ForgetTuning& /*edit*/) {
    for (Cell& cell : project.cells.own()) {
        cell.filtering.reset();
    }
}

}  // namespace

LooseTexture ApplyTuning::applied_to(LooseTexture loose) const {
    loose.mips = loose.mips.with(filtering);
    loose.sampler.lod_bias = lod_bias;
    return loose;
}

Project edited(Project project, const Edit& edit) {
    std::visit([&](const auto& change) { mipwright::apply(project, change); }, edit);
    return project;
}

std::string_view label_of(const Edit& edit) {
    return std::visit([](const auto& change) { return std::decay_t<decltype(change)>::label; }, edit);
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

}  // namespace mipwright
