#include "document/preferences.h"

#include "base/json_text.h"
#include "platform/files.h"
#include "platform/system.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

constexpr const char* preferences_format = "mipwright-settings";

Preferences preferences_in(const Json& json) {
    if (json.at("format") != preferences_format) {
        throw InputError("it is another kind of file");
    }
    Preferences values{.maximised = json.value("maximised", false)};
    for (const auto& [workspace, widths] : json.value("panes", std::map<std::string, Json>())) {
        values.panes[workspace] = {integer_of(widths.at(0)), integer_of(widths.at(1))};
    }
    for (const std::string& path : json.value("recent", std::vector<std::string>())) {
        values.recent.emplace_back(path);
    }
    if (const Json window = json.value("window", Json()); !window.is_null()) {
        const auto side = [&](int index) { return static_cast<int>(std::clamp<double>(window.at(index), -1e6, 1e6)); };
        values.window = {side(0), side(1), side(2), side(3)};
    }
    if (const Json scale = json.value("scale", Json("auto")); scale != "auto") {
        values.scale = std::clamp<double>(scale, 1, greatest_scale);
    }
    return values;
}

}  // namespace

void Preferences::remember(const Path& path) {
    constexpr std::size_t most = 12;
    const Path whole = resolved(path);
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    recent.resize(std::min(recent.size(), most));
}

PreferenceFile::PreferenceFile(Path file) : file_(std::move(file)) {
    if (stamp_of(file_).exists) {
        read();
    }
}

void PreferenceFile::read() {
    try {
        const std::string text(as_text(read_file(file_)));
        require_json_within_limits(text);
        written_ = values = preferences_in(Json::parse(text));
        text_ = text;
    } catch (const std::exception&) {
        const Path aside = Path(file_).replace_extension(".damaged.json");
        has_failed_ = !rename_file(file_, aside);
        warnings.push_back(
            warning(file_, "the settings are damaged, so the usual ones apply",
                    has_failed_ ? "mend or delete the file" : "the file is now " + aside.filename().string()));
    }
}

void PreferenceFile::write() {
    Json json{{"format", preferences_format}, {"version", 1}};
    json.update(Json::parse(text_));
    json["recent"] = values.recent;
    json["window"] =
        values.window ? Json{values.window->x, values.window->y, values.window->width, values.window->height} : Json();
    json["maximised"] = values.maximised;
    json["scale"] = values.scale ? Json(*values.scale) : Json("auto");
    json["panes"] = values.panes;
    StagedFiles staged;
    staged.add(file_, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    staged.commit();
}

bool PreferenceFile::keep(bool at_once) {
    const auto now = std::chrono::steady_clock::now();
    if (!has_failed_ && values != written_ && (at_once || now - last_write_ > std::chrono::seconds(1))) {
        last_write_ = now;
        written_ = values;
        try {
            write();
        } catch (const std::exception& error) {
            has_failed_ = true;
            warnings.push_back(diagnose(error).as_warning());
        }
    }
    return !has_failed_ && values != written_;
}

}  // namespace mipwright
