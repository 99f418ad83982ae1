#pragma once

#include "panels/frame.h"

namespace mipwright {

enum class BlockFilter { All, Missing, UnusedCells, NotInGrid, Bleeding, WorstMoire };
inline constexpr std::array<std::string_view, 6> block_filter_names{"All blocks",      "Missing",  "Unused cells",
                                                                    "Not in the grid", "Bleeding", "Worst moiré"};

struct ListChoices {
    BlockFilter filter = BlockFilter::All;
    std::string search;
    bool sorts_by_name = false;
    std::set<std::string> folded_groups;

    bool operator==(const ListChoices&) const = default;
};

// The rows of the block list. They are found again only when something that they depend on changes.
class FilteredRows {
public:
    static constexpr float row_pitch = 51;
    static constexpr float heading_pitch = 27;

    struct Row {
        int index = 0;      // Into the project's blocks; for unused cells, its cells.
        double figure = 0;  // The level at which it bleeds, or its error.
        float top = 0;
    };

    struct Heading {
        std::string group;
        std::size_t count = 0;
        bool is_folded = false;
        float top = 0;
    };

    // Returns whether the search or the filter is new.
    bool update(const Frame& frame, const ListChoices& choices);

    // Without those of folded groups.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<Heading>& headings() const { return headings_; }
    [[nodiscard]] float height() const { return height_; }

private:
    void find_blocks(const Frame& frame, const std::string& wanted);
    void find_unused_cells(const Project& project, const std::string& wanted);
    void stack_rows(const Project& project, bool shows_all);

    std::vector<Row> rows_;
    std::vector<Heading> headings_;
    float height_ = 0;
    ListChoices choices_;
    std::shared_ptr<const BlockTable> table_;
    std::shared_ptr<const void> findings_;
    Shared<std::vector<Instance>> instances_;
    std::map<std::string, IdRange> group_ids_;
};

}  // namespace mipwright
