#include "atlas_workspace/block_filter.h"

#include "base/text.h"
#include "blocks/states.h"

#include <algorithm>

namespace mipwright {
namespace {

std::optional<double> first_bleeding_level(const Frame& frame, const Block& block) {
    std::optional<int> first;
    for (const CellId cell : frame.project_scores.bleeding() ? block.appearance->cells() : std::vector<CellId>()) {
        const std::map<CellId, int>& levels = frame.project_scores.bleeding()->first_levels;
        if (const auto level = levels.find(cell); level != levels.end()) {
            first = std::min(first.value_or(level->second), level->second);
        }
    }
    return first;
}

std::optional<double> worst_error(const Frame& frame, const Block& block) {
    std::optional<double> worst;
    for (const CellId cell : frame.project_scores.errors() ? block.appearance->cells() : std::vector<CellId>()) {
        if (const auto error = frame.project_scores.errors()->find(cell);
            error != frame.project_scores.errors()->end()) {
            worst = std::max(worst.value_or(0), error->second);
        }
    }
    return worst;
}

// A property is found as "hardness", as "1.5" or as "hardness=1.5".
bool is_found_by(const std::string& wanted, const Block& block) {
    const auto holds = [&](const std::string& text) { return lower_case(text).find(wanted) != std::string::npos; };
    return holds(block.name) || holds(block.group) || parse_integer(wanted) == block.id ||
           std::ranges::any_of(block.appearance->properties, [&](const auto& property) {
               const std::string value = property_text(property.second);
               return holds(property.first + '=' + value) || holds(property.first + " = " + value);
           });
}

}  // namespace

void FilteredRows::find_unused_cells(const Project& project, const std::string& wanted) {
    std::set<CellId> used = cells_in_use(project);
    for (const Cell& cell : *project.cells) {
        for (const AnimationFrame& frame : cell.frames) {
            if (frame.cell != cell.id) {
                used.insert(frame.cell);
            }
        }
    }
    for (int index = 0; index < std::ssize(*project.cells); ++index) {
        if (const Cell& cell = (*project.cells)[index];
            !used.contains(cell.id) && lower_case(cell.name).find(wanted) != std::string::npos) {
            rows_.push_back({index});
        }
    }
}

void FilteredRows::find_blocks(const Frame& frame, const std::string& wanted) {
    std::vector<bool> stands(frame.project.blocks->size());
    for (const Instance& instance : std::span(*frame.project.instances)
                                        .first(choices_.filter == BlockFilter::NotInGrid ? instances_->size() : 0)) {
        stands[table_->index_of(instance.block).value()] = true;
    }
    for (int index = 0; index < std::ssize(*frame.project.blocks); ++index) {
        const Block& block = (*frame.project.blocks)[index];
        std::optional<double> figure = 0;
        if (stands[index] || (choices_.filter == BlockFilter::Missing && !table_->blocks[index].missing)) {
            figure.reset();
        } else if (choices_.filter == BlockFilter::Bleeding) {
            figure = first_bleeding_level(frame, block);
        } else if (choices_.filter == BlockFilter::WorstMoire) {
            figure = worst_error(frame, block);
        }
        if (figure && (wanted.empty() || is_found_by(wanted, block))) {
            rows_.push_back({index, *figure});
        }
    }
    if (choices_.sorts_by_name) {
        std::ranges::stable_sort(rows_, is_naturally_before, [&](const Row& row) {
            return std::string_view((*frame.project.blocks)[row.index].name);
        });
    }
    if (choices_.filter == BlockFilter::WorstMoire) {
        std::ranges::stable_sort(rows_, std::greater<>(), &Row::figure);
    }
}

// A search or a filter looks into folded groups too, and leaves out those in which it finds nothing.
void FilteredRows::stack_rows(const Project& project, bool shows_all) {
    const bool lists_groups = choices_.filter != BlockFilter::UnusedCells && choices_.filter != BlockFilter::WorstMoire;
    std::vector<std::string> groups = lists_groups ? group_names(project) : std::vector<std::string>();
    const bool has_headings = !groups.empty();
    std::map<std::string_view, std::vector<Row>> members;
    for (const Row& row : std::exchange(rows_, {})) {
        members[has_headings ? std::string_view((*project.blocks)[row.index].group) : ""].push_back(row);
    }
    groups.emplace_back();
    headings_.clear();
    height_ = 0;
    for (const std::string& group : groups) {
        const std::vector<Row> own = members.contains(group) ? members.at(group) : std::vector<Row>();
        const bool is_folded = has_headings && shows_all && choices_.folded_groups.contains(group);
        if (has_headings && (!own.empty() || (shows_all && !group.empty()))) {
            headings_.push_back({group, own.size(), is_folded, height_});
            height_ += heading_pitch;
        }
        for (const Row& row : std::span(own).first(is_folded ? 0 : own.size())) {
            rows_.push_back({row.index, row.figure, height_});
            height_ += row_pitch;
        }
    }
}

bool FilteredRows::update(const Frame& frame, const ListChoices& choices) {
    const BlockFilter filter = choices.filter;
    frame.selection.wants_bleeding = frame.selection.wants_bleeding || filter == BlockFilter::Bleeding;
    frame.selection.wants_ranking = filter == BlockFilter::WorstMoire;
    std::shared_ptr<const void> findings = frame.project_scores.errors();
    if (filter == BlockFilter::Bleeding) {
        findings = frame.project_scores.bleeding();
    }
    if (choices == choices_ && table_ == frame.results.table() && findings == findings_ &&
        group_ids_ == frame.project.group_ids &&
        (filter != BlockFilter::NotInGrid || instances_.is(frame.project.instances))) {
        return false;
    }
    const bool is_new = filter != choices_.filter || choices.search != choices_.search;
    choices_ = choices;
    table_ = frame.results.table();
    findings_ = findings;
    instances_ = frame.project.instances;
    group_ids_ = frame.project.group_ids;
    rows_.clear();
    const std::string wanted = lower_case(trimmed(choices.search));
    filter == BlockFilter::UnusedCells ? find_unused_cells(frame.project, wanted) : find_blocks(frame, wanted);
    stack_rows(frame.project, wanted.empty() && filter == BlockFilter::All);
    return is_new;
}

}  // namespace mipwright
