#include "printing.h"

#include "base/text.h"

#include <fmt/format.h>

namespace mipwright {

void print_warnings(const Warnings& warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
}

void print_notes(const Warnings& notes) {
    for (const std::string& note : notes) {
        fmt::print(stderr, "note: {}\n", note);
    }
}

void print_written(const OutputFiles& written, bool only_warnings) {
    print_notes(written.notes);
    print_warnings(written.warnings);
    for (const Path& file : only_warnings ? std::vector<Path>() : written.files) {
        fmt::print("wrote {}\n", file.string());
    }
}

void throw_failures(const std::vector<std::pair<Path, std::string>>& failures, std::size_t input_count) {
    std::vector<std::string> failed;
    for (const auto& [input, error] : failures) {
        fmt::print(stderr, "error: {}\n", error);
        failed.push_back(input.string());
    }
    if (!failed.empty()) {
        throw InputError(
            fmt::format("{} of {} failed: {}", failed.size(), counted(input_count, "file"), fmt::join(failed, ", ")));
    }
}

}  // namespace mipwright
