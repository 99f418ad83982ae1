#pragma once

#include "pipeline/mip_files.h"
#include "progress_bar.h"

namespace mipwright {

void print_diagnostics(const Diagnostics& diagnostics);
// With `only_warnings`, stdout is left to a JSON document.
void print_written(const OutputFiles& written, bool only_warnings = false);

// Prints each error of a batch, then throws one that names them all. Does nothing if there is none.
void throw_failures(const std::vector<std::pair<Path, Diagnostic>>& failures, std::size_t input_count);

// The bar is gone before anything is printed.
template <typename Work>
auto with_progress_bar(const Work& work) {
    ProgressBar bar;
    return work(bar.progress());
}

}  // namespace mipwright
