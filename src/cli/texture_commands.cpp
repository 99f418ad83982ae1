#include "analysis/audit.h"
#include "base/json_text.h"
#include "base/text.h"
#include "commands.h"
#include "pipeline/cook.h"
#include "pipeline/image_info.h"
#include "pipeline/library.h"
#include "pipeline/shader_file.h"
#include "platform/folders.h"
#include "printing.h"
#include "project/project_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

Json cooked_json(const Cooked& cooked) {
    Json json{{"target", name_in(target_names, cooked.target)},
              {"gpu_bytes", cooked.gpu_bytes()},
              {"files", Json::array()},
              {"removed", cooked.removed},
              {"failures", failures_json(cooked.failures)}};
    for (const CookedFile& file : cooked.files) {
        json["files"].push_back({{"source", file.source},
                                 {"output", file.output},
                                 {"role", name_in(role_names, file.role)},
                                 {"format", name_of(file.format)},
                                 {"gpu_bytes", file.gpu_bytes},
                                 {"cooked", file.was_cooked},
                                 {"reason", file.reason},
                                 {"trial_psnr", file.trial_psnr ? Json(*file.trial_psnr) : Json()}});
    }
    return json;
}

}  // namespace

void run_info(const Arguments& arguments) {
    const ImageInfo info = image_info(arguments.inputs.front());
    print_diagnostics(info.warnings);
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
                                    {"role", name_in(role_names, info.role.role)},
                                    {"role_reason", info.role.reason},
                                    {"alpha_mode", name_in(alpha_mode_names, info.alpha_mode)},
                                    {"mean", info.mean}}));
        return;
    }
    fmt::print("{}\n  size    {}\n", arguments.inputs.front().string(), to_string(info.size));
    fmt::print("  format  {}, {}{}\n", name_of(info.format), srgb ? "sRGB" : "linear",
               info.premultiplied ? ", premultiplied" : "");
    fmt::print("  role    {}, since {}\n", name_in(role_names, info.role.role), info.role.reason);
    fmt::print("  alpha   {}\n", name_in(alpha_mode_names, info.alpha_mode));
    fmt::print("  levels  {} stored, of {} in a whole chain\n", info.levels, full_level_count(info.size));
    fmt::print("  layers  {}{}\n", info.layers, info.cube ? ", the faces of a cube map" : "");
    fmt::print("  mean    {:.4f} (R G B A)\n", fmt::join(info.mean, " "));
}

void run_cook(const Arguments& arguments) {
    const Path& input = arguments.inputs.front();
    const CookRequest request{arguments.output, arguments.force, arguments.depfile, is_folder(input) ? Path() : input};
    const Cooked cooked = with_progress_bar([&](Progress& progress) {
        ImageCache images(0);
        return naming_file(
            input, [&] { return cook(load_library(input, arguments.overrides, images, progress), request, progress); });
    });
    print_diagnostics(cooked.warnings);
    for (const Path& file : is_folder(input) ? entries_of(input) : std::vector<Path>()) {
        if (has_project_extension(file)) {
            print_diagnostics(
                {note(file, "its rules are not used; to use them, cook the project instead of its folder")});
        }
    }
    if (arguments.json) {
        fmt::print("{}", json_text(cooked_json(cooked)));
    } else {
        for (const CookedFile& file : cooked.files) {
            if (file.was_cooked) {
                fmt::print("wrote {} ({}, {}{}{})\n", file.output, name_in(role_names, file.role), name_of(file.format),
                           file.reason.empty() ? "" : ", since ", file.reason);
            }
        }
        for (const Path& file : cooked.removed) {
            fmt::print("removed {}\n", file.string());
        }
        fmt::print("{}\n", cooked.summary());
    }
    throw_failures(cooked.failures, cooked.files.size() + cooked.failures.size());
}

void run_shader(const Arguments& arguments) {
    const Settings settings = overridden(Settings(), arguments.overrides);
    print_written(write_shader(arguments.output, settings.mips, settings.sampler));
}

void run_mips(const Arguments& arguments) {
    LooseTexture texture = arguments.other_images;
    texture.mips = mips_defaults.mips;
    texture = overridden(texture, arguments.overrides);
    MipsRequest request{{}, arguments.output, arguments.container, arguments.array, arguments.zstd};
    const bool are_faces = texture.mips.cube && arguments.inputs.size() == TextureLayers::face_names.size();
    if (are_faces) {
        texture.other_faces.assign(arguments.inputs.begin() + 1, arguments.inputs.end());
    } else if (texture.mips.cube && arguments.inputs.size() > 1 && !arguments.array &&
               arguments.output.has_extension()) {
        throw InputError(arguments.output, fmt::format("a cube map has 6 faces, not {}", arguments.inputs.size()),
                         "give +X, -X, +Y, -Y, +Z and -Z, or one cross or panorama");
    }
    for (const Path& input : std::span(arguments.inputs).first(are_faces ? 1 : arguments.inputs.size())) {
        request.inputs.emplace_back(texture).path = input;
    }
    ImageCache images(0);
    const OutputFiles written =
        with_progress_bar([&](Progress& progress) { return write_mips(request, images, progress); });
    print_written(written);

    throw_failures(written.failures, request.inputs.size());
}

}  // namespace mipwright
