#include "render/grid_contents.h"

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::array<glm::ivec3, 6> grid_sides{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

constexpr std::int64_t key_of(glm::ivec3 position) {
    constexpr std::int64_t span = std::int64_t{4} * grid_limit;
    return (position.y * span + position.z) * span + position.x;
}

int side_of(glm::ivec3 step) {
    return 2 * (std::abs(step.y) + 2 * std::abs(step.z)) + (step.x + step.y + step.z < 0 ? 1 : 0);
}

BatchKey batch_of(const TableBlock& block) {
    return {block.alpha_mode, block.page, &block.shape()};
}

// Whether their instances would be the same. Their faces need not be.
bool stands_alike(const TableBlock& first, const TableBlock& second) {
    return batch_of(first) == batch_of(second) &&
           std::ranges::equal(first.appearance->variants, second.appearance->variants, {}, &Variant::weight,
                              &Variant::weight);
}

}  // namespace

void GridContents::set(const Shared<std::vector<Instance>>& instances, const std::shared_ptr<const BlockTable>& table) {
    if (table != table_) {
        follow_table(table);
    }
    if (!instances.is(instances_)) {
        follow_instances(instances);
    }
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
        members_.clear();
        batches.clear();
        known_.assign(known_.size(), {});
    }
    std::vector<Member> members;
    members.reserve(instances->size());
    std::vector<std::int64_t> touched;
    std::size_t old = 0;
    const auto release_before = [&](std::int64_t key) {
        for (; old < members_.size() && members_[old].key < key; ++old) {
            touched.push_back(members_[old].key);
            if (members_[old].batch != nullptr) {
                members_[old].batch->release(members_[old].slot);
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
        for (const glm::ivec3 side : grid_sides) {
            const auto neighbour = std::ranges::lower_bound(members_, key + key_of(side), {}, &Member::key);
            if (neighbour != members_.end() && neighbour->key == key + key_of(side)) {
                neighbour->is_stale = true;
            }
        }
    }
}

// Instances are visited in order, so each neighbour lies a step or two past the one before.
std::optional<std::size_t> GridContents::neighbour_of(std::size_t index, int side) {
    const std::int64_t key = members_[index].key + key_of(grid_sides.at(side));
    std::size_t& cursor = cursors_.at(side);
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

void GridContents::refresh(std::size_t index) {
    const Instance& instance = (*instances_)[index];
    const int block_index = block_index_of(instance.block);
    const TableBlock& block = table_->blocks[block_index];
    Known& known = known_[block_index];
    if (known.batch == nullptr) {
        known.batch = &batches.try_emplace(batch_of(block), block.shape()).first->second;
        for (int variant = 0; variant < std::ssize(block.appearance->variants); ++variant) {
            known.rows.push_back(lookup.row_of(block, variant));
        }
    }
    Member& member = members_[index];
    if (member.batch != known.batch) {
        if (member.batch != nullptr) {
            member.batch->release(member.slot);
        }
        member.batch = known.batch;
        member.slot = known.batch->take_slot();
    }
    const int row = known.rows[known.rows.size() > 1 ? block.appearance->variant_at(instance.position) : 0];
    const int hidden = block.hidden_faces(instance.orientation, [&](glm::ivec3 step) {
        const std::optional<std::size_t> neighbour = neighbour_of(index, side_of(step));
        return neighbour ? &table_->blocks[block_index_of((*instances_)[*neighbour].block)] : nullptr;
    });
    member.batch->set(member.slot, {instance.position, instance.orientation, hidden, row});
    member.is_stale = false;
}

bool GridContents::catch_up(std::size_t most_instances) {
    const bool was_stale = !is_current();
    for (; next_stale_ < members_.size() && (most_instances > 0 || !members_[next_stale_].is_stale); ++next_stale_) {
        if (members_[next_stale_].is_stale) {
            refresh(next_stale_);
            --most_instances;
        }
    }
    return was_stale;
}

}  // namespace mipwright
