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

// What a shape has in one side of its block.
struct ShapeSide {
    static constexpr int full = 1;

    int outline = 0;      // 0: nothing. Sides with the same number lie exactly on each other.
    int faces = 0;        // A bit for each that a full side hides.
    int flush_faces = 0;  // Those of them that an equal outline hides.
};
using ShapeSides = std::array<ShapeSide, directions.size()>;

// For each of the job's shapes.
[[nodiscard]] std::vector<ShapeSides> sides_of_shapes(const ExportJob& job);
[[nodiscard]] std::vector<int> numbers_of(const ShapeSides& sides);

// The lookup rows of a state's variants.
[[nodiscard]] int row_count(const BlockState& state);

// Gives templates `blocks`, each with its `identifier`, `id`, `name` as that literal, and so on, and the lists of rows,
// states and joined sides.
void set_block_data(ExportJob& job, const std::function<std::string(const std::string&)>& literal);

// For an engine that has no alpha to coverage.
void warn_of_coverage_as_cutout(ExportJob& job);

}  // namespace mipwright
