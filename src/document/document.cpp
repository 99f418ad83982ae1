#include "document/document.h"

#include "base/text.h"
#include "importers/mesh_files.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "platform/files.h"
#include "project/grid.h"

#include <fmt/core.h>

namespace mipwright {

Document::Document(Jobs::Launcher launcher) : jobs_(std::move(launcher), notices_.error_poster()) {}

void Document::update() {
    jobs_.drain();
    if (const std::optional<SetScene> gained = scene_.take_new_textures()) {
        apply(*gained);
    }
    follow_files();
    selection_.keep_valid(project());
    library_.update(project(), selection_);
    const bool has_left =
        selection_.subject.kind == Subject::Kind::Texture && library_.find(selection_.subject.texture) == nullptr &&
        project().find_texture(selection_.subject.texture) == nullptr && !jobs_.is_running(Jobs::Slot::List);
    if ((has_left || selection_.subject.kind == Subject::Kind::Nothing) && !library_.items().empty() &&
        project().texture_at(library_.items().front().texture.path)) {
        selection_.subject = {Subject::Kind::Texture, library_.items().front().texture.path};
    }
    scene_.update(project(), selection_.is_on_model);
    results_.update(project(), selection_, library_, scene_.mesh());
    lab_.update(project(), selection_);
    project_scores_.update(project(), selection_);
}

void Document::apply(const Edit& edit, History::Gesture gesture) {
    try {
        Project next = edited(project(), edit);
        // Combining puts states in the places of blocks.
        if (next.blocks->size() != project().blocks->size() && !std::holds_alternative<CombineBlocks>(edit)) {
            follow_with_grid(project(), next);
        }
        selection_.follow(edit, project(), next);
        notices_.withdraw(std::exchange(last_refusal_, {}));
        if (const auto* deletion = std::get_if<DeleteBlocks>(&edit)) {
            const std::vector<BlockId>& gone = deletion->blocks;
            notices_.confirm(
                gone.size() == 1
                    ? fmt::format("Deleted \"{}\". Undo brings it back.", block_with(project(), gone.front()).name)
                    : fmt::format("Deleted {}. Undo brings them back.", counted(gone.size(), "block")));
        }
        if (std::holds_alternative<RemoveCells>(edit) || std::holds_alternative<RemoveSource>(edit)) {
            notices_.confirm(fmt::format("Removed {}. Undo brings everything back.",
                                         counted(cells_removed(project(), next), "cell")));
        }
        history_.record(std::move(next), label_of(edit), gesture);
    } catch (const InputError& error) {
        refuse(error.diagnostic);
    }
}

void Document::refuse(const Diagnostic& refusal) {
    notices_.withdraw(std::exchange(last_refusal_, {refusal}));
    notices_.post(refusal);
}

void Document::go_to_step(std::size_t step) {
    // One at a time, so that the selection can follow a block whose name and ID both change.
    while (history_.cursor() != std::min(step, history_.steps().size() - 1)) {
        const Project before = project();
        history_.go_to(step > history_.cursor() ? history_.cursor() + 1 : history_.cursor() - 1);
        selection_.follow_renumbering(before, project());
    }
}

void Document::reload_images() {
    images_->clear();
    results_.refresh();
    scene_.reread();
    project_scores_.reread_textures();
    library_.reread();
}

void Document::tune() {
    lab_.tune(project(), selection_, [this](const Edit& edit) { apply(edit); });
}

void Document::try_cure(std::size_t index) {
    if (const Tuning* tuning = lab_.tuning(); tuning != nullptr && tuning->accounts_for(project())) {
        history_.record(edited(tuning->start, tuning->report.cures.at(index).edit), "Try a remedy");
    }
}

void Document::settle(const Unsettled& unsettled, const std::set<std::string>& theirs_win, const Then& then) {
    start_opening([unsettled, theirs_win](ImageCache& /*images*/,
                                          Progress& /*progress*/) { return settled(unsettled, theirs_win); },
                  then);
}

void Document::replace_project(Project project, Origin origin) {
    saved_ = project;
    history_ = History(std::move(project));
    origin_ = std::move(origin);
    selection_ = {};
    ++generation_;
    results_.clear();
    lab_.clear();
    scene_.clear();
    project_scores_.clear();
    library_.clear();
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

void Document::open_scene(const SetScene& scene) {
    // Nothing is lost with the sample, or with a model that was only looked at.
    if (!has_unsaved_work() && file().empty() && (is_sample() || !project().scene.empty() || project() == Project())) {
        replace_project(edited({}, scene), {scene.model.stem().string()});
    } else {
        apply(scene);
    }
    scene_.reread();
    if (!scene.textures.empty()) {
        selection_.subject = {Subject::Kind::Texture, scene.textures.front().path};
    }
}

void Document::trust(const Path& model) {
    allow_files_outside(model);
    reload_images();
    if (model != project().scene) {
        notices_.dismiss_all();
        notices_.confirm(model.filename().string() + " is allowed. If it has not been added yet, add it again.");
    }
}

void Document::add_texture_folder(const Path& folder) {
    const AddTextureFolder edit{resolved(folder)};
    if (!has_unsaved_work() && file().empty() && (is_sample() || project() == Project())) {
        replace_project(edited({}, edit), {edit.path.filename().string()});
    } else {
        apply(edit);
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
        if (opened.scene) {
            open_scene(*opened.scene);
        }
        notices_.post_all(opened.diagnostics);
        if (then && (opened.project || opened.scene || !opened.textures.empty())) {
            then();
        }
    };
    jobs_.replace(
        Jobs::Slot::Open, "Opening", [work, images = images_](Progress& progress) { return work(*images, progress); },
        take);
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
        [folder, images = images_](Progress& progress) {
            return mipwright::survey_folder(resolved(folder), *images, progress);
        },
        take);
}

void Document::read_image(const Path& file, const std::function<void(std::shared_ptr<const Texture>)>& take) {
    jobs_.replace(
        Jobs::Slot::Preview, "Reading " + file.filename().string(),
        [file, images = images_](Progress& progress) { return images->load_as_painted(resolved(file), {}, progress); },
        take);
}

void Document::recover(const Path& copy, const Then& then) {
    start_opening([copy](ImageCache& /*images*/, Progress& /*progress*/) { return opened_recovery(copy); }, then);
}

}  // namespace mipwright
