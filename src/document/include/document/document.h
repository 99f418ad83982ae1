#pragma once

#include "document/jobs.h"
#include "document/lab.h"
#include "document/notices.h"
#include "document/selection.h"
#include "ops/image_ops.h"
#include "project/history.h"

namespace mipwright {

// The editor's state, without a window. Whatever fails becomes a notice and leaves the project as it was.
class Document {
public:
    using Then = std::function<void()>;
    using FileWriter = std::function<Written(const Path&, Progress&)>;

    explicit Document(Jobs::Launcher launcher = {});

    [[nodiscard]] const Project& project() const { return history_.current(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const Lab& lab() const { return lab_; }
    [[nodiscard]] const Jobs& jobs() const { return jobs_; }
    [[nodiscard]] Notices& notices() { return notices_; }
    [[nodiscard]] Selection& selection() { return selection_; }

    // Empty until the project has a place of its own, which the sample never has.
    [[nodiscard]] const Path& file() const { return origin_.file; }
    [[nodiscard]] const std::string& name() const { return origin_.name; }
    [[nodiscard]] bool is_sample() const { return !origin_.sample_folder.empty(); }
    [[nodiscard]] bool has_unsaved_work() const { return project() != saved_; }
    // Changes whenever another project takes this one's place.
    [[nodiscard]] int generation() const { return generation_; }

    // Takes in finished jobs and starts those that are needed. Call it after any change.
    void update();

    void apply(const Edit& edit, History::Gesture gesture = 0);
    void undo();
    void redo();
    void reload_images();
    // Searches in the background, and applies what it finds as one edit.
    void tune();
    void stop_tuning() { lab_.stop_tuning(); }

    // These replace the project without asking. `then` runs only on success.
    void start_new();
    void open_sample(const Path& file, const Then& then = {});
    void import(const Source& source, const Then& then = {});

    // A project or a folder of tiles among `paths` replaces the project; images are added to it.
    void open(const std::vector<Path>& paths, const Then& then = {});
    [[nodiscard]] static bool replaces_project(const Path& path);

    // The sample's images are copied along.
    void save(const Path& file, const Then& then = {});
    void export_to(const Path& folder);
    void export_mips(const MipsRequest& request);
    void export_file(const Path& file, const FileWriter& write);

private:
    struct Origin {
        std::string name = "Untitled";
        Path file;
        Path sample_folder;
    };

    struct Opened {
        std::optional<Project> project;
        Origin origin;
        std::vector<Path> textures;
        Warnings warnings;
        Warnings errors;
    };

    static Opened opened_source(const Source& source, ImageCache& images, Progress& progress);
    static Opened opened_paths(const std::vector<Path>& paths, ImageCache& images, Progress& progress);
    void start_opening(const std::function<Opened(ImageCache&, Progress&)>& work, const Then& then);
    void start_export(const std::function<Written(Progress&)>& work, const Path& place);
    void replace_project(Project project, Origin origin);
    void add_opened_textures(const std::vector<Path>& textures);

    History history_;
    Project saved_;
    Origin origin_;
    int generation_ = 0;
    Selection selection_;
    Notices notices_;
    std::string last_refusal_;  // Its notice goes with the next edit.
    int image_changes_seen_ = 0;
    std::shared_ptr<ImageCache> images_ = std::make_shared<ImageCache>();
    Jobs jobs_;
    Results results_{jobs_, notices_, images_};
    Lab lab_{jobs_, notices_, results_, images_};
};

}  // namespace mipwright
