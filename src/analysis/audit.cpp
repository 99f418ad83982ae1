#include "analysis/audit.h"

#include "base/parallel.h"
#include "pipeline/baking.h"
#include "pipeline/project_files.h"
#include "pipeline/sync.h"
#include "platform/files.h"
#include "platform/unicode.h"
#include "project/project_file.h"

#include <algorithm>

namespace mipwright {
namespace {

Checked check_file(const Path& file, const Overrides& overrides, const CheckExtras& extras, Progress& progress) {
    ImageCache images(0);
    Checked checked = naming_file(file, [&] {
        return is_project_file(file)
                   ? check_project(reload_models(load_project(file, overrides), images, progress).project, extras,
                                   images, progress)
                   : check_texture(texture_with(file, overrides), extras, images, progress);
    });
    checked.file = file;
    return checked;
}

std::vector<Path> checkable_files(const Path& folder, Progress& progress) {
    std::vector<Path> files = files_below(folder, progress);
    for (Path& file : files) {
        file = as_spelt_on_disk(folder / file);
    }
    std::erase_if(files, [](const Path& file) {
        return !has_image_extension(file) && !has_project_extension(file) && !has_unsupported_image_extension(file);
    });
    if (std::ranges::all_of(files, has_unsupported_image_extension)) {
        throw InputError(folder, "the folder has no images and no projects to check");
    }
    return files;
}

}  // namespace

LooseTexture texture_with(const Path& file, const Overrides& overrides) {
    return overridden(LooseTexture{.path = file}, overrides);
}

Audit audit(const Path& input, const Overrides& overrides, const CheckExtras& extras, Progress& progress) {
    if (!is_folder(input)) {
        return {{check_file(input, overrides, extras, progress)}};
    }
    const std::vector<Path> files = checkable_files(input, progress);
    std::vector<std::optional<Checked>> results(files.size());
    Diagnostics errors(files.size());
    parallel_for_parts("checking", files.size(), progress, [&](std::size_t index, Progress& part) {
        try {
            results[index] = check_file(files[index], overrides, extras, part);
        } catch (const InputError& error) {
            errors[index] = error.diagnostic;
        }
    });
    Audit all{.is_folder = true};
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (std::optional<Checked>& result = results[index]) {
            all.checked.push_back(*std::move(result));
        } else if (has_unsupported_image_extension(files[index])) {
            all.left_out.push_back(errors[index].as_warning());
        } else {
            all.failures.emplace_back(files[index], errors[index]);
        }
    }
    std::ranges::stable_sort(all.checked, std::greater<>(), &Checked::error);
    return all;
}

}  // namespace mipwright
