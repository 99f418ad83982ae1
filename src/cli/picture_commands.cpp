#include "analysis/audit.h"
#include "analysis/inspection.h"
#include "base/json_text.h"
#include "commands.h"
#include "pipeline/baking.h"
#include "pipeline/pictures.h"
#include "pipeline/project_files.h"
#include "pipeline/sync.h"
#include "platform/files.h"
#include "printing.h"
#include "render/still.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

// `project` is left empty for an image.
OffscreenRenderer studio_for(const Arguments& arguments, std::string_view extension, Project& project) {
    if (lower_case_extension(arguments.output) != extension) {
        throw InputError(arguments.output, fmt::format("this command writes {}", extension == ".png" ? "PNG" : "GIF"),
                         fmt::format("end the name in {}", extension));
    }
    const Path& input = arguments.inputs.front();
    ImageCache images;
    Progress progress;
    if (is_project_file(input)) {
        project = reload_models(load_project(input, arguments.overrides), images, progress).project;
        require_not_an_input(arguments.output, project.image_files());
        const BakeReport baked =
            naming_file(input, [&] { return bake_whole(project, images, progress, Placeholders::ForTiles); });
        const BlockTable table = make_block_table(project, *baked.atlas);
        print_diagnostics(baked.atlas->role.notes(input));
        print_diagnostics(baked.warnings);
        print_diagnostics(table.warnings);
        return {
            project, table,
            Shading::of(baked.atlas->pages.front().colour.plain.layer(), baked.atlas->settings.mips.holds_normals())};
    }
    require_not_an_input(arguments.output, arguments.inputs);
    const LooseTexture texture = texture_with(input, arguments.overrides);
    const Inspection image = inspect_file(texture, 0, images, progress);
    print_diagnostics(image.role.notes(input));
    print_diagnostics(image.warnings);
    return {image.chain(), image.shading.with(alpha_mode_for(image.alpha, texture.sampler.alpha_mode, image.settings)),
            Sampler::of(texture.sampler, Sampling::Linear, image.chain()->level_count() - 1), texture.mips.tiling(),
            texture.sampler};
}

}  // namespace

void run_render(const Arguments& arguments) {
    Project project;
    const std::optional<double> eye_distance =
        arguments.stereo ? std::optional(arguments.eye_distance.value_or(usual_eye_distance_metres)) : std::nullopt;
    const Still still =
        studio_for(arguments, ".png", project).still(arguments.picture_size.value_or(rendering_size), eye_distance);
    Progress progress;
    print_written(write_picture(still.image, arguments.output, progress), arguments.json);
    Json json{{"draw_calls", still.draw_calls}, {"instances", still.instances}, {"frame_ms", still.frame_ms}};
    if (still.picked) {
        const Block& block = *project.find_block(still.picked->instance.block);
        json["picked"] = {{"id", block.id}, {"name", block.name}, {"face", still.picked->face_name()}};
    }
    if (arguments.json) {
        fmt::print("{}", json_text(json));
    }
}

void run_record(const Arguments& arguments) {
    constexpr std::size_t most_pixels = std::size_t{1} << 29U;
    const Size size = arguments.picture_size.value_or(recording_size);
    if (size.area() * arguments.frames > most_pixels) {
        throw InputError(arguments.output,
                         fmt::format("{} frames of {} would take over 2 GiB", arguments.frames, to_string(size)),
                         "record fewer, or smaller ones");
    }
    Project project;
    OffscreenRenderer studio = studio_for(arguments, ".gif", project);
    print_written(with_progress_bar([&](Progress& progress) {
        return write_gif(studio.glide(size, arguments.frames, progress).frames(), Recording::frames_per_second,
                         arguments.output, progress);
    }));
}

}  // namespace mipwright
