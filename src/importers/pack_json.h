#pragma once

#include "base/files.h"
#include "base/json_text.h"
#include "base/source_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {

// Gives a pack's JSON file to `take`. A broken one becomes a warning, as the game would pass over it too.
template <typename Take>
void read_pack_json(const Path& file, SourceFiles& files, Warnings& warnings, const Take& take) {
    try {
        const Bytes contents = files.read(file, most_text_bytes);
        require_json_within_limits(as_text(contents));
        take(Json::parse(contents, nullptr, true, true));
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        warnings.push_back(
            message(file, fmt::format("left out, since its JSON is wrong ({})", cause.substr(cause.find(']') + 2))));
    } catch (const ArchiveError&) {
        throw;
    } catch (const InputError& error) {
        warnings.push_back(error.names_file() ? error.what()
                                              : message(file, fmt::format("left out, since {}", error.what())));
    }
}

}  // namespace mipwright
