#include "export_job.h"

namespace mipwright {
namespace {

void export_three(ExportJob& job) {
    set_demo_data(job);
    job.render("blocks.js", texts::blocks_js);
    job.add("blocks.glsl", job.shader(ShaderLanguage::Glsl));
    job.render("grid.json", texts::grid_json);
    job.render("index.html", texts::index_html);
}

}  // namespace

Exporter three_exporter() {
    return {.add_files = export_three, .readme = texts::three_md, .own_origin = UvOrigin::BottomLeft};
}

}  // namespace mipwright
