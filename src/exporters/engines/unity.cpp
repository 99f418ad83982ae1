#include "base/text.h"
#include "block_rows.h"
#include "blocks/orientation.h"
#include "literals.h"

#include <fmt/format.h>
#include <glm/ext/matrix_int3x3.hpp>

#include <algorithm>

namespace mipwright {
namespace {

// Unity is left-handed with north at +Z, and takes clockwise triangles. Each corner is x, y, z, u, v and its face.
std::string unity_shapes(const ExportJob& job) {
    std::string text;
    for (const Shape* shape : job.shapes) {
        text += "            new float[] {\n";
        const std::vector<ShapeCorner> corners = corners_of(*shape);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const auto& [at, normal, uv, patch] = corners[index / 3 * 3 + 2 - index % 3];
            text +=
                fmt::format("                {}f, {}f, {}f, {}f, {}f, {},\n", at.x, at.y, 0 - at.z, uv.x, uv.y, patch);
        }
        text += "            },\n";
    }
    return text;
}

// Each is where up points, then where forward does.
std::string unity_orientations() {
    std::string text;
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        const glm::imat3x3 turn(rotation_of(orientation));
        text += fmt::format("            {}, {}, {}, {}, {}, {},\n", turn[1].x, turn[1].y, -turn[1].z, -turn[2].x,
                            -turn[2].y, turn[2].z);
    }
    return text;
}

bool has_partial_blocks(const TablePage& page) {
    const Texture& texture = page.colour.stored.base()->first();
    return is_compressed(texture.format()) && (texture.size().width % 4 != 0 || texture.size().height % 4 != 0);
}

void export_unity(ExportJob& job) {
    if (std::ranges::any_of(job.table.pages, has_partial_blocks)) {
        job.warn("it cannot import a compressed texture unless its sides are multiples of 4; use --format rgba8");
    }
    set_block_data(job, ascii_json_literal);
    job.data.set("shapes", unity_shapes(job));
    job.data.set("orientations", unity_orientations());
    set_demo_data(job, false);
    job.data.set("wrap",
                 std::string(std::array{"Clamp", "Repeat", "Mirror"}.at(static_cast<std::size_t>(job.table.wrap))));
    job.render("BlockTable.cs", texts::blocktable_cs);
    job.render("BlockRenderer.cs", texts::blockrenderer_cs);
    job.render("BlockTextureImporter.cs", texts::blocktextureimporter_cs);
    job.render("BlockRules.cs", texts::blockrules_cs);
    job.render("BlockMeshes.cs", texts::blockmeshes_cs);
    job.render("BlockMaterialImporter.cs", texts::blockmaterialimporter_cs);
    job.add("Resources/MipwrightBlocks.blockmaterial",
            fmt::format("{}. BlockMaterialImporter makes a material of this file.\n", export_mark));
    job.render("Blocks.shader", texts::blocks_shader);
    job.render("BlockSurface.hlsl", texts::blocksurface_hlsl);
    job.add("BlockLookup.hlsl", job.shader(ShaderLanguage::Hlsl));
}

}  // namespace

Exporter unity_exporter() {
    return {.add_files = export_unity,
            .readme = texts::unity_md,
            .own_origin = UvOrigin::BottomLeft,
            .bc1_has_alpha = false};
}

}  // namespace mipwright
