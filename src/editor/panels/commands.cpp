#include "panels/commands.h"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

namespace mipwright {
namespace {

constexpr Shortcut control(int key) {
    return {key, true};
}

constexpr Shortcut control_shift(int key) {
    return {key, true, true};
}

}  // namespace

std::span<const CommandInfo> all_commands() {
    constexpr std::nullopt_t anywhere = std::nullopt;
    constexpr Workspace atlas = Workspace::Atlas;
    static const std::vector<CommandInfo> table{
        {Command::New, "File", "New project", "Start an empty project", control(SDLK_n)},
        {Command::Open, "File", "Open…", "Open a project, a Tiled tileset or a zipped pack, or add an image",
         control(SDLK_o), icon::open},
        {Command::OpenTiles, "File", "New atlas from a folder…",
         "A resource pack, or tiles: x_top and x_side are faces of block x", control_shift(SDLK_o), icon::blocks,
         anywhere, true},
        {Command::OpenSheet, "File", "New atlas from a sheet…", "Cut one image into a grid of cells", {}, icon::page},
        {Command::OpenTestPattern, "File", "New test pattern", "512 labelled blocks, for checking an engine's UVs"},
        {Command::OpenSample,
         "File",
         "Open the sample",
         "A small island, and textures that provoke moiré",
         {},
         icon::cube},
        {Command::AddFile,
         "File",
         "Add a file…",
         "Add a tile, a sheet, a Tiled tileset or a zipped pack to this atlas",
         {},
         icon::add,
         anywhere,
         true},
        {Command::AddFolder,
         "File",
         "Add a folder…",
         "Add a folder of tiles or a pack to this atlas",
         {},
         icon::folder},
        {Command::Sync, "File", "Sync", "Take in added, renamed and removed tiles; IDs stay", control(SDLK_r),
         icon::sync},
        {Command::ImportIds,
         "File",
         "Import IDs…",
         "Give blocks the IDs in a game's table, saved as CSV",
         {},
         icon::ids},
        {Command::ExportIds, "File", "Export IDs…",
         "Write the names and IDs as CSV, to edit in a spreadsheet and import again"},
        {Command::Save, "File", "Save", "Save the project", control(SDLK_s), nullptr, anywhere, true},
        {Command::SaveAs, "File", "Save as…", "Save the project in a new place", control_shift(SDLK_s)},
        {Command::Export, "File", "Export…", "Write the block table and the atlas for an engine", control(SDLK_e),
         icon::export_files},
        {Command::ExportAll,
         "File",
         "Export to every target",
         "Export again to each place that the project remembers",
         {SDLK_F6}},
        {Command::ExportMips, "File", "Export mips…", "Write textures with their mips as KTX2, DDS, PNG or EXR",
         control_shift(SDLK_e), icon::export_files},
        {Command::SaveView,
         "File",
         "Save the view…",
         "Save the lab's picture as a PNG",
         {},
         icon::camera,
         Workspace::Distance},
        {Command::SaveReplay,
         "File",
         "Save the replay…",
         "Save the recording as a GIF",
         {},
         nullptr,
         Workspace::Distance},
        {Command::ReloadImages,
         "File",
         "Reload images",
         "Read all the project's images again",
         {SDLK_F5},
         nullptr,
         anywhere,
         true},
        {Command::Quit, "File", "Quit", "", control(SDLK_q), nullptr, anywhere, true},

        {Command::Undo, "Edit", "Undo", "Undo", control(SDLK_z), icon::undo},
        {Command::Redo, "Edit", "Redo", "Redo", control_shift(SDLK_z), icon::redo},
        {Command::ShowHistory, "Edit", "History", "Every step that can be undone or redone", control(SDLK_h),
         icon::history},
        {Command::CopyCommandLine, "Edit", "Copy as command line",
         "The command that does this with the current settings", control_shift(SDLK_c), icon::copy},
        {Command::Tune, "Edit", "Tune", "Search for the filter and the LOD bias with the least error", control(SDLK_t),
         icon::tune, Workspace::Distance, true},
        {Command::StopTuning, "Edit", "Stop tuning", "", {}, nullptr, Workspace::Distance},
        {Command::AddBlock, "Edit", "Add block", "Add a block with a new ID, made of the cell last picked",
         control(SDLK_b), icon::add, atlas, true},
        {Command::DuplicateBlock, "Edit", "Duplicate block", "Copy the selected block under a new ID", control(SDLK_d),
         icon::copy, atlas},
        {Command::RenameBlock, "Edit", "Rename block", "", {SDLK_F2}, nullptr, atlas},
        {Command::DeleteBlock,
         "Edit",
         "Delete block",
         "Delete the selected blocks; their IDs are not handed out again",
         {SDLK_DELETE},
         icon::remove,
         atlas},
        {Command::FindBlock, "Edit", "Find block", "", control(SDLK_f), nullptr, atlas},

        {Command::SelectAll, "Edit", "Select all", "Select every block in the list", control(SDLK_a), nullptr, atlas},
        {Command::SelectTool, "Grid", "Select", "Pick a block and one of its faces", {SDLK_v}, icon::select, atlas},
        {Command::PaintTool, "Grid", "Paint", "Place the selected block", {SDLK_b}, icon::paint, atlas},
        {Command::TurnTool, "Grid", "Turn", "Turn a block by a quarter", {SDLK_r}, icon::turn, atlas},
        {Command::EraseTool, "Grid", "Erase", "Take blocks out of the grid", {SDLK_e}, icon::erase, atlas},
        {Command::FillTool,
         "Grid",
         "Fill",
         "Fill a rectangle, or a body of one block, with the selected block",
         {SDLK_g},
         icon::fill,
         atlas},
        {Command::AssignTool,
         "Grid",
         "Assign",
         "Put the cell last picked in the page on the faces that you click",
         {SDLK_a},
         icon::assign,
         atlas},
        {Command::ShowEveryBlock,
         "Grid",
         "Show every block",
         "Replace the grid with one of each block",
         {},
         nullptr,
         atlas,
         true},
        {Command::Terrain,
         "Grid",
         "Generate terrain…",
         "Hills of the selected blocks, to judge repetition and seams",
         {SDLK_t},
         icon::terrain,
         atlas},
        {Command::ClearGrid,
         "Grid",
         "Clear grid",
         "Empty the grid; the blocks stay in the project",
         {},
         nullptr,
         atlas},

        {Command::ShowMips, "View", "Mips", "Inspect every level", {SDLK_1}, icon::image},
        {Command::ShowDistance, "View", "Distance", "See moiré and shimmer at a distance", {SDLK_2}, icon::distance},
        {Command::ShowAtlas, "View", "Atlas", "Assign cells to blocks beside a 3D grid", {SDLK_3}, icon::blocks},
        {Command::Frame, "View", "Reset view", "Bring everything into view", {SDLK_f}, icon::frame, anywhere, true},
        {Command::ShowLog, "View", "Warnings", "Every warning and error so far", control(SDLK_l), icon::warning},
        {Command::ShowLayout,
         "View",
         "Seams and layout",
         "Which cells bleed into each other, and the remedies",
         {SDLK_l}},
        {Command::ShowIds, "View", "ID map", "Used, free and retired IDs", {SDLK_i}, icon::ids, atlas},
        {Command::Play, "View", "Play animations", "Play or pause animated cells", {SDLK_p}, icon::play, atlas},
        {Command::PreviousLevel, "View", "Larger level", "", {SDLK_LEFT}, nullptr, Workspace::Mips},
        {Command::NextLevel, "View", "Smaller level", "", {SDLK_RIGHT}, nullptr, Workspace::Mips},
        {Command::FlipComparison, "View", "Flip the comparison", "", {SDLK_x}, nullptr, Workspace::Mips},
        {Command::Glide,
         "View",
         "Glide",
         "Move slowly forward: shimmer shows only in motion",
         {SDLK_SPACE},
         icon::play,
         Workspace::Distance},

        {Command::Shortcuts, "Help", "Shortcuts", "", {SDLK_F1}},
        {Command::About, "Help", "About mipwright"},

        // In no menu.
        {Command::ShowBlock},
        {Command::ShowSources},
        {Command::Rescale},
    };
    return table;
}

const CommandInfo& info_of(Command command) {
    return *std::ranges::find(all_commands(), command, &CommandInfo::command);
}

std::optional<Command> command_for(const Shortcut& pressed, bool typing) {
    const std::span<const CommandInfo> commands = all_commands();
    // Ctrl+Y is the other habit for redo.
    const Shortcut wanted = pressed == control(SDLK_y) ? info_of(Command::Redo).shortcut : pressed;
    const auto info = std::ranges::find(commands, wanted, &CommandInfo::shortcut);
    if (pressed.key == 0 || info == commands.end() || (typing && info->menu != "File")) {
        return std::nullopt;
    }
    return info->command;
}

std::string shortcut_text(const Shortcut& shortcut) {
    if (shortcut.key == 0) {
        return {};
    }
    return fmt::format("{}{}{}", shortcut.control ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                       SDL_GetKeyName(shortcut.key));
}

Button button_for(Command command) {
    static const std::map<Command, std::string> tips = [] {
        std::map<Command, std::string> all;
        for (const CommandInfo& info : all_commands()) {
            all[info.command] = info.shortcut.key == 0 ? std::string(info.tip)
                                                       : fmt::format("{} ({})", info.tip, shortcut_text(info.shortcut));
        }
        return all;
    }();
    return {.icon = info_of(command).icon, .label = info_of(command).label, .tip = tips.at(command)};
}

}  // namespace mipwright
