#include "export_job.h"

#include "atlas/lookup.h"
#include "atlas/texts.h"
#include "base/parallel.h"
#include "base/text.h"
#include "blocks/joined_tiles.h"
#include "image/float_rows.h"
#include "sampling/texts.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

void fit_texture_to(const Exporter& exporter, TextureLayers& texture) {
    while (texture.array && std::ssize(texture.layers) < exporter.least_array_layers) {
        texture.layers.push_back(texture.first());
    }
    for (Texture& layer : texture.layers) {
        for (Image& level : layer.levels) {
            if (exporter.takes_only_bgra8 && level.format() != PixelFormat::Bgra8) {
                level = converted(level.view(), PixelFormat::Bgra8);
            }
        }
    }
}

}  // namespace

std::string plane_stem(int page, std::optional<MapRole> role) {
    return fmt::format("atlas{}{}{}", page > 0 ? fmt::format("_{}", page) : "", role ? "_" : "",
                       role ? name_in(map_role_names, *role) : "");
}

void ExportJob::list_shapes() {
    const auto note = [&](const Shape& shape) {
        if (shape_numbers.try_emplace(shape.name, shapes.size()).second) {
            shapes.push_back(&shape);
        }
    };
    // Games may hold the numbers of these five.
    for (const char* name : {"cube", "hex", "slab", "stairs", "cross"}) {
        note(*stock_shape(name));
    }
    for (const TableBlock& block : table.blocks) {
        for (const TableLook& look : block.looks) {
            note(*look.variant->shape);
        }
        for (const Direction side : std::span(directions).first(block.tiles->empty() ? 0 : directions.size())) {
            note(cube_side(side));
        }
    }
}

void ExportJob::add(std::string name, std::string_view text) {
    result.files.push_back({std::move(name), ByteParts(Bytes(text.begin(), text.end()))});
}

void ExportJob::add_texture(std::string name, TextureLayers texture) {
    const Container container = exporter.container;
    fit_texture_to(exporter, texture);
    const TextureLayers& kept = result.textures.emplace_back(std::move(texture));
    append(result.warnings, colour_warnings(container, kept.first(), name));
    result.files.push_back(
        {std::move(name), container == Container::Dds ? encode_dds(kept) : encode_ktx2(kept, false, progress)});
}

std::string ExportJob::shader(ShaderLanguage language, bool may_decode) const {
    const Texture& page = table.pages.front().colour.stored.base()->first();
    TemplateData own =
        shader_data(table.sampler, {.language = language,
                                    .array = table.array,
                                    .premultiplied = page.premultiplied || is_black_where_clear(page.format()),
                                    .alpha_is_data = page.alpha_is_data || table.holds_normals});
    own.set("mark", std::string(export_mark));
    own.set("faces_per_row", std::to_string(patches_per_row));
    own.set("green_is_down", exporter.green_is_down);
    own.set("floats_as_bytes", exporter.takes_only_bgra8);
    own.set("has_no_srgb_form",
            page.colour_space == ColourSpace::Srgb && !can_mark_srgb(exporter.container, page.format()));
    if (may_decode) {
        own.set("may_decode", true);
        own.set("plain_read", own.get("read")->string_value());
        own.set("read", "mw_read_light(page, is_encoded, at, size, layer, level)");
        own.set("page_parameters", own.get("page_parameters")->string_value() + ", bool is_encoded");
        own.set("page_arguments", "page, is_encoded");
        own.set("interpolates", table.sampler.filter() == Sampling::Linear);
    }
    return shader_source(fmt::format("{}\n{}{}", texts::lookup_glsl,
                                     language == ShaderLanguage::Glsl ? texts::srgb_target_glsl : "",
                                     texts::sampler_glsl),
                         own);
}

void ExportJob::warn(const std::string& words) {
    result.warnings.push_back(
        warning({}, fmt::format("{}: {}", name_in(engine_names, project.settings.exports.engine), words)));
}

std::string ExportJob::texture_name(std::string_view stem) const {
    return fmt::format("{}.{}", stem, name_in(container_names, exporter.container));
}

ByteSpan ExportJob::picture(int page, std::optional<MapRole> role) const {
    return std::ranges::find(result.files, plane_stem(page, role) + ".png", &ExportFile::name)
        ->contents.parts()
        .front();
}

void add_lookup(ExportJob& job) {
    Image texels = lookup_texels(job.table, lookup_rows(job.table));
    if (job.exporter.takes_only_bgra8) {
        // Each float goes as the four bytes of a texel.
        texels = Image(
            ImageView::packed(texels.bytes(), {4 * texels.size().width, texels.size().height}, PixelFormat::Bgra8));
    }
    job.add_texture(job.texture_name("lookup"), TextureLayers::of(Texture::of(std::move(texels), ColourSpace::Linear)));
}

void add_pages(ExportJob& job) {
    std::vector<std::pair<const Plane*, std::string>> planes;
    for (int page = 0; page < std::ssize(job.table.pages); ++page) {
        planes.emplace_back(&job.table.pages[page].colour, plane_stem(page));
        for (const auto& [role, plane] : job.table.pages[page].maps) {
            planes.emplace_back(&plane, plane_stem(page, role));
        }
    }
    std::vector<Bytes> pictures(planes.size());
    parallel_for_parts("writing pages", planes.size(), job.progress, [&](std::size_t index, Progress& part) {
        pictures[index] = encode_png(planes[index].first->picture().view(), part);
    });
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const auto& [plane, stem] = planes[index];
        job.result.files.push_back({stem + ".png", ByteParts(std::move(pictures[index]))});
        job.add_texture(job.texture_name(stem), plane->stored.whole());
    }
}

}  // namespace mipwright
