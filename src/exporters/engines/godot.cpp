#include "block_rows.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

void export_godot(ExportJob& job, bool is_third) {
    const std::string extension = is_third ? "shader" : "gdshader";
    draw_coverage_as_cutout(job);
    if (!is_third && job.table.wrap == Wrap::Mirror) {
        job.warn("layers are clamped at their edges, since its shaders cannot mirror them");
    }
    job.data.set("third", is_third);
    job.data.set("shader", extension);
    job.data.set("3D", is_third ? "" : "3D");
    job.data.set("Ints", is_third ? "PoolIntArray" : "PackedInt32Array");
    job.data.set("Bytes", is_third ? "PoolByteArray" : "PackedByteArray");
    job.data.set("set_uv", is_third ? "add_uv" : "set_uv");
    job.data.set("set_uniform", is_third ? "set_shader_param" : "set_shader_parameter");
    job.data.set("lookup_code", job.shader(ShaderLanguage::Glsl));
    set_demo_data(job);
    job.render(fmt::format("blocks.{}", extension), texts::blocks_gdshader);
    job.data.set("blend", true);
    job.render(fmt::format("blocks_blend.{}", extension), texts::blocks_gdshader);
    job.render("blocks.gd", texts::blocks_gd);
    job.render("blocks.tscn", texts::blocks_tscn);
}

}  // namespace

Exporter godot_exporter() {
    return {[](ExportJob& job) { export_godot(job, false); }, texts::godot_md};
}

Exporter godot3_exporter() {
    return {[](ExportJob& job) { export_godot(job, true); }, texts::godot_md};
}

}  // namespace mipwright
