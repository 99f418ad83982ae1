#include "atlas/layout.h"
#include "base/json_text.h"
#include "base/text.h"
#include "commands.h"
#include "ops/atlas_ops.h"
#include "ops/export_ops.h"
#include "ops/project_ops.h"
#include "printing.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

void print_pages(const Project& project) {
    const Layout layout = planned_layout(project);
    if (layout.pages.empty()) {
        return;
    }
    if (layout.array) {
        fmt::print("{} of {} in {}\n", counted(layout.cells.size(), "layer"),
                   to_string(layout.cells.front().rect.size()), counted(layout.pages.size(), "array"));
        return;
    }
    const double cost = gutter_cost(layout);
    fmt::print("{} {}; with their gutters the cells take {:.1f} times their own area{}\n",
               layout.pages.size() == 1 ? "the page is" : fmt::format("{} pages, the first", layout.pages.size()),
               to_string(layout.pages.front()), cost, cost > 1 ? ", and --array needs no gutter" : "");
}

void print_changes(const Synced& synced, bool as_json) {
    const SourceChanges& changes = synced.changes;
    if (as_json) {
        Json json{{"added", changes.added},
                  {"changed", changes.changed},
                  {"renamed", Json::array()},
                  {"removed", changes.removed},
                  {"new_blocks", Json::array()}};
        for (const auto& [from, to] : changes.renamed) {
            json["renamed"].push_back({{"from", from}, {"to", to}});
        }
        for (const BlockId id : changes.new_blocks) {
            json["new_blocks"].push_back({{"id", id}, {"name", synced.project.find_block(id)->name}});
        }
        fmt::print("{}", json_text(json));
        return;
    }
    for (const auto& [from, to] : changes.renamed) {
        fmt::print("renamed {} to {}\n", from, to);
    }
    fmt::print("{}\n", changes.summary().empty() ? "nothing has changed" : changes.summary());
}

// An untouched file keeps its date, so a build does not run again.
void save_if_changed(const Project& before, const Project& after, const Path& file) {
    if (after != before) {
        save_project(after, file);
    }
}

void update_project(const Arguments& arguments,
                    const std::function<Synced(const Project&, ImageCache&, Progress&)>& change) {
    const Path& file = arguments.inputs.front();
    const Project project = load_project(file);
    ImageCache images(0);
    Synced synced = with_progress_bar(
        [&](Progress& progress) { return naming_file(file, [&] { return change(project, images, progress); }); });
    save_if_changed(project, synced.project, file);
    for (const std::string& name : synced.changes.removed) {
        synced.warnings.push_back(message(
            file, fmt::format("the cell \"{}\" is missing; blocks that use it stay, with a placeholder", name)));
    }
    print_warnings(synced.warnings);
    print_changes(synced, arguments.json);
}

}  // namespace

void run_atlas_new(const Arguments& arguments) {
    if (!arguments.force && std::filesystem::is_regular_file(arguments.output)) {
        throw InputError(arguments.output, "the project exists, and a new one could change its IDs",
                         "use `atlas sync` to keep them, or add --force to replace it");
    }
    ImageCache images(0);
    const Synced made = with_progress_bar(
        [&](Progress& progress) { return new_atlas(arguments.source, arguments.overrides, images, progress); });
    save_project(made.project, arguments.output);
    print_warnings(made.warnings);
    fmt::print("wrote {}: {}, {}\n", arguments.output.string(), counted(made.project.blocks->size(), "block"),
               counted(made.project.cells->size(), "cell"));
    print_pages(made.project);
}

void run_atlas_add(const Arguments& arguments) {
    update_project(arguments, [&](const Project& project, ImageCache& images, Progress& progress) {
        return add_source(project, arguments.source, images, progress);
    });
}

void run_atlas_sync(const Arguments& arguments) {
    update_project(arguments, sync_atlas);
}

void run_atlas_ids(const Arguments& arguments) {
    const Path& file = arguments.inputs.front();
    const Project project = load_project(file);
    const AppliedIds applied = apply_id_table(project, arguments.table, arguments.makes_room);
    save_if_changed(project, applied.project, file);
    print_warnings(applied.warnings);
    fmt::print("{}\n", applied.summary());
}

void run_export(const Arguments& arguments) {
    const Path& file = arguments.inputs.front();
    ImageCache images(0);
    const Written written = with_progress_bar([&](Progress& progress) {
        return naming_file(file, [&] {
            const Project project = load_project(file, arguments.overrides);
            return export_project(project,
                                  {.target = {arguments.output, project.settings.exports, arguments.user_template},
                                   .depfile = arguments.depfile,
                                   .project_file = file},
                                  images, progress);
        });
    });
    print_written(written);
    if (written.files.empty()) {
        fmt::print("{} is up to date\n", arguments.output.string());
    }
}

}  // namespace mipwright
