#pragma once

#include "export_job.h"

namespace mipwright {

// The table as flat lists of numbers, for helpers that read no JSON.
struct BlockRows {
    struct Joining {
        int group = 0;       // 0: it joins nothing.
        int directions = 0;  // A bit for each.
        bool solid = false;
        int tile_index = -1;
    };

    std::vector<int> weights;      // For each lookup row. A look's further rows have 0.
    std::vector<int> shapes;       // For each lookup row.
    std::vector<Joining> joining;  // For each block.

    explicit BlockRows(const ExportJob& job);
};

// The lookup rows of a state's variants.
[[nodiscard]] int row_count(const BlockState& state);

// Gives templates `blocks`, each with its `identifier`, `id`, `name` as that literal, and so on, and the lists of rows,
// states and joined sides.
void set_block_data(ExportJob& job, const std::function<std::string(const std::string&)>& literal);

// Warns if there are any.
void draw_coverage_as_cutout(ExportJob& job);

}  // namespace mipwright
