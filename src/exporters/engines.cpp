#include "base/text.h"
#include "export_job.h"
#include "image/float_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

const Exporter& exporter_for(Engine engine) {
    static const std::array exporters{
#define ENGINE(name, title) name##_exporter(),
#include "project/engines.inc"
#undef ENGINE
    };
    return exporters.at(static_cast<std::size_t>(engine));
}

PatchedTexture with_green_flipped(const PatchedTexture& normals) {
    const auto flip = [](FloatRow& row, int /*y*/) {
        std::ranges::transform(row[1], row[1].begin(), [](float green) { return 1 - green; });
    };
    TextureLayers texture = normals.whole();
    for (Texture& layer : texture.layers) {
        for (Image& level : layer.levels) {
            level = converted(level.view(), level.format(), {.change = flip});
        }
    }
    return PatchedTexture(std::move(texture));
}

void flip_normals(ExportJob& job) {
    for (TablePage& page : job.table.pages) {
        for (Plane* plane : {job.table.holds_normals ? &page.colour : nullptr,
                             job.has_map(MapRole::Normal) ? &page.maps.at(MapRole::Normal) : nullptr}) {
            if (plane != nullptr) {
                plane->stored = with_green_flipped(plane->stored);
                plane->plain = job.table.array ? with_green_flipped(plane->plain) : plane->stored;
            }
        }
    }
}

}  // namespace

UvOrigin own_uv_origin(Engine engine) {
    return exporter_for(engine).own_origin;
}

bool uses_folder_name(Engine engine) {
    return exporter_for(engine).uses_folder_name;
}

Diagnostics fit_to_engine(Settings& settings) {
    const Exporter& exporter = exporter_for(settings.exports.engine);
    const std::string_view engine = name_in(engine_names, settings.exports.engine);
    Diagnostics warnings;
    if (const PixelFormat format = settings.mips.format.value_or(PixelFormat::Rgba8);
        !exporter.formats.empty() && std::ranges::count(exporter.formats, format) == 0) {
        warnings.push_back(warning(
            {}, fmt::format("{}: the pages are rgba8, since this export cannot take {}", engine, name_of(format))));
        settings.mips.format = PixelFormat::Rgba8;
    }
    if (exporter.array_layers > 0 && !settings.layout.array_layers) {
        settings.layout.array_layers = exporter.array_layers;
    }
    if (exporter.array_layers == 0 && std::exchange(settings.layout.array, false)) {
        warnings.push_back(warning(
            {}, fmt::format("{}: the cells are on pages with gutters, since it has no texture arrays", engine)));
    }
    if (!exporter.takes_short_chains && settings.mips.levels.value_or(1) > 1) {
        warnings.push_back(
            warning({}, fmt::format("{}: the pages have all their levels, since it takes one or all", engine)));
        settings.mips.levels.reset();
    }
    if (!exporter.has_our_shader) {
        settings.sampler.reads = 0;
        settings.mips.premultiply = false;
    }
    return warnings;
}

Diagnostics refit_to_engine(Settings& settings, const BlockTable& table) {
    if (exporter_for(settings.exports.engine).bc1_has_alpha || settings.mips.format != PixelFormat::Bc1 ||
        std::ranges::count(table.blocks, AlphaMode::Opaque, &TableBlock::alpha_mode) == std::ssize(table.blocks)) {
        return {};
    }
    settings.mips.format = PixelFormat::Bc3;
    return {warning({}, fmt::format("{}: the pages are bc3, since it would draw the clear texels of bc1 black",
                                    name_in(engine_names, settings.exports.engine)))};
}

Export make_export(const Project& project, BlockTable table, const ExportTarget& target, Progress& progress) {
    const ExportSettings& settings = project.settings.exports;
    const Exporter& exporter = exporter_for(settings.engine);
    ExportJob job{project,
                  std::move(table),
                  settings.uv_origin.value_or(exporter.own_origin),
                  exporter,
                  target.folder.filename().string(),
                  progress};
    if (const int most = project.settings.layout.array_layers.value_or(TextureLayers::limit);
        std::ranges::any_of(job.table.cells, [&](const TableCell& cell) { return cell.layer >= most; })) {
        job.warn(
            fmt::format("a block has so many cells that an array has over {} layers, which some GPUs refuse", most));
    }
    if (exporter.green_is_down) {
        flip_normals(job);
    }
    for (const MapRole role : {MapRole::Height, MapRole::Specular}) {
        if (exporter.lights_blocks && job.has_map(role)) {
            job.warn(
                fmt::format("the {} map is written, but the material does not use it", name_in(map_role_names, role)));
        }
    }
    job.list_shapes();
    job.data = template_data(job);
    add_pages(job);
    add_lookup(job);
    if (settings.icons && !job.table.blocks.empty()) {
        add_icons(job, *settings.icons);
    }
    exporter.add_files(job);
    job.render("README.md", exporter.readme);
    const Json json = blocks_json(job);
    if (!target.user_template.empty()) {
        add_user_template(job, json, target.user_template);
    }
    job.add("blocks.json", json_text(json));
    return std::move(job.result);
}

}  // namespace mipwright
