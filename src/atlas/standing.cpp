#include "atlas/standing.h"

#include "blocks/joined_tiles.h"

#include <glm/matrix.hpp>

namespace mipwright {
namespace {

bool is_joined_by(const TableBlock& block, const TableBlock* other) {
    if (other == nullptr) {
        return false;
    }
    const Joins& joins = *block.appearance->joins;
    const std::optional<Joins>& others = other->appearance->joins;
    return other == &block || (joins.solid && other->is_solid()) ||
           (!joins.group.empty() && others && others->group == joins.group);
}

// A block that is turned keeps the state that it was given. It stands at `from`, as `neighbour_at` counts.
Standing chosen_look(const Neighbour& own, glm::ivec3 from, const NeighbourAt& neighbour_at) {
    const TableBlock& block = *own.block;
    int state = block.states.size() > 1 ? block.appearance->index_of(own.instance->state) : 0;
    if (!block.join_directions.empty() && own.instance->orientation == 0) {
        int mask = 0;
        for (std::size_t bit = 0; bit < block.join_directions.size(); ++bit) {
            mask |= is_joined_by(block, neighbour_at(from + step_of(block.join_directions[bit])).block) ? 1 << bit : 0;
        }
        const auto joined = block.joined_states.find({block.states[state].join.family, mask});
        state = joined != block.joined_states.end() ? joined->second : state;
    }
    const BlockState& chosen = block.appearance->states[state];
    const int variant = chosen.variants.size() > 1 ? chosen.variant_at(own.instance->position) : 0;
    return {state, variant, {&*chosen.variants[variant].shape, block.states[state].first_look + variant}};
}

enum class Cover { Unknown, None, OwnOutline, Whole };

// Inside a body of water, or of joined glass, no faces show.
Cover cover_from(Direction side, const Neighbour& own, const Shape& shape, const NeighbourAt& neighbour_at) {
    const int orientation = own.instance->orientation;
    const glm::ivec3 step =
        orientation == 0 ? step_of(side) : glm::ivec3(rotation_of(orientation) * glm::vec3(step_of(side)));
    const Neighbour other = neighbour_at(step);
    if (other.block == nullptr ||
        (other.block->alpha_mode != AlphaMode::Opaque &&
         (other.block != own.block || (own.block->alpha_mode != AlphaMode::Blend && own.block->tiles->empty())))) {
        return Cover::None;
    }
    const bool is_unturned = orientation == 0 && other.instance->orientation == 0;
    const Direction facing =
        is_unturned ? opposite(side) : nearest_direction(glm::vec3(-step) * rotation_of(other.instance->orientation));
    const Outline& outline = chosen_look(other, step, neighbour_at).whole.shape->outlines.at(index_of(facing));
    if (outline.is_full) {
        return Cover::Whole;
    }
    return is_unturned && outline.mark != 0 && outline.mark == shape.outlines.at(index_of(side)).mark
               ? Cover::OwnOutline
               : Cover::None;
}

void add_joined_sides(const TableBlock& block, const NeighbourAt& neighbour_at, Standing& standing) {
    for (const Direction side : directions) {
        if ((standing.whole.hidden >> index_of(side) & 1) != 0) {
            continue;
        }
        int mask = 0;
        const std::array<glm::ivec3, 8> steps = steps_round(side);
        for (std::size_t bit = 0; bit < steps.size(); ++bit) {
            mask |= neighbour_at(steps.at(bit)).block == &block ? 1 << bit : 0;
        }
        standing.sides.push_back({&cube_side(side), block.first_tile_look() + tile_for(mask, block.tiles->size())});
    }
}

}  // namespace

Standing standing_of(const TableBlock& block, const Instance& instance, const NeighbourAt& neighbour_at) {
    const Neighbour own{&block, &instance};
    Standing standing = chosen_look(own, {}, neighbour_at);
    const Shape& shape = *standing.whole.shape;
    std::array<Cover, directions.size()> covers{};
    for (std::size_t index = 0; index < std::min<std::size_t>(shape.patches.size(), most_hidden_patches); ++index) {
        if (const ShapePatch& patch = shape.patches[index]; patch.cull) {
            Cover& cover = covers.at(index_of(*patch.cull));
            cover = cover == Cover::Unknown ? cover_from(*patch.cull, own, shape, neighbour_at) : cover;
            standing.whole.hidden |=
                cover == Cover::Whole || (cover == Cover::OwnOutline && patch.is_outer) ? 1 << index : 0;
        }
    }
    if (!block.tiles->empty() && instance.orientation == 0 && shape == *cube_shape()) {
        add_joined_sides(block, neighbour_at, standing);
    }
    return standing;
}

Standing standing_in(const Project& project, const BlockTable& table, const Instance& instance) {
    const auto block_of = [&](const Instance& one) { return &table.blocks[table.index_of(one.block).value()]; };
    return standing_of(*block_of(instance), instance, [&](glm::ivec3 step) {
        const Instance* other = project.find_instance(instance.position + step);
        return other != nullptr ? Neighbour{block_of(*other), other} : Neighbour();
    });
}

}  // namespace mipwright
