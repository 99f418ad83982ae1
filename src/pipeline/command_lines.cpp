#include "pipeline/command_lines.h"

#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

std::string line_of(std::vector<std::string> parts) {
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, " "));
}

// Empty for an empty value.
std::string flag_with(std::string_view flag, const std::string& value) {
    return value.empty() ? "" : fmt::format("--{} {}", flag, shell_word(value));
}

std::string source_flags(const Source& source) {
    const bool is_sheet = source.kind == SourceKind::Sheet;
    const auto number = [&](int value, int usual) { return is_sheet && value != usual ? std::to_string(value) : ""; };
    return line_of({fmt::format("--{}", name_in(source_kind_names, source.kind)), shell_word(source.path.string()),
                    flag_with("cell", source.cell_size ? to_string(*source.cell_size) : ""),
                    flag_with("margin", number(source.margin, 0)), flag_with("spacing", number(source.spacing, 0)),
                    flag_with("first-id", number(source.first_id, 1)),
                    is_sheet && source.keep_layout ? "--keep-layout" : ""});
}

}  // namespace

std::string flags_text(const Overrides& overrides) {
    std::vector<std::string> flags;
    for (const auto& [setting, value] : overrides) {
        const std::string text = setting_text(*setting, value);
        if (setting->flag_for_each_choice) {
            flags.push_back(value.empty() ? "" : "--" + text);
        } else if (setting->kind == SettingKind::Switch) {
            flags.push_back(flag_of(*setting) + (value.front() != 0 ? "" : "=" + text));
        } else {
            flags.push_back(flag_of(*setting) + " " + text);
        }
    }
    return line_of(flags);
}

std::string mips_command(const LooseTexture& texture, const Path& output, bool zstd) {
    const std::string extension = lower_case_extension(texture.path);
    const bool keeps =
        (extension == ".dds" || extension == ".ktx2" || extension == ".exr") && !texture.mips.remake_mips;
    Settings settings{texture.mips,
                      {.reads = texture.sampler.reads,
                       .alpha_mode = texture.sampler.alpha_mode,
                       .alpha_cutoff = texture.sampler.alpha_cutoff}};
    settings.mips.wrap = texture.mips.tiling();
    settings.mips.remake_mips = false;
    settings.mips.keep_mips = keeps;
    std::string inputs = shell_word(texture.path.string());
    for (const Path& face : texture.other_faces) {
        inputs += texture.mips.cube ? " " + shell_word(face.string()) : "";
    }
    std::vector<std::string> parts{"mipwright mips",
                                   inputs,
                                   "-o",
                                   shell_word(output.string()),
                                   zstd ? "--zstd" : "",
                                   flags_text(differences(mips_defaults, settings)),
                                   flag_with("roughness-from", texture.roughness_from.string()),
                                   flag_with("model", texture.islands_from.string())};
    for (const auto& [level, file] : texture.painted) {
        parts.push_back(flag_with("level", fmt::format("{}={}", level, file.string())));
    }
    for (std::size_t channel = 0; channel < channel_names.size(); ++channel) {
        if (const std::optional<ChannelSource>& source = texture.packed.at(channel)) {
            parts.push_back(flag_with(channel_names.at(channel),
                                      (source->file.empty() ? "" : source->file.string() + ":") + source->channel));
        }
    }
    return line_of(parts);
}

std::string check_command(const LooseTexture& texture) {
    return check_command(texture.path, differences({}, {texture.mips, texture.sampler}));
}

std::string check_command(const Path& project, const Overrides& changes) {
    return line_of({"mipwright check", shell_word(project.string()), flags_text(changes)});
}

std::string cook_command(const Path& input, const Overrides& changes, const Path& folder) {
    return line_of(
        {"mipwright cook", shell_word(input.string()), "-o", shell_word(folder.string()), flags_text(changes)});
}

std::string export_command(const Path& project, const Overrides& changes, const ExportTarget& target) {
    return line_of({"mipwright export", shell_word(project.string()), "-o", shell_word(target.folder.string()),
                    flags_text(changes), flag_with("template", target.user_template.string())});
}

std::string new_atlas_command(const Path& project, const Overrides& changes, const Source& source) {
    return line_of({"mipwright atlas new -o", shell_word(project.string()), source_flags(source), flags_text(changes)});
}

}  // namespace mipwright
