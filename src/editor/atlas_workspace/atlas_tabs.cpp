#include "atlas_tabs.h"

#include "base/text.h"
#include "panels/subject_settings.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

void draw_bleeding_summary(const Bleeding& bleeding, const BlockTable& table) {
    const std::size_t cells = bleeding.first_levels.size();
    int first = std::numeric_limits<int>::max();
    for (const auto& cell : bleeding.first_levels) {
        first = std::min(first, cell.second);
    }
    if (const int last = table.plain_sampler.max_lod; cells == 0) {
        wrapped_text("With this sampler no cell bleeds, down to one texel a cell.", colour::good);
    } else if (table.sampler.reads > 0) {
        wrapped_text(fmt::format("No seams with our shader. Without it, {} from level {}.",
                                 counted(cells, "cell") + (cells == 1 ? " bleeds" : " bleed"), first),
                     colour::good);
    } else if (last > 0 && last < first) {
        wrapped_text(
            fmt::format("No seams up to level {}, where the game must stop. Past it, neighbours bleed into {}.", last,
                        counted(cells, "cell")),
            colour::good);
    } else {
        wrapped_text(
            fmt::format("Seams at a distance: from level {}, neighbours bleed into {}.", first, counted(cells, "cell")),
            colour::highlight);
    }
    mark_last_item(cells == 0 ? "no bleeding" : "bleeding");
}

void draw_remedy(Frame& frame, const Remedy& remedy, const Remedy& now) {
    constexpr float button_width = 136;
    const std::string cost =
        fmt::format("{}, {} safe", byte_count(remedy.bytes),
                    remedy.needs_our_shader ? "our shader is" : counted(remedy.safe_levels, "level"));
    if (&remedy == &now) {
        ImGui::AlignTextToFramePadding();
        text(remedy.label, colour::quiet_text);
    } else if (button({.label = remedy.label, .tip = remedy.note, .width = button_width})) {
        Settings settings = frame.project.settings;
        settings.layout = remedy.layout;
        frame.edit(SetSettings{settings});
    }
    ImGui::SameLine(ImGui::GetCursorStartPos().x + button_width + 8);
    text(cost, remedy.bytes < now.bytes ? colour::good : colour::text, Font::Small);
    mark_last_item(fmt::format("cost/{}/{}", remedy.label, cost));
}

// Returns whether its menu is wanted.
bool draw_source_row(const Source& source, std::size_t cells) {
    constexpr std::array<std::string_view, source_kind_names.size()> kinds{"Folder",  "Sheet", "Test pattern",
                                                                           "Tileset", "Pack",  "Model"};
    const std::string name =
        source.path.empty() ? std::string(name_in(kinds, source.kind)) : source.path.filename().string();
    const std::string detail = fmt::format("{} of {}", name_in(kinds, source.kind), counted(cells, "cell"));
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(4, ImGui::GetStyle().FramePadding.y);
    const float width = ImGui::GetContentRegionAvail().x - icon_button_width - 2;
    const float detail_width = text_width(detail, Font::Small) + 10;
    list_row("source/" + name, false, ImGui::GetFrameHeight(), width);
    tooltip(source.path.string());
    const bool is_clicked = is_right_clicked();
    draw_text(corner, width - detail_width - 6, name);
    draw_text(corner + glm::vec2(width - detail_width, 2), detail_width, detail, colour::quiet_text, Font::Small);
    return icon_button(icon::more, "Source menu", "Repoint or remove this source") || is_clicked;
}

}  // namespace

void draw_layout_tab(Frame& frame) {
    if (frame.project.settings.layout.array) {
        draw_project_settings(frame, SettingGroup::Layout, {"gutter", "inset", "page_size"});
    } else if (frame.project.keeps_layout()) {
        draw_project_settings(frame, SettingGroup::Layout, {"gutter", "page_size", "array_layers"});
    } else {
        draw_project_settings(frame, SettingGroup::Layout, {"array_layers"});
    }
    const BlockTable* table = frame.results.table().get();
    const Bleeding* bleeding = frame.project_scores.bleeding().get();
    if (table == nullptr || bleeding == nullptr) {
        return;
    }
    draw_bleeding_summary(*bleeding, *table);
    for (const Remedy& remedy : bleeding->remedies) {
        draw_remedy(frame, remedy, bleeding->remedies.front());
    }
    if (frame.project.keeps_layout() && !frame.project.settings.layout.array) {
        wrapped_text("The page is the sheet, texel for texel, so there is no gutter.");
    }
    for (const Diagnostic& one : table->warnings) {
        wrapped_text(one.text(), colour::highlight);
    }
}

void draw_sources_tab(Frame& frame, AtlasState& state) {
    std::vector<std::size_t> counts(frame.project.sources.size());
    for (const Cell& cell : *frame.project.cells) {
        ++counts[cell.source];
    }
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Source& source = frame.project.sources[index];
        ImGui::PushID(static_cast<int>(index));
        if (draw_source_row(source, counts[index])) {
            frame.selection.source = static_cast<int>(index);
            state.menu_to_open = ContextMenu::Source;
        }
        for (const Path& base : source.bases) {
            property("its base", base.string());
            ImGui::AlignTextToFramePadding();
            text(base.filename().string());
        }
        ImGui::PopID();
    }
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2) / 2);
    for (const Command command : {Command::AddFile, Command::AddFolder, Command::Sync, Command::ImportIds}) {
        if (command == Command::AddFolder || command == Command::ImportIds) {
            ImGui::SameLine(0, 2);
        }
        frame.command_button(command, false, width);
    }
    if (frame.allows(Command::AddBase)) {
        frame.command_button(Command::AddBase, false, width);
    }
    wrapped_text("Or drop tiles, a folder, a model, a tileset or a pack on the window.", colour::quiet_text,
                 Font::Small);
}

}  // namespace mipwright
