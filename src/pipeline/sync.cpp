#include "pipeline/sync.h"

#include "atlas/layout.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "importers/importers.h"
#include "pipeline/baking.h"
#include "project/edits.h"
#include "project/grid.h"

#include <algorithm>

namespace mipwright {
namespace {

ImportResult read_source(const Source& source, KnownFiles known, ImageCache& images, Progress& progress) {
    const auto load = [&](const Path& file) { return images.load(file, progress); };
    return import_source(source, {images.files(), load, std::move(known)}, progress);
}

void require_cells(const Source& source, const ImportResult& import_result) {
    if (!import_result.cells.empty()) {
        return;
    }
    if (source.kind == SourceKind::Tiles) {
        throw import_result.warnings.empty() ? InputError(source.path, "the folder has no images")
                                             : InputError(source.path, "the folder has no images in a supported format",
                                                          "save tiles as " + readable_formats());
    }
    throw InputError(source.path, source.kind == SourceKind::Pack    ? "the pack has no block textures"
                                  : source.kind == SourceKind::Sheet ? "every cell of the sheet is wholly clear"
                                                                     : "the tileset has no tiles that show anything");
}

// For each source, whether it is missing and nothing that a block shows depends on it.
std::vector<bool> missing_and_unused(const Project& project) {
    std::vector<bool> found(project.sources.size());
    std::vector<bool> is_used;
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (const Path& path = project.sources[index].path; !path.empty() && !stamp_of(path).exists) {
            if (is_used.empty()) {
                is_used = sources_in_use(project);
            }
            found[index] = !is_used[index];
        }
    }
    return found;
}

Synced settled(const Project& before, Synced synced) {
    synced.project = with_places(std::move(synced.project));
    append(synced.warnings, borrowed_texture_warnings(synced.project));
    follow_with_grid(before, synced.project);
    return synced;
}

// The index of the project's source that takes the new one in, if there is one.
std::optional<int> widen_same_source(Project& project, const Source& source) {
    const auto same = std::ranges::find_if(
        project.sources, [&](const Source& other) { return other.kind == source.kind && other.path == source.path; });
    if (same == project.sources.end()) {
        return std::nullopt;
    }
    if (!source.bases.empty() && source.bases != same->bases) {
        same->bases = source.bases;
    } else if (source.only.empty() && same->only.empty()) {
        throw InputError(source.path, "this is a source of the project already",
                         "sync the atlas to take in its changes");
    }
    if (source.only.empty()) {
        same->only.clear();
    } else if (!same->only.empty()) {
        same->only.insert(source.only.begin(), source.only.end());
    }
    return static_cast<int>(same - project.sources.begin());
}

// From what it holds, so that two branches that each add another folder do not give them one name.
std::string uid_for(const Source& source, const ImportResult& import_result, const std::vector<Source>& others) {
    std::string contents;
    for (const Cell& cell : import_result.cells) {
        contents += cell.name + cell.picture_mark();
    }
    std::set<std::string> taken;
    std::ranges::transform(others, std::inserter(taken, taken.end()), &Source::uid);
    return new_uid(name_in(source_kind_names, source.kind), mark_of(contents), taken);
}

Synced with_source(const Project& project, Source source, ImageCache& images, Progress& progress) {
    source.keep_layout = source.keep_layout || source.kind == SourceKind::TestPattern;
    if (!project.sources.empty() && (project.keeps_layout() || source.keep_layout)) {
        throw InputError(source.path, "a page whose layout is kept has no room for another source",
                         "make a new atlas of it");
    }
    // The path as it was typed is the one for errors.
    const Path typed = source.path;
    source.path = typed.empty() ? typed : resolved(typed);
    for (Path& base : source.bases) {
        base = resolved(base);
    }
    Synced synced{remembering_places(project)};
    const std::optional<int> known = widen_same_source(synced.project, source);
    if (!known) {
        synced.project.sources.push_back(source);
    }
    const int index = known.value_or(static_cast<int>(synced.project.sources.size()) - 1);
    Source as_typed = synced.project.sources[index];
    as_typed.path = typed;
    const ImportResult import_result = read_source(as_typed, KnownFiles::of(project, index), images, progress);
    require_cells(as_typed, import_result);
    if (!known && names_clash(project, import_result)) {
        synced.project.sources[index].prefix = source.path.stem().string() + "/";
    }
    if (!known) {
        synced.project.sources[index].uid = uid_for(source, import_result, project.sources);
    }
    if (import_result.inset > 0) {
        synced.project.settings.layout.inset = import_result.inset;
    }
    merge_import(synced.project, index, import_result, synced.changes);
    synced.warnings = import_result.warnings;
    return synced;
}

// Those that the user chose for a source's cells. One that cannot be read is named by the bake.
void measure_own_pictures(Project& project, int source, ImageCache& images, Progress& progress) {
    const auto is_replaced = [&](const Cell& cell) { return cell.original && cell.source == source; };
    if (std::ranges::none_of(*project.cells, is_replaced)) {
        return;
    }
    for (Cell& cell : project.cells.own()) {
        try {
            if (const auto picture = is_replaced(cell) ? images.load(cell.art.file, progress) : nullptr) {
                cell.places.resize(picture->size() == cell.art.rect.size() ? cell.places.size() : 0);
                cell.art.rect = {0, 0, picture->size().width, picture->size().height};
                cell.fingerprint = Fingerprint::of(picture->top());
            }
        } catch (const InputError&) {
            continue;
        }
    }
}

Synced synced_where(const std::function<bool(const Source&)>& is_wanted, const Project& project, ImageCache& images,
                    Progress& progress) {
    Synced synced{remembering_places(project)};
    const std::vector<bool> is_passed_over = missing_and_unused(project);
    for (int index = 0; index < std::ssize(project.sources); ++index) {
        if (is_wanted(project.sources[index]) && !is_passed_over[index]) {
            const ImportResult import_result =
                read_source(project.sources[index], KnownFiles::of(project, index), images, progress);
            measure_own_pictures(synced.project, index, images, progress);
            merge_import(synced.project, index, import_result, synced.changes);
            append(synced.warnings, import_result.warnings);
        }
    }
    return settled(project, std::move(synced));
}

Synced synced_source(const Project& project, int index, ImageCache& images, Progress& progress) {
    return synced_where([&](const Source& one) { return &one == &project.sources.at(index); }, project, images,
                        progress);
}

}  // namespace

Synced new_atlas(const Source& source, const Overrides& overrides, ImageCache& images, Progress& progress) {
    Synced synced = with_source({}, source, images, progress);
    apply_overrides(synced.project, overrides);
    return naming_file(source.path, [&] { return settled({}, std::move(synced)); });
}

Synced add_source(const Project& project, Source source, ImageCache& images, Progress& progress) {
    const Path path = source.path;
    return naming_file(path,
                       [&] { return settled(project, with_source(project, std::move(source), images, progress)); });
}

Synced sync_atlas(const Project& project, ImageCache& images, Progress& progress) {
    return synced_where([](const Source& /*source*/) { return true; }, project, images, progress);
}

Synced reload_models(const Project& project, ImageCache& images, Progress& progress) {
    const auto is_model = [](const Source& source) { return source.kind == SourceKind::Model; };
    return std::ranges::any_of(project.sources, is_model) ? synced_where(is_model, project, images, progress)
                                                          : Synced{project};
}

Synced repoint_source(Project project, int index, const Path& path, ImageCache& images, Progress& progress) {
    Source& source = project.sources.at(index);
    const Path found = resolved(path);
    if (source.kind == SourceKind::TestPattern) {
        throw InputError(path, "the test pattern has no file to change");
    }
    if (std::ranges::any_of(project.sources,
                            [&](const Source& other) { return &other != &source && other.path == found; })) {
        throw InputError(path, "this is a source of the project already");
    }
    source.path = found;
    require_cells(source, read_source(source, KnownFiles::of(project, index), images, progress));
    return synced_source(project, index, images, progress);
}

Synced restore_removed(Project project, int index, ImageCache& images, Progress& progress) {
    Source& source = project.sources.at(index);
    source.removed_cells.clear();
    source.passed_over.clear();
    return synced_source(project, index, images, progress);
}

Synced replace_picture(const Project& project, CellId cell, const Path& file, ImageCache& images, Progress& progress) {
    const std::shared_ptr<const Texture> picture = images.load(file, progress);
    const ReplacePicture edit{cell, resolved(file), picture->size(), Fingerprint::of(picture->top())};
    return {with_places(edited(remembering_places(project), edit)), {.changed = {cell_with(project, cell).name}}};
}

Synced restore_picture(Project project, CellId cell, ImageCache& images, Progress& progress) {
    restore_original(project, cell);
    return synced_source(project, cell_with(project, cell).source, images, progress);
}

SourceChanges unsynced_changes(Project project, ImageCache& images, Progress& progress) {
    SourceChanges changes;
    const std::vector<bool> is_passed_over = missing_and_unused(project);
    for (int index = 0; index < std::ssize(project.sources); ++index) {
        if (is_passed_over[index]) {
            continue;
        }
        const KnownFiles known = KnownFiles::of(project, index, true);
        merge_import(project, index, read_source(project.sources[index], known, images, progress), changes);
    }
    changes.changed.clear();
    return changes;
}

AppliedIds apply_id_table(const Project& project, const Path& table, bool makes_room) {
    const Bytes contents = read_file(table);
    AppliedIds applied = naming_file(table, [&] { return with_id_table(project, as_text(contents), makes_room); });
    for (Diagnostic& one : applied.warnings) {
        one.file = table;
    }
    if (applied.created > 0) {
        follow_with_grid(project, applied.project);
    }
    return applied;
}

}  // namespace mipwright
