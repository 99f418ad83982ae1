#include "options.h"
#include "base/text.h"

#include <fmt/format.h>

namespace mipwright {

namespace {

void add_choice_flags(CLI::App& app, const Setting& setting, const std::string& heading, Overrides& overrides) {
    CLI::Option* first = nullptr;
    for (const std::string_view choice : setting.choices) {
        const auto choose = [&setting, &overrides, choice] {
            overrides.push_back({&setting, parse_setting(setting, choice)});
        };
        const std::string help = first == nullptr ? fmt::format("{} (default: {})", setting.help, setting.automatic)
                                                  : fmt::format("The other choice to {}", first->get_name());
        CLI::Option* flag = app.add_flag_callback(fmt::format("--{}", choice), choose, help)->group(heading);
        if (first != nullptr) {
            flag->excludes(first);
        }
        first = flag;
    }
}

}  // namespace

CLI::Option* add_text_option(CLI::App& app, const std::string& flag, const std::string& value_name,
                             const std::string& help, const std::function<void(const std::string&)>& take) {
    const auto take_naming_flag = [=](const std::string& text) { naming_file(flag, [&] { take(text); }); };
    return app.add_option_function<std::string>(flag, take_naming_flag, help)->type_name(value_name)->take_last();
}

CLI::Option* add_path_option(CLI::App& app, const std::string& flag, const std::string& value_name,
                             const std::string& help, Path& target) {
    return add_text_option(app, flag, value_name, help, [&target](const std::string& text) { target = text; });
}

CLI::Option* add_count_option(CLI::App& app, const std::string& flag, const std::string& help, int& target, int max,
                              int min) {
    const Setting range{.kind = SettingKind::Integer, .min = static_cast<double>(min), .max = static_cast<double>(max)};
    return add_text_option(app, flag, "N", help, [range, &target](const std::string& text) {
        target = static_cast<int>(parse_setting(range, text).front());
    });
}

CLI::Option* add_number_option(CLI::App& app, const std::string& flag, const std::string& help,
                               std::optional<double>& target, double max) {
    const Setting range{.kind = SettingKind::Number, .max = max};
    return add_text_option(app, flag, "X", help,
                           [range, &target](const std::string& text) { target = parse_setting(range, text).front(); });
}

void add_setting(CLI::App& app, const Setting& setting, const Settings& defaults, const std::string& heading,
                 Overrides& overrides) {
    const std::string flag = flag_of(setting);
    const auto take = [&](const std::string& text) { overrides.push_back({&setting, parse_setting(setting, text)}); };
    if (setting.flag_for_each_choice) {
        add_choice_flags(app, setting, heading, overrides);
        return;
    }
    if (setting.kind == SettingKind::Switch) {
        app.add_flag(flag, setting.help)
            ->each([flag, take](const std::string& text) { naming_file(flag, [&] { take(text); }); })
            ->group(heading);
        return;
    }

    const SettingValue initial = setting.access.get(defaults);
    std::string value_name = setting.kind == SettingKind::Number ? "X" : "N";
    const std::string default_text = initial.empty() ? setting.automatic : setting_text(setting, initial);
    if (setting.kind == SettingKind::Choice) {
        value_name = fmt::format("{}", fmt::join(setting.choices, "|"));
    } else if (setting.kind == SettingKind::SizeOrChoice) {
        value_name = fmt::format("WxH|{}", fmt::join(setting.choices, "|"));
    } else if (setting.kind == SettingKind::NumberForEachLevel) {
        value_name = "X[,X...]";
    }
    add_text_option(app, flag, initial.empty() ? "auto|" + value_name : value_name,
                    fmt::format("{} (default: {})", setting.help, default_text), take)
        ->group(heading);
}

void add_source(CLI::App& command, Source& source) {
    const auto choose = [&source](SourceKind kind) {
        return [&source, kind](const std::string& path) {
            source.kind = kind;
            source.path = path;
        };
    };
    CLI::Option* tiles =
        add_text_option(command, "--tiles", "DIR", "A folder with an image for each cell", choose(SourceKind::Tiles));
    CLI::Option* sheet =
        add_text_option(command, "--sheet", "IMAGE", "One image with a grid of cells", choose(SourceKind::Sheet))
            ->excludes(tiles);
    CLI::Option* tileset =
        add_text_option(command, "--tileset", "X.tsx", "A Tiled tileset", choose(SourceKind::Tileset))
            ->excludes(tiles, sheet);
    CLI::Option* pack =
        add_text_option(command, "--pack", "DIR|ZIP", "A Minecraft-style resource pack", choose(SourceKind::Pack))
            ->excludes(tiles, sheet, tileset);
    CLI::Option* model =
        add_text_option(command, "--model", "FILE", "A block's model: .bbmodel, .gltf, .glb, .obj or Minecraft's .json",
                        choose(SourceKind::Model))
            ->excludes(tiles, sheet, tileset, pack);
    const auto take_bases = [&source](const std::vector<std::string>& paths) {
        source.bases.assign(paths.begin(), paths.end());
    };
    CLI::Option* base =
        command
            .add_option_function<std::vector<std::string>>(
                "--base", take_bases, "A pack, or the game's JAR, that the pack borrows from. Repeat it, nearest first")
            ->type_name("DIR|ZIP|JAR")
            ->excludes(tiles, sheet, tileset);
    CLI::Option* cell =
        add_text_option(command, "--cell", "WxH", "The size of a sheet's cells, or the size to scale tiles to",
                        [&source](const std::string& text) { source.cell_size = parse_size(text); });
    CLI::Option* pattern = command.add_flag_callback(
        "--test-pattern", [&source] { source.kind = SourceKind::TestPattern; }, "512 labelled hexagonal blocks");
    for (CLI::Option* option : {tiles, sheet, tileset, pack, base, model, cell,
                                pattern->excludes(tiles, sheet, tileset, pack, base, model, cell)}) {
        option->group("Source");
    }
    for (CLI::Option* option :
         {add_count_option(command, "--margin", "Texels round the sheet's cells", source.margin, max_image_side),
          add_count_option(command, "--spacing", "Texels between the sheet's cells", source.spacing, max_image_side),
          add_count_option(command, "--first-id", "The ID of the top left cell (default: 1)", source.first_id,
                           max_block_id),
          command.add_flag("--keep-layout", source.keep_layout, "The page is the sheet, texel for texel")}) {
        option->needs(sheet)->group("Source");
    }
}

void add_other_images(CLI::App& command, LooseTexture& texture) {
    const std::string heading = "From other images";

    for (std::size_t channel = 0; channel < channel_names.size(); ++channel) {
        const std::string_view name = channel_names.at(channel);
        add_text_option(
            command, fmt::format("--{}", name), "SOURCE",
            fmt::format("Take {} from FILE's red, from FILE:r|g|b|a, from the image's own r|g|b|a, or 0 or 1", name),
            [&texture, channel](const std::string& text) { texture.packed.at(channel) = ChannelSource::parse(text); })
            ->group(heading);
    }
    add_path_option(command, "--roughness-from", "NORMALS",
                    "The image is roughness: widen its mips by how much this normal map varies", texture.roughness_from)
        ->group(heading);
    add_path_option(command, "--model", "X.gltf|X.glb|X.obj",
                    "Fill the space between this model's UV islands, and filter each alone", texture.islands_from)
        ->group(heading);
    const auto take_levels = [&texture](const std::vector<std::string>& levels) {
        for (const std::string& text : levels) {
            const std::size_t sign = text.find('=');
            const auto level = parse_integer(text.substr(0, sign));
            if (!level || *level < 0 || *level > most_level_values || sign == std::string::npos ||
                sign + 1 == text.size()) {
                throw InputError("--level", fmt::format("\"{}\" is not supported", text),
                                 "give a level and an image, as in 2=painted.png");
            }
            texture.painted[static_cast<int>(*level)] = text.substr(sign + 1);
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--level", take_levels, "Replace one level with a painted image of its size. Repeat it for more")
        ->type_name("K=FILE")
        ->allow_extra_args(false)
        ->group(heading);
}

}  // namespace mipwright
