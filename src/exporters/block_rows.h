#pragma once

#include "export_job.h"

namespace mipwright {

// Gives templates `blocks`, each with its `identifier`, `id`, `name` as that literal, and so on, and `weights`.
void set_block_data(ExportJob& job, const std::function<std::string(const std::string&)>& literal);

// Warns if there are any.
void draw_coverage_as_cutout(ExportJob& job);

}  // namespace mipwright
