#include "pipeline/baking.h"

#include "base/some_of.h"
#include "base/text.h"
#include "cell_images.h"
#include "importers/importers.h"
#include "project/cell_edits.h"
#include "project/removal.h"
#include "project/texture_edits.h"

#include <fmt/core.h>

#include <utility>

namespace mipwright {
namespace {

// The cells of a sheet or a strip share a file, and so their warnings.
Diagnostics distinct_warnings(const Project& project, const CellImages& images, const BakedAtlas& atlas) {
    Diagnostics warnings;
    std::set<std::string> seen;
    const auto add = [&](const Diagnostic& one) {
        if (seen.insert(one.text()).second) {
            warnings.push_back(one);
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
    append(warnings, borrowed_texture_warnings(project));
    return warnings;
}

bool only_moves_cells(const Project& project, const BakeReport& earlier) {
    const CellImages* images = earlier.images.get();
    return images != nullptr && !earlier.files_have_changed && !images->cells.is(project.cells) &&
           images->sources == project.sources && images->settings == BakeSettings::of(project.settings) &&
           differ_only_in_places(*images->cells, *project.cells);
}

CellImages with_cells(CellImages images, const Project& project) {
    images.cells = project.cells;
    return images;
}

}  // namespace

void apply_overrides(Project& project, const Overrides& overrides) {
    if (project.has_only_textures()) {
        project = with_every_texture_set(std::move(project), overrides);
        return;
    }
    const Settings stored = std::exchange(project.settings, overridden(project.settings, overrides));
    for (const SettingOverride& change : overrides) {
        if (change.setting->lone_images_only) {
            throw InputError({}, fmt::format("\"{}\" is for an image, not for a project", change.setting->label));
        }
    }
    if (!overrides.empty()) {
        for (Cell& cell : project.cells.own()) {
            if (cell.filtering) {
                cell.filtering =
                    overridden(Settings{.mips = stored.mips.with(cell.filtering)}, overrides).mips.filtering();
            }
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
    stored.texture_folders = edited.texture_folders;
    stored.rules = edited.rules;
    stored.cook_folder = edited.cook_folder;
    stored.scene = edited.scene;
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

std::shared_ptr<const StampedFiles> BakeReport::stamps() const {
    return images ? std::shared_ptr<const StampedFiles>(images, &images->files) : nullptr;
}

BakeReport bake_project(const Project& project, ImageCache& images, Progress& progress, const BakeReport& earlier) {
    const auto cells = std::make_shared<const CellImages>(
        only_moves_cells(project, earlier) ? with_cells(*earlier.images, project)
                                           : load_cell_images(project, earlier.images.get(), images, progress));
    BakeInput input{.kept_sheet = cells->kept_sheet, .earlier = earlier.atlas.get()};
    input.cells.reserve(cells->loaded.size());
    for (const LoadedCell& cell : cells->loaded) {
        input.cells.push_back(cell.texels);
    }
    const auto atlas = std::make_shared<const BakedAtlas>(bake(project, std::move(input), progress));
    BakeReport report{atlas, cells, distinct_warnings(project, *cells, *atlas)};
    const std::vector<bool> is_used = cells->errors.empty() ? std::vector<bool>() : sources_in_use(project);
    for (const Diagnostic& error : cells->errors) {
        const auto source = std::ranges::find(project.sources, error.file, &Source::path);
        if (source == project.sources.end() || is_used[source - project.sources.begin()]) {
            report.errors.push_back(error);
        } else {
            report.warnings.push_back(error.as_warning("no block uses it"));
        }
    }
    return report;
}

Project with_fingerprints(Project project, const BakeReport& baked) {
    if (!baked.images || !baked.images->cells.is(project.cells)) {
        return project;
    }
    std::vector<Cell>* cells = nullptr;
    for (std::size_t index = 0; index < project.cells->size(); ++index) {
        const Fingerprint known = (*project.cells)[index].fingerprint;
        if (const Fingerprint& seen = baked.images->loaded[index].fingerprint; seen && known && seen != known) {
            cells = cells != nullptr ? cells : &project.cells.own();
            (*cells)[index].fingerprint = seen;
        }
    }
    return project;
}

std::optional<InputError> unreadable_tiles(const Project& project, const BakeReport& baked) {
    if (!baked.errors.empty()) {
        return InputError(baked.errors.front());
    }
    std::set<CellId> cells;
    Diagnostics faults;
    const std::vector<bool> is_used = sources_in_use(project);
    for (std::size_t index = 0; index < project.cells->size(); ++index) {
        const Cell& cell = (*project.cells)[index];
        if (const Diagnostics& own = baked.images->loaded[index].faults;
            !own.empty() && (is_used[cell.source] || cell.art.is_own || cell.lost)) {
            cells.insert(cell.id);
            faults.push_back(own.front());
        }
    }
    if (faults.empty()) {
        return std::nullopt;
    }
    const std::vector<std::string> blocks = blocks_showing(project, cells);
    return InputError({},
                      fmt::format("{} cannot be read{}{}", counted(cells.size(), "cell"),
                                  blocks.empty() ? "" : ", for the faces of ", some_of(blocks)) +
                          ": " + faults.front().text(),
                      {}, blocks.empty() ? Topic() : Topic{Topic::Kind::Block, blocks.front()});
}

BakeReport bake_whole(const Project& project, ImageCache& images, Progress& progress, Placeholders placeholders) {
    if (project.cells->empty()) {
        throw InputError({}, "the project has no cells", "make an atlas from a folder of tiles or a sheet");
    }
    BakeReport baked = bake_project(project, images, progress);
    const bool may_stand_in =
        placeholders == Placeholders::ForAnything || (placeholders == Placeholders::ForTiles && baked.errors.empty());
    if (const std::optional<InputError> fault = may_stand_in ? std::nullopt : unreadable_tiles(project, baked)) {
        throw InputError(*fault);
    }
    return baked;
}

}  // namespace mipwright
