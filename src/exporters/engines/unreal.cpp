#include "base/text.h"
#include "blocks/orientation.h"
#include "export_job.h"
#include "glb_builder.h"
#include "literals.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

namespace mipwright {
namespace {

// The columns are the members of FMipwrightBlockRow.
std::string block_data_table(const ExportJob& job) {
    const std::vector<std::string> identifiers = block_identifiers(job.table);
    std::string text = "Name,Id,DisplayName,Shape,Page,AlphaMode,Index,Weights\n";
    for (std::size_t index = 0; index < identifiers.size(); ++index) {
        const TableBlock& block = job.table.blocks[index];
        std::vector<int> weights;
        std::ranges::transform(block.appearance->variants, std::back_inserter(weights), &Variant::weight);
        text += fmt::format("{},{},{},{},{},{},{},\"({})\"\n", identifiers[index], block.id, csv_field(block.name),
                            block.shape().name, block.page, name_in(alpha_mode_names, block.alpha_mode),
                            block.first_row, fmt::join(weights, ","));
    }
    return text;
}

// Unreal's Z is up, and it is left-handed: it takes our X, Z and Y, as its glTF importer does.
std::string grid_data_table(const ExportJob& job) {
    std::string text = "Name,Id,Place,Rotation\n";
    int number = 0;
    for (const Instance& one : *job.project.instances) {
        const glm::quat turn = glm::quat_cast(rotation_of(one.orientation));
        text += fmt::format("I{},{},\"(X={},Y={},Z={})\",\"(X={},Y={},Z={},W={})\"\n", number++, one.block,
                            one.position.x, one.position.z, one.position.y, 0 - turn.x, 0 - turn.z, 0 - turn.y, turn.w);
    }
    return text;
}

// The second UV set carries each face's number.
ByteParts shapes_glb() {
    GlbBuilder glb;
    for (const Shape& shape : all_shapes()) {
        std::vector<glm::vec2> uvs;
        std::vector<glm::vec2> faces;
        for (const ShapeCorner& corner : corners_of(shape)) {
            uvs.push_back(corner.uv);
            faces.emplace_back(corner.face, 0);
        }
        Json attributes = glb.shape_attributes(shape);
        attributes["TEXCOORD_0"] = glb.accessor(uvs);
        attributes["TEXCOORD_1"] = glb.accessor(faces);
        const int mesh =
            glb.push("meshes", {{"name", shape.name}, {"primitives", Json::array({{{"attributes", attributes}}})}});
        glb.json["scenes"][0]["nodes"].push_back(glb.push("nodes", {{"name", shape.name}, {"mesh", mesh}}));
    }
    return glb.finish();
}

void export_unreal(ExportJob& job) {
    job.data.set("green_is_down", true);
    job.data.set("lookup_code", job.shader(ShaderLanguage::Hlsl));
    job.add("Blocks.csv", block_data_table(job));
    job.add("Grid.csv", grid_data_table(job));
    job.result.files.push_back({"Shapes.glb", shapes_glb()});
    job.render("MipwrightBlocks.h", texts::mipwrightblocks_h_in);
    job.add("BlockLookup.hlsl", job.shader(ShaderLanguage::Hlsl));
    job.render("CustomNode.txt", texts::customnode_txt);
}

}  // namespace

Exporter unreal_exporter() {
    return {.add_files = export_unreal,
            .readme = texts::unreal_md,
            .container = Container::Dds,
            .formats = {PixelFormat::Rgba8, PixelFormat::Bgra8},
            .green_is_down = true};
}

}  // namespace mipwright
