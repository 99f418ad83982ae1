#include "ops/project_ops.h"

#include "base/files.h"
#include "cell_images.h"
#include "codecs/codecs.h"
#include "exporters/exporters.h"
#include "losses.h"
#include "project/grid.h"
#include "project/project_file.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

namespace mipwright {
namespace {

Imported import_source(const Source& source, ImageCache& images, Progress& progress) {
    const ImageLoader load = [&](const Path& file) { return images.load(file, progress); };
    switch (source.kind) {
    case SourceKind::Tiles:
        return import_tiles(source, load, progress);
    case SourceKind::Sheet:
        return import_sheet(source, load);
    case SourceKind::TestPattern:
        break;
    }
    return import_test_pattern();
}

void require_project_name(const Path& file) {
    if (has_image_extension(file) || has_unsupported_image_extension(file)) {
        throw InputError(file, "this is the name of an image, not of a project",
                         fmt::format("end it in {}", project_extension));
    }
}

void apply_overrides(Project& project, const Overrides& overrides) {
    const Settings stored = std::exchange(project.settings, overridden(project.settings, overrides));
    for (const SettingOverride& change : overrides) {
        if (change.setting->lone_images_only) {
            throw InputError({}, fmt::format("\"{}\" is for an image, not for a project", change.setting->label));
        }
    }
    for (std::size_t index = 0; index < project.cells->size(); ++index) {
        if (const std::optional<Filtering> own = (*project.cells)[index].filtering) {
            project.cells.own()[index].filtering =
                overridden({.mips = stored.mips.with(own)}, overrides).mips.filtering();
        }
    }
    const std::optional<int> gutter = project.settings.layout.gutter;
    if (project.keeps_layout() && gutter != stored.layout.gutter && gutter.value_or(0) > 0) {
        throw InputError(project.sources.front().path, "a layout that is kept has no room for a gutter",
                         "use an inset instead");
    }
}

}  // namespace

Imported new_atlas(const Source& source, const Overrides& overrides, ImageCache& images, Progress& progress) {
    Imported imported = import_source(source, images, progress);
    Project& project = imported.project;
    apply_overrides(project, overrides);
    static_cast<void>(naming_file(source.path, [&] { return planned_layout(project); }));
    project.instances = one_of_each(*project.blocks);
    return imported;
}

Layout planned_layout(const Project& project) {
    if (project.keeps_layout()) {
        return {};
    }
    std::vector<Size> sizes;
    for (const Cell& cell : *project.cells) {
        sizes.push_back(project.sources[cell.source].cell_size.value_or(cell.rect.size()));
    }
    return pack_cells(sizes, project.settings.layout.gutter);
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
            staged.add(copy, read_file(image));
        }
    }
    staged.add(file, project_text(relocated(project, images_folder, copies), file));
    staged.commit();
    return copies;
}

BakeReport bake_project(const Project& project, ImageCache& images, Progress& progress) {
    CellImages loaded = load_cell_images(project, images, progress);
    const Path source = project.sources.empty() ? Path() : project.sources.front().path;
    BakedAtlas atlas = naming_file(source, [&] {
        return bake(std::move(loaded.cells), loaded.kept_sheet.get(), BakeSettings::of(project.settings), progress);
    });
    for (std::size_t cell = 0; cell < atlas.cells.size(); ++cell) {
        const MipSettings mips = atlas.mips_for(cell);
        for (const std::string& loss : loss_warnings(atlas.cells[cell].view(), atlas.pages.front()->format(), mips,
                                                     project.image_of((*project.cells)[cell]))) {
            // The cells of a sheet share a file.
            if (loaded.warnings.empty() || loaded.warnings.back() != loss) {
                loaded.warnings.push_back(loss);
            }
        }
    }
    return {std::make_shared<const BakedAtlas>(std::move(atlas)), std::move(loaded.warnings), std::move(loaded.errors)};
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

Written export_project(const Project& project, const Path& folder, ImageCache& images, Progress& progress) {
    const BakeReport baked = bake_whole(project, images, progress);
    const BlockTable table = make_block_table(project, *baked.atlas);
    const Export result = make_export(table, project.settings.exports, progress);

    const std::vector<Path> inputs = project.image_files();
    StagedFiles staged;
    for (const ExportFile& file : result.files) {
        require_not_an_input(folder / file.name, inputs);
        staged.add(folder / file.name, file.contents.parts());
        progress.advance(0);
    }
    Written written{staged.commit(), baked.warnings};
    append(written.warnings, table.warnings);
    append(written.warnings, result.warnings);
    return written;
}

}  // namespace mipwright
