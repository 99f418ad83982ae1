#include "panels/setting_widgets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

struct Option {
    std::string label;
    SettingValue value;
};

std::string value_label(const Setting& setting, double value) {
    if (setting.choices.empty()) {
        return fmt::format("{}{}", value, setting.key == "aniso" ? "×" : "");
    }
    const std::string_view name =
        (setting.key == "engine" ? engine_titles : setting.choices)[static_cast<std::size_t>(value)];
    return std::string(name == "srgb" ? "sRGB" : name);
}

// A meaning that fits the control says more than the word.
std::string automatic_label(const Setting& setting, const SettingValue& in_effect) {
    if (!in_effect.empty()) {
        return "auto: " + value_label(setting, in_effect[0]);
    }
    constexpr std::size_t most_letters = 12;
    if (setting.key == "alpha_coverage") {
        return "auto: not needed";
    }
    return setting.automatic.size() <= most_letters ? setting.automatic : "auto";
}

std::vector<Option> options_of(const Setting& setting, const SettingValue& in_effect) {
    std::vector<Option> options;
    if (!setting.automatic.empty()) {
        options.push_back({automatic_label(setting, in_effect), {}});
    }
    const auto offer = [&](int value) {
        options.push_back({value_label(setting, value), {static_cast<double>(value)}});
    };
    for (int index = 0; index < std::ssize(setting.choices); ++index) {
        offer(index);
    }
    constexpr int least_size = 16;
    for (int value = setting.is_size ? least_size : 1; setting.choices.empty() && value <= setting.max; value *= 2) {
        offer(value);
    }
    return options;
}

void draw_choice(const Setting& setting, SettingValue& value, const Settings& in_effect, const std::string& tip) {
    const std::vector<Option> options =
        options_of(setting, value.empty() ? setting.access.get(in_effect) : SettingValue());
    const std::string preview = value.empty() ? options.front().label : value_label(setting, value[0]);
    combo({setting.label, preview, tip}, [&] {
        for (const Option& choice : options) {
            if (option(setting.label, choice.label, choice.value == value)) {
                value = choice.value;
            }
        }
    });
}

void draw_size_or_choice(const Setting& setting, SettingValue& value, const Settings& in_effect,
                         const std::string& tip) {
    const SettingValue own = setting.access.get(in_effect);
    combo({setting.label,
           value.empty() ? setting.automatic : (value.size() > 1 ? "to a size" : value_label(setting, value[0])), tip},
          [&] {
              for (const Option& choice : options_of(setting, {})) {
                  value = option(setting.label, choice.label, choice.value == value) ? choice.value : value;
              }
              if (option(setting.label, "to a size", value.size() > 1) && value.size() < 2) {
                  value = own.size() > 1 ? own : SettingValue{256, 256};
              }
          });
    for (std::size_t side = 0; side < 2 && value.size() > 1; ++side) {
        const std::string name = side == 0 ? "Width" : "Height";
        property("   " + name, "In texels");
        int texels = static_cast<int>(value[side]);
        ImGui::InputInt(("##" + name).c_str(), &texels, 0, 0);
        mark_last_item(setting.label + "/" + name);
        if (ImGui::IsItemDeactivatedAfterEdit()) {
            value[side] = std::clamp(texels, 1, max_image_side);
        }
    }
}

// A slider spans the range that is useful. Typing (Ctrl+click) reaches all that is allowed.
void draw_slider(const Setting& setting, double& value, const std::string& name, const std::string& tip, int buttons) {
    if (buttons > 0) {
        ImGui::SetNextItemWidth(-(icon_button_width + 2) * static_cast<float>(buttons));
    }
    const double low = std::max(setting.min, -setting.slider_reach);
    const double high = std::min(setting.max, setting.slider_reach);
    const bool whole = setting.kind == SettingKind::Integer;
    double number = value;
    if (ImGui::SliderScalar(("##" + name).c_str(), ImGuiDataType_Double, &number, &low, &high,
                            whole ? "%.0f" : "%.2f") &&
        std::isfinite(number)) {
        value = std::clamp(whole ? std::round(number) : number, setting.min, setting.max);
    }
    mark_last_item(name);
    tooltip(tip + ". Ctrl+click to type a value");
}

// The first value is on the setting's own row, and the last serves every further level.
void draw_level_values(const Setting& setting, SettingValue& values, const std::string& tip) {
    const int count = static_cast<int>(values.size());
    for (int index = 0; index < count; ++index) {
        const bool is_last = index + 1 == count;
        const std::string name = index == 0 ? setting.label : fmt::format("{} {}", setting.label, index + 1);
        if (index > 0) {
            property(fmt::format("   {}level {}", is_last ? "from " : "", index + 1), tip);
        }
        draw_slider(setting, values[index], name, tip, 2);
        if (is_last && icon_button(icon::close, name + "/auto", "Take this value away")) {
            values.pop_back();
        } else if (is_last && count < most_level_values &&
                   icon_button(icon::add, name + "/more", "Give the next level a value of its own")) {
            values.push_back(values.back());
        }
    }
}

void draw_number(const Setting& setting, SettingValue& value, const Settings& in_effect, const std::string& tip) {
    if (value.empty()) {
        const std::string label = automatic_label(setting, setting.access.get(in_effect));
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
        if (button({.icon = icon::add, .label = label, .tip = tip + ". Click to set a value", .width = -FLT_MIN})) {
            value = {setting.suggested};
        }
        ImGui::PopStyleVar();
        mark_last_item(setting.label);
    } else if (setting.kind == SettingKind::NumberForEachLevel) {
        draw_level_values(setting, value, tip);
    } else {
        draw_slider(setting, value[0], setting.label, tip, setting.automatic.empty() ? 0 : 1);
        if (!setting.automatic.empty() && icon_button(icon::close, setting.label + "/auto", "Back to auto")) {
            value.clear();
        }
    }
}

}  // namespace

bool draw_setting(const Setting& setting, Settings& settings, const Settings& in_effect) {
    const std::string tip =
        setting.automatic.empty() ? setting.help : fmt::format("{}. Auto: {}", setting.help, setting.automatic);
    const SettingValue before = setting.access.get(settings);
    SettingValue value = before;
    ImGui::PushID(&setting);
    property(setting.label, tip);
    if (setting.kind == SettingKind::Switch) {
        bool on = value[0] != 0;
        ImGui::Checkbox("##switch", &on);
        mark_last_item(setting.label);
        tooltip(tip);
        value = {on ? 1.0 : 0.0};
    } else if (setting.kind == SettingKind::SizeOrChoice) {
        draw_size_or_choice(setting, value, in_effect, tip);
    } else if (setting.kind == SettingKind::Choice || setting.kind == SettingKind::PowerOfTwo || setting.is_size) {
        draw_choice(setting, value, in_effect, tip);
    } else {
        draw_number(setting, value, in_effect, tip);
    }
    ImGui::PopID();
    setting.access.set(settings, value);
    return value != before;
}

bool is_everyday(const Setting& setting) {
    constexpr auto keys =
        std::to_array<std::string_view>({"skip", "role", "format", "levels", "max_size", "alpha_mode"});
    return std::ranges::count(keys, setting.key) > 0;
}

bool draw_setting_note(const Setting& setting, const std::string& words, ImU32 ink, const Button& look) {
    constexpr float indent = 14;
    ImGui::PushID(&setting);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {6, 0});
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x - (look.label.empty() ? 0 : width_of(look) + 4);
    ImGui::InvisibleButton("note", {std::max(width, 1.0F), height_of(Font::Text)});
    mark_last_item(fmt::format("{}/{}", setting.label, words));
    tooltip(words);
    draw_text(corner + glm::vec2(indent, 1), width - indent, words, ink, Font::Small);
    bool is_pressed = false;
    if (!look.label.empty()) {
        ImGui::SameLine(0, 4);
        is_pressed = button(look);
        mark_last_item(fmt::format("{}/{}", setting.label, look.label));
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return is_pressed;
}

bool draw_setting_origin(const Project& project, const Path& texture, const Setting& setting) {
    const std::string name = project.name_in_folders(texture);
    if (name.empty()) {
        return false;
    }
    const TextureRule* rule = rule_for(setting, project.rules, name);
    const LooseTexture* own = project.find_texture(texture);
    if (own != nullptr &&
        (own->overrules.contains(setting.key) || setting.access.get(own->settings()) != setting.access.get({}))) {
        return draw_setting_note(setting, rule != nullptr ? "overrules " + rule->pattern : "its own", colour::highlight,
                                 {.label = "Reset", .tip = "Leave this setting to the rules"});
    }
    return rule != nullptr && draw_setting_note(setting, "from the rule " + rule->pattern, colour::accent_bright);
}

}  // namespace mipwright
