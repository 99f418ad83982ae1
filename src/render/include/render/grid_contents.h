#pragma once

#include "render/block_lookup.h"
#include "render/instance_batch.h"

namespace mipwright {

// What one draw call shares.
struct BatchKey {
    AlphaMode alpha_mode = AlphaMode::Opaque;
    int page = 0;
    const Shape* shape = nullptr;

    bool operator==(const BatchKey&) const = default;
    // Blended blocks are drawn last.
    bool operator<(const BatchKey& other) const {
        return std::tuple(alpha_mode == AlphaMode::Blend, alpha_mode, page, shape) <
               std::tuple(other.alpha_mode == AlphaMode::Blend, other.alpha_mode, other.page, other.shape);
    }
};

// A project's instances on the GPU. It follows an edit by looking only at the places that it touched.
class GridContents {
public:
    // `table` is made from the project that has those instances.
    void set(const Shared<std::vector<Instance>>& instances, const std::shared_ptr<const BlockTable>& table);
    // Brings at most that many instances up to date. Returns whether any were out of date.
    bool catch_up(std::size_t most_instances);
    [[nodiscard]] bool is_current() const { return next_stale_ == members_.size(); }

    BlockLookup lookup;
    std::map<BatchKey, InstanceBatch> batches;

private:
    struct Member {
        std::int64_t key = 0;  // Its position, in a number that keeps the project's order.
        InstanceBatch* batch = nullptr;
        int slot = 0;
        bool is_stale = true;
    };
    // What has been looked up about one of the table's blocks.
    struct Known {
        InstanceBatch* batch = nullptr;
        std::vector<int> rows;
    };

    void follow_instances(const Shared<std::vector<Instance>>& instances);
    void follow_table(const std::shared_ptr<const BlockTable>& table);
    [[nodiscard]] std::optional<std::size_t> neighbour_of(std::size_t index, int side);
    [[nodiscard]] int block_index_of(BlockId id);
    void refresh(std::size_t index);

    Shared<std::vector<Instance>> instances_;
    std::shared_ptr<const BlockTable> table_;
    std::vector<Member> members_;  // They follow the instances.
    std::vector<Known> known_;
    std::size_t next_stale_ = 0;
    std::array<std::size_t, 6> cursors_{};  // Where each side's last neighbour was found.
    std::array<std::pair<BlockId, int>, 256> recent_blocks_{};
};

}  // namespace mipwright
