#include "base/json_text.h"
#include "engines.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

// As many digits as a float holds, and no negative zero.
double tidy(float value) {
    constexpr double scale = 1e7;
    return std::round(value * scale) / scale + 0.0;
}

Json page_json(const TablePage& page, const PageFiles& files) {
    const TextureLayers& texture = *page.colour.stored.base();
    Json json{{"image", files.colour.image},
              {"texture", files.colour.texture},
              {"width", texture.first().size().width},
              {"height", texture.first().size().height},
              {"levels", texture.first().level_count()},
              {"safe_levels", page.safe_levels},
              {"premultiplied", texture.first().premultiplied}};
    if (texture.array) {
        json["layers"] = texture.layers.size();
        json["image_size"] = {page.colour.plain.size().width, page.colour.plain.size().height};
    }
    for (const auto& [role, map] : files.maps) {
        json["maps"][std::string(name_in(map_role_names, role))] = {{"image", map.image}, {"texture", map.texture}};
    }
    return json;
}

Json cell_json(const TableCell& cell, UvOrigin origin) {
    const UvRect& uv = cell.uv;
    Json json{{"name", cell.name},
              {"page", cell.page},
              {"layer", cell.layer},
              {"rect", {cell.rect.x, cell.rect.y, cell.rect.width, cell.rect.height}},
              {"uv", origin == UvOrigin::TopLeft ? Json{uv.u_min, uv.v_min, uv.u_max, uv.v_max}
                                                 : Json{uv.u_min, 1 - uv.v_max, uv.u_max, 1 - uv.v_min}}};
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
    const std::vector<Face>& faces = block.design->variants[variant].faces;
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
    Json json{{"id", block.id}, {"name", block.name}, {"shape", block.shape().name}};
    json.update(faces_json(block, 0));
    const std::vector<Variant>& variants = block.design->variants;
    for (std::size_t variant = 0; variants.size() > 1 && variant < variants.size(); ++variant) {
        json["variants"].push_back({{"weight", variants[variant].weight}});
        json["variants"].back().update(faces_json(block, variant));
    }
    for (const auto& [name, value] : block.design->properties) {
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
    }
    return json;
}

}  // namespace

ExportFile blocks_json(const BlockTable& table, const std::vector<PageFiles>& pages, UvOrigin origin) {
    Json json{{"format", "mipwright-blocks"},
              {"version", 1},
              {"uv_origin", name_in(uv_origin_names, origin)},
              {"sampler",
               {{"sampling", name_in(sampling_names, table.sampler.sampling)},
                {"aniso", table.sampler.aniso},
                {"lod_bias", table.sampler.lod_bias},
                {"max_lod", table.sampler.max_lod}}},
              {"pages", Json::array()},
              {"cells", Json::array()},
              {"blocks", Json::array()},
              {"shapes", Json::object()}};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        json["pages"].push_back(page_json(table.pages[page], pages[page]));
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
    const std::string text = json_text(json);
    return {"blocks.json", ByteParts(Bytes(text.begin(), text.end()))};
}

}  // namespace mipwright
