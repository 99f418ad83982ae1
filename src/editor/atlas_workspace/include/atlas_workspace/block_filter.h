#pragma once

#include "panels/frame.h"

namespace mipwright {

enum class BlockFilter { All, Missing, UnusedCells, NotInGrid, Bleeding, WorstMoire };
inline constexpr std::array<std::string_view, 6> block_filter_names{"All blocks",      "Missing",  "Unused cells",
                                                                    "Not in the grid", "Bleeding", "Worst moiré"};

// The rows of the block list. They are found again only when something that they depend on changes.
class FilteredRows {
public:
    struct Row {
        int index = 0;      // Into the project's blocks; for unused cells, its cells.
        double figure = 0;  // The level at which it bleeds, or its error.
    };

    // Returns whether the search or the filter is new.
    bool update(const Frame& frame, BlockFilter filter, const std::string& search);
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

private:
    void find_blocks(const Frame& frame, const std::string& wanted);
    void find_unused_cells(const Project& project, const std::string& wanted);

    std::vector<Row> rows_;
    BlockFilter filter_ = BlockFilter::All;
    std::string search_;
    std::shared_ptr<const BlockTable> table_;
    std::shared_ptr<const void> findings_;
    Shared<std::vector<Instance>> instances_;
};

}  // namespace mipwright
