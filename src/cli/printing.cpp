#include "printing.h"

#include "base/text.h"

#include <fmt/format.h>

namespace mipwright {

void print_diagnostics(const Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 3> severities{"note", "warning", "error"};
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}: {}\n", name_in(severities, diagnostic.severity), diagnostic.text());
    }
}

void print_written(const OutputFiles& written, bool only_warnings) {
    print_diagnostics(written.notes);
    print_diagnostics(written.warnings);
    for (const Path& file : only_warnings ? std::vector<Path>() : written.files) {
        fmt::print("wrote {}\n", file.string());
    }
}

void throw_failures(const std::vector<std::pair<Path, Diagnostic>>& failures, std::size_t input_count) {
    std::vector<std::string> failed;
    for (const auto& [input, error] : failures) {
        print_diagnostics({error});
        failed.push_back(input.string());
    }
    if (!failed.empty()) {
        throw InputError(
            fmt::format("{} of {} failed: {}", failed.size(), counted(input_count, "file"), fmt::join(failed, ", ")));
    }
}

}  // namespace mipwright
