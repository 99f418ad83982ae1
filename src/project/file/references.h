#pragma once

#include "json_field.h"
#include "project/project.h"

#include <unordered_map>

namespace mipwright {

// Turns what a project's file calls its sources and cells into their places in the project that is being read.
// A textual merge may have kept a face and dropped the cell that it names, so such a cell is added as lost.
class References {
public:
    explicit References(Project& project) : project_(project) {}

    // Two branches may each have added one folder, which is then one source.
    void add_source(Source source);
    // Empty for one that a merge has dropped.
    [[nodiscard]] std::optional<int> source(const JsonField& json) const;

    // Entries with one `id`, or for one tile, are one cell. Returns whether it is new.
    bool add_cell(const JsonField& id, Cell cell);
    // Its `id`, or else its name. `user` is for the error.
    [[nodiscard]] CellId cell(const JsonField& json, std::string_view user);
    [[nodiscard]] std::optional<CellId> known_cell(const JsonField& json) const;

    void add_model(const std::string& id, const Shared<Model>& model) { models_.emplace(id, model); }
    // From its recipe.
    [[nodiscard]] Shared<Shape> shape(const JsonField& json);

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] std::vector<Cell>& cells() { return cells_; }

private:
    Project& project_;
    std::vector<Cell> cells_;
    std::vector<int> sources_in_order_;
    std::unordered_map<std::string, int> sources_;
    std::unordered_map<std::string, CellId> by_id_;
    std::unordered_map<std::string, CellId> by_name_;
    std::unordered_map<std::string, CellId> by_tile_;
    std::set<std::string> uids_;
    std::unordered_map<std::string, Shared<Model>> models_;
    ShapeMaker shapes_;
};

}  // namespace mipwright
