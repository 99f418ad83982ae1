#include "base/text.h"
#include "dialogs/dialogs.h"
#include "exporters/exporters.h"
#include "panels/panes.h"
#include "panels/subject_settings.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

void draw_export_preview(const ExportPreview& preview) {
    for (const Diagnostic& refusal : preview.refusals) {
        wrapped_text(refusal.text(), colour::bad);
        mark_last_item("export refusal/" + refusal.text());
    }
    for (const Diagnostic& one : preview.warnings) {
        wrapped_text(brief_text(one), colour::highlight, Font::Small);
        mark_last_item("export warning/" + one.text());
    }
    constexpr std::array<std::string_view, 4> state_names{"new", "changes", "stays as it is", "is removed"};
    visible_rows(preview.files.size(), height_of(Font::Small) + ImGui::GetStyle().ItemSpacing.y, [&](int index) {
        const ExportPreview::File& file = preview.files[index];
        const ImU32 ink = file.state == ExportPreview::State::Same ? colour::quiet_text : colour::text;
        text(file.name, ink, Font::Small);
        mark_last_item(fmt::format("export file/{}/{}", file.name, name_in(state_names, file.state)));
        ImGui::SameLine(330);
        text(byte_count(file.bytes), ink, Font::Small);
        ImGui::SameLine(440);
        text(name_in(state_names, file.state), ink, Font::Small);
    });
}

// The targets reach the project only with the export.
class ExportDialog : public Dialog {
public:
    ExportDialog(Document& document, Dialogs& dialogs, const std::string& first_folder)
        : Dialog("Export the atlas", 640), document_(document), dialogs_(dialogs),
          targets_(document.project().targets) {
        if (targets_.empty()) {
            targets_.push_back({first_folder, document.project().settings.exports});
        }
        show(0);
    }

    void draw(Frame& frame) override {
        draw_target_choice();
        folder_field(dialogs_, document_.folder(), folder_);
        ExportTarget& target = targets_[shown_];
        Settings settings{.exports = target.settings};
        draw_settings(frame, SettingGroup::Export, settings);
        property("Template", "Your own Mustache template, which is filled from the table. It may stay empty");
        text_field("Template", template_, "none");
        const bool is_typing_template = ImGui::IsItemActive();
        checkbox("On save", "Export to this target whenever the project is saved", target.on_save);
        target = {path_in(folder_), settings.exports, path_in(template_), target.on_save, target.unknown};

        follow_with_preview(target, is_typing_template);
        pane("preview", {0, std::clamp(ImGui::GetMainViewport()->Size.y - 440, 120.0F, 320.0F)}, [&] {
            if (preview_->report) {
                draw_export_preview(*preview_->report);
            } else {
                wrapped_text(preview_->error.empty() ? "Working out the files…" : preview_->error,
                             preview_->error.empty() ? colour::quiet_text : colour::bad);
            }
        });
        ImGui::Dummy({0, 2});
        // Harm is done only on a click, once the user has been shown it.
        const bool is_refused = preview_->report && !preview_->report->refusals.empty();
        const bool forces = is_refused && button({.label = "Export anyway"});
        if (!is_refused) {
            ImGui::AlignTextToFramePadding();
            text("F6 exports to every target.", colour::quiet_text, Font::Small);
        }
        if (closing_buttons("Export", !target.folder.empty() && !is_refused) || forces) {
            const ExportTarget chosen = target;
            std::erase_if(targets_, [](const ExportTarget& one) { return one.folder.empty(); });
            document_.export_to({chosen, forces});
            document_.remember_targets(targets_);
            close();
        }
    }

private:
    // What a job reports, which may outlive the dialog.
    struct Preview {
        ExportTarget target;
        std::shared_ptr<const MadeExport> made;
        std::optional<Path> compared_with;
        std::optional<ExportPreview> report;
        std::string error;
    };

    [[nodiscard]] Path path_in(const std::string& field) const {
        return trimmed(field).empty() ? Path() : typed_path(field, document_.folder()).lexically_normal();
    }

    void show(std::size_t index) {
        shown_ = index;
        folder_ = targets_[index].folder.string();
        template_ = targets_[index].user_template.string();
    }

    void draw_target_choice() {

        const auto label = [&](std::size_t index) {
            return fmt::format("{} of {}: {}", index + 1, targets_.size(),
                               name_in(engine_titles, targets_[index].settings.engine));
        };
        property("Target", "The project remembers each place that it is exported to");
        ImGui::SetNextItemWidth(-2 * (icon_button_width + 2));
        combo({"Target", label(shown_)}, [&] {
            for (std::size_t index = 0; index < targets_.size(); ++index) {
                if (option("Target", label(index), index == shown_)) {
                    show(index);
                }
            }
        });
        if (icon_button(icon::add, "Add target", "Add another place to export to")) {
            targets_.push_back({fmt::format("{}_{}", targets_.front().folder.string(), targets_.size() + 1)});
            show(targets_.size() - 1);
        }
        if (icon_button(icon::remove, "Remove target", "Forget this target; its files stay", targets_.size() > 1)) {
            targets_.erase(targets_.begin() + static_cast<std::ptrdiff_t>(shown_));
            show(0);
        }
    }

    // Another folder needs no new bake, and half a template's name is no reason for one.
    void follow_with_preview(const ExportTarget& target, bool is_typing_template) {
        const bool is_renamed = preview_ && uses_folder_name(target.settings.engine) &&
                                preview_->target.folder.filename() != target.folder.filename();
        if (!preview_ || preview_->target.settings != target.settings || is_renamed ||
            (preview_->target.user_template != target.user_template && !is_typing_template)) {
            preview_ = std::make_shared<Preview>(Preview{target});
            document_.make_export(
                target,
                [preview = preview_](std::shared_ptr<const MadeExport> made) { preview->made = std::move(made); },
                error_taker());
        }
        if (preview_->made && std::exchange(preview_->compared_with, target.folder) != target.folder) {
            preview_->report.reset();
            preview_->error.clear();
            document_.preview_export(
                preview_->made, target.folder,
                [preview = preview_](const ExportPreview& report) { preview->report = report; }, error_taker());
        }
    }

    [[nodiscard]] Jobs::OnFailure error_taker() const {
        return [preview = preview_](const Diagnostic& error) { preview->error = error.text(); };
    }

    Document& document_;
    Dialogs& dialogs_;
    std::vector<ExportTarget> targets_;
    std::size_t shown_ = 0;
    std::string folder_;
    std::string template_;
    std::shared_ptr<Preview> preview_;
};

}  // namespace

std::unique_ptr<Dialog> export_dialog(Document& document, Dialogs& dialogs, const std::string& first_folder) {
    return std::make_unique<ExportDialog>(document, dialogs, first_folder);
}

}  // namespace mipwright
