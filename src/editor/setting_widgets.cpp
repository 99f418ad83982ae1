#include "setting_widgets.h"

#include "exporters/exporters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

struct Option {
    std::string label;
    SettingValue value;
};

// The choices that automatic settings have come to for what is on screen, where one choice holds for all of it.
Settings settings_in_effect(const Frame& frame) {
    Settings settings{.exports = {.uv_origin = own_uv_origin(frame.project.settings.exports.engine)}};
    const Inspected* subject = frame.workspace == Workspace::Atlas ? nullptr : frame.results.inspected().get();
    if (subject != nullptr) {
        settings.mips = {.colour_space = subject->main.ours->colour_space, .format = subject->main.ours->format()};
    }
    if (subject != nullptr && subject->subject.kind == Subject::Kind::Texture) {
        settings.sampler = {.sampling = Sampling::Linear,
                            .alpha_mode = alpha_mode_for(subject->main.alpha, {}, subject->main.settings)};
    } else if (frame.results.table()) {
        settings.sampler.sampling = frame.results.table()->sampler.sampling;
    }
    return settings;
}

std::string_view choice_label(const Setting& setting, double value) {
    const std::string_view name = setting.choices[static_cast<std::size_t>(value)];
    return name == "srgb" ? "sRGB" : name;
}

std::vector<Option> options_of(const Setting& setting, SettingValue in_effect) {
    std::vector<Option> options;
    if (!setting.automatic.empty()) {
        options.push_back(
            {in_effect ? fmt::format("auto: {}", choice_label(setting, *in_effect)) : "auto", std::nullopt});
    }
    for (int index = 0; index < std::ssize(setting.choices); ++index) {
        options.push_back({std::string(choice_label(setting, index)), index});
    }
    for (int value = 1; setting.kind == SettingKind::PowerOfTwo && value <= setting.max; value *= 2) {
        options.push_back({fmt::format("{}×", value), value});
    }
    return options;
}

void draw_choice(const Setting& setting, SettingValue& value, const Settings& in_effect, const std::string& tip) {
    const std::vector<Option> options = options_of(setting, value ? std::nullopt : setting.access.get(in_effect));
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
bool draw_setting(const Setting& setting, Settings& settings, const Settings& in_effect) {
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
        draw_choice(setting, value, in_effect, tip);
    } else {
        draw_number(setting, value, tip);
    }
    ImGui::PopID();
    setting.access.set(settings, value);
    return value != before;
}

}  // namespace

bool draw_settings(const Frame& frame, SettingGroup group, Settings& settings,
                   std::initializer_list<std::string_view> left_out) {
    const Settings in_effect = settings_in_effect(frame);
    bool changed = false;
    for (const Setting* setting : settings_in(group)) {
        if (setting->choices.size() != 1 && std::ranges::count(left_out, setting->key) == 0) {
            changed = draw_setting(*setting, settings, in_effect) || changed;
        }
    }
    return changed;
}

void draw_project_settings(Frame& frame, SettingGroup group, std::initializer_list<std::string_view> left_out) {
    Settings settings = frame.project.settings;
    if (draw_settings(frame, group, settings, left_out)) {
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
    if (draw_settings(frame, SettingGroup::Mips, own, left_out)) {
        frame.drag_edit(SetTextureMips{texture->path, own.mips});
    }
}

}  // namespace mipwright
