#include "base/text.h"
#include "block_rows.h"
#include "literals.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// What the two versions call differently.
void set_godot_words(ExportJob& job, bool is_third) {
    constexpr std::array<std::array<const char*, 3>, 12> words{
        {{"shader", "shader", "gdshader"},
         {"tool", "tool", "@tool"},
         {"export", "export", "@export"},
         {"3D", "", "3D"},
         {"Node3D", "Spatial", "Node3D"},
         {"RefCounted", "Reference", "RefCounted"},
         {"Place", "Vector3", "Vector3i"},
         {"Ints", "PoolIntArray", "PackedInt32Array"},
         {"Bytes", "PoolByteArray", "PackedByteArray"},
         {"Vector2s", "PoolVector2Array", "PackedVector2Array"},
         {"Vector3s", "PoolVector3Array", "PackedVector3Array"},
         {"set_uniform", "set_shader_param", "set_shader_parameter"}}};
    for (const auto& [key, third, fourth] : words) {
        job.data.set(key, is_third ? third : fourth);
    }
    job.data.set("third", is_third);
}

// Only IDs are stored in it. Each mesh is built by a script, when a GridMap first needs it.
void add_mesh_library(ExportJob& job) {
    constexpr BlockId last_item = 65535;
    kainjow::mustache::list items;
    for (const TableBlock& block : job.table.blocks) {
        if (block.id > last_item) {
            job.warn(fmt::format("blocks with IDs over {} are not in the MeshLibrary, since a GridMap cannot hold them",
                                 last_item));
            break;
        }
        const auto [low, high] = block.shape().bounds();
        const auto numbers = [](glm::vec3 vector) {
            return fmt::format("{:.4f}, {:.4f}, {:.4f}", vector.x, vector.y, vector.z);
        };
        const bool collides = block.alpha_mode == AlphaMode::Opaque ||
                              (block.alpha_mode != AlphaMode::Blend && block.shape().fills_its_place());
        if (!block.shape().patches.empty()) {
            items.emplace_back(kainjow::mustache::object{{"id", std::to_string(block.id)},
                                                         {"name", ascii_json_literal(block.name)},
                                                         {"collides", collides},
                                                         {"size", numbers(high - low)},
                                                         {"centre", numbers((low + high) / 2.0F)}});
        }
    }
    job.data.set("items", items);
    job.render("block_item.gd", texts::block_item_gd);
    job.render("block_library.tres", texts::block_library_tres);
}

void export_godot(ExportJob& job, bool is_third) {
    const std::string extension = is_third ? "shader" : "gdshader";
    warn_of_coverage_as_cutout(job);
    if (!is_third && job.table.wrap == Wrap::Mirror) {
        job.warn("layers are clamped at their edges, since its shaders cannot mirror them");
    }
    set_godot_words(job, is_third);
    job.data.set("lookup_code", job.shader(ShaderLanguage::Glsl, !is_third));
    set_demo_data(job, false);
    job.render(fmt::format("blocks.{}", extension), texts::blocks_gdshader);
    job.data.set("blend", true);
    job.render(fmt::format("blocks_blend.{}", extension), texts::blocks_gdshader);
    job.render("blocks.gd", texts::blocks_gd);
    job.render("block_mesh.gd", texts::block_mesh_gd);
    job.render("block_rules.gd", texts::block_rules_gd);
    job.render("block_set.gd", texts::block_set_gd);
    job.render("block_set.tres", texts::block_set_tres);
    job.render("block_textures.gd", texts::block_textures_gd);
    job.render("blocks.tscn", texts::blocks_tscn);
    if (!job.icons.empty()) {
        job.add_texture("icons.ktx2", TextureLayers::of(Texture::of(job.icon_sheet, ColourSpace::Srgb)));
    }
    if (!is_third) {
        job.data.set("blends_codes", true);
        job.render("blocks_blend_srgb.gdshader", texts::blocks_gdshader);
        add_mesh_library(job);
    }
}

}  // namespace

Exporter godot_exporter() {
    return {.add_files = [](ExportJob& job) { export_godot(job, false); },
            .readme = texts::godot_md,
            .bc1_has_alpha = false};
}

Exporter godot3_exporter() {
    return {.add_files = [](ExportJob& job) { export_godot(job, true); }, .readme = texts::godot_md};
}

}  // namespace mipwright
