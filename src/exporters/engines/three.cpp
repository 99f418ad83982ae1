#include "export_job.h"

namespace mipwright {
namespace {

void export_three(ExportJob& job) {
    job.data.set("grid", demo_numbers(job));
    for (const char* name : {"blocks.js", "blocks.glsl", "grid.json", "index.html"}) {
        job.render(name, name);
    }
}

}  // namespace

Exporter three_exporter() {
    return {.add_files = export_three, .readme = "three.md", .own_origin = UvOrigin::BottomLeft};
}

}  // namespace mipwright
