#include "importers/id_table.h"

#include "base/some_of.h"
#include "base/text.h"
#include "platform/unicode.h"
#include "project/block_edits.h"
#include "project/groups.h"
#include "spreadsheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

struct IdRow {
    int number = 0;
    BlockId id = 0;
    std::string name;
    std::map<std::string, CellId> cells;  // By column.
    std::string group;
    std::map<std::string, Property> properties;

    [[nodiscard]] InputError error(std::string_view cause, std::string_view remedy = {}) const {
        return {{}, fmt::format("row {}: {}", number, cause), remedy};
    }

    [[nodiscard]] std::optional<CellId> first_of(std::initializer_list<const char*> columns) const {
        const auto* column = std::ranges::find_if(columns, [&](const char* one) { return cells.contains(one); });
        return column != columns.end() ? std::optional(cells.at(*column)) : std::nullopt;
    }

    // A new block's faces fall back on one another, as those from a folder do.
    [[nodiscard]] std::optional<CellId> cell_for(FaceRole role, bool is_new) const {
        if (role == FaceRole::Top) {
            return is_new ? first_of({"top", "all", "side", "bottom"}) : first_of({"top", "all"});
        }
        if (role == FaceRole::Bottom) {
            return is_new ? first_of({"bottom", "all", "top", "side"}) : first_of({"bottom", "all"});
        }
        return is_new ? first_of({"side", "all", "top", "bottom"}) : first_of({"side", "all"});
    }

    void give_faces(Appearance& appearance, bool is_new) const {
        appearance.for_each_variant([&](Variant& variant) {
            for (std::size_t face = 0; face < variant.faces.size(); ++face) {
                CellId& cell = variant.faces[face].cell;
                cell = cell_for(variant.shape->faces[face].role, is_new).value_or(cell);
            }
        });
    }
};

IdRow id_row_of(SpreadsheetRow fields, const std::map<std::string, CellId>& cells) {
    IdRow row{.number = fields.number, .name = composed(fields.fields["name"])};
    const std::optional<double> id = parse_number(fields.fields["id"]);
    if (!id || *id != std::floor(*id) || *id < 0 || *id > max_block_id) {
        throw row.error(
            fmt::format("the ID \"{}\" is not a whole number from 0 to {}", fields.fields["id"], max_block_id));
    }
    row.id = static_cast<BlockId>(*id);
    if (row.name.empty()) {
        throw row.error("the name is empty");
    }
    for (const char* column : {"all", "top", "bottom", "side"}) {
        if (const std::string name = composed(fields.fields[column]); cells.contains(name)) {
            row.cells[column] = cells.at(name);
        } else if (!name.empty()) {
            throw row.error(fmt::format("no cell is named \"{}\"", name), "use the tile's path, without its extension");
        }
        fields.fields.erase(column);
    }
    row.group = composed(fields.fields["group"]);
    for (const auto& [column, text] : fields.fields) {
        if (!column.empty() && column != "id" && column != "name" && column != "group") {
            row.properties[composed(fields.headings.at(column))] = parse_property(text);
        }
    }
    return row;
}

std::vector<IdRow> id_rows_of(const Project& project, std::string_view text) {
    std::map<std::string, CellId> cells;
    for (const Cell& cell : *project.cells) {
        cells.emplace(composed(cell.name), cell.id);
    }
    std::vector<IdRow> rows;
    std::map<BlockId, std::size_t> by_id;
    std::map<std::string, std::size_t> by_name;
    for (const SpreadsheetRow& fields : spreadsheet_rows(text, std::array<std::string, 2>{"id", "name"})) {
        if (!fields.fields.contains("id") && !fields.fields.contains("name")) {
            continue;
        }
        const IdRow& row = rows.emplace_back(id_row_of(fields, cells));
        if (const IdRow& other = rows[by_id.emplace(row.id, rows.size() - 1).first->second]; &other != &row) {
            throw InputError(fmt::format(R"(row {} ("{}") and row {} ("{}") both have the ID {})", other.number,
                                         other.name, row.number, row.name, row.id));
        }
        if (const IdRow& other = rows[by_name.emplace(row.name, rows.size() - 1).first->second]; &other != &row) {
            throw InputError(
                fmt::format(R"(row {} and row {} both name the block "{}")", other.number, row.number, row.name));
        }
    }
    return rows;
}

// Returns the moves in words.
std::string move_holders_aside(const Project& project, const std::vector<IdRow>& rows, bool is_allowed,
                               RenumberBlocks& renumbering) {
    Project spent = project;
    std::ranges::transform(rows, std::inserter(spent.retired_ids, spent.retired_ids.end()), &IdRow::id);
    std::vector<std::string> moves;
    for (const IdRow& row : rows) {
        const Block* holder = project.find_block(row.id);
        if (holder == nullptr || renumbering.new_ids.contains(row.id)) {
            continue;
        }
        if (!is_allowed) {
            throw row.error(
                fmt::format(R"("{}" cannot take the ID {}, which belongs to "{}")", row.name, row.id, holder->name),
                "give that block a row too, or a new ID with --make-room");
        }
        const BlockId id = renumbering.new_ids[row.id] = next_block_id(spent);
        spent.retired_ids.insert(id);
        moves.push_back(fmt::format("\"{}\" from {} to {}", holder->name, row.id, id));
    }
    return some_of(moves);
}

// "stone: ID 3 → 1, group rock". Empty if nothing has changed. `old` is null for a new block.
std::string change_in_words(const Block* old, const Block& now) {
    std::vector<std::string> parts;
    if (old == nullptr || old->id != now.id) {
        parts.push_back(old == nullptr ? fmt::format("new, with ID {}", now.id)
                                       : fmt::format("ID {} → {}", old->id, now.id));
    }
    if (now.group != (old != nullptr ? old->group : "")) {
        parts.push_back("group " + now.group);
    }
    if (old != nullptr && old->appearance->states != now.appearance->states) {
        parts.emplace_back("other cells");
    }
    for (const auto& [name, value] : now.appearance->properties) {
        if (old == nullptr || !old->appearance->properties.contains(name) ||
            old->appearance->properties.at(name) != value) {
            parts.push_back(fmt::format("{} = {}", name, property_text(value)));
        }
    }
    return parts.empty() ? "" : fmt::format("{}: {}", now.name, fmt::join(parts, ", "));
}

std::vector<std::string> changes_in_words(const Project& before, const Project& after, const RenumberBlocks& moves) {
    std::map<BlockId, const Block*> by_new_id;
    for (const Block& block : *before.blocks) {
        by_new_id[moves.new_ids.contains(block.id) ? moves.new_ids.at(block.id) : block.id] = &block;
    }
    std::vector<std::string> lines;
    for (const Block& block : *after.blocks) {
        lines.push_back(change_in_words(by_new_id[block.id], block));
    }
    std::erase(lines, "");
    return lines;
}

}  // namespace

std::string AppliedIds::summary() const {
    return fmt::format("{} renumbered, {} made, {} already had their ID", counted(renumbered, "block"), created,
                       unchanged);
}

AppliedIds with_id_table(const Project& project, std::string_view text, bool makes_room) {
    std::vector<IdRow> rows = id_rows_of(project, text);
    std::map<std::string, BlockId> ids;
    for (const Block& block : *project.blocks) {
        ids.emplace(composed(block.name), block.id);
    }
    // Games list the empty block, which has no picture.
    std::erase_if(rows, [&](const IdRow& row) {
        return row.id == 0 && lower_case(row.name) == "air" && row.cells.empty() && !ids.contains(row.name);
    });

    AppliedIds applied{project};
    RenumberBlocks renumbering;
    for (const IdRow& row : rows) {
        if (ids.contains(row.name)) {
            renumbering.new_ids[ids[row.name]] = row.id;
            ++(ids[row.name] == row.id ? applied.unchanged : applied.renumbered);
        } else if (row.cells.empty()) {
            throw row.error(fmt::format("no block is named \"{}\"", row.name),
                            "mend the name, or name a cell in a column \"all\" to make the block");
        }
    }
    if (const std::string moves = move_holders_aside(project, rows, makes_room, renumbering); !moves.empty()) {
        applied.warnings.push_back(warning({}, "blocks without a row got new IDs to make room: " + moves));
    }
    apply_edit(applied.project, renumbering);

    std::vector<Block>& blocks = applied.project.blocks.own();
    for (const IdRow& row : rows) {
        auto block = std::ranges::lower_bound(blocks, row.id, {}, &Block::id);
        const bool is_new = !ids.contains(row.name);
        if (is_new) {
            block = blocks.insert(block, {row.id, row.name, Appearance::of({})});
            applied.project.retired_ids.erase(row.id);
            ++applied.created;
        }
        Appearance& appearance = block->appearance.own();
        row.give_faces(appearance, is_new);
        for (const auto& [name, value] : row.properties) {
            appearance.properties[name] = value;
        }
        block->group = row.group.empty() ? block->group : row.group;
    }
    applied.changes = changes_in_words(project, applied.project, renumbering);
    forget_revived_blocks(applied.project);
    return applied;
}

}  // namespace mipwright
