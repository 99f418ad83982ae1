#include "project/setting_table.h"

#include "base/error.h"
#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace mipwright {
namespace {

template <typename Value>
SettingValue to_value(Value value) {
    if constexpr (std::is_enum_v<Value>) {
        return static_cast<int>(value);
    } else {
        return value;
    }
}

template <typename Value>
SettingValue to_value(std::optional<Value> value) {
    return value ? to_value(*value) : std::nullopt;
}

template <typename Value>
void assign(Value& target, SettingValue value) {
    if constexpr (std::is_floating_point_v<Value>) {
        target = value.value();
    } else {
        target = static_cast<Value>(static_cast<int>(value.value()));
    }
}

template <typename Value>
void assign(std::optional<Value>& target, SettingValue value) {
    target.reset();
    if (value) {
        assign(target.emplace(), value);
    }
}

template <typename Group, typename Value>
Setting::Access member(Group Settings::*group, Value Group::*field) {
    return {[=](const Settings& settings) { return to_value(settings.*group.*field); },
            [=](Settings& settings, SettingValue value) { assign(settings.*group.*field, value); }};
}

const std::vector<Setting>& all_settings() {
    static const std::vector<Setting> table{
        {.group = SettingGroup::Mips,
         .key = "filter",
         .label = "Filter",
         .help = "How each level is made from the one above",
         .kind = SettingKind::Choice,
         .choices = filter_names,
         .access = member(&Settings::mips, &MipSettings::filter)},
        {.group = SettingGroup::Mips,
         .key = "colour_space",
         .label = "Colour",
         .help = "Painted colour is sRGB and is filtered in linear light; data such as roughness is linear",
         .kind = SettingKind::Choice,
         .choices = colour_space_names,
         .flag_for_each_choice = true,
         .automatic = "as the file says",
         .access = member(&Settings::mips, &MipSettings::colour_space)},
        {.group = SettingGroup::Mips,
         .key = "wrap",
         .label = "Wrap",
         .help = "What lies beyond the edge, in a cell's gutter and where a scene tiles the image",
         .kind = SettingKind::Choice,
         .choices = wrap_names,
         .access = member(&Settings::mips, &MipSettings::wrap)},
        {.group = SettingGroup::Mips,
         .key = "levels",
         .label = "Levels",
         .help = "At most this many levels, level 0 included",
         .kind = SettingKind::Integer,
         .min = 1,
         .max = 1024,
         .automatic = "down to 1x1",
         .suggested = 4,
         .slider_reach = 15,
         .access = member(&Settings::mips, &MipSettings::levels)},
        {.group = SettingGroup::Mips,
         .key = "alpha_coverage",
         .label = "Keep coverage",
         .help = "Keep the share of texels with alpha above this value, so that a cut-out does not fade",
         .kind = SettingKind::Number,
         .max = 1,
         .automatic = "cut-out cells only",
         .suggested = 0.5,
         .access = member(&Settings::mips, &MipSettings::alpha_coverage)},
        {.group = SettingGroup::Mips,
         .key = "alpha_is_data",
         .label = "Alpha is data",
         .help = "Alpha is a packed mask: it does not weight colour",
         .access = member(&Settings::mips, &MipSettings::alpha_is_data)},
        {.group = SettingGroup::Mips,
         .key = "format",
         .label = "Format",
         .help = "The pixel format that is written",
         .kind = SettingKind::Choice,
         .choices = pixel_format_names,
         .automatic = "an image's own; rgba8 for an atlas",
         .access = member(&Settings::mips, &MipSettings::format)},

        {.group = SettingGroup::Sampler,
         .key = "sampling",
         .label = "Sampling",
         .help = "How the game reads within a level",
         .kind = SettingKind::Choice,
         .choices = sampling_names,
         .automatic = "nearest for cells up to 32 texels, else linear",
         .access = member(&Settings::sampler, &SamplerSettings::sampling)},
        {.group = SettingGroup::Sampler,
         .key = "aniso",
         .label = "Anisotropy",
         .help = "The most samples taken along a surface seen at a grazing angle",
         .kind = SettingKind::PowerOfTwo,
         .min = 1,
         .max = 16,
         .access = member(&Settings::sampler, &SamplerSettings::aniso)},
        {.group = SettingGroup::Sampler,
         .key = "lod_bias",
         .label = "LOD bias",
         .help = "Added to the level in use: above 0 is softer, below 0 is sharper and shimmers more",
         .kind = SettingKind::Number,
         .min = -16,
         .max = 16,
         .slider_reach = 4,
         .access = member(&Settings::sampler, &SamplerSettings::lod_bias)},
        {.group = SettingGroup::Sampler,
         .key = "no_mips",
         .label = "No mips",
         .help = "Read level 0 only",
         .access = member(&Settings::sampler, &SamplerSettings::no_mips)},
        {.group = SettingGroup::Sampler,
         .key = "alpha_mode",
         .label = "Alpha mode",
         .help = "How alpha is drawn; coverage is alpha to coverage",
         .kind = SettingKind::Choice,
         .choices = alpha_mode_names,
         .automatic = "cutout where alpha is only 0 or 1, blend where it is partial",
         .access = member(&Settings::sampler, &SamplerSettings::alpha_mode)},
        {.group = SettingGroup::Sampler,
         .key = "alpha_cutoff",
         .label = "Alpha cutoff",
         .help = "A cut-out shows where its alpha is above this value",
         .kind = SettingKind::Number,
         .max = 1,
         .access = member(&Settings::sampler, &SamplerSettings::alpha_cutoff)},

        {.group = SettingGroup::Layout,
         .key = "gutter",
         .label = "Gutter",
         .help = "Texels round each cell that keep its neighbours out of its mips",
         .kind = SettingKind::Integer,
         .max = 4096,
         .automatic = "half a cell",
         .suggested = 2,
         .slider_reach = 64,
         .access = member(&Settings::layout, &LayoutSettings::gutter)},
        {.group = SettingGroup::Layout,
         .key = "inset",
         .label = "Inset",
         .help = "The share of a cell that its UVs leave out on each side",
         .kind = SettingKind::Number,
         .max = 0.49,
         .slider_reach = 0.25,
         .access = member(&Settings::layout, &LayoutSettings::inset)},

        {.group = SettingGroup::Export,
         .key = "engine",
         .label = "Engine",
         .help = "What the export is made for",
         .kind = SettingKind::Choice,
         .choices = engine_names,
         .access = member(&Settings::exports, &ExportSettings::engine)},
        {.group = SettingGroup::Export,
         .key = "uv_origin",
         .label = "UV origin",
         .help = "The corner where V is 0; it changes the table, never the texels",
         .kind = SettingKind::Choice,
         .choices = uv_origin_names,
         .automatic = "the engine's own",
         .access = member(&Settings::exports, &ExportSettings::uv_origin)},
    };
    return table;
}

SettingValue value_of(const Setting& setting, std::string_view text) {
    if (setting.kind == SettingKind::Switch) {
        return text == "true" || text == "false" ? to_value(text == "true") : std::nullopt;
    }
    if (setting.kind == SettingKind::Choice) {
        const auto choice = std::ranges::find(setting.choices, text);
        return choice != setting.choices.end() ? to_value(choice - setting.choices.begin()) : std::nullopt;
    }
    const SettingValue value = setting.kind == SettingKind::Number ? parse_number(text) : to_value(parse_integer(text));
    const bool allowed =
        value && *value >= setting.min && *value <= setting.max &&
        (setting.kind != SettingKind::PowerOfTwo || std::has_single_bit(static_cast<unsigned>(*value)));
    return allowed ? value : std::nullopt;
}

std::string allowed_values(const Setting& setting) {
    switch (setting.kind) {
    case SettingKind::Switch:
        return "true or false";
    case SettingKind::Choice:
        return fmt::format("{}{}", setting.choices.size() > 1 ? "one of " : "", fmt::join(setting.choices, ", "));
    case SettingKind::Integer:
        return fmt::format("a whole number from {} to {}", setting.min, setting.max);
    case SettingKind::PowerOfTwo:
        return fmt::format("a power of two from {} to {}", setting.min, setting.max);
    case SettingKind::Number:
        break;
    }
    return fmt::format("a number from {} to {}", setting.min, setting.max);
}

}  // namespace

std::vector<const Setting*> settings_in(SettingGroup group) {
    std::vector<const Setting*> found;
    for (const Setting& setting : all_settings()) {
        if (setting.group == group) {
            found.push_back(&setting);
        }
    }
    return found;
}

SettingValue parse_setting(const Setting& setting, std::string_view text) {
    const bool may_be_automatic = !setting.automatic.empty();
    if (may_be_automatic && text == "auto") {
        return std::nullopt;
    }
    if (const SettingValue value = value_of(setting, text)) {
        return value;
    }
    throw InputError({}, fmt::format("\"{}\" is not supported", text),
                     fmt::format("use {}{}", may_be_automatic ? "auto, or " : "", allowed_values(setting)));
}

Settings overridden(Settings settings, const Overrides& overrides) {
    for (const SettingOverride& change : overrides) {
        change.setting->access.set(settings, change.value);
    }
    return settings;
}

}  // namespace mipwright
