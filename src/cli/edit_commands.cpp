// The commands that make one of the editor's edits.

#include "base/text.h"
#include "commands.h"
#include "names.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "project/edits.h"
#include "project/grid.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

struct EditedProject {
    Project before;
    Project after;
};

EditedProject edit_project(const Arguments& arguments, const std::function<Edit(const Project&)>& edit_for) {
    const Path& file = arguments.inputs.front();
    EditedProject result;
    change_project(file, [&](const Project& project) {
        return naming_file(file, [&] {
            result.before = remembering_places(project);
            result.after = with_places(edited(result.before, edit_for(result.before)));
            if (result.after.blocks->size() != project.blocks->size()) {
                follow_with_grid(project, result.after);
            }
            return result.after;
        });
    });
    return result;
}

// "grass_side", or "grass_side=91bd59" with a tint.
Layer layer_named(const Project& project, const std::string& text) {
    const std::size_t sign = text.rfind('=');
    const std::optional<Tint> tint = sign != std::string::npos ? parse_tint(text.substr(sign + 1)) : std::nullopt;
    return {cell_named(project, tint ? text.substr(0, sign) : text), tint.value_or(no_tint)};
}

}  // namespace

void run_atlas_remove(const Arguments& arguments) {
    if (arguments.path.empty() && arguments.names.empty() && !arguments.unused) {
        throw InputError({}, "there is nothing to remove", "give a source's path, --cell or --unused");
    }
    const auto [before, after] = edit_project(arguments, [&](const Project& project) -> Edit {
        if (!arguments.path.empty()) {
            return RemoveSource{source_at(project, arguments.path)};
        }
        RemoveCells edit{arguments.unused ? unused_cells(project) : std::set<CellId>()};
        for (const std::string& name : arguments.names) {
            edit.cells.insert(cell_named(project, name));
        }
        return edit;
    });
    fmt::print("{}\n", removal_summary(before, after));
}

void run_atlas_cut(const Arguments& arguments) {
    if (!arguments.grid && !arguments.animates) {
        throw InputError({}, "the cut needs a shape", "give --frames, --grid or both");
    }
    CutCell cut;
    edit_project(arguments, [&](const Project& project) {
        cut = CutCell::into_squares(cell_with(project, cell_named(project, arguments.name)));
        const Size grid = arguments.grid.value_or(Size{cut.columns, cut.rows});
        return cut = {cut.cell, grid.width, grid.height, arguments.animates};
    });
    fmt::print("cut {} into {}\n", arguments.name,
               counted(Size{cut.columns, cut.rows}.area(), cut.animates ? "frame" : "cell"));
}

void run_atlas_layer(const Arguments& arguments) {
    edit_project(arguments, [&](const Project& project) {
        LayerCells edit{blocks_named(project, arguments.blocks), cell_named(project, arguments.name)};
        for (const std::string& layer : arguments.names) {
            edit.layers.push_back(layer_named(project, layer));
        }
        return edit;
    });
    fmt::print("what showed {} shows {}\n", arguments.name, counted(arguments.names.size(), "layer"));
}

void run_atlas_group(const Arguments& arguments) {
    const Project after = edit_project(arguments, [&](const Project& project) {
                              return DefineGroup{.name = arguments.name,
                                                 .ids = arguments.ids,
                                                 .joining = blocks_named(project, arguments.blocks)};
                          }).after;
    fmt::print("the group \"{}\" has {}\n", trimmed(arguments.name),
               counted(std::ranges::count(*after.blocks, trimmed(arguments.name), &Block::group), "block"));
}

void run_atlas_repack(const Arguments& arguments) {
    const Project after =
        edit_project(arguments, [&](const Project& project) { return repacked_cells(project, arguments.order); }).after;
    fmt::print("repacked {} by {}\n", counted(after.cells->size(), "cell"), name_in(pack_order_names, arguments.order));
}

}  // namespace mipwright
