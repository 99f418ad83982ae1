#include "base/json_text.h"
#include "blocks/orientation.h"
#include "export_job.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_int3x3.hpp>

namespace mipwright {
namespace {

// As many digits as a float holds, and no negative zero.
double tidy(float value) {
    constexpr double scale = 1e7;
    return std::round(value * scale) / scale + 0.0;
}

Json page_json(const ExportJob& job, int index) {
    const TablePage& page = job.table.pages[index];
    const TextureLayers& texture = *page.colour.stored.base();
    Json json{{"image", plane_stem(index) + ".png"},           {"texture", job.texture_name(plane_stem(index))},
              {"width", texture.first().size().width},         {"height", texture.first().size().height},
              {"levels", texture.first().level_count()},       {"safe_levels", page.safe_levels},
              {"premultiplied", texture.first().premultiplied}};
    if (texture.array) {
        json["layers"] = texture.layers.size();
        json["image_size"] = {page.colour.plain.size().width, page.colour.plain.size().height};
    }
    for (const auto& map : page.maps) {
        const std::string stem = plane_stem(index, map.first);
        json["maps"][std::string(name_in(map_role_names, map.first))] = {{"image", stem + ".png"},
                                                                         {"texture", job.texture_name(stem)}};
    }
    return json;
}

Json cell_json(const TableCell& cell, UvOrigin origin) {
    const UvRect uv = cell.uv.from(origin);
    Json json{{"name", cell.name},
              {"page", cell.page},
              {"layer", cell.layer},
              {"rect", {cell.rect.x, cell.rect.y, cell.rect.width, cell.rect.height}},
              {"uv", {uv.u_min, uv.v_min, uv.u_max, uv.v_max}}};
    for (const TableFrame& frame : cell.frames) {
        json["frames"].push_back(frame.cell);
        json["durations_ms"].push_back(frame.milliseconds);
    }
    if (cell.missing) {
        json["missing"] = true;
    }
    return json;
}

Json faces_json(const TableBlock& block, std::size_t variant) {
    Json json;
    const std::vector<Face>& faces = block.appearance->variants[variant].faces;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const std::string& name = block.shape().faces[index].name;
        json["faces"][name] = block.cell_of(index, variant);
        if (const Face& face = faces[index]; !face.is_plain()) {
            const glm::vec3 tint = glm::vec3(face.tint) / 255.0F;
            json["face_options"][name] = {{"rotation", 90 * face.turns},
                                          {"flip", face.flip},
                                          {"tint", {tidy(tint.r), tidy(tint.g), tidy(tint.b)}}};
        }
    }
    return json;
}

Json property_json(const Property& value) {
    // A reader that asks for a whole number would refuse 3.0.
    constexpr double greatest_whole = 1e15;
    const double* number = std::get_if<double>(&value);
    if (number != nullptr && std::abs(*number) < greatest_whole && *number == std::trunc(*number)) {
        return static_cast<std::int64_t>(*number);
    }
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json block_json(const TableBlock& block, double alpha_cutoff) {
    Json json{{"id", block.id},
              {"name", block.name},
              {"shape", block.shape().name},
              {"page", block.page},
              {"index", block.first_row}};
    json.update(faces_json(block, 0));
    const std::vector<Variant>& variants = block.appearance->variants;
    for (std::size_t variant = 0; variants.size() > 1 && variant < variants.size(); ++variant) {
        json["variants"].push_back({{"weight", variants[variant].weight}});
        json["variants"].back().update(faces_json(block, variant));
    }
    for (const auto& [name, value] : block.appearance->properties) {
        json["properties"][name] = property_json(value);
    }
    json["alpha_mode"] = name_in(alpha_mode_names, block.alpha_mode);
    if (block.alpha_mode == AlphaMode::Cutout) {
        json["alpha_cutoff"] = alpha_cutoff;
    }
    if (block.missing) {
        json["missing"] = true;
    }
    return json;
}

Json shape_json(const Shape& shape, UvOrigin origin) {
    Json json;
    for (const ShapeFace& face : shape.faces) {
        Json& entry = json[face.name];
        for (const glm::vec3 position : face.positions) {
            entry["positions"].push_back({tidy(position.x), tidy(position.y), tidy(position.z)});
        }
        for (const glm::vec2 uv : face.uvs) {
            entry["uvs"].push_back({tidy(uv.x), tidy(origin == UvOrigin::TopLeft ? uv.y : 1 - uv.y)});
        }
        entry["indices"] = face.indices;
        entry["number"] = &face - shape.faces.data();
    }
    return json;
}

}  // namespace

Json blocks_json(const ExportJob& job) {
    const BlockTable& table = job.table;
    const UvOrigin origin = job.origin;
    Json json{{"format", "mipwright-blocks"},
              {"version", 1},
              {"uv_origin", name_in(uv_origin_names, origin)},
              {"sampler",
               {{"sampling", name_in(sampling_names, table.sampler.sampling)},
                {"aniso", table.sampler.aniso},
                {"lod_bias", table.sampler.lod_bias},
                {"max_lod", table.plain_sampler.max_lod},
                {"reads", table.sampler.reads},
                {"shader_sampling", name_in(sampling_names, table.sampler.filter())}}},
              {"wrap", name_in(wrap_names, table.wrap)},
              {"alpha_cutoff", table.sampler.alpha_cutoff},
              {"lookup", job.texture_name("lookup")},
              {"pages", Json::array()},
              {"cells", Json::array()},
              {"blocks", Json::array()},
              {"shapes", Json::object()}};
    for (int page = 0; page < std::ssize(table.pages); ++page) {
        json["pages"].push_back(page_json(job, page));
    }
    for (const TableCell& cell : table.cells) {
        json["cells"].push_back(cell_json(cell, origin));
    }
    for (const TableBlock& block : table.blocks) {
        json["blocks"].push_back(block_json(block, table.sampler.alpha_cutoff));
    }
    for (const Shape& shape : all_shapes()) {
        if (std::ranges::any_of(table.blocks, [&](const TableBlock& block) { return &block.shape() == &shape; })) {
            json["shapes"][shape.name] = shape_json(shape, origin);
        }
    }
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        const glm::imat3x3 turn(rotation_of(orientation));
        json["orientations"].push_back(
            {turn[0].x, turn[0].y, turn[0].z, turn[1].x, turn[1].y, turn[1].z, turn[2].x, turn[2].y, turn[2].z});
    }
    return json;
}

}  // namespace mipwright
