#include "commands.h"

#include "atlas/block_table.h"
#include "base/files.h"
#include "base/json_text.h"
#include "base/text.h"
#include "codecs/codecs.h"
#include "ops/inspection.h"
#include "ops/project_ops.h"
#include "progress_bar.h"
#include "render/still.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

void print_warnings(const Warnings& warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
}

void print_written(const Written& written) {
    print_warnings(written.warnings);
    for (const Path& file : written.files) {
        fmt::print("wrote {}\n", file.string());
    }
}

Still render_project(const Project& project, Size size, ImageCache& images) {
    Progress progress;
    const BakeReport baked = bake_project(project, images, progress);
    baked.throw_first_error();
    const BlockTable table = make_block_table(project, *baked.atlas);
    print_warnings(baked.warnings);
    print_warnings(table.warnings);
    return render_grid(project, table, size);
}

Still render_image(const Path& file, const Settings& settings, Size size, ImageCache& images) {
    Progress progress;
    const Inspection image = inspect_file({file, settings.mips}, 0, images, progress);
    print_warnings(image.warnings);
    return render_distance(
        image.chain(), Sampler::of(settings.sampler, Sampling::Linear, image.chain()->level_count() - 1),
        alpha_mode_for(image.alpha, settings.sampler.alpha_mode, settings.mips), settings.mips.wrap, size);
}

// The bar is gone before anything is printed.
template <typename Work>
auto with_progress_bar(const Work& work) {
    ProgressBar bar;
    return work(bar.progress());
}

}  // namespace

void run_info(const Arguments& arguments) {
    const ImageInfo info = image_info(arguments.inputs.front());
    print_warnings(info.warnings);
    const bool srgb = info.colour_space == ColourSpace::Srgb;
    if (arguments.json) {
        fmt::print("{}", json_text({{"width", info.size.width},
                                    {"height", info.size.height},
                                    {"levels", info.levels},
                                    {"layers", info.layers},
                                    {"cube", info.cube},
                                    {"format", name_of(info.format)},
                                    {"srgb", srgb},
                                    {"premultiplied", info.premultiplied},
                                    {"mean", info.mean}}));
        return;
    }
    fmt::print("{}\n  size    {}\n", arguments.inputs.front().string(), to_string(info.size));
    fmt::print("  format  {}, {}{}\n", name_of(info.format), srgb ? "sRGB" : "linear",
               info.premultiplied ? ", premultiplied" : "");
    fmt::print("  levels  {} stored, of {} in a whole chain\n", info.levels, full_level_count(info.size));
    fmt::print("  layers  {}{}\n", info.layers, info.cube ? ", the faces of a cube map" : "");
    fmt::print("  mean    {:.4f} (R G B A)\n", fmt::join(info.mean, " "));
}

void run_mips(const Arguments& arguments) {
    LooseTexture texture = arguments.recipe;
    texture.mips = overridden(mips_defaults, arguments.overrides).mips;
    MipsRequest request{{}, arguments.output, arguments.container, arguments.array, arguments.zstd};
    for (const Path& input : arguments.inputs) {
        request.inputs.emplace_back(texture).path = input;
    }
    ImageCache images(0);
    const Written written =
        with_progress_bar([&](Progress& progress) { return write_mips(request, images, progress); });
    print_written(written);

    std::vector<std::string> failed;
    for (const auto& [input, error] : written.failures) {
        fmt::print(stderr, "error: {}\n", error);
        failed.push_back(input.string());
    }
    if (!failed.empty()) {
        throw InputError(fmt::format("{} of {} failed: {}", failed.size(), counted(request.inputs.size(), "image"),
                                     fmt::join(failed, ", ")));
    }
}

void run_atlas_new(const Arguments& arguments) {
    if (!arguments.force && std::filesystem::is_regular_file(arguments.output)) {
        throw InputError(arguments.output, "the project exists, and a new one could change its IDs",
                         "add --force to replace it");
    }
    ImageCache images;
    Progress progress;
    const Imported imported = new_atlas(arguments.source, arguments.overrides, images, progress);
    const Project& project = imported.project;
    save_project(project, arguments.output);

    print_warnings(imported.warnings);
    fmt::print("wrote {}: {}, {}\n", arguments.output.string(), counted(project.blocks->size(), "block"),
               counted(project.cells->size(), "cell"));
    const Layout layout = planned_layout(project);
    for (const Size page : layout.pages) {
        fmt::print("the page is {}; with their gutters the cells take {:.1f} times their own area\n", to_string(page),
                   gutter_cost(layout));
    }
}

void run_export(const Arguments& arguments) {
    const Path& file = arguments.inputs.front();
    ImageCache images;
    print_written(with_progress_bar([&](Progress& progress) {
        return naming_file(file, [&] {
            return export_project(load_project(file, arguments.overrides), arguments.output, images, progress);
        });
    }));
}

void run_render(const Arguments& arguments) {
    if (lower_case_extension(arguments.output) != ".png") {
        throw InputError(arguments.output, "a rendering is written as PNG", "end its name in .png");
    }
    const Path& input = arguments.inputs.front();
    const std::optional<Project> project =
        is_project_file(input) ? std::optional(load_project(input, arguments.overrides)) : std::nullopt;
    require_not_an_input(arguments.output, project ? project->image_files() : arguments.inputs);

    ImageCache images;
    const Still still = project
                            ? render_project(*project, arguments.picture_size, images)
                            : render_image(input, overridden({}, arguments.overrides), arguments.picture_size, images);
    Progress progress;
    StagedFiles staged;
    staged.add(arguments.output, encode_png(still.image.view(), progress));
    const Written written{staged.commit()};
    if (arguments.json) {
        fmt::print("{}", json_text({{"draw_calls", still.draw_calls},
                                    {"instances", still.instances},
                                    {"frame_ms", still.frame_ms}}));
    } else {
        print_written(written);
    }
}

}  // namespace mipwright
