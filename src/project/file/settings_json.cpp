#include <fmt/format.h>

#include "entry_json.h"

namespace mipwright {
namespace {

Json setting_json(const Setting& setting, const SettingValue& value) {
    if (value.empty()) {
        return "auto";
    }
    switch (setting.kind) {
    case SettingKind::Switch:
        return value.front() != 0;
    case SettingKind::Choice:
        return setting.choices[static_cast<std::size_t>(value.front())];
    case SettingKind::Integer:
    case SettingKind::PowerOfTwo:
        return static_cast<int>(value.front());
    case SettingKind::NumberForEachLevel:
        return value;
    case SettingKind::Number:
        break;
    }
    return value.front();
}

}  // namespace

Json group_json(const Settings& settings, SettingGroup group, SettingsOf owner) {
    Json json = Json::object();
    for (const Setting* setting : settings_in(group, owner)) {
        json[setting->key] = setting_json(*setting, setting->access.get(settings));
    }
    return json;
}

void read_group(const std::optional<JsonField>& json, SettingGroup group, SettingsOf owner, Settings& settings) {
    for (const Setting* setting : settings_in(group, owner)) {
        const std::optional<JsonField> value = json ? json->find(setting->key) : std::nullopt;
        if (!value) {
            continue;
        }
        const std::string text = value->as_typed();
        try {
            setting->access.set(settings, parse_setting(*setting, text));
        } catch (const InputError& error) {
            throw value->error(fmt::format("is wrong: {}", error.what()));
        }
    }
    // A file from before our filter has its bias for the plain sampler, and our filter would be blurred by it.
    if (group == SettingGroup::Sampler && json && !json->find("reads") && settings.sampler.lod_bias != 0) {
        settings.sampler.reads = 0;
    }
}

}  // namespace mipwright
