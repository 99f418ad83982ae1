#include "document/document.h"

#include "base/parallel.h"
#include "importers/importers.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "platform/files.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace mipwright {

namespace {

constexpr const char* recovery_key = "/recovery";

}  // namespace

bool Document::replaces_project(const Path& path) {
    return source_kind_of(path) || is_project_file(path);
}

Document::Opened Document::opened_source(const Source& source, ImageCache& images, Progress& progress) {
    Synced imported = new_atlas(source, {}, images, progress);
    const std::string name =
        source.kind == SourceKind::TestPattern ? "test_pattern" : resolved(source.path).stem().string();
    return {.project = std::move(imported.project), .origin = {name}, .diagnostics = std::move(imported.warnings)};
}

Document::Opened Document::opened_project(const Path& file) {
    const FileStamp stamp = stamp_of(file);
    try {
        return {load_project(file), {file.stem().string(), resolved(file), {}, stamp}};
    } catch (const InputError&) {
        const std::optional<MergeSides> sides = load_unsettled_project(file);
        if (!sides) {
            throw;
        }
        return {.unsettled = Unsettled{file, stamp, *sides, merge_projects(*sides).conflicts}};
    }
}

void Document::settle(const Unsettled& unsettled, const std::set<std::string>& theirs_win, const Then& then) {
    start_opening(
        [unsettled, theirs_win](ImageCache& /*images*/, Progress& /*progress*/) {
            const MergedProject merged = merge_projects(unsettled.sides, theirs_win);
            // Here they stay until they are read.
            Diagnostics notes;
            for (const Diagnostic& one : merged.notes) {
                notes.push_back(one.as_warning());
            }
            return Opened{.project = merged.project,
                          .origin = {unsettled.file.stem().string(), resolved(unsettled.file), {}, unsettled.stamp},
                          .diagnostics = notes,
                          .is_unsaved = true};
        },
        then);
}

Document::Opened Document::opened_paths(const std::vector<Path>& paths, ImageCache& images, Progress& progress) {
    Opened opened;
    const auto main = std::ranges::find_if(paths, replaces_project);
    if (main != paths.end()) {
        const std::optional<SourceKind> kind = source_kind_of(*main);
        opened = kind ? opened_source({*kind, resolved(*main)}, images, progress) : opened_project(*main);
    }
    std::vector<std::optional<Diagnostic>> errors(paths.size());
    parallel_for_parts("reading images", paths.size(), progress, [&](std::size_t index, Progress& part) {
        try {
            if (!replaces_project(paths[index])) {
                static_cast<void>(images.load_layers(resolved(paths[index]), part));
            }
        } catch (const InputError& error) {
            errors[index] = error.diagnostic;
        }
    });
    for (auto path = paths.begin(); path != paths.end(); ++path) {
        if (const std::optional<Diagnostic>& error = errors[path - paths.begin()]) {
            opened.diagnostics.push_back(*error);
        } else if (!replaces_project(*path)) {
            opened.textures.push_back(resolved(*path));
        } else if (path != main) {
            opened.diagnostics.push_back(warning(*path, "left out, since one project or folder is open at a time"));
        }
    }
    return opened;
}

void Document::replace_project(Project project, Origin origin) {
    saved_ = project;
    history_ = History(std::move(project));
    origin_ = std::move(origin);
    selection_ = {};
    ++generation_;
    results_.clear();
    lab_.clear();
    project_scores_.clear();
    jobs_.cancel(Jobs::Slot::Survey);
    surveyed_cells_.reset();
    waiting_changes_.clear();
    notices_.clear();
}

// Looking at images in an empty window is not yet work that could be lost.
void Document::add_opened_textures(const std::vector<Path>& textures) {
    if (file().empty() && project() == Project() && history_.undo_label().empty() && history_.redo_label().empty()) {
        replace_project(edited({}, AddTextures{textures}), {});
    } else {
        apply(AddTextures{textures});
        results_.refresh();
    }
}

void Document::start_opening(const std::function<Opened(ImageCache&, Progress&)>& work, const Then& then) {
    const auto take = [this, then, before = project()](const Opened& opened) {
        unsettled_ = opened.unsettled;
        if (opened.project && project() != before && has_unsaved_work()) {
            notices_.post(
                warning(opened.origin.name, "not opened, since this project was edited meanwhile", "open it again"));
            return;
        }
        if (opened.project) {
            replace_project(edited(*opened.project, AddTextures{opened.textures}), opened.origin);
            saved_ = opened.is_unsaved ? Project() : saved_;
        } else if (!opened.textures.empty()) {
            add_opened_textures(opened.textures);
        }
        notices_.post_all(opened.diagnostics);
        if (then && (opened.project || !opened.textures.empty())) {
            then();
        }
    };
    jobs_.replace(
        Jobs::Slot::Open, "Opening",
        [work, take, images = images_](Progress& progress) -> Jobs::Finish {
            return [take, opened = work(*images, progress)] { take(opened); };
        },
        notices_.error_poster());
}

void Document::start_new() {
    jobs_.cancel(Jobs::Slot::Open);
    replace_project({}, {});
}

void Document::open_sample(const Path& file, const Then& then) {
    start_opening(
        [file](ImageCache& /*images*/, Progress& /*progress*/) {
            return Opened{load_project(file), {.name = "Sample", .sample_folder = resolved(file).parent_path()}};
        },
        then);
}

void Document::import(const Source& source, const Then& then) {
    start_opening([source](ImageCache& images, Progress& progress) { return opened_source(source, images, progress); },
                  then);
}

void Document::open(const std::vector<Path>& paths, const Then& then) {
    start_opening([paths](ImageCache& images, Progress& progress) { return opened_paths(paths, images, progress); },
                  then);
}

void Document::survey_folder(const Path& folder, const std::function<void(const FolderSurvey&)>& take) {
    jobs_.replace(
        Jobs::Slot::Open, "Opening",
        [folder, take, images = images_](Progress& progress) -> Jobs::Finish {
            return [take, survey = mipwright::survey_folder(resolved(folder), *images, progress)] { take(survey); };
        },
        notices_.error_poster());
}

void Document::read_image(const Path& file, const std::function<void(std::shared_ptr<const Texture>)>& take) {
    jobs_.replace(
        Jobs::Slot::Preview, "Reading " + file.filename().string(),
        [file, take, images = images_](Progress& progress) -> Jobs::Finish {
            return [take, image = images->load_as_painted(resolved(file), {}, progress)] { take(image); };
        },
        notices_.error_poster());
}

Project Document::for_recovery() const {
    Project copy = project();
    const nlohmann::json note{{"name", origin_.name},
                              {"file", origin_.file},
                              {"sample_folder", origin_.sample_folder},
                              {"changed", origin_.stamp.changed_nanoseconds}};
    copy.unknown[recovery_key] = note.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return copy;
}

void Document::recover(const Path& copy, const Then& then) {
    start_opening(
        [copy](ImageCache& /*images*/, Progress& /*progress*/) {
            Project project = load_project(copy);
            const nlohmann::json note = nlohmann::json::parse(project.unknown.at(recovery_key));
            project.unknown.erase(recovery_key);
            Origin origin{note.at("name"), note.at("file").get<std::string>(),
                          note.at("sample_folder").get<std::string>()};
            // Otherwise the file has changed since, and a save must ask.
            if (const FileStamp now = stamp_of(origin.file); now.changed_nanoseconds == note.at("changed")) {
                origin.stamp = now;
            }
            return Opened{.project = std::move(project), .origin = origin, .is_unsaved = true};
        },
        then);
}

}  // namespace mipwright
