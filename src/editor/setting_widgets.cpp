#include "setting_widgets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

struct Option {
    std::string label;
    SettingValue value;
};

std::vector<Option> options_of(const Setting& setting) {
    std::vector<Option> options;
    if (!setting.automatic.empty()) {
        options.push_back({"auto", std::nullopt});
    }
    for (std::size_t index = 0; index < setting.choices.size(); ++index) {
        options.push_back({setting.choices[index] == "srgb" ? "sRGB" : std::string(setting.choices[index]),
                           static_cast<double>(index)});
    }
    for (int value = 1; setting.kind == SettingKind::PowerOfTwo && value <= setting.max; value *= 2) {
        options.push_back({fmt::format("{}×", value), value});
    }
    return options;
}

void draw_choice(const Setting& setting, SettingValue& value, const std::string& tip) {
    const std::vector<Option> options = options_of(setting);
    const bool open = ImGui::BeginCombo("##choice", std::ranges::find(options, value, &Option::value)->label.c_str());
    if (!open) {
        mark_last_item(setting.label);
        tooltip(tip);
        return;
    }
    for (const Option& option : options) {
        if (ImGui::Selectable(option.label.c_str(), option.value == value)) {
            value = option.value;
        }
        mark_last_item(fmt::format("{}/{}", setting.label, option.label));
    }
    ImGui::EndCombo();
}

// A slider spans the range that is useful. Typing (Ctrl+click) reaches all that is allowed.
void draw_number(const Setting& setting, SettingValue& value, const std::string& tip) {
    constexpr float reset_width = 28;
    if (!value) {
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
        if (button({.label = "auto", .tip = tip + ". Click to set a value", .width = -FLT_MIN})) {
            value = setting.suggested;
        }
        ImGui::PopStyleVar();
        mark_last_item(setting.label);
        return;
    }
    if (!setting.automatic.empty()) {
        ImGui::SetNextItemWidth(-reset_width - 2);
    }
    const double low = std::max(setting.min, -setting.slider_reach);
    const double high = std::min(setting.max, setting.slider_reach);
    const bool whole = setting.kind == SettingKind::Integer;
    double number = *value;
    if (ImGui::SliderScalar("##number", ImGuiDataType_Double, &number, &low, &high, whole ? "%.0f" : "%.2f") &&
        std::isfinite(number)) {
        value = std::clamp(whole ? std::round(number) : number, setting.min, setting.max);
    }
    mark_last_item(setting.label);
    tooltip(tip + ". Ctrl+click to type a value");
    if (!setting.automatic.empty()) {
        ImGui::SameLine(0, 2);
        if (button({.icon = icon::close,
                    .label = setting.label + "/auto",
                    .tip = "Back to auto",
                    .icon_only = true,
                    .width = reset_width})) {
            value.reset();
        }
    }
}

// Returns whether the value changed.
bool draw_setting(const Setting& setting, Settings& settings) {
    const std::string tip =
        setting.automatic.empty() ? setting.help : fmt::format("{}. Auto: {}", setting.help, setting.automatic);
    const SettingValue before = setting.access.get(settings);
    SettingValue value = before;
    ImGui::PushID(&setting);
    property(setting.label, tip);
    if (setting.kind == SettingKind::Switch) {
        bool on = value != 0;
        ImGui::Checkbox("##switch", &on);
        mark_last_item(setting.label);
        tooltip(tip);
        value = on ? 1 : 0;
    } else if (setting.kind == SettingKind::Choice || setting.kind == SettingKind::PowerOfTwo) {
        draw_choice(setting, value, tip);
    } else {
        draw_number(setting, value, tip);
    }
    ImGui::PopID();
    setting.access.set(settings, value);
    return value != before;
}

bool draw_group(SettingGroup group, Settings& settings, std::initializer_list<std::string_view> left_out) {
    bool changed = false;
    for (const Setting* setting : settings_in(group)) {
        if (setting->choices.size() != 1 && std::ranges::count(left_out, setting->key) == 0) {
            changed = draw_setting(*setting, settings) || changed;
        }
    }
    return changed;
}

}  // namespace

void draw_project_settings(Frame& frame, SettingGroup group, std::initializer_list<std::string_view> left_out) {
    Settings settings = frame.project.settings;
    if (draw_group(group, settings, left_out)) {
        frame.drag_edit(SetSettings{settings});
    }
}

void draw_subject_settings(Frame& frame, std::initializer_list<std::string_view> left_out) {
    const LooseTexture* texture = frame.project.find_texture(frame.selection.subject.texture);
    heading(texture != nullptr ? "Mips of this texture" : "Mips of the atlas");
    if (texture == nullptr) {
        draw_project_settings(frame, SettingGroup::Mips, left_out);
        return;
    }
    Settings own{.mips = texture->mips};
    if (draw_group(SettingGroup::Mips, own, left_out)) {
        frame.drag_edit(SetTextureMips{texture->path, own.mips});
    }
}

}  // namespace mipwright
