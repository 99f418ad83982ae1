#include "panels/subject_settings.h"
#include "base/text.h"
#include "exporters/exporters.h"
#include "panels/setting_widgets.h"

#include <algorithm>
#include <fmt/core.h>

namespace mipwright {
namespace {

void add_atlas_choices(const BlockTable& table, const Layout& layout, Settings& settings) {
    settings.sampler.sampling = table.sampler.sampling;
    settings.sampler.reads = table.sampler.reads;
    const auto differs = [](const TableBlock& one, const TableBlock& next) {
        return one.alpha_mode != next.alpha_mode;
    };
    if (!table.blocks.empty() && std::ranges::adjacent_find(table.blocks, differs) == table.blocks.end()) {
        settings.sampler.alpha_mode = table.blocks.front().alpha_mode;
    }
    settings.layout.page_size = std::max(layout.pages.front().width, layout.pages.front().height);
    const auto gutter_of = [](const Placement& cell) { return cell.rect.x - cell.slot.x; };
    settings.layout.gutter = gutter_of(*std::ranges::min_element(layout.cells, {}, gutter_of));
}

// The choices that automatic settings have come to for what is on screen, where one choice holds for all of it.
Settings settings_in_effect(const Frame& frame) {
    Settings settings;
    const Inspected* subject = frame.workspace == Workspace::Atlas ? nullptr : frame.results.inspected().get();
    if (subject != nullptr) {
        const Texture& made = *subject->main[Version::Made];
        settings.mips = {.role = subject->main.settings.role,
                         .colour_space = subject->main.read_as,
                         .levels = made.level_count(),
                         .alpha_coverage = subject->main.settings.alpha_coverage,
                         .format = made.format(),
                         .resize = Resize{.size = made.size()}};
        // Our shader's dither keeps the same share, by other means.
        settings.mips.alpha_coverage =
            settings.mips.alpha_coverage ? settings.mips.alpha_coverage : subject->main.settings.needs.alpha_test;
        const Edges edges = subject->main.settings.edges();
        settings.mips.wrap = edges.across == edges.down ? std::optional(edges.across) : std::nullopt;
    }
    if (subject != nullptr && subject->subject.kind == Subject::Kind::Texture) {
        settings.sampler = {.sampling = Sampling::Linear,
                            .reads = SamplerSettings().reads_for(false),
                            .alpha_mode = alpha_mode_for(subject->main.alpha, {}, subject->main.settings)};
    } else if (frame.results.table()) {
        const BlockTable& table = *frame.results.table();
        add_atlas_choices(table, frame.results.atlas()->layout, settings);
        if (frame.selection.subject.kind == Subject::Kind::Page &&
            std::ranges::any_of(table.blocks, is_cut_out, &TableBlock::alpha_mode)) {
            settings.mips.alpha_coverage = table.sampler.alpha_cutoff;
        }
    }
    return settings;
}

void draw_subject_origin(Frame& frame, const Setting& setting) {
    if (const Path& texture = frame.selection.subject.texture; draw_setting_origin(frame.project, texture, setting)) {
        frame.edit(ChangeTextures{{{texture, {}}}, {&setting}});
    }
}

}  // namespace

bool draw_settings(Frame& frame, SettingGroup group, Settings& settings,
                   const std::vector<std::string_view>& left_out) {
    Settings in_effect = settings_in_effect(frame);
    in_effect.exports.uv_origin = own_uv_origin(settings.exports.engine);
    const bool is_texture = group == SettingGroup::Mips && frame.selection.subject.kind == Subject::Kind::Texture;
    bool changed = false;
    for (const Setting* setting : settings_in(group, is_texture ? SettingsOf::LoneImage : SettingsOf::Project)) {
        if (std::ranges::count(left_out, setting->key) == 0) {
            changed = draw_setting(*setting, settings, in_effect) || changed;
            if (is_texture) {
                draw_subject_origin(frame, *setting);
            }
        }
    }
    return changed;
}

void draw_project_settings(Frame& frame, SettingGroup group, const std::vector<std::string_view>& left_out) {
    Settings settings = frame.project.settings;
    if (draw_settings(frame, group, settings, left_out)) {
        frame.drag_edit(SetSettings{settings});
    }
}

void draw_one_setting(const Frame& frame, SettingGroup group, std::string_view key, Settings& settings) {
    const std::vector<const Setting*> all = settings_in(group, SettingsOf::LoneImage);
    draw_setting(**std::ranges::find(all, key, &Setting::key), settings, settings_in_effect(frame));
}

MipSettings subject_mips(const Frame& frame) {
    const std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture);
    return texture ? texture->mips : frame.project.settings.mips;
}

Edit set_subject_mips(const Frame& frame, const MipSettings& mips) {
    if (const std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture)) {
        SetTexture edit{*texture};
        edit.texture.mips = mips;
        // By itself, a threshold only says how a file's own mips are drawn.
        const Inspected* shown = frame.results.inspected().get();
        edit.texture.mips.remake_mips = mips.remake_mips || (shown != nullptr && shown->main.main == Version::Stored &&
                                                             mips.alpha_coverage != texture->mips.alpha_coverage);
        return edit;
    }
    SetSettings edit{frame.project.settings};
    edit.settings.mips = mips;
    return edit;
}

void draw_subject_sampler(Frame& frame, bool viewing) {
    const Settings before{.sampler = sampler_settings(frame.project, frame.selection.subject)};
    Settings own = before;
    const Settings in_effect = settings_in_effect(frame);
    bool changed = false;
    for (const Setting* setting : settings_in(
             SettingGroup::Sampler, frame.selection.is_on_model ? SettingsOf::LoneImage : SettingsOf::Project)) {
        constexpr std::array<std::string_view, 4> viewing_keys{"tile_size", "screen", "nearest", "background"};
        if ((std::ranges::count(viewing_keys, setting->key) > 0) == viewing &&
            !(frame.selection.is_on_model && setting->key == "tile_size")) {
            changed = draw_setting(*setting, own, in_effect) || changed;
            draw_subject_origin(frame, *setting);
        }
    }
    if (!changed) {
        return;
    }
    if (viewing && frame.selection.is_on_model && frame.scene.mesh()) {
        // A model is seen in one way, whichever of its textures is selected.
        ChangeTextures edit;
        for (const MeshTexture& texture : frame.scene.mesh()->textures) {
            if (frame.project.texture_at(texture.file)) {
                edit.changes.emplace_back(texture.file, differences(before, own));
            }
        }
        frame.drag_edit(edit);
    } else if (std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture)) {
        texture->sampler = own.sampler;
        frame.drag_edit(SetTexture{*texture});
    } else {
        SetSettings edit{frame.project.settings};
        edit.settings.sampler = own.sampler;
        frame.drag_edit(edit);
    }
}

void draw_subject_settings(Frame& frame) {
    const auto tuned_cells =
        std::ranges::count_if(*frame.project.cells, [](const Cell& cell) { return cell.filtering.has_value(); });
    if (tuned_cells > 0 && frame.selection.subject.kind != Subject::Kind::Texture) {
        wrapped_text(fmt::format("Tuning gave {} a filter, width, sharpening and coverage of their own.",
                                 counted(tuned_cells, "cell")),
                     colour::highlight, Font::Small);
        if (button(
                {.label = ForgetTuning::label, .tip = "Filter every cell by the settings below", .width = -FLT_MIN})) {
            frame.edit(ForgetTuning{});
        }
    }
    Settings own{.mips = subject_mips(frame)};
    const Inspected* inspected = frame.results.inspected().get();
    const bool compresses = inspected != nullptr && inspected->main[Version::Uncompressed] &&
                            holds_colour(inspected->main[Version::Made]->format());
    // A texture has buttons for it, but only the setting leads back to a guess.
    const bool shows_role = inspected != nullptr && inspected->subject.kind == Subject::Kind::Texture && !own.mips.role;
    const bool has_rdo = inspected != nullptr && takes_rdo(inspected->main[Version::Made]->format());
    const bool has_own_mips = inspected != nullptr && inspected->main[Version::Stored];
    std::vector<std::string_view> left_out{"roughness_channel",
                                           compresses ? "" : "quality",
                                           has_rdo ? "" : "rdo",
                                           has_own_mips ? "" : "remake_mips",
                                           has_own_mips ? "" : "keep_mips",
                                           shows_role ? "role" : ""};
    const bool holds_normals = inspected != nullptr && inspected->main.shading.normal;
    const Overrides set = differences({}, own);
    for (const std::string_view key : {"filter_width", "ignore_profile", "resize", "cube", "alpha_is_data",
                                       "keep_clear_colour", "premultiply", "normal", "flip_green", "to_srgb"}) {
        if (!frame.selection.shows_all_settings && find_override(set, setting_with(key)) == nullptr &&
            !(key == "flip_green" && holds_normals)) {
            left_out.push_back(key);
        }
    }
    if (draw_settings(frame, SettingGroup::Mips, own, left_out)) {
        frame.drag_edit(set_subject_mips(frame, own.mips));
    }
    toggle({.label = "All settings", .width = -FLT_MIN}, frame.selection.shows_all_settings);
}

}  // namespace mipwright
