#include "export_job.h"

namespace mipwright {

void export_three(ExportJob& job) {
    job.data.set("grid", demo_numbers(job));
    for (const char* name : {"blocks.js", "blocks.glsl", "grid.json", "index.html"}) {
        job.render(name, name);
    }
}

}  // namespace mipwright
