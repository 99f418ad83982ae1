#include "atlas_workspace/block_filter.h"

#include "base/text.h"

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

}  // namespace

void FilteredRows::find_unused_cells(const Project& project, const std::string& wanted) {
    std::set<CellId> used;
    for (const Block& block : *project.blocks) {
        for (const CellId cell : block.appearance->cells()) {
            used.insert(cell);
        }
    }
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
    for (const Instance& instance :
         std::span(*frame.project.instances).first(filter_ == BlockFilter::NotInGrid ? instances_->size() : 0)) {
        stands[table_->index_of(instance.block).value()] = true;
    }
    for (int index = 0; index < std::ssize(*frame.project.blocks); ++index) {
        const Block& block = (*frame.project.blocks)[index];
        std::optional<double> figure = 0;
        if (stands[index] || (filter_ == BlockFilter::Missing && !table_->blocks[index].missing)) {
            figure.reset();
        } else if (filter_ == BlockFilter::Bleeding) {
            figure = first_bleeding_level(frame, block);
        } else if (filter_ == BlockFilter::WorstMoire) {
            figure = worst_error(frame, block);
        }
        if (figure && (wanted.empty() || lower_case(block.name).find(wanted) != std::string::npos ||
                       parse_integer(wanted) == block.id)) {
            rows_.push_back({index, *figure});
        }
    }
    if (filter_ == BlockFilter::WorstMoire) {
        std::ranges::stable_sort(rows_, std::greater<>(), &Row::figure);
    }
}

bool FilteredRows::update(const Frame& frame, BlockFilter filter, const std::string& search) {
    frame.selection.wants_bleeding = frame.selection.wants_bleeding || filter == BlockFilter::Bleeding;
    frame.selection.wants_ranking = filter == BlockFilter::WorstMoire;
    std::shared_ptr<const void> findings = frame.project_scores.errors();
    if (filter == BlockFilter::Bleeding) {
        findings = frame.project_scores.bleeding();
    }
    const bool is_new = filter != filter_ || search != search_;
    if (!is_new && table_ == frame.results.table() && findings == findings_ &&
        (filter != BlockFilter::NotInGrid || instances_.is(frame.project.instances))) {
        return false;
    }
    filter_ = filter;
    search_ = search;
    table_ = frame.results.table();
    findings_ = findings;
    instances_ = frame.project.instances;
    rows_.clear();
    if (filter == BlockFilter::UnusedCells) {
        find_unused_cells(frame.project, lower_case(trimmed(search)));
    } else {
        find_blocks(frame, lower_case(trimmed(search)));
    }
    return is_new;
}

}  // namespace mipwright
