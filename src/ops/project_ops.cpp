#include "ops/project_ops.h"

#include "base/files.h"
#include "cell_images.h"
#include "codecs/codecs.h"
#include "exporters/exporters.h"
#include "importers/importers.h"
#include "losses.h"
#include "project/grid.h"
#include "project/project_file.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

namespace mipwright {
namespace {

void require_project_name(const Path& file) {
    if (has_image_extension(file) || has_unsupported_image_extension(file)) {
        throw InputError(file, "this is the name of an image, not of a project",
                         fmt::format("end it in {}", project_extension));
    }
}

// The cells of a sheet or a strip share a file, and so their warnings.
Warnings distinct_warnings(const Project& project, const CellImages& images, const BakedAtlas& atlas) {
    Warnings warnings;
    std::set<std::string> seen;
    const auto add = [&](const std::string& warning) {
        if (seen.insert(warning).second) {
            warnings.push_back(warning);
        }
    };
    for (std::size_t index = 0; index < images.loaded.size(); ++index) {
        const LoadedCell& cell = images.loaded[index];
        std::ranges::for_each(cell.warnings, add);
        const Size own = cell.texels.colour.rect.size();
        if (const Size placed = atlas.layout.cells[index].rect.size(); placed != own && !cell.texels.missing) {
            add(scaling_warning(project.image_of((*project.cells)[index]), own, placed));
        }
    }
    return warnings;
}

}  // namespace

LooseTexture overridden(LooseTexture texture, const Overrides& overrides) {
    const Settings settings = overridden(Settings{texture.mips, texture.sampler}, overrides);
    texture.mips = settings.mips;
    texture.sampler = settings.sampler;
    return texture;
}

void apply_overrides(Project& project, const Overrides& overrides) {
    if (project.has_only_textures()) {
        for (LooseTexture& texture : project.textures) {
            texture = overridden(texture, overrides);
        }
        return;
    }
    const Settings stored = std::exchange(project.settings, overridden(project.settings, overrides));
    for (const SettingOverride& change : overrides) {
        if (change.setting->lone_images_only) {
            throw InputError({}, fmt::format("\"{}\" is for an image, not for a project", change.setting->label));
        }
    }
    for (std::size_t index = 0; index < project.cells->size(); ++index) {
        if (const std::optional<Filtering> own = (*project.cells)[index].filtering) {
            project.cells.own()[index].filtering =
                overridden(Settings{.mips = stored.mips.with(own)}, overrides).mips.filtering();
        }
    }
    const std::optional<int> gutter = project.settings.layout.gutter;
    if (project.keeps_layout() && gutter != stored.layout.gutter && gutter.value_or(0) > 0) {
        throw InputError(project.sources.front().path, "a layout that is kept has no room for a gutter",
                         "use an inset instead");
    }
}

bool flags_can_say(Project stored, const Project& edited) {
    Overrides changes = differences(stored.settings, edited.settings);
    std::erase_if(changes, [](const SettingOverride& change) {
        return change.setting->flag_for_each_choice && change.value.empty();
    });
    apply_overrides(stored, changes);
    stored.textures = edited.textures;
    stored.targets = edited.targets;
    return stored == edited;
}

Project remembering_places(const Project& project) {
    try {
        return with_places(project);
    } catch (const InputError&) {
        return project;
    }
}

bool is_project_file(const Path& file) {
    if (has_project_extension(file)) {
        return true;
    }
    char first = 0;
    return !has_image_extension(file) && std::filesystem::is_regular_file(file) && std::ifstream(file) >> first &&
           first == '{';
}

Project load_project(const Path& file, const Overrides& overrides) {
    if (has_image_extension(file)) {
        throw InputError(file, "this is an image, not a project", "make a project with `mipwright atlas new`");
    }
    const Bytes contents = read_file(file);
    Project project = parse_project(as_text(contents), file);
    apply_overrides(project, overrides);
    return project;
}

void save_project(const Project& project, const Path& file) {
    require_not_an_input(file, project.image_files());
    require_project_name(file);
    StagedFiles staged;
    staged.add(file, project_text(project, file));
    staged.commit();
}

Path save_project_with_images(const Project& project, const Path& file, const Path& images_folder) {
    require_project_name(file);
    const std::string stem = resolved(file).replace_extension().string() + "_images";
    Path copies = stem;
    for (int number = 2; std::filesystem::exists(copies); ++number) {
        copies = fmt::format("{}_{}", stem, number);
    }

    StagedFiles staged;
    for (const Path& image : project.image_files()) {
        if (const Path copy = relocated(image, images_folder, copies); copy != image) {
            staged.add(copy, read_file(image, most_image_bytes));
        }
    }
    staged.add(file, project_text(relocated(project, images_folder, copies), file));
    staged.commit();
    return copies;
}

std::shared_ptr<const StampedFiles> BakeReport::stamps() const {
    return images ? std::shared_ptr<const StampedFiles>(images, &images->files) : nullptr;
}

BakeReport bake_project(const Project& project, ImageCache& images, Progress& progress, const BakeReport& earlier) {
    const auto cells =
        std::make_shared<const CellImages>(load_cell_images(project, earlier.images.get(), images, progress));
    BakeInput input{.kept_sheet = cells->kept_sheet, .earlier = earlier.atlas.get()};
    input.cells.reserve(cells->loaded.size());
    for (const LoadedCell& cell : cells->loaded) {
        input.cells.push_back(cell.texels);
    }
    const auto atlas = std::make_shared<const BakedAtlas>(bake(project, std::move(input), progress));
    return {atlas, cells, distinct_warnings(project, *cells, *atlas), cells->errors};
}

Project with_fingerprints(Project project, const BakeReport& baked) {
    if (!baked.images || !baked.images->cells.is(project.cells)) {
        return project;
    }
    std::vector<Cell>* cells = nullptr;
    for (std::size_t index = 0; index < project.cells->size(); ++index) {
        const std::uint64_t known = (*project.cells)[index].fingerprint;
        if (const std::uint64_t seen = baked.images->loaded[index].fingerprint;
            seen != 0 && known != 0 && seen != known) {
            cells = cells != nullptr ? cells : &project.cells.own();
            (*cells)[index].fingerprint = seen;
        }
    }
    return project;
}

BakeReport bake_whole(const Project& project, ImageCache& images, Progress& progress) {
    if (project.cells->empty()) {
        throw InputError({}, "the project has no cells", "make an atlas from a folder of tiles or a sheet");
    }
    BakeReport baked = bake_project(project, images, progress);
    if (!baked.errors.empty()) {
        throw InputError(baked.errors.front());
    }
    return baked;
}

}  // namespace mipwright
