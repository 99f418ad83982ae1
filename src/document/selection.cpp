#include "document/selection.h"

#include <algorithm>

namespace mipwright {
namespace {

bool exists(const Subject& subject, const Project& project) {
    switch (subject.kind) {
    case Subject::Kind::Texture:
        return project.find_texture(subject.texture) != nullptr;
    case Subject::Kind::Page:
        return !project.cells->empty();
    case Subject::Kind::Block:
        return !project.blocks->empty();
    case Subject::Kind::Nothing:
        break;
    }
    return false;
}

Subject first_subject(const Project& project) {
    if (!project.textures.empty()) {
        return {Subject::Kind::Texture, project.textures.front().path};
    }
    if (!project.blocks->empty()) {
        return {Subject::Kind::Block};
    }
    return {project.cells->empty() ? Subject::Kind::Nothing : Subject::Kind::Page};
}

}  // namespace

void Selection::select_block(BlockId id, std::optional<int> new_face, std::optional<glm::ivec3> position) {
    block = id;
    face = new_face.value_or(face);
    instance = position;
    subject = {Subject::Kind::Block};
}

void Selection::follow(const Edit& edit, const Project& before) {
    if (std::holds_alternative<AddBlock>(edit) || std::holds_alternative<DuplicateBlock>(edit)) {
        select_block(next_block_id(before));
    } else if (const auto* renumbering = std::get_if<SetBlockId>(&edit);
               renumbering != nullptr && block == renumbering->block) {
        block = renumbering->id;
    } else if (const auto* adding = std::get_if<AddTextures>(&edit); adding != nullptr && !adding->paths.empty()) {
        subject = {Subject::Kind::Texture, adding->paths.front()};
    }
}

void Selection::follow_renumbering(const Project& before, const Project& after) {
    const Block* old = block ? before.find_block(*block) : nullptr;
    if (old != nullptr && after.find_block(old->id) == nullptr) {
        const auto same = std::ranges::find(*after.blocks, old->name, &Block::name);
        block = same != after.blocks->end() ? same->id : old->id;
    }
}

void Selection::keep_valid(const Project& project) {
    const std::vector<Block>& blocks = *project.blocks;
    if (blocks.empty()) {
        block.reset();
    } else {
        const auto next = std::ranges::lower_bound(blocks, block.value_or(0), {}, &Block::id);
        const Block& nearest = next == blocks.end() ? blocks.back() : *next;
        block = nearest.id;
        face = std::min(face, static_cast<int>(nearest.faces.size()) - 1);
    }
    const Instance* standing = instance ? project.find_instance(*instance) : nullptr;
    if (standing == nullptr || standing->block != block) {
        instance.reset();
    }
    if (!exists(subject, project)) {
        subject = first_subject(project);
    }
}

}  // namespace mipwright
