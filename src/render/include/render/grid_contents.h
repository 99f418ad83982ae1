#pragma once

#include "atlas/standing.h"
#include "render/block_lookup.h"
#include "render/instance_batch.h"

namespace mipwright {

// What one draw call shares.
struct BatchKey {
    AlphaMode alpha_mode = AlphaMode::Opaque;
    int page = 0;

    bool operator==(const BatchKey&) const = default;
    // Blended blocks are drawn last.
    bool operator<(const BatchKey& other) const {
        return std::tuple(alpha_mode == AlphaMode::Blend, alpha_mode, page) <
               std::tuple(other.alpha_mode == AlphaMode::Blend, other.alpha_mode, other.page);
    }
};

// A project's instances on the GPU. It follows an edit by looking only at the places that it touched.
class GridContents {
public:
    // `table` is made from the project that has those instances.
    void set(const Shared<std::vector<Instance>>& instances, const std::shared_ptr<const BlockTable>& table);
    // Brings at most that many cubes up to date, and fewer models. Returns whether any were out of date.
    bool catch_up(std::size_t most_instances);
    [[nodiscard]] bool is_current() const { return next_stale_ == members_.size(); }

    BlockLookup lookup;
    std::optional<ShapeBuffer> shapes{std::in_place};
    std::map<BatchKey, InstanceBatch> batches;

private:
    struct Member {
        std::int64_t key = 0;  // Its position, in a number that keeps the project's order.
        InstanceBatch* batch = nullptr;
        int slot = InstanceBatch::no_slot;  // Its first.
        bool is_stale = true;
    };
    // What has been looked up about one of the table's blocks.
    struct Known {
        struct Look {
            int row = 0;
            const Shape* shape = nullptr;  // Null until it is looked up.
            const std::vector<ShapeBuffer::Chunk>* chunks = nullptr;
        };

        InstanceBatch* batch = nullptr;
        std::vector<Look> looks;
    };

    void follow_instances(const Shared<std::vector<Instance>>& instances);
    void follow_table(const std::shared_ptr<const BlockTable>& table);
    [[nodiscard]] std::optional<std::size_t> neighbour_of(std::size_t index, glm::ivec3 step);
    [[nodiscard]] int block_index_of(BlockId id);
    void start_afresh();
    // Returns how much work it was, in instances of a cube.
    std::size_t refresh(std::size_t index);

    Shared<std::vector<Instance>> instances_;
    std::shared_ptr<const BlockTable> table_;
    std::vector<Member> members_;  // They follow the instances.
    std::vector<Known> known_;
    std::size_t next_stale_ = 0;
    int corners_when_fresh_ = 0;              // About as many as the grid needs, once they have been too many.
    std::array<std::size_t, 125> cursors_{};  // For each step, where the last neighbour was found.
    std::vector<InstanceEntry> entries_;      // Of the instance in hand.
    std::array<std::pair<BlockId, int>, 256> recent_blocks_{};
};

}  // namespace mipwright
