#include "model_folder.h"

#include "importers/mesh_files.h"
#include "platform/unicode.h"
#include "project/texture_rules.h"

#include <fmt/format.h>

#include <mutex>
#include <set>

namespace mipwright {
namespace {

struct Permissions {
    std::mutex mutex;
    std::set<Path> models;
};

Permissions& permissions() {
    static Permissions granted;
    return granted;
}

}  // namespace

void allow_files_outside(const Path& model) {
    const std::lock_guard lock(permissions().mutex);
    permissions().models.insert(model.empty() ? model : resolved(model));
}

bool may_read_outside(const Path& model) {
    const std::lock_guard lock(permissions().mutex);
    return permissions().models.contains({}) || permissions().models.contains(resolved(model));
}

bool is_remote(const Path& name) {
    const std::string text = name.string();
    // A letter before the colon is a drive.
    const std::size_t scheme = text.find(":/");
    return (scheme != std::string::npos && scheme > 1) || text.starts_with("//") || text.starts_with("\\\\");
}

Diagnostic remote_file_warning(const Path& model, const Path& name) {
    return warning(model, fmt::format("it names {}, and nothing is read from a network", name.string()),
                   "save that file beside the model, and name it so");
}

Path file_named_by(const Path& model, const Path& name) {
    return resolved(as_spelt_on_disk((model.parent_path() / name).lexically_normal()));
}

bool is_within_reach(const Path& model, const Path& file) {
    const TextureFolder own{resolved(from_working_folder(model).parent_path())};
    return !own.name_of(file).empty() || may_read_outside(model);
}

}  // namespace mipwright
