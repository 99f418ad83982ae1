#pragma once

#include "project/project_merge.h"
#include "project/setting_table.h"

#include <functional>

// Reading and writing a project, without losing what someone else has written meanwhile.
namespace mipwright {

// By its extension, or by starting as JSON does.
[[nodiscard]] bool is_project_file(const Path& file);

[[nodiscard]] Project load_project(const Path& file, const Overrides& overrides = {});

// The sides of a project that a merge has left unsettled. Empty for one that is wrong in any other way.
[[nodiscard]] std::optional<MergeSides> load_unsettled_project(const Path& file);

// `before_writing` runs once no other mipwright can write there, and may throw to leave the file as it is.
void save_project(const Project& project, const Path& file, const std::function<void()>& before_writing = {});

// Saves a project together with copies of its images below `images_folder`.
// Returns the new folder, beside `file`, that holds the copies.
[[nodiscard]] Path save_project_with_images(const Project& project, const Path& file, const Path& images_folder);

class ChangedMeanwhile : public InputError {
public:
    explicit ChangedMeanwhile(const Path& file)
        : InputError(file, "something else has changed the project meanwhile, so it was not replaced", "try again") {}
};

// What a file held when this was made, which may be nothing.
class FileAsFound {
public:
    explicit FileAsFound(Path file);

    // Throws ChangedMeanwhile unless it still holds that.
    void replace_with(const Project& project) const;

private:
    Path file_;
    Bytes contents_;
};

// Saves what `change` makes of the project, if that differs. It starts again if the file is written meanwhile.
void change_project(const Path& file, const std::function<Project(const Project&)>& change);

// Throws InputError if `file` exists and holds anything but an earlier state of `project`.
void require_no_other_project(const Path& file, const Project& project);

// Writes `ours`, with marks round the conflicts. Paths stay as they are, since git hands over copies of the files.
[[nodiscard]] MergedProject merge_project_files(const Path& base, const Path& ours, const Path& theirs);

}  // namespace mipwright
