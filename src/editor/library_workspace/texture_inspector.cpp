#include "analysis/check.h"
#include "library_panels.h"
#include "panels/setting_widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// `changes_for` gives null for a texture that is left as it is.
ChangeTextures change_selected(const Frame& frame, const TextureList& list,
                               const std::function<const Overrides*(const LibraryItem&)>& changes_for) {
    ChangeTextures edit;
    for (const std::size_t index : list.selected()) {
        const LibraryItem& item = frame.library.items()[index];
        if (const Overrides* changes = changes_for(item)) {
            edit.changes.emplace_back(item.texture.path, *changes);
        }
    }
    return edit;
}

void draw_item_facts(const LibraryItem& item) {
    const float width = ImGui::GetContentRegionAvail().x;
    draw_text(vec(ImGui::GetCursorScreenPos()), width, path_within(width, item.name, Font::Heading), colour::text,
              Font::Heading);
    ImGui::NewLine();
    if (const std::optional<Footprint>& own = item.footprint) {
        wrapped_text(
            fmt::format("{}×{}, {}, {}, {}, {}{}{}{}", own->size.width, own->size.height, counted(own->levels, "level"),
                        name_in(role_names, own->role), byte_count(own->gpu_bytes), name_of(own->format),
                        own->reason.empty() ? "" : " since " + own->reason,
                        item.normals.empty() ? "" : "\nIts mips are roughened by " + item.normals.filename().string(),
                        item.error
                            ? fmt::format("\nError at a distance: {:.1f}, {}", *item.error, rating_of(*item.error))
                            : ""),
            colour::quiet_text, Font::Small);
    } else {
        wrapped_text(item.texture.skip ? "It is skipped." : (item.failure.empty() ? "Looking…" : item.failure),
                     item.failure.empty() ? colour::quiet_text : colour::bad, Font::Small);
    }
}

void draw_findings(Frame& frame, const TextureList& list, const LibraryItem& shown) {
    for (std::size_t index = 0; index < audit_kind_count; ++index) {
        const auto kind = static_cast<FindingKind>(index);
        const auto [textures, bytes] = list.summary().findings.at(index);
        if (textures == 0) {
            continue;
        }
        const bool is_several = list.selected().size() > 1;
        const std::string action = fmt::format("{}{}", kind == FindingKind::Duplicate ? "Skip" : "Apply",
                                               is_several ? fmt::format(" ({})", textures) : "");
        const Button apply{
            .label = action, .tip = "Change the settings as the remedy says. No file is touched", .lit = true};
        ImGui::PushID(static_cast<int>(index));
        ImGui::AlignTextToFramePadding();
        text(fmt::format("{}{}", label_of(kind), bytes > 0 ? ": " + byte_count(bytes) : ""), colour::highlight);
        align_right(width_of(apply));
        if (button(apply)) {
            frame.edit(change_selected(frame, list, [&](const LibraryItem& item) {
                const Finding* finding = finding_in(item, kind);
                return finding != nullptr ? &finding->fix : nullptr;
            }));
        }
        mark_last_item(fmt::format("apply/{}", label_of(kind)));
        ImGui::PopID();
        if (const Finding* finding = is_several ? nullptr : finding_in(shown, kind)) {
            wrapped_text(finding->fault + " " + finding->remedy, colour::quiet_text, Font::Small);
        }
    }
}

void draw_selection_setting(Frame& frame, const TextureList& list, const LooseTexture& shown, const Setting& setting,
                            const Settings& in_effect) {
    Settings settings = shown.settings();
    bool sets = draw_setting(setting, settings, in_effect);
    bool resets = false;
    if (list.summary().mixed.contains(&setting)) {
        sets = draw_setting_note(setting, "differs among them", colour::highlight,
                                 {.label = "Set all", .tip = "Give them all the value that is shown"}) ||
               sets;
    } else {
        resets = draw_setting_origin(frame.project, shown.path, setting);
    }
    if (sets || resets) {
        const Overrides changes(sets ? 1 : 0, {&setting, setting.access.get(settings)});
        ChangeTextures edit = change_selected(frame, list, [&](const LibraryItem& /*item*/) { return &changes; });
        edit.left_to_rules.assign(resets ? 1 : 0, &setting);
        frame.drag_edit(edit);
    }
}

}  // namespace

void draw_texture_inspector(Frame& frame, const TextureList& list) {
    const LibraryItem* item = frame.library.find(frame.selection.subject.texture);
    const std::optional<LooseTexture> shown = frame.project.texture_at(frame.selection.subject.texture);
    if (item == nullptr || !shown) {
        wrapped_text("Select a texture.");
        return;
    }
    Settings in_effect;
    if (list.selected().size() > 1) {
        text(counted(list.selected().size(), "texture"), colour::text, Font::Heading);
        mark_last_item(fmt::format("selected/{}", list.selected().size()));
        text(byte_count(list.summary().memory.bytes) + " on the GPU", colour::quiet_text, Font::Small);
    } else {
        draw_item_facts(*item);
        if (item->footprint) {
            in_effect.mips = {
                .role = item->footprint->role, .levels = item->footprint->levels, .format = item->footprint->format};
        }
    }
    // Above the findings, which come and go, so that no slider moves while it is dragged.
    heading("Settings");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
    const Overrides set = differences({}, shown->settings());
    for (const Setting* setting : texture_settings()) {
        if (frame.selection.shows_all_settings || is_everyday(*setting) || find_override(set, *setting) != nullptr ||
            list.summary().mixed.contains(setting) || shown->overrules.contains(setting->key)) {
            draw_selection_setting(frame, list, *shown, *setting, in_effect);
        }
    }
    ImGui::PopStyleVar();
    toggle({.label = "All settings", .width = -FLT_MIN}, frame.selection.shows_all_settings);
    ImGui::Dummy({0, 2});
    draw_findings(frame, list, *item);
}

}  // namespace mipwright
