#include "depfile.h"

#include "importers/mesh_files.h"

namespace mipwright {
namespace {

std::string escaped_for_make(const Path& path) {
    std::string text;
    for (const char letter : path.lexically_normal().generic_string()) {
        if (letter == '\n') {
            throw InputError(path, "a depfile cannot name a file with a line break");
        }
        text += letter == '$' ? "$" : (letter == ' ' || letter == '#' || letter == ':' ? "\\" : "");
        text += letter;
    }
    return text;
}

Path nearest_existing(const Path& file) {
    Path existing = from_working_folder(file);
    while (!stamp_of(existing).exists) {
        existing = existing.parent_path();
    }
    return existing;
}

// Its buffers and its materials.
std::map<Path, FileStamp> parts_of_model(const Path& model) {
    try {
        SourceFiles files;
        return read_mesh(resolved(model), files).files;
    } catch (const InputError&) {
        // The work that reads it reports that.
        return {};
    }
}

}  // namespace

Dependencies dependencies_among(std::span<const Path> inputs) {
    Dependencies found;
    for (const Path& input : inputs) {
        if (input.empty() || is_folder(input)) {
            continue;
        }
        found.insert(nearest_existing(input));
        if (has_mesh_extension(input)) {
            for (const auto& part : parts_of_model(input)) {
                found.insert(nearest_existing(part.first));
            }
        }
    }
    return found;
}

std::string depfile_text(const Path& target, const Dependencies& dependencies) {
    std::string rule = escaped_for_make(target) + ":";
    // With a rule of its own, a tile that is deleted makes Make run the export, and not give up.
    std::string empty_rules;
    for (const Path& file : dependencies) {
        rule += " \\\n  " + escaped_for_make(file);
        empty_rules += escaped_for_make(file) + ":\n";
    }
    return rule + "\n" + empty_rules;
}

void bring_up_to_date(const Path& target, const Dependencies& dependencies) {
    for (const Path& file : dependencies) {
        touch_if_older(target, file);
    }
}

}  // namespace mipwright
