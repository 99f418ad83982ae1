#include "cli/cli.h"

#include "base/parallel.h"
#include "base/version.h"
#include "importers/mesh_files.h"
#include "options.h"
#include "platform/files.h"
#include "project/groups.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr int exit_limit_exceeded = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_machine_failed = 3;

// A mistyped command in a build script must fail, and not open a window.
void refuse_unknown_command(const std::vector<Path>& words) {
    if (!words.empty() && words.front() == words.front().stem() && !stamp_of(words.front()).exists) {
        throw InputError(words.front(), "there is no such command, file or folder", "see --help");
    }
}

const Arguments& needing_source(const Arguments& given) {
    if (given.source.path.empty() && given.source.kind != SourceKind::TestPattern) {
        throw InputError({}, "the atlas needs a source",
                         "give --tiles, --sheet, --tileset, --pack, --model or --test-pattern");
    }
    return given;
}

class CommandLine {
public:
    explicit CommandLine(const EditorLauncher& run_editor)
        : run_([&](const Arguments& given) {
              refuse_unknown_command(given.inputs);
              if (given.compares && given.inputs.size() != 2) {
                  throw InputError({}, "--compare takes two textures", "give the old one, and then the new one");
              }
              given.compares ? run_editor({given.inputs[1]}, given.inputs[0]) : run_editor(given.inputs, {});
          }) {
        app_.get_formatter()->column_width(32);
        app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
        app_.set_version_flag("--version", fmt::format("mipwright {}", version()));
        app_.require_subcommand(0, 1);
        add_inputs(app_, "FILE|FOLDER",
                   "Images, a model, a project or a folder of tiles to open in the editor; with none, the sample", -1)
            ->required(false);
        app_.add_flag("--compare", arguments_.compares, "Open two textures side by side, as a difftool for git");
        // On Windows it would take /art/a.png for an option.
        app_.allow_windows_style_options(false);
        add_common_options(app_);
        describe_info();
        describe_mips();
        describe_cook();
        describe_atlas();
        describe_export();
        describe_check();
        describe_tune();
        describe_diff();
        describe_shader();
        describe_render();
        describe_record();
        app_.footer("Examples:\n  mipwright tiles/" + examples_ +
                    "\n\nExit codes: 0 done, 1 over --max-error, worse than --baseline, a difference or a merge "
                    "conflict, 2 bad usage or input, 3 the machine failed (no display or OpenGL, a full disk).");
    }

    void run(const std::vector<std::string>& words) {
        try {
            // It takes them from the last, and without the program's name.
            app_.parse(std::vector(words.rbegin(), words.rend() - 1));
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
        add_common_options(command);
        return command;
    }

    void add_common_options(CLI::App& command) {
        add_count_option(command, "--threads", "Use at most this many threads (default: one for each core)",
                         arguments_.threads, 4096);
        command.add_flag_callback(
            "--allow-outside", [] { allow_files_outside({}); }, "Let a model read files outside its own folder");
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
                                                                                    "Export", "Cook"};
        for (const SettingGroup group : groups) {
            for (const Setting* setting : settings_in(group, owner)) {
                add_setting(command, *setting, defaults, std::string(name_in(headings, group)), arguments_.overrides);
            }
        }
    }

    void add_some_settings(CLI::App& command, SettingGroup group, const std::set<std::string>& keys,
                           const std::string& heading, const Settings& defaults) {
        for (const Setting* setting : settings_in(group, SettingsOf::LoneImage)) {
            if (keys.contains(setting->key)) {
                add_setting(command, *setting, defaults, heading, arguments_.overrides);
            }
        }
    }

    void add_driver(CLI::App& command) {
        command.add_flag("--driver", arguments_.uses_driver, "Score with this computer's OpenGL instead of the model");
    }

    void describe_info() {
        CLI::App& command = add_command(app_, "info", "Describe an image", "info bricks.png --json", run_info);
        add_inputs(command, "IMAGE", "The image to describe");
        add_json(command);
    }

    void describe_mips() {
        CLI::App& command = add_command(app_, "mips", "Make images' mip chains",
                                        "mips bricks.png -o bricks.dds --format bc7", run_mips);
        add_inputs(command, "IMAGE", "One image, or several for a folder, an array or a cube map", -1);
        add_output(command, "OUT", "X.dds, X.ktx2, or a folder");
        add_text_option(command, "--container", fmt::format("{}", fmt::join(container_names, "|")),
                        "What to write into a folder (default: NAME_mipK.png for each level, or .exr for floats)",
                        [this](const std::string& name) { arguments_.container = parse_container(name); });
        command.add_flag("--array", arguments_.array, "The images are the layers of one file");
        command.add_flag("--zstd", arguments_.zstd, "Pack a KTX2 with zstd");

        add_settings(command, {SettingGroup::Mips}, SettingsOf::LoneImage, mips_defaults);
        // The only part of the sampler that changes texels.
        add_some_settings(command, SettingGroup::Sampler, {"alpha_mode", "alpha_cutoff", "reads"}, "Mips",
                          mips_defaults);
        add_other_images(command, arguments_.other_images);
    }

    void describe_cook() {
        CLI::App& command = add_command(app_, "cook", "Make every texture of a folder ready for a target",
                                        "cook textures/ -o cooked/ --target mobile", run_cook);
        add_inputs(command, "FOLDER|PROJECT|MODEL", "The textures; options overrule a project's rules for this run");
        add_output(command, "DIR", "The folder that mirrors them");
        add_path_option(command, "--depfile", "FILE", "Write what DIR/.mipwright-cooked depends on, for Ninja or Make",
                        arguments_.depfile);
        command.add_flag("--force", arguments_.force, "Replace files that no cook has written");
        add_json(command);
        add_settings(command, {SettingGroup::Cook});
        add_settings(command, {SettingGroup::Mips}, SettingsOf::LoneImage);
        add_some_settings(command, SettingGroup::Sampler, {"alpha_mode", "alpha_cutoff", "reads"}, "Mips", {});
    }

    void describe_atlas() {
        const std::string example = "atlas new -o world.mipwright --tiles tiles/";
        CLI::App& atlas =
            *app_.add_subcommand("atlas", "Make a project, or change one: see `atlas --help`")->require_subcommand(1);
        atlas.footer("Example:\n  mipwright " + example);

        CLI::App& make = add_command(
            atlas, "new", "Make a project from tiles, a sheet, a tileset, a pack, a model or the test pattern", example,
            [](const Arguments& given) { run_atlas_new(needing_source(given)); });
        add_output(make, "PROJECT", "The project file, NAME.mipwright");
        make.add_flag("--force", arguments_.force, "Replace a project that exists");
        add_source(make, arguments_.source);
        add_settings(make, {SettingGroup::Layout, SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Export});

        CLI::App& add = add_command(atlas, "add", "Add another source to a project",
                                    "atlas add world.mipwright --tileset props.tsx",
                                    [](const Arguments& given) { run_atlas_add(needing_source(given)); });
        add_inputs(add, "PROJECT", "The project to change");
        add_json(add);
        add_source(add, arguments_.source);

        CLI::App& sync = add_command(atlas, "sync", "Take in added, changed, renamed and removed tiles; IDs stay",
                                     "atlas sync world.mipwright", run_atlas_sync);
        add_inputs(sync, "PROJECT", "The project to change");
        add_json(sync);

        CLI::App& ids = add_command(atlas, "ids", "Give blocks the IDs that a game already uses",
                                    "atlas ids world.mipwright ids.csv", run_atlas_ids);
        add_inputs(ids, "PROJECT", "The project to change");
        add_path_option(
            ids, "TABLE", "",
            "A CSV with the columns id and name, and optionally all, top, bottom, side, group and properties",
            arguments_.table)
            ->required();
        ids.add_flag("--make-room", arguments_.makes_room,
                     "Give new IDs to blocks that have no row and are in the way");
        ids.add_flag("--dry-run", arguments_.is_dry_run, "List what would change, and change nothing");

        describe_source_edits(atlas);
        describe_cell_edits(atlas);

        CLI::App& merge = add_command(atlas, "merge", "Merge two versions of a project, as a merge driver for git",
                                      "atlas merge base.mipwright ours.mipwright theirs.mipwright", run_atlas_merge);
        add_inputs(merge, "FILES", "BASE, which both came from, then OURS, which is written, and THEIRS", 3)
            ->expected(3);
    }

    CLI::App& add_edit(CLI::App& atlas, const std::string& name, const std::string& summary, const std::string& words,
                       void (*action)(const Arguments&)) {
        CLI::App& command =
            add_command(atlas, name, summary, fmt::format("atlas {} world.mipwright {}", name, words), action);
        add_inputs(command, "PROJECT", "The project to change");
        return command;
    }

    void describe_source_edits(CLI::App& atlas) {
        CLI::App& remove = add_edit(atlas, "remove", "Remove a source or cells, and the blocks that show nothing else",
                                    "old_tiles/", run_atlas_remove);
        CLI::Option* source = add_path_option(remove, "SOURCE", "", "The source's path", arguments_.path);
        remove.add_option("--cell", arguments_.names, "Cells, by name")->excludes(source);
        remove.add_flag("--unused", arguments_.unused, "The cells that no block shows")->excludes(source);

        CLI::App& repoint = add_edit(atlas, "repoint", "Read a source from another place; IDs stay",
                                     "tiles/ art/tiles/", run_atlas_repoint);
        add_path_option(repoint, "SOURCE", "", "The source's path", arguments_.path)->required();
        add_path_option(repoint, "NEW", "", "Where it is now", arguments_.new_path)->required();
        add_json(repoint);

        CLI::App& group = add_edit(atlas, "group", "Put blocks in a group, which may own IDs",
                                   "rock stone cobbles --ids 100-199", run_atlas_group);
        group.add_option("GROUP", arguments_.name, "Its name")->required();
        group.add_option("BLOCK", arguments_.blocks, "Blocks that join it; their IDs stay");
        add_text_option(group, "--ids", "FIRST-LAST", "The IDs that its new blocks get",
                        [this](const std::string& text) { arguments_.ids = parse_id_range(text); });
    }

    void describe_cell_edits(CLI::App& atlas) {
        CLI::App& replace =
            add_edit(atlas, "replace", "Give a cell another picture", "stone new/stone.png", run_atlas_replace);
        replace.add_option("CELL", arguments_.name, "The cell's name")->required();
        add_path_option(replace, "IMAGE", "", "The picture; with none, its source's again", arguments_.path);

        CLI::App& cut =
            add_edit(atlas, "cut", "Cut a cell into frames or into a grid", "water --frames", run_atlas_cut);
        cut.add_option("CELL", arguments_.name, "The cell's name")->required();
        cut.add_flag("--frames", arguments_.animates, "The pieces are an animation; without --grid they are square");
        add_text_option(cut, "--grid", "COLUMNSxROWS", "How many pieces",
                        [this](const std::string& text) { arguments_.grid = parse_size(text); });

        CLI::App& layer = add_edit(atlas, "layer", "Put a stack of cells on the faces that show a cell",
                                   "grass_side dirt grass_side=91bd59", run_atlas_layer);
        layer.add_option("CELL", arguments_.name, "The cell that the faces show now")->required();
        layer.add_option("LAYER", arguments_.names, "Cells from the bottom up, each NAME or NAME=TINT")->required();
        layer.add_option("--block", arguments_.blocks, "Change only these blocks");

        CLI::App& repack =
            add_edit(atlas, "repack", "Lay the cells out anew; IDs stay", "--by group", run_atlas_repack);
        add_text_option(repack, "--by", fmt::format("{}", fmt::join(pack_order_names, "|")),
                        "The order (default: name)", [this](const std::string& name) {
                            const auto* order = std::ranges::find(pack_order_names, name);
                            if (order == pack_order_names.end()) {
                                throw InputError({}, fmt::format("\"{}\" is not an order", name),
                                                 "use name, id or group");
                            }
                            arguments_.order = static_cast<PackOrder>(order - pack_order_names.begin());
                        });
    }

    void describe_export() {
        CLI::App& command = add_command(app_, "export", "Write a project's block table and textures",
                                        "export world.mipwright -o game/blocks/", run_export);
        add_inputs(command, "PROJECT", "The project; options override its settings for this run");
        add_output(command, "DIR", "The folder for blocks.json, the textures and the engine's files");
        add_path_option(command, "--template", "FILE", "Also fill this Mustache template from the table",
                        arguments_.user_template);
        add_path_option(command, "--depfile", "FILE", "Write what DIR/blocks.json depends on, for Ninja or Make",
                        arguments_.depfile);
        command.add_flag("--force", arguments_.force,
                         "Change IDs, replace edited files, and show placeholders for tiles that cannot be read");
        add_settings(command, {SettingGroup::Export, SettingGroup::Layout, SettingGroup::Mips, SettingGroup::Sampler});
    }

    void describe_check() {
        CLI::App& command =
            add_command(app_, "check", "Score how wrong textures look at a distance, and find wasted memory",
                        "check bricks.png --aniso 8 --report report.html", run_check);
        add_inputs(command, "IMAGE|MODEL|PROJECT|FOLDER",
                   "What to score; a folder is searched for images and projects");
        add_number_option(command, "--max-error", "Exit with 1 if an error is above this", arguments_.max_error, 1e9);
        add_path_option(command, "--report", "X.html", "Write a page with pictures and plots", arguments_.report);
        add_path_option(command, "--baseline", "X.json",
                        "Exit with 1 only for what is worse than in this earlier --json", arguments_.baseline);
        add_some_settings(command, SettingGroup::Cook, {"target"}, "Memory", {});
        add_driver(command);
        add_json(command);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout}, SettingsOf::LoneImage);
    }

    void describe_tune() {
        CLI::App& command = add_command(
            app_, "tune", "Find the filter and the LOD bias with the least error; --lod-bias holds the bias",
            "tune bricks.png --aniso 8 -o tuned.dds", run_tune);
        add_inputs(command, "IMAGE|MODEL|PROJECT|FOLDER", "What to tune; the mip options are where it starts");
        add_output(command, "OUT",
                   "The tuned texture, as for `mips`, or the tuned project, which a folder and a model get too")
            ->required(false);
        command.add_flag("--force", arguments_.force, "Replace another project");
        add_driver(command);
        add_json(command);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout}, SettingsOf::LoneImage);
    }

    void describe_diff() {
        CLI::App& command = add_command(app_, "diff", "Compare two textures, level by level",
                                        "diff bricks.png bricks.dds --min-psnr 30", run_diff);
        add_inputs(command, "FILES", "Two textures; the second is scaled where its sizes differ", 2)->expected(2);
        add_number_option(command, "--min-psnr", "Exit with 1 only if a level is below this many dB",
                          arguments_.min_psnr, 999);
        add_output(command, "X.png", "A heat map of where level 0 differs")->required(false);
        add_json(command);
    }

    void describe_shader() {
        CLI::App& command = add_command(app_, "shader", "Write our filter as one function, for any texture",
                                        "shader -o mw_sample.glsl --reads 8", run_shader);
        add_output(command, "X.glsl|X.hlsl|X.gdshaderinc", "The file; its extension chooses the language");
        add_settings(command, {SettingGroup::Sampler}, SettingsOf::Project, {.sampler = {.reads = usual_reads}});
        add_some_settings(command, SettingGroup::Mips, {"alpha_is_data", "premultiply"}, "Texture", {});
    }

    void describe_render() {
        CLI::App& command =
            add_command(app_, "render", "Draw an image into the distance, a model, or a project's block grid",
                        "render bricks.png -o far.png --aniso 8", run_render);
        add_output(command, "X.png", "The picture");
        add_scene(command, rendering_size);
        command.add_flag("--unlit", arguments_.unlit, "Show every face of a block in its own colours");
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
        add_output(command, "X.gif", "The animation, at 20 frames a second");
        add_scene(command, recording_size);
        add_count_option(command, "--frames", fmt::format("How many (default: {})", arguments_.frames),
                         arguments_.frames, 10000, 1);
        add_settings(command, {SettingGroup::Mips, SettingGroup::Sampler, SettingGroup::Layout});
    }

    void add_scene(CLI::App& command, Size usual) {
        add_inputs(command, "IMAGE|MODEL|PROJECT", "What to draw");
        add_text_option(command, "--camera", "NAME|whole", "One of a model's cameras (default: its first, else whole)",
                        [this](const std::string& name) { arguments_.camera = name; });
        add_text_option(command, "--size", "WxH", fmt::format("The picture's size (default: {})", to_string(usual)),
                        [this](const std::string& text) { arguments_.picture_size = parse_size(text); });
    }

    CLI::App app_{"Mip chains, moire and block atlases for game artists.", "mipwright"};
    Arguments arguments_;
    std::function<void(const Arguments&)> run_;
    std::string examples_;
};

}  // namespace

int run_command_line(const std::vector<std::string>& words, const EditorLauncher& run_editor) {
    try {
        on_interrupt(StagedFiles::abandon_all);
        CommandLine(run_editor).run(words);
        if (std::fflush(stdout) != 0) {
            throw MachineError({}, "the standard output cannot be written");
        }
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", diagnose(error).text());
        if (dynamic_cast<const LimitExceeded*>(&error) != nullptr) {
            return exit_limit_exceeded;
        }
        return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_machine_failed;
    }
}

}  // namespace mipwright
