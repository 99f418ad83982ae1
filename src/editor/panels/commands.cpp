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
#define COMMAND(name, ...) {Command::name, __VA_ARGS__},
#include "panels/commands.inc"
#undef COMMAND
    };
    return table;
}

const CommandInfo& info_of(Command command) {
    return all_commands()[static_cast<std::size_t>(command)];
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
