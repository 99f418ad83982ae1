#include "block_rows.h"

#include "blocks/joined_tiles.h"
#include "blocks/orientation.h"
#include "literals.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {

namespace {

std::string in_lines(const std::vector<int>& numbers, std::size_t in_a_line = 32) {
    std::string text;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        text += fmt::format_int(numbers[index]).c_str();
        text += index % in_a_line == in_a_line - 1 ? ",\n" : ",";
    }
    return text;
}

// For each side: its shape or -1, its normal, and the eight steps round it.
std::vector<int> side_numbers(const ExportJob& job) {
    std::vector<int> numbers;
    const auto add = [&](glm::ivec3 step) { numbers.insert(numbers.end(), {step.x, step.y, step.z}); };
    for (const Direction side : directions) {
        numbers.push_back(job.shape_numbers.contains(cube_side(side).name) ? job.number_of(cube_side(side)) : -1);
        add(step_of(side));
        std::ranges::for_each(steps_round(side), add);
    }
    return numbers;
}

// For each orientation, where each side then looks.
std::vector<int> turned_sides() {
    std::vector<int> numbers;
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        for (const Direction side : directions) {
            numbers.push_back(static_cast<int>(nearest_direction(rotation_of(orientation) * glm::vec3(step_of(side)))));
        }
    }
    return numbers;
}

}  // namespace

std::vector<ShapeSides> sides_of_shapes(const ExportJob& job) {
    std::map<std::uint64_t, int> outlines{{0, 0}};
    std::vector<ShapeSides> all;
    for (const Shape* shape : job.shapes) {
        ShapeSides& sides = all.emplace_back();
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Outline& outline = shape->outlines.at(side);
            sides.at(side).outline =
                outline.is_full ? ShapeSide::full
                                : outlines.try_emplace(outline.mark, outlines.size() + ShapeSide::full).first->second;
        }
        for (int index = 0; index < std::min<std::ptrdiff_t>(std::ssize(shape->patches), most_hidden_patches);
             ++index) {
            if (const ShapePatch& patch = shape->patches[index]; patch.cull) {
                sides.at(index_of(*patch.cull)).faces |= 1 << index;
                sides.at(index_of(*patch.cull)).flush_faces |= patch.is_outer ? 1 << index : 0;
            }
        }
    }
    return all;
}

std::vector<int> numbers_of(const ShapeSides& sides) {
    std::vector<int> numbers;
    for (const ShapeSide& side : sides) {
        numbers.insert(numbers.end(), {side.outline, side.faces, side.flush_faces});
    }
    return numbers;
}

int row_count(const BlockState& state) {
    int count = 0;
    for (const Variant& variant : state.variants) {
        count += lookup_rows_of(*variant.shape);
    }
    return count;
}

BlockRows::BlockRows(const ExportJob& job) {
    std::map<std::pair<std::string, BlockId>, int> groups;
    for (const TableBlock& block : job.table.blocks) {
        for (const TableLook& look : block.looks) {
            weights.push_back(look.variant->weight);
            weights.resize(look.row + lookup_rows_of(*look.variant->shape));
            shapes.resize(weights.size(), job.number_of(*look.variant->shape));
        }
        Joining& own = joining.emplace_back();
        for (const Direction direction : block.join_directions) {
            const Joins& joins = *block.appearance->joins;
            own = {
                groups.try_emplace({joins.group, joins.group.empty() ? block.id : 0}, groups.size() + 1).first->second,
                own.directions | 1 << index_of(direction), joins.solid};
        }
        own.tile_index = block.tiles->empty() ? -1 : block.looks[block.first_tile_look()].row;
    }
}

void set_block_data(ExportJob& job, const std::function<std::string(const std::string&)>& literal) {
    const std::vector<std::string> identifiers = block_identifiers(job.table);
    const BlockRows rows(job);
    kainjow::mustache::list blocks;
    std::vector<int> states;
    std::string keys;
    constexpr std::size_t numbers_of_a_state = 5;
    for (const TableBlock& block : job.table.blocks) {
        const Appearance& appearance = *block.appearance;
        const BlockRows::Joining& joining = rows.joining[blocks.size()];
        const std::string more =
            fmt::format("{}, {}, {:d}, {}, {}, {:d}, {}, {}", states.size() / numbers_of_a_state,
                        appearance.states.size(), block.is_solid(), joining.group, joining.directions, joining.solid,
                        joining.tile_index, block.tiles->size());
        blocks.emplace_back(
            kainjow::mustache::object{{"identifier", identifiers[blocks.size()]},
                                      {"id", std::to_string(block.id)},
                                      {"name", literal(block.name)},
                                      {"shape", std::to_string(job.number_of(block.shape()))},
                                      {"page", std::to_string(block.page)},
                                      {"alpha_mode", std::to_string(static_cast<int>(block.alpha_mode))},
                                      {"index", std::to_string(block.first_row())},
                                      {"variants", std::to_string(appearance.states.front().variants.size())},
                                      {"states_and_joining", more}});
        for (std::size_t index = 0; index < appearance.states.size(); ++index) {
            const BlockState& state = appearance.states[index];
            const auto [first_look, join] = block.states[index];
            states.insert(states.end(),
                          {state.number, block.looks[first_look].row, row_count(state), join.family, join.mask});
            keys += literal(appearance.key_of(state)) + ",\n";
        }
    }
    job.data.set("block_count", std::to_string(blocks.size()));
    job.data.set("blocks", blocks);
    job.data.set("weights", in_lines(rows.weights));
    job.data.set("row_shapes", in_lines(rows.shapes));
    job.data.set("states", in_lines(states, numbers_of_a_state));
    job.data.set("state_keys", keys);
    job.data.set("sides", in_lines(side_numbers(job), 28));
    std::string shape_sides;
    for (const ShapeSides& sides : sides_of_shapes(job)) {
        shape_sides += fmt::format("{},\n", fmt::join(numbers_of(sides), ","));
    }
    job.data.set("shape_sides", shape_sides);
    job.data.set("turned_sides", in_lines(turned_sides(), directions.size()));
    job.data.set("edge_tiles", in_lines(tiles_by_mask(edge_tile_count)));
    job.data.set("blob_tiles", in_lines(tiles_by_mask(blob_tile_count)));
}

void warn_of_coverage_as_cutout(ExportJob& job) {
    if (std::ranges::count(job.table.blocks, AlphaMode::Coverage, &TableBlock::alpha_mode) > 0) {
        job.warn(std::string("blocks with alpha to coverage are drawn as ") +
                 (job.table.sampler.reads > 0 ? "dithered cut-outs" : "cut-outs"));
    }
}

}  // namespace mipwright
