#pragma once

#include "base/error.h"

#include <map>
#include <set>

namespace mipwright {

// What exports have written into a folder, by which the next one knows a file that is someone else's work.
struct ExportRecord {
    static constexpr std::string_view name = ".mipwright-export";
    // Holds the coming record while the files are renamed, so that a killed export leaves none of them unknown.
    static constexpr std::string_view coming_name = ".mipwright-export-next";

    std::map<std::string, std::set<std::string>> digests;  // By file.

    [[nodiscard]] static ExportRecord in(const Path& folder);
    [[nodiscard]] bool has(const std::string& file, const std::string& digest) const;
    [[nodiscard]] std::string text() const;
};

}  // namespace mipwright
