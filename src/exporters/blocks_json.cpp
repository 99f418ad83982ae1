#include "base/json_text.h"
#include "engines.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

Json page_json(const TablePage& page, const PageFiles& files) {
    return {{"image", files.image},
            {"texture", files.texture},
            {"width", page.texture->size().width},
            {"height", page.texture->size().height},
            {"levels", page.texture->level_count()},
            {"safe_levels", page.safe_levels},
            {"premultiplied", page.texture->premultiplied}};
}

Json cell_json(const TableCell& cell, UvOrigin origin) {
    const UvRect& uv = cell.uv;
    Json json{{"name", cell.name},
              {"page", cell.page},
              {"layer", 0},
              {"rect", {cell.rect.x, cell.rect.y, cell.rect.width, cell.rect.height}},
              {"uv", origin == UvOrigin::TopLeft ? Json{uv.u_min, uv.v_min, uv.u_max, uv.v_max}
                                                 : Json{uv.u_min, 1 - uv.v_max, uv.u_max, 1 - uv.v_min}}};
    if (cell.missing) {
        json["missing"] = true;
    }
    return json;
}

Json block_json(const TableBlock& block, double alpha_cutoff) {
    Json json{{"id", block.id}, {"name", block.name}, {"shape", block.shape->name}};
    for (std::size_t face = 0; face < block.faces.size(); ++face) {
        json["faces"][block.shape->faces[face].name] = block.faces[face];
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

// As many digits as a float holds, and no negative zero.
double tidy(float value) {
    constexpr double scale = 1e7;
    return std::round(value * scale) / scale + 0.0;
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
        if (std::ranges::count(table.blocks, &shape, &TableBlock::shape) > 0) {
            json["shapes"][shape.name] = shape_json(shape, origin);
        }
    }
    const std::string text = json_text(json);
    return {"blocks.json", ByteParts(Bytes(text.begin(), text.end()))};
}

}  // namespace mipwright
