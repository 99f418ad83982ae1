#pragma once

#include "pipeline/mip_files.h"
#include "project/project.h"

namespace mipwright {

struct ExportRequest {
    ExportTarget target;
    bool force = false;  // Goes ahead in spite of the preview's refusals.
    Path depfile;        // May be empty.
    Path project_file;   // For the depfile.
};

struct ExportPreview {
    enum class State { New, Changed, Same, Removed };
    struct File {
        std::string name;
        std::size_t bytes = 0;
        State state = State::New;
    };
    std::vector<File> files;
    Diagnostics warnings;
    Diagnostics refusals;  // The harm that the export would do.
};

// An export's files, before they are compared with a folder. Only the name of the target's folder may count.
struct MadeExport;
[[nodiscard]] std::shared_ptr<const MadeExport> make_export_files(Project project, const ExportTarget& target,
                                                                  ImageCache& images, Progress& progress);

// What exporting them there would do.
[[nodiscard]] ExportPreview preview_export(const MadeExport& made, const Path& folder, Progress& progress);

// Writes all the files that would change, or none, and removes the pages that are no longer made.
// Throws InputError for the preview's refusals.
[[nodiscard]] OutputFiles export_project(const Project& project, const ExportRequest& request, ImageCache& images,
                                         Progress& progress);

// What `atlas ids` reads.
[[nodiscard]] OutputFiles write_id_table(const Project& project, const Path& file);

}  // namespace mipwright
