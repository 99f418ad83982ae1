#include "references.h"

#include "blocks/stock_models.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {

void References::add_source(Source source) {
    std::vector<Source>& sources = project_.sources;
    const auto twin = std::ranges::find_if(sources, [&](const Source& other) {
        return other.kind == source.kind && other.path == source.path &&
               (other.uid == source.uid || other.prefix == source.prefix);
    });
    const auto index = static_cast<int>(twin - sources.begin());
    sources_in_order_.push_back(index);
    if (!sources_.emplace(source.uid, index).second && twin == sources.end()) {
        throw InputError({}, fmt::format("two sources have the id \"{}\"", source.uid), "keep the right one's line");
    }
    if (twin == sources.end()) {
        sources.push_back(std::move(source));
    } else {
        twin->passed_over.merge(source.passed_over);
        twin->removed_cells.merge(source.removed_cells);
        twin->only.merge(source.only);
    }
}

std::optional<int> References::source(const JsonField& json) const {
    if (json.is_text()) {
        const auto found = sources_.find(json.text());
        return found != sources_.end() ? std::optional(found->second) : std::nullopt;
    }
    const int index = json.integer(0, std::numeric_limits<int>::max());
    if (index >= std::ssize(sources_in_order_)) {
        throw json.error("names a source that is not in the project");
    }
    return sources_in_order_[index];
}

bool References::add_cell(const JsonField& id, Cell cell) {
    const std::string tile =
        fmt::format("{}\n{}\n{}", cell.source, cell.source_key(), cell.original_art().file.generic_string());
    if (const auto twin = by_id_.find(id.as_typed()); twin != by_id_.end()) {
        if (!id.is_text()) {
            throw InputError(fmt::format(R"("{}" and "{}" both have the ID {})",
                                         cells_[static_cast<std::size_t>(twin->second)].name, cell.name, twin->first));
        }
        return false;
    }
    cell.id = CellId{static_cast<int>(cells_.size())};
    const CellId known = cell.art.gone ? cell.id : by_tile_.emplace(tile, cell.id).first->second;
    by_id_[id.as_typed()] = known;
    if (known != cell.id) {
        return false;
    }
    // Numbers are a project's own, so each branch that reads them must arrive at the same words.
    cell.uid = id.is_text() ? *uids_.insert(id.text()).first : new_uid(cell.name, cell.picture_mark(), uids_);
    by_name_.emplace(cell.name, cell.id);
    cells_.push_back(std::move(cell));
    return true;
}

Shared<Shape> References::shape(const JsonField& json) {
    const auto model_with = [&](const std::string& id) {
        const Shared<Model>* stock = find_stock_model(id);
        if (stock == nullptr && !models_.contains(id)) {
            throw InputError({},
                             fmt::format("\"{}\" is neither a shape such as cube, nor among the project's models", id),
                             "give the block another shape, or bring the model's line back if a merge has dropped it");
        }
        return stock != nullptr ? *stock : models_.at(id);
    };
    const std::string recipe = json.text();
    return json.naming_place([&] { return shapes_.shape_of(recipe, model_with); });
}

std::optional<CellId> References::known_cell(const JsonField& json) const {
    const std::string text = json.as_typed();
    if (const auto found = by_id_.find(text); found != by_id_.end()) {
        return found->second;
    }
    return json.is_text() && by_name_.contains(text) ? std::optional(by_name_.at(text)) : std::nullopt;
}

CellId References::cell(const JsonField& json, std::string_view user) {
    if (const std::optional<CellId> known = known_cell(json)) {
        return *known;
    }
    const std::string uid = json.as_typed();
    const std::size_t separator = uid.rfind(uid_separator);
    if (separator == std::string::npos || separator == 0 || project_.sources.empty()) {
        throw json.error(fmt::format("names a cell that is not in the project; give \"{}\" another", user));
    }
    const Size size = cells_.empty() ? Size{16, 16} : cells_.front().art.rect.size();
    const CellId id{static_cast<int>(cells_.size())};
    cells_.push_back({.id = id,
                      .name = uid.substr(0, separator),
                      .art = {.rect = {0, 0, size.width, size.height}, .gone = true},
                      .uid = uid,
                      .lost = true});
    return by_id_[uid] = id;
}

}  // namespace mipwright
