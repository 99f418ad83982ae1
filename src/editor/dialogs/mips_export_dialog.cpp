#include "base/text.h"
#include "dialogs/dialogs.h"
#include "platform/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

class MipsExportDialog : public Dialog {
public:
    MipsExportDialog(Document& document, Dialogs& dialogs, MipsExportChoices& choices)
        : Dialog("Export mips", 600), document_(document), dialogs_(dialogs), choices_(choices),
          texture_(document.project().texture_at(document.selection().subject.texture).value()),
          lone_(document.project().lone_textures()), name_(texture_.path.stem().string()) {}

    void draw(Frame& /*frame*/) override {
        draw_scope(lone_.size());
        draw_container();
        draw_format();
        folder_field(dialogs_, document_.folder(), choices_.folder);
        if (scope_ != Scope::Each) {
            property("Name", "Without the extension");
            text_field("Name", name_);
        }
        ImGui::Dummy({0, 2});
        const MipsRequest request = chosen_request();
        const bool possible = draw_summary(request);
        if (scope_ == Scope::One) {
            remind_of_sampler();
        }
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Export", possible && !trimmed(choices_.folder).empty() && !trimmed(name_).empty())) {
            document_.export_mips(request);
            close();
        }
    }

private:
    enum class Scope { One, Each, Array };

    void draw_scope(std::size_t texture_count) {
        property("Textures", "Each is made with its own settings");
        const std::string each = fmt::format("Each of {}", texture_count);
        int scope = static_cast<int>(scope_);
        segments(std::array{Button{.label = "This one"}, Button{.label = each, .enabled = texture_count > 1},
                            Button{.label = "All as one array",
                                   .tip = "The layers follow the order of the list",
                                   .enabled = texture_count > 0}},
                 scope, ImGui::GetContentRegionAvail().x);
        scope_ = static_cast<Scope>(scope);
    }

    void draw_container() {
        property("Container", "DDS and KTX2 hold a whole chain; PNG and EXR take a file for each level");
        int container = static_cast<int>(choices_.container);
        segments(
            std::array{Button{.label = "PNG"}, Button{.label = "EXR"}, Button{.label = "DDS"}, Button{.label = "KTX2"}},
            container, ImGui::GetContentRegionAvail().x);
        choices_.container = static_cast<Container>(container);
        ImGui::BeginDisabled(choices_.container != Container::Ktx2);
        checkbox("Pack with zstd", "A smaller KTX2 file with the same texels. Not every engine reads it",
                 choices_.zstd);
        ImGui::EndDisabled();
    }

    void remind_of_sampler() const {
        const SamplerSettings& sampler = texture_.sampler;
        std::vector<std::string> wanted;
        if (sampler.lod_bias != 0) {
            wanted.push_back(fmt::format("a LOD bias of {:+g}", sampler.lod_bias));
        }
        if (sampler.reads_for(false) > 0) {
            wanted.emplace_back("our shader (File > Save the shader, in Distance)");
        } else if (sampler.aniso > 1) {
            wanted.push_back(fmt::format("{}× anisotropy", sampler.aniso));
        }
        const std::shared_ptr<const Inspected>& shown = document_.results().inspected();
        if (const AlphaMode mode =
                shown ? alpha_mode_for(shown->main.alpha, sampler.alpha_mode, shown->main.settings) : AlphaMode::Opaque;
            sampler.alpha_mode == AlphaMode::Coverage ||
            (sampler.multisample && sampler.reads_for(false) > 0 && is_cut_out(mode))) {
            wanted.emplace_back("4× MSAA with alpha to coverage");
        }
        if (!wanted.empty()) {
            const std::string words = fmt::format("{}", fmt::join(wanted, ", "));
            wrapped_text("These are not stored in the file, so set them in the engine: " + words + ".",
                         colour::highlight);
            mark_last_item("to set/" + words);
        }
    }

    void draw_format() {
        property("Format", "The pixel format, for this export only. bc7 is the best compression for colour");
        const std::string own = scope_ == Scope::One && texture_.mips.format
                                    ? fmt::format("as set: {}", name_of(*texture_.mips.format))
                                    : "as set for each texture";
        combo({"Export format", choices_.format ? std::string(name_of(*choices_.format)) : own}, [&] {
            if (option("Export format", own, !choices_.format)) {
                choices_.format.reset();
            }
            for (std::size_t index = 0; index < writable_format_names.size(); ++index) {
                const auto format = static_cast<PixelFormat>(index);
                if (can_hold(choices_.container, format) &&
                    option("Export format", name_of(format), choices_.format == format)) {
                    choices_.format = format;
                }
            }
        });
        if (choices_.format && !can_hold(choices_.container, *choices_.format)) {
            choices_.format.reset();
        }
    }

    [[nodiscard]] MipsRequest chosen_request() const {
        const std::string file = fmt::format("{}.{}", trimmed(name_), name_in(container_names, choices_.container));
        std::vector<LooseTexture> inputs = scope_ == Scope::One ? std::vector{texture_} : lone_;
        for (LooseTexture& input : inputs) {
            input = choices_.applied_to(input);
        }
        return {.inputs = inputs,
                .output = typed_path(choices_.folder, document_.folder()) / (scope_ == Scope::Each ? "" : file),
                .container = choices_.container,
                .array = scope_ == Scope::Array,
                .zstd = choices_.zstd && choices_.container == Container::Ktx2};
    }

    // Returns whether the request can be carried out.
    static bool draw_summary(const MipsRequest& request) {
        std::vector<Path> files;
        try {
            files = first_mips_files(request);
        } catch (const std::exception& error) {
            wrapped_text(diagnose(error).text(), colour::bad);
            return false;
        }
        wrapped_text(fmt::format("Writes {}{}{}.", files.front().filename().string(),
                                 holds_chains(request.container.value()) ? "" : ", a file for each further level",
                                 files.size() > 1 ? fmt::format(", and the same for {} more", files.size() - 1) : ""));
        const auto existing = std::ranges::find_if(files, [](const Path& file) { return stamp_of(file).exists; });
        if (existing != files.end()) {
            wrapped_text(fmt::format("{} exists, and will be replaced.", existing->filename().string()),
                         colour::highlight);
            mark_last_item("will be replaced");
        }
        return true;
    }

    Document& document_;
    Dialogs& dialogs_;
    MipsExportChoices& choices_;
    LooseTexture texture_;
    std::vector<LooseTexture> lone_;
    std::string name_;
    Scope scope_ = Scope::One;
};

}  // namespace

std::unique_ptr<Dialog> mips_export_dialog(Document& document, Dialogs& dialogs, MipsExportChoices& choices) {
    return std::make_unique<MipsExportDialog>(document, dialogs, choices);
}

}  // namespace mipwright
