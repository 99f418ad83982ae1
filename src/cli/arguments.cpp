#include "cli/cli.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/version.h"
#include "commands.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr int exit_limit_exceeded = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_machine_failed = 3;

// An option whose errors name its flag.
CLI::Option* add_text_option(CLI::App& app, const std::string& flag, const std::string& value_name,
                             const std::string& help, const std::function<void(const std::string&)>& take) {
    const auto take_naming_flag = [=](const std::string& text) { naming_file(flag, [&] { take(text); }); };
    return app.add_option_function<std::string>(flag, take_naming_flag, help)->type_name(value_name)->take_last();
}

CLI::Option* add_count_option(CLI::App& app, const std::string& flag, const std::string& help, int& target, int max,
                              int min = 0) {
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

void add_setting(CLI::App& app, const Setting& setting, const Settings& defaults, const std::string& heading,
                 Overrides& overrides) {
    std::string flag = "--" + setting.key;
    std::ranges::replace(flag, '_', '-');
    if (setting.flag_for_each_choice) {
        add_choice_flags(app, setting, heading, overrides);
        return;
    }
    if (setting.kind == SettingKind::Switch) {
        app.add_flag_callback(
               flag,
               [&] {
                   overrides.push_back({&setting, {1}});
               },
               setting.help)
            ->group(heading);
        return;
    }

    const SettingValue initial = setting.access.get(defaults);
    std::string value_name = setting.kind == SettingKind::Number ? "X" : "N";
    std::string default_text = initial.empty() ? setting.automatic : fmt::format("{}", initial.front());
    if (setting.kind == SettingKind::Choice) {
        value_name = fmt::format("{}", fmt::join(setting.choices, "|"));
        default_text = initial.empty() ? default_text : setting.choices[static_cast<std::size_t>(initial.front())];
    } else if (setting.kind == SettingKind::NumberForEachLevel) {
        value_name = "X[,X...]";
    }
    add_text_option(app, flag, initial.empty() ? "auto|" + value_name : value_name,
                    fmt::format("{} (default: {})", setting.help, default_text),
                    [&](const std::string& text) {
                        overrides.push_back({&setting, parse_setting(setting, text)});
                    })
        ->group(heading);
}

// A mistyped command in a build script must fail, and not open a window.
void refuse_unknown_command(const std::vector<Path>& words) {
    if (!words.empty() && words.front() == words.front().stem() && !std::filesystem::exists(words.front())) {
        throw InputError(words.front(), "there is no such command, file or folder", "see --help");
    }
}

const Arguments& needing_source(const Arguments& given) {
    if (given.source.path.empty() && given.source.kind != SourceKind::TestPattern) {
        throw InputError({}, "the atlas needs a source", "give --tiles, --sheet, --tileset, --pack or --test-pattern");
    }
    return given;
}

class CommandLine {
public:
    explicit CommandLine(const EditorLauncher& run_editor)
        : run_([&](const Arguments& given) {
              refuse_unknown_command(given.inputs);
              run_editor(given.inputs);
          }) {
        app_.get_formatter()->column_width(32);
        app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
        app_.set_version_flag("--version", fmt::format("mipwright {}", version()));
        app_.require_subcommand(0, 1);
        add_inputs(app_, "FILE|FOLDER",
                   "Images, a project or a folder of tiles to open in the editor; with none, the sample", -1)
            ->required(false);
        add_threads(app_);
        describe_info();
        describe_mips();
        describe_atlas();
        describe_export();
        describe_check();
        describe_tune();
        describe_render();
        describe_record();
        app_.footer("Examples:\n  mipwright tiles/" + examples_ +
                    "\n\nExit codes: 0 done, 1 over a --max limit, 2 bad usage or input, 3 the machine failed (no "
                    "display or OpenGL, a full disk).");
    }

    void run(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return;
        } catch (const CLI::ParseError& error) {
            throw InputError({}, error.what(), "see --help");
        }
        with_thread_limit(arguments_.threads, [&] { run_(arguments_); });
    }

private:
    CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                          const std::string& example, void (*action)(const Arguments&)) {
        CLI::App& command = *parent.add_subcommand(name, summary);
        command.footer("Example:\n  mipwright " + example);
        command.callback([this, action] { run_ = action; });
        examples_ += "\n  mipwright " + example;
        add_threads(command);
        return command;
    }

    void add_threads(CLI::App& command) {
        add_count_option(command, "--threads", "Use at most this many threads (default: one for each core)",
                         arguments_.threads, 4096);
    }

    CLI::Option* add_inputs(CLI::App& command, const std::string& name, const std::string& help, int most = 1) {
        const auto take = [this](const CLI::results_t& paths) {
            arguments_.inputs.assign(paths.begin(), paths.end());
            return true;
        };
        return command.add_option(name, take, help)->expected(1, most)->allow_extra_args(most < 0)->required();
    }

    CLI::Option* add_output(CLI::App& command, const std::string& value_name, const std::string& help) {
        return add_text_option(command, "-o,--output", value_name, help,
                               [this](const std::string& path) {
                                   if (path.empty()) {
                                       throw InputError("the path is empty");
                                   }
                                   arguments_.output = path;
                               })
            ->required();
    }

    void add_json(CLI::App& command) { command.add_flag("--json", arguments_.json, "Print one JSON document"); }

    void add_settings(CLI::App& command, std::initializer_list<SettingGroup> groups,
                      SettingsOf owner = SettingsOf::Project, const Settings& defaults = {}) {
        constexpr std::array<std::string_view, setting_group_names.size()> headings{"Mips", "Sampler", "Layout",
                                                                                    "Export"};
        for (const SettingGroup group : groups) {
            for (const Setting* setting : settings_in(group, owner)) {
                add_setting(command, *setting, defaults, std::string(name_in(headings, group)), arguments_.overrides);
            }
        }
    }

    void describe_info() {
        CLI::App& command = add_command(app_, "info", "Describe an image", "info bricks.png --json", run_info);
        add_inputs(command, "IMAGE", "The image to describe");
        add_json(command);
    }

    void describe_mips() {
        CLI::App& command = add_command(app_, "mips", "Make images' mip chains",
                                        "mips bricks.png -o bricks.dds --format bc7", run_mips);
        add_inputs(command, "IMAGE", "One image, or several for a folder or an array", -1);
        add_output(command, "OUT", "X.dds, X.ktx2, or a folder");
        add_text_option(command, "--container", fmt::format("{}", fmt::join(container_names, "|")),
                        "What to write into a folder (default: NAME_mipK.png for each level, or .exr for floats)",
                        [this](const std::string& name) { arguments_.container = parse_container(name); });
        command.add_flag("--array", arguments_.array, "The images are the layers of one file");
        command.add_flag("--zstd", arguments_.zstd, "Pack a KTX2 with zstd");
        add_settings(command, {SettingGroup::Mips}, SettingsOf::LoneImage, mips_defaults);
        add_other_images(command);
    }

    void add_other_images(CLI::App& command) {
        const std::string heading = "From other images";
        LooseTexture& recipe = arguments_.recipe;
        for (std::size_t channel = 0; channel < channel_names.size(); ++channel) {
            const std::string_view name = channel_names.at(channel);
            add_text_option(
                command, fmt::format("--{}", name), "SOURCE",
                fmt::format("Take {} from FILE's red, from FILE:r|g|b|a, from the image's own r|g|b|a, or 0 or 1",
                            name),
                [&recipe, channel](const std::string& text) { recipe.packed.at(channel) = ChannelSource::parse(text); })
                ->group(heading);
        }
        add_text_option(command, "--roughness-from", "NORMALS",
                        "The image is roughness: widen its mips by how much this normal map varies",
                        [&recipe](const std::string& path) { recipe.roughness_from = path; })
            ->group(heading);
    }

    void describe_atlas() {
        const std::string example = "atlas new -o world.mipwright --tiles tiles/";
        CLI::App& atlas = *app_.add_subcommand("atlas", "Work on a project: `atlas new`, `add`, `sync` or `ids`")
                               ->require_subcommand(1);
        atlas.footer("Example:\n  mipwright " + example);

        CLI::App& make =
            add_command(atlas, "new", "Make a project from tiles, a sheet, a tileset, a pack or the test pattern",
                        example, [](const Arguments& given) { run_atlas_new(needing_source(given)); });
        add_output(make, "PROJECT", "The project file, NAME.mipwright");
        make.add_flag("--force", arguments_.force, "Replace a project that exists");
        add_source(make);
        add_settings(make, {SettingGroup::Layout, SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Export});

        CLI::App& add = add_command(atlas, "add", "Add another source to a project",
                                    "atlas add world.mipwright --tileset props.tsx",
                                    [](const Arguments& given) { run_atlas_add(needing_source(given)); });
        add_inputs(add, "PROJECT", "The project to change");
        add_json(add);
        add_source(add);

        CLI::App& sync = add_command(atlas, "sync", "Take in added, changed, renamed and removed tiles; IDs stay",
                                     "atlas sync world.mipwright", run_atlas_sync);
        add_inputs(sync, "PROJECT", "The project to change");
        add_json(sync);

        CLI::App& ids = add_command(atlas, "ids", "Give blocks the IDs that a game already uses",
                                    "atlas ids world.mipwright ids.csv", run_atlas_ids);
        add_inputs(ids, "PROJECT", "The project to change");
        add_text_option(ids, "TABLE", "",
                        "A CSV with the columns id and name, and optionally all, top, bottom and side",
                        [this](const std::string& path) { arguments_.table = path; })
            ->required();
    }

    void add_source(CLI::App& command) {
        Source& source = arguments_.source;
        const auto choose = [&source](SourceKind kind) {
            return [&source, kind](const std::string& path) {
                source.kind = kind;
                source.path = path;
            };
        };
        CLI::Option* tiles = add_text_option(command, "--tiles", "DIR", "A folder with an image for each cell",
                                             choose(SourceKind::Tiles));
        CLI::Option* sheet =
            add_text_option(command, "--sheet", "IMAGE", "One image with a grid of cells", choose(SourceKind::Sheet))
                ->excludes(tiles);
        CLI::Option* tileset =
            add_text_option(command, "--tileset", "X.tsx", "A Tiled tileset", choose(SourceKind::Tileset))
                ->excludes(tiles, sheet);
        CLI::Option* pack =
            add_text_option(command, "--pack", "DIR|ZIP", "A Minecraft-style resource pack", choose(SourceKind::Pack))
                ->excludes(tiles, sheet, tileset);
        CLI::Option* cell =
            add_text_option(command, "--cell", "WxH", "The size of a sheet's cells, or the size to scale tiles to",
                            [&source](const std::string& text) { source.cell_size = parse_size(text); });
        CLI::Option* pattern = command.add_flag_callback(
            "--test-pattern", [&source] { source.kind = SourceKind::TestPattern; }, "512 labelled hexagonal blocks");
        for (CLI::Option* option :
             {tiles, sheet, tileset, pack, cell, pattern->excludes(tiles, sheet, tileset, pack, cell)}) {
            option->group("Source");
        }
        for (CLI::Option* option :
             {add_count_option(command, "--margin", "Texels round the sheet's cells", source.margin, max_image_side),
              add_count_option(command, "--spacing", "Texels between the sheet's cells", source.spacing,
                               max_image_side),
              add_count_option(command, "--first-id", "The ID of the top left cell (default: 1)", source.first_id,
                               max_block_id),
              command.add_flag("--keep-layout", source.keep_layout, "The page is the sheet, texel for texel")}) {
            option->needs(sheet)->group("Source");
        }
    }

    void describe_export() {
        CLI::App& command = add_command(app_, "export", "Write a project's block table and textures",
                                        "export world.mipwright -o game/blocks/", run_export);
        add_inputs(command, "PROJECT", "The project; options override its settings for this run");
        add_output(command, "DIR", "The folder for blocks.json, the textures and the engine's files");
        add_text_option(command, "--template", "FILE", "Also fill this Mustache template from the table",
                        [this](const std::string& path) { arguments_.user_template = path; });
        add_text_option(command, "--depfile", "FILE", "Write what DIR/blocks.json depends on, for Ninja or Make",
                        [this](const std::string& path) { arguments_.depfile = path; });
        add_settings(command, {SettingGroup::Export, SettingGroup::Layout, SettingGroup::Mips, SettingGroup::Sampler});
    }

    void describe_check() {
        CLI::App& command = add_command(app_, "check", "Score how wrong a texture looks at a distance",
                                        "check bricks.png --aniso 8 --report report.html", run_check);
        add_inputs(command, "IMAGE|PROJECT|FOLDER", "What to score; a folder is searched for images and projects");
        add_number_option(command, "--max-error", "Exit with 1 if an error is above this", arguments_.max_error, 1e9);
        add_text_option(command, "--report", "X.html", "Write a page with pictures and plots",
                        [this](const std::string& path) { arguments_.report = path; });
        add_json(command);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout}, SettingsOf::LoneImage);
    }

    void describe_tune() {
        CLI::App& command = add_command(
            app_, "tune", "Find the filter and the LOD bias with the least error; --lod-bias holds the bias",
            "tune bricks.png --aniso 8 -o tuned.dds", run_tune);
        add_inputs(command, "IMAGE|PROJECT", "What to tune; the mip options are where it starts");
        add_output(command, "OUT", "The tuned texture, as for `mips`, or the tuned project")->required(false);
        add_json(command);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout}, SettingsOf::LoneImage);
    }

    void describe_render() {
        CLI::App& command = add_command(app_, "render", "Draw an image into the distance, or a project's block grid",
                                        "render bricks.png -o far.png --aniso 8", run_render);
        add_inputs(command, "IMAGE|PROJECT", "What to draw");
        add_output(command, "X.png", "The picture");
        add_size(command, rendering_size);
        CLI::Option* stereo = command.add_flag(
            "--stereo", arguments_.stereo, "The left and the right eye side by side, with a crosshair in the right");
        add_number_option(command, "--eye-distance", "Between the eyes, in metres (default: 0.064)",
                          arguments_.eye_distance, 10)
            ->needs(stereo);
        add_json(command);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout});
    }

    void describe_record() {
        CLI::App& command = add_command(app_, "record", "Record a glide through that scene, to show its shimmer",
                                        "record bricks.png -o shimmer.gif --no-mips --frames 20", run_record);
        add_inputs(command, "IMAGE|PROJECT", "What to draw");
        add_output(command, "X.gif", "The animation, at 20 frames a second");
        add_size(command, recording_size);
        add_count_option(command, "--frames", fmt::format("How many (default: {})", arguments_.frames),
                         arguments_.frames, 10000, 1);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout});
    }

    void add_size(CLI::App& command, Size usual) {
        add_text_option(command, "--size", "WxH", fmt::format("The picture's size (default: {})", to_string(usual)),
                        [this](const std::string& text) { arguments_.picture_size = parse_size(text); });
    }

    CLI::App app_{"Mip chains, moire and block atlases for game artists.", "mipwright"};
    Arguments arguments_;
    std::function<void(const Arguments&)> run_;
    std::string examples_;
};

}  // namespace

int run_command_line(int argc, const char* const* argv, const EditorLauncher& run_editor) {
    try {
        on_interrupt(StagedFiles::abandon_all);
        CommandLine(run_editor).run(argc, argv);
        if (std::fflush(stdout) != 0) {
            throw MachineError({}, "the standard output cannot be written");
        }
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", describe(error));
        if (dynamic_cast<const LimitExceeded*>(&error) != nullptr) {
            return exit_limit_exceeded;
        }
        return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_machine_failed;
    }
}

}  // namespace mipwright
