#include "export_record.h"

#include "base/text.h"
#include "platform/files.h"

#include <fmt/core.h>

namespace mipwright {

// A line for each file, so that whatever a merge makes of two records is one too.
ExportRecord ExportRecord::in(const Path& folder) {
    constexpr std::size_t digest_length = 16;
    ExportRecord record;
    for (const std::string_view own_name : {name, coming_name}) {
        auto stream = stream_of(folder / own_name);
        for (std::string line; std::getline(stream, line);) {
            if (line.find(' ') == digest_length) {
                record.digests[trimmed(line.substr(digest_length))].insert(line.substr(0, digest_length));
            }
        }
    }
    return record;
}

bool ExportRecord::has(const std::string& file, const std::string& digest) const {
    return digests.contains(file) && digests.at(file).contains(digest);
}

std::string ExportRecord::text() const {
    std::string lines =
        "# What mipwright wrote here. An export replaces only these files, and only if they are unedited.\n";
    for (const auto& [file, own] : digests) {
        for (const std::string& digest : own) {
            lines += fmt::format("{} {}\n", digest, file);
        }
    }
    return lines;
}

}  // namespace mipwright
