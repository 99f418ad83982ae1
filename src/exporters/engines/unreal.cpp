#include "base/text.h"
#include "block_rows.h"
#include "blocks/joined_tiles.h"
#include "blocks/orientation.h"
#include "glb_builder.h"
#include "literals.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

namespace mipwright {
namespace {

// The left, top, right and bottom of it, as UVs.
std::string icon_text(const ExportJob& job, std::size_t block) {
    const Rect icon = job.icons.empty() ? Rect() : job.icons[block];
    const glm::dvec2 sheet(std::max(job.icon_sheet.size().width, 1), std::max(job.icon_sheet.size().height, 1));
    return fmt::format("(X={:f},Y={:f},Z={:f},W={:f})", icon.x / sheet.x, icon.y / sheet.y, icon.right() / sheet.x,
                       icon.bottom() / sheet.y);
}

// The columns are the members of FMipwrightShapeRow.
std::string shape_data_table(const ExportJob& job) {
    std::string text = "Name,Sides\n";
    const std::vector<ShapeSides> sides = sides_of_shapes(job);
    for (std::size_t index = 0; index < sides.size(); ++index) {
        text += fmt::format("{},\"({})\"\n", job.shapes[index]->name, fmt::join(numbers_of(sides[index]), ","));
    }
    return text;
}

// The columns are the members of FMipwrightBlockRow.
std::string block_data_table(const ExportJob& job, const BlockRows& rows) {
    const std::vector<std::string> identifiers = block_identifiers(job.table);
    std::string text = "Name,Id,DisplayName,Shape,Page,AlphaMode,Index,Weights,bSolid,JoinGroup,JoinDirections,"
                       "bJoinsSolid,TileIndex,TileFor,Icon\n";
    for (std::size_t index = 0; index < identifiers.size(); ++index) {
        const TableBlock& block = job.table.blocks[index];
        const BlockRows::Joining& joining = rows.joining[index];
        text += fmt::format(
            "{},{},{},{},{},{},{},\"({})\",{},{},{},{},{},\"({})\",\"{}\"\n", identifiers[index], block.id,
            csv_field(block.name), block.shape().name, block.page, name_in(alpha_mode_names, block.alpha_mode),
            block.first_row(),
            fmt::join(std::span(rows.weights).subspan(block.first_row(), row_count(block.appearance->states.front())),
                      ","),
            block.is_solid(), joining.group, joining.directions, joining.solid, joining.tile_index,
            fmt::join(block.tiles->empty() ? std::vector<int>() : tiles_by_mask(block.tiles->size()), ","),
            icon_text(job, index));
    }
    return text;
}

// The columns are the members of FMipwrightStateRow.
std::string state_data_table(const ExportJob& job, const BlockRows& rows) {
    std::string text = "Name,Id,State,Values,Index,Weights,Shapes,JoinFamily,JoinMask\n";
    for (const TableBlock& block : job.table.blocks) {
        for (std::size_t index = 0; index < block.states.size(); ++index) {
            const BlockState& state = block.appearance->states[index];
            const auto [first_look, join] = block.states[index];
            const int first = block.looks[first_look].row;
            std::vector<std::string_view> shapes;
            for (const int shape : std::span(rows.shapes).subspan(first, row_count(state))) {
                shapes.push_back(job.shapes[shape]->name);
            }
            text += fmt::format("S{0}_{1},{0},{1},{2},{3},\"({4})\",\"({5})\",{6},{7}\n", block.id, state.number,
                                csv_field(block.appearance->key_of(state)), first,
                                fmt::join(std::span(rows.weights).subspan(first, shapes.size()), ","),
                                fmt::join(shapes, ","), join.family, join.mask);
        }
    }
    return text;
}

// For each side of a cube: its shape, its normal and the steps round it, with Y and Z traded.
std::string joined_sides_code() {
    const auto vector_code = [](glm::ivec3 step) {
        return fmt::format("FIntVector({}, {}, {})", step.x, step.z, step.y);
    };
    std::string text;
    for (const Direction side : directions) {
        std::vector<std::string> steps;
        std::ranges::transform(steps_round(side), std::back_inserter(steps), vector_code);
        text += fmt::format("            {{TEXT(\"{}\"), {}, {{{}}}}},\n", cube_side(side).name,
                            vector_code(step_of(side)), fmt::join(steps, ", "));
    }
    return text;
}

// Unreal's Z is up, and it is left-handed: it takes our X, Z and Y, as its glTF importer does.
std::string grid_data_table(const ExportJob& job) {
    std::string text = "Name,Id,Place,Rotation,State\n";
    int number = 0;
    for (const Instance& one : *job.project.instances) {
        const glm::quat turn = glm::quat_cast(rotation_of(one.orientation));
        text += fmt::format("I{},{},\"(X={},Y={},Z={})\",\"(X={},Y={},Z={},W={})\",{}\n", number++, one.block,
                            one.position.x, one.position.z, one.position.y, 0 - turn.x, 0 - turn.z, 0 - turn.y, turn.w,
                            one.state);
    }
    return text;
}

// The second UV set carries each face's number.
ByteParts shapes_glb(const ExportJob& job) {
    GlbBuilder glb;
    for (const Shape* listed : job.shapes) {
        const Shape& shape = *listed;
        std::vector<glm::vec2> uvs;
        std::vector<glm::vec2> faces;
        for (const ShapeCorner& corner : corners_of(shape)) {
            uvs.push_back(corner.uv);
            faces.emplace_back(corner.patch, 0);
        }
        if (uvs.empty()) {
            continue;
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
    job.data.set("lookup_code", job.shader(ShaderLanguage::Hlsl));
    const BlockRows rows(job);
    job.data.set("sides", joined_sides_code());
    job.add("Blocks.csv", block_data_table(job, rows));
    job.add("States.csv", state_data_table(job, rows));
    job.add("ShapeSides.csv", shape_data_table(job));
    job.add("import_blocks.py", texts::import_blocks_py);
    job.add("Grid.csv", grid_data_table(job));
    job.result.files.push_back({"Shapes.glb", shapes_glb(job)});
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
            .array_layers = TextureLayers::limit,
            .takes_short_chains = false,
            .green_is_down = true,
            // It is the only format that every Unreal reads from a DDS.
            .takes_only_bgra8 = true,
            // It takes an array of one layer for no array.
            .least_array_layers = 2};
}

}  // namespace mipwright
