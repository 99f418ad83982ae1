#pragma once

#include "ops/image_ops.h"
#include "project/project.h"

namespace mipwright {

struct ExportRequest {
    ExportTarget target;
    // For an export that nobody has looked over: it throws InputError, and writes nothing, if an ID would change.
    bool keeps_ids = false;
    Path depfile;       // May be empty.
    Path project_file;  // For the depfile.
};

struct ExportPreview {
    enum class State { New, Changed, Same };
    struct File {
        std::string name;
        std::size_t bytes = 0;
        State state = State::New;
    };
    std::vector<File> files;
    Warnings warnings;
    Warnings id_changes;
};

// What `export_project` would do.
[[nodiscard]] ExportPreview preview_export(const Project& project, const ExportTarget& target, ImageCache& images,
                                           Progress& progress);

// Writes all the files that would change, or none. It deletes nothing.
[[nodiscard]] Written export_project(const Project& project, const ExportRequest& request, ImageCache& images,
                                     Progress& progress);

// What `atlas ids` reads.
[[nodiscard]] Written write_id_table(const Project& project, const Path& file);

}  // namespace mipwright
