#include "cook_record.h"

#include "base/json_text.h"
#include "pipeline/library.h"
#include "platform/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

std::string line_text(const std::string& name, const CookedLine& line) {
    const CookedFile& file = line.file;
    return nlohmann::json{name,
                          line.origin,
                          line.key,
                          line.digest,
                          name_in(role_names, file.role),
                          name_of(file.format),
                          file.gpu_bytes,
                          file.reason,
                          file.trial_psnr.value_or(0),
                          line.warnings}
               .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
           '\n';
}

// Empty for a line that is cut off, or names something outside the folder.
std::optional<std::pair<std::string, CookedLine>> read_line(const std::string& text) {
    try {
        require_json_within_limits(text);
        const auto json = nlohmann::json::parse(text);
        const Path name = json.at(0).get<std::string>();
        const auto* role = std::ranges::find(role_names, json.at(4).get<std::string>());
        const auto* format = std::ranges::find(writable_format_names, json.at(5).get<std::string>());
        if (role == role_names.end() || format == writable_format_names.end() || name.has_root_path() ||
            std::count(name.begin(), name.end(), "..") > 0) {
            return std::nullopt;
        }
        const double psnr = json.at(8);
        return {{json.at(0),
                 {json.at(1),
                  json.at(2),
                  json.at(3),
                  {.role = static_cast<Role>(role - role_names.begin()),
                   .format = static_cast<PixelFormat>(format - writable_format_names.begin()),
                   .reason = json.at(7),
                   .trial_psnr = psnr != 0 ? std::optional(psnr) : std::nullopt,
                   .gpu_bytes = integer_of<std::size_t>(json.at(6))},
                  json.at(9)}}};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace

CookRecord::CookRecord(const Path& folder) : file_(folder / cook_record_name) {
    auto stream = stream_of(file_);
    std::string whole;
    for (std::string text; std::getline(stream, text); whole += text + '\n') {
        if (auto line = text.starts_with('[') ? read_line(text) : std::nullopt) {
            lines_.insert(*std::move(line));
        }
    }
    text_hash_ = std::hash<std::string>()(whole);
}

void CookRecord::add(const std::string& name, const CookedLine& line) {
    const std::lock_guard lock(mutex_);
    // The last line may have been cut off.
    append_to_file(file_, '\n' + line_text(name, line));
    text_hash_ = 0;
}

void CookRecord::replace_with(const Lines& lines) {
    std::string text = "# What mipwright cooked here. It replaces and removes only these files.\n";
    for (const auto& [name, line] : lines) {
        text += line_text(name, line);
    }
    if (std::hash<std::string>()(text) != text_hash_) {
        StagedFiles staged;
        staged.add(file_, text);
        staged.commit();
    }
}

}  // namespace mipwright
