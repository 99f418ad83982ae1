#include "project/state_edits.h"

#include "base/text.h"
#include "blocks/joined_tiles.h"
#include "blocks/states.h"
#include "project/block_edits.h"
#include "project/cell_edits.h"
#include "project/made_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace mipwright {
namespace {

void change_states(Project& project, const std::vector<BlockId>& blocks,
                   const std::function<void(Appearance&)>& change) {
    change_blocks(project, blocks, [&](Block& block) {
        Appearance appearance = *block.appearance;
        change(appearance);
        settle_states(appearance, *block.appearance);
        block.appearance = std::move(appearance);
    });
    require_room_for_states(project);
}

std::vector<std::string> values_listed(const std::string& text) {
    std::vector<std::string> values;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        values.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return values;
}

// Blocks in the order of their names, which are split into what they share and the rest.
struct NamedAlike {
    std::vector<Block> blocks;
    std::string stem;
    std::vector<std::string> endings;

    NamedAlike(const Project& project, const std::vector<BlockId>& ids) {
        constexpr const char* separators = "_- ./";
        for (const BlockId id : std::set(ids.begin(), ids.end())) {
            blocks.push_back(block_with(project, id));
        }
        if (blocks.size() < 2) {
            throw InputError("select at least two blocks to combine");
        }
        std::ranges::sort(blocks, is_naturally_before, &Block::name);
        stem = blocks.front().name;
        const auto splits_a_word = [&](const Block& block) {
            const auto kind = [&](std::size_t at) {
                return std::isdigit(static_cast<unsigned char>(block.name[at])) != 0;
            };
            return stem.size() < block.name.size() &&
                   std::string_view(separators).find(block.name[stem.size()]) == std::string::npos &&
                   (kind(stem.size() - 1) || !kind(stem.size()));
        };
        while (!stem.empty() && std::ranges::any_of(blocks, [&](const Block& block) {
            return !block.name.starts_with(stem) || splits_a_word(block);
        })) {
            stem.pop_back();
        }
        for (const Block& block : blocks) {
            endings.push_back(
                block.name.substr(std::min(block.name.find_first_not_of(separators, stem.size()), block.name.size())));
        }
        stem.erase(stem.find_last_not_of(separators) + 1);
    }

    [[nodiscard]] bool are_numbered() const {
        return std::ranges::all_of(endings,
                                   [](const std::string& ending) { return parse_integer(ending).has_value(); });
    }

    // A state name, and a value for each block.
    [[nodiscard]] std::pair<std::string, std::vector<std::string>> as_states() const {
        constexpr std::array<std::string_view, 4> lit_words{"lit", "on", "active", "burning"};
        if (endings.size() == 2 && std::ranges::count(lit_words, endings[1].substr(endings[1].rfind('_') + 1)) > 0) {
            return {"lit", {"false", "true"}};
        }
        std::vector<std::string> values = endings;
        std::ranges::replace(values, std::string(), std::string("plain"));
        return {are_numbered() ? "age" : "kind", values};
    }

    // The first takes the shared name, where that is free.
    void keep_only_the_first(Project& project) const {
        DeleteBlocks others;
        std::ranges::transform(std::span(blocks).subspan(1), std::back_inserter(others.blocks), &Block::id);
        apply_edit(project, others);
        if (!stem.empty() && std::ranges::count(*project.blocks, stem, &Block::name) == 0) {
            apply_edit(project, RenameBlock{blocks.front().id, stem});
        }
    }
};

void require_a_cube(const Block& block) {
    if (block.shape() != *cube_shape()) {
        throw InputError(fmt::format("only a cube can have joined tiles, and \"{}\" is none", block.name));
    }
}

}  // namespace

void require_room_for_states(const Project& project) {
    std::size_t count = 0;
    std::size_t triangles = 0;
    std::unordered_set<std::string_view> recipes;
    const auto note = [&](const Variant& look) {
        triangles += recipes.insert(look.shape->recipe).second ? triangles_in(look.shape->parts) : 0;
    };
    for (const Block& block : *project.blocks) {
        count += block.appearance->states.size();
        block.appearance->for_each_variant(note);
        if (block.origin && !block.origin->appearance.is(block.appearance)) {
            block.origin->appearance->for_each_variant(note);
        }
    }
    require_room_for_shapes(triangles);
    if (count > most_states) {
        throw InputError({}, fmt::format("the blocks are over the limit of {} states in all", most_states),
                         "use several projects");
    }
}

BlockId first_by_name(const Project& project, const std::vector<BlockId>& blocks) {
    return NamedAlike(project, blocks).blocks.front().id;
}

void apply_edit(Project& project, const SetBlockShape& edit) {
    change_states(project, edit.blocks, [&](Appearance& appearance) { give_kind(appearance, *edit.kind); });
}

void apply_edit(Project& project, const SetBox& edit) {
    std::vector<ModelBox> boxes = edit.model->boxes;
    boxes.resize(std::max(boxes.size(), edit.index + 1));
    if (edit.box) {
        boxes[edit.index] = *edit.box;
    } else {
        boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(edit.index));
    }
    const Shared<Model> changed = Model::of(std::move(boxes), edit.model->meshes);
    ShapeMaker shapes;
    change_blocks(project, {edit.block}, [&](Block& block) {
        block.appearance.own().for_each_variant([&](Variant& variant) {
            std::vector<ShapePart> parts = variant.shape->parts;
            for (ShapePart& part : parts) {
                part.model = part.model == edit.model ? changed : part.model;
            }
            variant = variant.with_shape(shapes.shape_of(parts));
        });
    });
    require_room_for_states(project);
}

void apply_edit(Project& project, const SetStateName& edit) {
    const std::size_t sign = edit.text.find('=');
    const std::string name = trimmed(edit.text.substr(0, sign));
    const std::vector<std::string> values =
        values_listed(sign != std::string::npos ? edit.text.substr(sign + 1) : "false,true");
    change_states(project, edit.blocks, [&](Appearance& appearance) {
        const std::optional<std::size_t> old = find_state_name(appearance, edit.old_name);
        if (edit.old_name.empty()) {
            add_state_name(appearance, name, values);
        } else if (old && trimmed(edit.text).empty()) {
            remove_state_name(appearance, *old);
        } else if (old) {
            change_state_name(appearance, *old, name, values);
        }
    });
}

void apply_edit(Project& project, const FaceFourWays& edit) {
    change_states(project, edit.blocks, face_four_ways);
}

void apply_edit(Project& project, const CombineBlocks& edit) {
    const NamedAlike alike(project, edit.blocks);
    const Block& first = alike.blocks.front();
    const std::pair<std::string, std::vector<std::string>> name = alike.as_states();
    change_states(project, {first.id}, [&](Appearance& appearance) {
        add_state_name(appearance, name.first, name.second);
        const std::size_t count = first.appearance->states.size();
        for (std::size_t index = count; index < appearance.states.size(); ++index) {
            const Block& other = alike.blocks[index / count];
            if (other.appearance->state_names != first.appearance->state_names ||
                other.appearance->states.size() != count ||
                other.appearance->states[index % count].values != first.appearance->states[index % count].values) {
                throw InputError({}, fmt::format(R"("{}" and "{}" have different states)", first.name, other.name),
                                 "combine blocks before you give them states");
            }
            appearance.states[index].variants = other.appearance->states[index % count].variants;
        }
    });
    const Appearance& combined = *block_with(project, first.id).appearance;
    for (Instance& instance : project.instances.own()) {
        if (const auto old = std::ranges::find(alike.blocks, instance.block, &Block::id); old != alike.blocks.end()) {
            const BlockState& like =
                combined.state(first.appearance->states[old->appearance->index_of(instance.state)].number);
            instance.block = first.id;
            instance.state =
                nearest_state(combined, like, combined.state_names.size() - 1, name.second[old - alike.blocks.begin()])
                    .number;
        }
    }
    alike.keep_only_the_first(project);
}

void apply_edit(Project& project, const SetJoins& edit) {
    change_blocks(project, edit.blocks, [&](Block& block) { block.appearance.own().joins = edit.joins; });
}

void apply_edit(Project& project, const MakeJoinedTiles& edit) {
    if (edit.count > 0 && project.keeps_layout()) {
        throw InputError("a page whose layout is kept has no room for more cells");
    }
    change_blocks(project, edit.blocks, [&](Block& block) {
        std::vector<CellId> tiles;
        if (edit.count > 0) {
            require_a_cube(block);
            tiles = joined_cells(project, block.appearance->look().faces[block.shape().face_for(FaceRole::Side)].cell,
                                 tile_masks(edit.count));
        }
        block.appearance.own().joined_tiles = std::move(tiles);
    });
}

void apply_edit(Project& project, const CombineAsJoinedTiles& edit) {
    const NamedAlike alike(project, edit.blocks);
    const std::size_t count = alike.blocks.size();
    if (count != edge_tile_count && count != blob_tile_count) {
        throw InputError("a set of joined tiles has 16 or 47");
    }
    // Sets are numbered either by their masks, which end in 255, or in OptiFine's order.
    const bool is_in_our_order = count == edge_tile_count || alike.endings.back() == "255";
    std::vector<CellId> tiles(count);
    for (int index = 0; index < std::ssize(tiles); ++index) {
        require_a_cube(alike.blocks[index]);
        tiles[is_in_our_order ? index : tile_in_optifine_order(index)] =
            alike.blocks[index].appearance->look().faces.front().cell;
    }
    change_blocks(project, {alike.blocks.front().id},
                  [&](Block& block) { block.appearance.own().joined_tiles = tiles; });
    alike.keep_only_the_first(project);
}

}  // namespace mipwright
