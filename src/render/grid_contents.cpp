#include "render/grid_contents.h"

#include "project/grid.h"

#include <algorithm>

namespace mipwright {
namespace {

// More than any GPU draws in a frame. Past it, a model shows only its first chunk.
constexpr std::size_t most_chunks = std::size_t{1} << 23U;

constexpr std::int64_t key_of(glm::ivec3 position) {
    constexpr std::int64_t span = std::int64_t{4} * grid_limit;
    return (position.y * span + position.z) * span + position.x;
}

std::vector<glm::ivec3> steps_within_reach() {
    std::vector<glm::ivec3> steps =
        GridBox{glm::ivec3(-reach_of_neighbours), glm::ivec3(reach_of_neighbours)}.positions();
    std::erase_if(steps, [](glm::ivec3 step) {
        return std::abs(step.x) + std::abs(step.y) + std::abs(step.z) > reach_of_neighbours;
    });
    return steps;
}

BatchKey batch_of(const TableBlock& block) {
    return {block.alpha_mode, block.page};
}

// Whether their instances would be the same. Their faces need not be.
bool stands_alike(const TableBlock& first, const TableBlock& second) {
    if (batch_of(first) != batch_of(second) || first.appearance.is(second.appearance)) {
        return batch_of(first) == batch_of(second);
    }
    const auto are_alike = [](const BlockState& one, const BlockState& other) {
        const auto outline = [](const Variant& variant) { return std::tie(variant.weight, variant.shape); };
        return one.number == other.number && std::ranges::equal(one.variants, other.variants, {}, outline, outline);
    };
    return first.appearance->joins == second.appearance->joins && first.joined_states == second.joined_states &&
           first.join_directions == second.join_directions && first.tiles->size() == second.tiles->size() &&
           std::ranges::equal(first.appearance->states, second.appearance->states, are_alike);
}

}  // namespace

void GridContents::set(const Shared<std::vector<Instance>>& instances, const std::shared_ptr<const BlockTable>& table) {
    if (table != table_) {
        // Each step of dragging a box leaves a shape behind.
        constexpr int most_kept_corners = 1 << 20;
        if (shapes->corner_count() > most_kept_corners + 2 * corners_when_fresh_) {
            corners_when_fresh_ = shapes->corner_count() / 2;
            start_afresh();
        }
        follow_table(table);
    }
    if (!instances.is(instances_)) {
        follow_instances(instances);
    }
}

void GridContents::start_afresh() {
    members_.clear();
    batches.clear();
    shapes.emplace();
    known_.assign(known_.size(), {});
    instances_ = {};
}

void GridContents::follow_table(const std::shared_ptr<const BlockTable>& table) {
    const auto has_changed = [&](const TableBlock& block) {
        const std::optional<int> old = table_->index_of(block.id);
        return old && !stands_alike(table_->blocks[*old], block);
    };
    if (table_ && std::ranges::any_of(table->blocks, has_changed)) {
        for (Member& member : members_) {
            member.is_stale = true;
        }
        next_stale_ = 0;
    }
    table_ = table;
    known_.assign(table->blocks.size(), {});
    recent_blocks_.fill({-1, 0});
    lookup.set_table(table);
}

void GridContents::follow_instances(const Shared<std::vector<Instance>>& instances) {
    // Released slots would go on costing the GPU.
    if (instances->size() < members_.size() / 4) {
        start_afresh();
    }
    std::vector<Member> members;
    members.reserve(instances->size());
    std::vector<std::int64_t> touched;
    std::size_t old = 0;
    const auto release_before = [&](std::int64_t key) {
        for (; old < members_.size() && members_[old].key < key; ++old) {
            touched.push_back(members_[old].key);
            if (members_[old].batch != nullptr) {
                static_cast<void>(members_[old].batch->replace(members_[old].slot, {}));
            }
        }
    };
    for (const Instance& instance : *instances) {
        const std::int64_t key = key_of(instance.position);
        release_before(key);
        const bool stood = old < members_.size() && members_[old].key == key;
        members.push_back(stood ? members_[old] : Member{key});
        if (!stood || (*instances_)[old] != instance) {
            members.back().is_stale = true;
            touched.push_back(key);
        }
        old += stood ? 1 : 0;
    }
    release_before(std::numeric_limits<std::int64_t>::max());
    members_ = std::move(members);
    instances_ = instances;
    next_stale_ = 0;

    // Looking for that many neighbours would take longer than going over all.
    const bool is_sweeping = touched.size() > 1024;
    for (Member& member : std::span(members_).first(is_sweeping ? members_.size() : 0)) {
        member.is_stale = true;
    }
    for (const std::int64_t key : std::span(touched).first(is_sweeping ? 0 : touched.size())) {
        static const std::vector<glm::ivec3> steps = steps_within_reach();
        for (const glm::ivec3 side : steps) {
            const auto neighbour = std::ranges::lower_bound(members_, key + key_of(side), {}, &Member::key);
            if (neighbour != members_.end() && neighbour->key == key + key_of(side)) {
                neighbour->is_stale = true;
            }
        }
    }
}

// Instances are visited in order, so each neighbour lies a step or two past the one before.
std::optional<std::size_t> GridContents::neighbour_of(std::size_t index, glm::ivec3 step) {
    constexpr int span = 2 * reach_of_neighbours + 1;
    const std::int64_t key = members_[index].key + key_of(step);
    step += reach_of_neighbours;
    std::size_t& cursor = cursors_.at((step.y * span + step.z) * span + step.x);
    const std::size_t near = std::min(cursor + 8, members_.size() - 1);
    if (cursor > near || (cursor > 0 && members_[cursor - 1].key >= key) || members_[near].key < key) {
        cursor = std::ranges::lower_bound(members_, key, {}, &Member::key) - members_.begin();
    }
    while (cursor < members_.size() && members_[cursor].key < key) {
        ++cursor;
    }
    return cursor < members_.size() && members_[cursor].key == key ? std::optional(cursor) : std::nullopt;
}

int GridContents::block_index_of(BlockId id) {
    std::pair<BlockId, int>& recent = recent_blocks_.at(id % recent_blocks_.size());
    if (recent.first != id) {
        recent = {id, table_->index_of(id).value()};
    }
    return recent.second;
}

std::size_t GridContents::refresh(std::size_t index) {
    const Instance& instance = (*instances_)[index];
    const int block_index = block_index_of(instance.block);
    const TableBlock& block = table_->blocks[block_index];
    Known& known = known_[block_index];
    if (known.batch == nullptr) {
        known = {&batches[batch_of(block)], std::vector<Known::Look>(block.looks.size())};
    }
    const Standing standing = standing_of(block, instance, [this, index](glm::ivec3 step) {
        const std::optional<std::size_t> found = neighbour_of(index, step);
        return found ? Neighbour{&table_->blocks[block_index_of((*instances_)[*found].block)], &(*instances_)[*found]}
                     : Neighbour();
    });
    std::size_t work = 1 + block.join_directions.size() + 4 * standing.sides.size();
    entries_.clear();
    for (const Piece& piece : standing.pieces()) {
        Known::Look& look = known.looks[piece.look];
        if (look.shape != piece.shape) {
            const int corners = shapes->corner_count();
            look = {lookup.row_of(block, piece.look), piece.shape, &shapes->chunks_of(*piece.shape)};
            work += 8 + (shapes->corner_count() - corners) / 2;
        }
        for (const ShapeBuffer::Chunk& chunk : *look.chunks) {
            if ((chunk.patches & ~piece.hidden) != 0 && (entries_.empty() || known.batch->size() < most_chunks)) {
                entries_.push_back({instance.position,
                                    static_cast<std::uint32_t>(instance.orientation | piece.hidden << 5), look.row,
                                    chunk.first_corner});
            }
        }
    }
    Member& member = members_[index];
    if (member.batch != known.batch && member.batch != nullptr) {
        member.slot = member.batch->replace(member.slot, {});
    }
    member = {member.key, known.batch, known.batch->replace(member.slot, entries_), false};
    return work + entries_.size() / 2;
}

bool GridContents::catch_up(std::size_t most_instances) {
    const bool was_stale = !is_current();
    for (; next_stale_ < members_.size() && (most_instances > 0 || !members_[next_stale_].is_stale); ++next_stale_) {
        if (members_[next_stale_].is_stale) {
            most_instances -= std::min(refresh(next_stale_), most_instances);
        }
    }
    return was_stale;
}

}  // namespace mipwright
