#pragma once

#include "document/jobs.h"
#include "document/lab.h"
#include "document/library_state.h"
#include "document/notices.h"
#include "document/opening.h"
#include "document/project_scores.h"
#include "document/selection.h"
#include "document/watcher.h"
#include "pipeline/cook.h"
#include "pipeline/export.h"
#include "pipeline/folder_survey.h"
#include "pipeline/mip_files.h"
#include "pipeline/sync.h"
#include "project/history.h"

namespace mipwright {

// The editor's state, without a window. Whatever fails becomes a notice and leaves the project as it was.
class Document {
public:
    using Then = std::function<void()>;
    using FileWriter = std::function<OutputFiles(const Path&, Progress&)>;

    explicit Document(Jobs::Launcher launcher = {});

    [[nodiscard]] const Project& project() const { return history_.current(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const Lab& lab() const { return lab_; }
    [[nodiscard]] const ProjectScores& project_scores() const { return project_scores_; }
    [[nodiscard]] const LibraryState& library() const { return library_; }
    [[nodiscard]] const SceneState& scene() const { return scene_; }
    [[nodiscard]] Watcher& watcher() { return watcher_; }

    [[nodiscard]] const Jobs& jobs() const { return jobs_; }
    [[nodiscard]] Jobs& jobs() { return jobs_; }
    [[nodiscard]] Notices& notices() { return notices_; }
    [[nodiscard]] Selection& selection() { return selection_; }

    // Empty until the project has a place of its own, which the sample never has.
    [[nodiscard]] const Path& file() const { return origin_.file; }
    // What typed paths start from.
    [[nodiscard]] Path folder() const { return resolved(file().parent_path()); }
    [[nodiscard]] const std::string& name() const { return origin_.name; }
    [[nodiscard]] bool is_sample() const { return !origin_.sample_folder.empty(); }
    // As it was last opened or saved.
    [[nodiscard]] const Project& saved() const { return saved_; }
    [[nodiscard]] bool has_unsaved_work() const { return project() != saved_; }
    // Whether someone else has written the project's file since. The first asks the disk, and the second is the
    // watcher's last word.
    [[nodiscard]] bool would_overwrite_changes() const;
    [[nodiscard]] bool has_changed_on_disk() const { return changed_on_disk_; }
    // A source or a texture that is not where the project says, or empty.
    [[nodiscard]] const Path& missing_path() const { return missing_path_; }
    [[nodiscard]] Project for_recovery() const { return mipwright::for_recovery(project(), origin_); }
    // Changes whenever another project takes this one's place.
    [[nodiscard]] int generation() const { return generation_; }

    // Takes in finished jobs and starts those that are needed. Call it after any change.
    void update();

    void apply(const Edit& edit, History::Gesture gesture = 0);
    // Says why an edit is not made, until the next is.
    void refuse(const Diagnostic& refusal);
    void go_to_step(std::size_t step);
    void undo() { go_to_step(history_.cursor() - (history_.cursor() > 0 ? 1 : 0)); }
    void redo() { go_to_step(history_.cursor() + 1); }
    void reload_images();
    // Searches in the background, and applies what it finds as one edit.
    void tune();
    // In place of what the last tuning or another cure changed.
    void try_cure(std::size_t index);
    void stop_tuning() { lab_.stop_tuning(); }

    // These work in the background, and each makes one step to undo. `then` runs only on success.
    void sync();
    void add_sources(const std::vector<Source>& sources, const Then& then = {});
    void relink(const Path& missing, const Path& found);
    void import_ids(const Path& table);
    using SourceChange = std::function<Synced(const Project&, ImageCache&, Progress&)>;
    // `label` must outlive the document.
    void change_sources(std::string_view label, const SourceChange& change);
    // Changes nothing.
    void preview_ids(const Path& table, const std::function<void(const AppliedIds&)>& take);
    // What a sync would find, beyond repainted tiles. Empty if there is nothing.
    [[nodiscard]] const std::string& waiting_changes() const { return waiting_changes_; }

    // These replace the project without asking. `then` runs only on success.
    void start_new();
    void open_sample(const Path& file, const Then& then = {});
    void recover(const Path& copy, const Then& then);
    void import(const Source& source, const Then& then = {});

    [[nodiscard]] std::optional<Unsettled> take_unsettled() { return std::exchange(unsettled_, {}); }
    void settle(const Unsettled& unsettled, const std::set<std::string>& theirs_win, const Then& then = {});

    // A project, a folder, a tileset or a pack among `paths` replaces the project; images and a model are added to it.
    void open(const std::vector<Path>& paths, const Then& then = {});

    // Of the texture that is the subject. The image is read first, and refused if it does not fit.
    void paint_level(int level, const Path& image);
    // The user has agreed that the model may read files outside its folder.
    void trust(const Path& model);
    // It starts a project, where there is only the sample or nothing.
    void add_texture_folder(const Path& folder);
    // In the background, for a dialog to show.
    void survey_folder(const Path& folder, const std::function<void(const FolderSurvey&)>& take);
    void read_image(const Path& file, const std::function<void(std::shared_ptr<const Texture>)>& take);

    // The sample's images are copied along.
    // Unless it `overwrites`, it fails if someone else has written the project's own file.
    void save(const Path& file, const Then& then = {}, bool overwrites = false);
    void export_to(const ExportRequest& request);
    // Where nothing else is unsaved, they are saved at once, so that an export leaves no work to save.
    void remember_targets(const std::vector<ExportTarget>& targets);
    void export_all();
    void cook(const CookRequest& request);
    // For a dialog, which compares the files with one folder after another.
    void make_export(const ExportTarget& target, const std::function<void(std::shared_ptr<const MadeExport>)>& take,
                     const Jobs::OnFailure& on_failure);
    void preview_export(const std::shared_ptr<const MadeExport>& made, const Path& folder,
                        const std::function<void(const ExportPreview&)>& take, const Jobs::OnFailure& on_failure);
    void export_mips(const MipsRequest& request);
    void export_file(const Path& file, const FileWriter& write);

private:
    struct Changed {
        Project project;
        std::string summary;
        Diagnostics warnings;
        std::vector<BlockId> new_blocks;

        static Changed of(const Synced& synced);
    };
    using Change = std::function<Changed(const Project&, ImageCache&, Progress&)>;

    // `label` must outlive the document. If the project is edited meanwhile, the change is made again.
    void change_in_background(std::string_view label, const Change& change, const Then& then = {});
    void follow_files();
    void survey_sources();
    void start_opening(const std::function<Opened(ImageCache&, Progress&)>& work, const Then& then);
    void start_export(const std::function<OutputFiles(Progress&)>& work, const Path& place);
    void replace_project(Project project, Origin origin);
    void add_opened_textures(const std::vector<Path>& textures);
    void open_scene(const SetScene& scene);

    History history_;
    Project saved_;
    Origin origin_;
    std::shared_ptr<FileStamp> last_saved_ = std::make_shared<FileStamp>();  // Only the queue of saves uses it.
    std::optional<Unsettled> unsettled_;
    int generation_ = 0;
    Selection selection_;
    Notices notices_;
    Diagnostics last_refusal_;  // Its notice goes with the next edit.
    Watcher watcher_;
    Watcher::Files watched_;
    std::vector<Path> watched_others_;  // The model's files, and the one that is compared.
    Shared<std::vector<LooseTexture>> watched_textures_;
    std::optional<Shared<std::vector<Cell>>> surveyed_cells_;
    std::string waiting_changes_;
    Path missing_path_;
    bool changed_on_disk_ = false;
    std::shared_ptr<ImageCache> images_ = std::make_shared<ImageCache>();
    Jobs jobs_;
    LibraryState library_{jobs_, notices_};
    Results results_{jobs_, notices_, images_};
    SceneState scene_{jobs_, notices_, images_};
    Lab lab_{jobs_, notices_, results_, scene_, images_};
    ProjectScores project_scores_{jobs_, notices_, results_, images_};
};

}  // namespace mipwright
