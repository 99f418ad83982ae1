#include "atlas/layout.h"
#include "base/json_text.h"
#include "base/text.h"
#include "commands.h"
#include "names.h"
#include "pipeline/baking.h"
#include "pipeline/export.h"
#include "pipeline/project_files.h"
#include "pipeline/sync.h"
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
    const auto blocks_json = [&](const std::vector<BlockId>& ids) {
        Json list = Json::array();
        for (const BlockId id : ids) {
            list.push_back({{"id", id}, {"name", synced.project.find_block(id)->name}});
        }
        return list;
    };
    if (as_json) {
        Json json{{"added", changes.added},
                  {"changed", changes.changed},
                  {"renamed", Json::array()},
                  {"removed", changes.removed},
                  {"new_blocks", blocks_json(changes.new_blocks)}};
        if (!changes.changed_blocks.empty()) {
            json["changed_blocks"] = blocks_json(changes.changed_blocks);
        }
        for (const auto& [from, to] : changes.renamed) {
            json["renamed"].push_back({{"from", from}, {"to", to}});
        }
        fmt::print("{}", json_text(json));
        return;
    }
    for (const auto& [from, to] : changes.renamed) {
        fmt::print("renamed {} to {}\n", from, to);
    }
    for (const BlockId id : changes.changed_blocks) {
        fmt::print("changed the block {}\n", synced.project.find_block(id)->name);
    }
    fmt::print("{}\n", changes.summary().empty() ? "nothing has changed" : changes.summary());
}

void update_project(const Arguments& arguments,
                    const std::function<Synced(const Project&, ImageCache&, Progress&)>& change) {
    const Path& file = arguments.inputs.front();
    Synced synced;
    change_project(file, [&](const Project& project) {
        ImageCache images(0);
        synced = with_progress_bar(
            [&](Progress& progress) { return naming_file(file, [&] { return change(project, images, progress); }); });
        return synced.project;
    });
    for (const std::string& name : synced.changes.removed) {
        synced.warnings.push_back(warning(
            file, fmt::format("the cell \"{}\" is missing; blocks that use it stay, with a placeholder", name)));
    }
    print_diagnostics(synced.warnings);
    print_changes(synced, arguments.json);
}

}  // namespace

void run_atlas_new(const Arguments& arguments) {
    const FileAsFound found(arguments.output);
    if (!arguments.force && is_plain_file(arguments.output)) {
        throw InputError(arguments.output, "the project exists, and a new one could change its IDs",
                         "use `atlas sync` to keep them, or add --force to replace it");
    }
    ImageCache images(0);
    const Synced made = with_progress_bar(
        [&](Progress& progress) { return new_atlas(arguments.source, arguments.overrides, images, progress); });
    found.replace_with(made.project);
    print_diagnostics(made.warnings);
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

void run_atlas_repoint(const Arguments& arguments) {
    update_project(arguments, [&](const Project& project, ImageCache& images, Progress& progress) {
        return repoint_source(project, source_at(project, arguments.path), arguments.new_path, images, progress);
    });
}

void run_atlas_replace(const Arguments& arguments) {
    update_project(arguments, [&](const Project& project, ImageCache& images, Progress& progress) {
        const CellId cell = cell_named(project, arguments.name);
        return arguments.path.empty() ? restore_picture(project, cell, images, progress)
                                      : replace_picture(project, cell, arguments.path, images, progress);
    });
}

void run_atlas_ids(const Arguments& arguments) {
    AppliedIds applied;
    change_project(arguments.inputs.front(), [&](const Project& project) {
        applied = apply_id_table(project, arguments.table, arguments.makes_room);
        return arguments.is_dry_run ? project : applied.project;
    });
    print_diagnostics(applied.warnings);
    if (arguments.is_dry_run) {
        fmt::print("{}\n",
                   applied.changes.empty() ? "nothing would change" : fmt::to_string(fmt::join(applied.changes, "\n")));
    } else {
        fmt::print("{}\n", applied.summary());
    }
}

void run_atlas_merge(const Arguments& arguments) {
    const MergedProject merged = merge_project_files(arguments.inputs[0], arguments.inputs[1], arguments.inputs[2]);
    print_diagnostics(merged.notes);
    for (const MergeConflict& conflict : merged.conflicts) {
        fmt::print(stderr, "conflict: {}: ours has \"{}\", and theirs \"{}\"\n", conflict.subject, conflict.ours,
                   conflict.theirs);
    }
    if (!merged.conflicts.empty()) {
        throw LimitExceeded({}, "the merge has " + counted(merged.conflicts.size(), "conflict"),
                            "open the project in the editor to choose");
    }
}

void run_export(const Arguments& arguments) {
    const Path& file = arguments.inputs.front();
    ImageCache images(0);
    const OutputFiles written = with_progress_bar([&](Progress& progress) {
        return naming_file(file, [&] {
            const Project project = load_project(file, arguments.overrides);
            return export_project(project,
                                  {.target = {arguments.output, project.settings.exports, arguments.user_template},
                                   .force = arguments.force,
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
