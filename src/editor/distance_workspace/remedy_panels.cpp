#include "remedy_panels.h"
#include "base/text.h"
#include "score_panels.h"

#include <algorithm>
#include <fmt/core.h>

namespace mipwright {
namespace {

void draw_cures(Frame& frame, const Tuning& tuning) {
    constexpr float row_height = 22;
    const std::vector<Cure>& cures = tuning.report.cures;
    if (!cures.empty()) {
        const bool is_cut_out = std::ranges::any_of(cures, [](const Cure& cure) { return cure.coverage_miss > 0; });
        wrapped_text(fmt::format("Remedies, the best for its cost first{}. Click one to see it beside the reference.",
                                 is_cut_out ? ", counting true coverage" : ""),
                     colour::quiet_text, Font::Small);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
    for (std::size_t index = 0; index < cures.size(); ++index) {
        const Cure& cure = cures[index];
        if (list_row("remedy/" + cure.name, edited(tuning.start, cure.edit) == frame.project, row_height)) {
            frame.cure = index;
        }
        tooltip(fmt::format(
            "An error of {:.1f}, for up to {} a pixel{}", cure.error, counted(cure.reads, "read"),
            cure.coverage_miss > 0 ? fmt::format(". Coverage is off by {:.0f} points", 100 * cure.coverage_miss) : ""));
        const glm::vec2 corner = vec(ImGui::GetItemRectMin()) + glm::vec2(8, 3);
        const float width = ImGui::GetItemRectSize().x - 16;
        const std::string figure = fmt::format("error {:.1f}", cure.error);
        draw_text(corner, width - 70, cure.name);
        draw_text(corner + glm::vec2(width - text_width(figure), 0), 80, figure, colour::quiet_text);
    }
    ImGui::PopStyleVar();
    ImGui::Dummy({0, 2});
}

void draw_remedy_button(Frame& frame, const Finding& finding) {
    std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture);
    if (texture && finding.kind == FindingKind::Islands && button({.label = "Mend the islands"})) {
        texture->islands_from = frame.project.scene;
        frame.edit(SetTexture{*texture});
    } else if (texture && !finding.fix.empty() && button({.label = "Save " + byte_count(finding.bytes)})) {
        frame.edit(ChangeTextures{{{texture->path, finding.fix}}});
    }
}

}  // namespace

void draw_tuning(Frame& frame) {
    Button hold{.label = "Lock bias", .tip = "Tune for a game that cannot set a LOD bias: it stays as it is"};
    const float width = ImGui::GetContentRegionAvail().x - width_of(hold) - 4;
    if (const Progress* progress = frame.lab.tuning_progress()) {
        ImGui::ProgressBar(std::min(progress->fraction(), 1.0F), {width, 0}, progress->stage());
        mark_last_item("tuning");
        ImGui::SameLine(0, 4);
        if (button({.label = "Cancel", .tip = "Stop tuning; nothing changes", .width = width_of(hold)})) {
            frame.commands.push_back(Command::StopTuning);
        }
        return;
    }
    Button tune = button_for(Command::Tune);
    tune.label = frame.selection.subject.kind == Subject::Kind::Texture ? "Tune" : "Tune the atlas";
    tune.enabled = frame.allows(Command::Tune);
    tune.lit = true;
    tune.width = width;
    if (button(tune)) {
        frame.commands.push_back(Command::Tune);
    }
    ImGui::SameLine(0, 4);
    toggle(hold, frame.selection.holds_bias);
    if (const Tuning* tuning = frame.lab.tuning()) {
        const bool is_in_use = edited(frame.project, tuning->report.edit) == frame.project;
        const bool can_try = tuning->accounts_for(frame.project);
        if (can_try) {
            draw_cures(frame, *tuning);
        }
        if (is_in_use || !can_try) {
            wrapped_text(is_in_use ? tuning->report.summary() : "The settings are no longer the tuned ones.",
                         is_in_use ? colour::good : colour::quiet_text, Font::Small);
        }
        mark_last_item(is_in_use ? "tuned" : "tuning left");
        if (frame.selection.subject.kind == Subject::Kind::Texture && frame.lab.look(frame.project).sampler.reads > 0) {
            frame.command_button(Command::SaveShader, false, -FLT_MIN);
        }
    }
}

void draw_findings(Frame& frame, double focal_pixels) {
    if (frame.lab.scores() == nullptr) {
        return;
    }
    Checked checked = *frame.lab.scores();
    for (PartCheck& part : checked.parts) {
        part.viewing = viewing_now(frame, part, focal_pixels);
    }
    if (checked.on_model) {
        wrapped_text(checked.on_model->summary(), colour::quiet_text, Font::Small);
        mark_last_item("on model/" + checked.on_model->summary());
        ImGui::Spacing();
    }
    const std::vector<Finding> findings = findings_of(checked);
    for (const Finding& finding : findings) {
        wrapped_text(finding.fault, colour::text);
        mark_last_item("finding/" + finding.fault);
        wrapped_text(finding.remedy, colour::quiet_text, Font::Small);
        draw_remedy_button(frame, finding);
        ImGui::Spacing();
    }
    if (findings.empty()) {
        wrapped_text("Nothing stands out.", colour::good);
    }
}

}  // namespace mipwright
