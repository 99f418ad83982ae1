#pragma once

#include "base/error.h"

// A model may have been downloaded, so the files that it names are kept to its own folder.
namespace mipwright {

// A URL, or a share on a network.
[[nodiscard]] bool is_remote(const Path& name);
[[nodiscard]] Diagnostic remote_file_warning(const Path& model, const Path& name);

// Where a name that is not remote leads, with links followed.
[[nodiscard]] Path file_named_by(const Path& model, const Path& name);
// Whether such a file lies in or below the model's folder, or the user has let the model read outside it.
[[nodiscard]] bool is_within_reach(const Path& model, const Path& file);

}  // namespace mipwright
