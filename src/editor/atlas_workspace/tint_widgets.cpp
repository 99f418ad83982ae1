#include "atlas_workspace/tint_widgets.h"

#include "base/text.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {

bool tint_row(std::string_view label, std::string_view tip, Tint& tint, float room_after) {
    property(label, tip);
    ImGui::SetNextItemWidth(-room_after - FLT_MIN);
    glm::vec3 colour = glm::vec3(tint) / 255.0F;
    const bool edited = ImGui::ColorEdit3("##tint", &colour.x,
                                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                                              ImGuiColorEditFlags_NoDragDrop | ImGuiColorEditFlags_NoTooltip);
    mark_last_item(label);
    const Tint chosen(glm::round(glm::clamp(colour, 0.0F, 1.0F) * 255.0F));
    return edited && std::exchange(tint, chosen) != chosen;
}

void TintPalette::gather(const Project& project) {
    uses_.clear();
    std::map<std::string, std::size_t> places;
    const auto note = [&](Tint tint, BlockId block) {
        if (tint == no_tint) {
            return;
        }
        const auto [place, is_new] = places.try_emplace(tint_text(tint), uses_.size());
        std::vector<BlockId>& blocks = (is_new ? uses_.emplace_back(Use{tint}) : uses_[place->second]).blocks;
        if (blocks.empty() || blocks.back() != block) {
            blocks.push_back(block);
        }
    };
    for (const Block& block : *project.blocks) {
        block.appearance->for_each_variant([&](const Variant& variant) {
            for (const Face& face : variant.faces) {
                note(face.tint, block.id);
                for (const Overlay& overlay : project.find_cell(face.cell)->art.overlays) {
                    note(overlay.shown_tint(), block.id);
                }
            }
        });
    }
}

void TintPalette::draw(Frame& frame) {
    if (!blocks_.is(frame.project.blocks) || !cells_.is(frame.project.cells)) {
        blocks_ = frame.project.blocks;
        cells_ = frame.project.cells;
        gather(frame.project);
    }
    if (!uses_.empty()) {
        heading("Tints");
    }
    constexpr std::size_t most_shown = 32;
    for (std::size_t index = 0; index < std::min(uses_.size(), most_shown); ++index) {
        const Use& use = uses_[index];
        const std::string& first = frame.project.find_block(use.blocks.front())->name;
        ImGui::PushID(static_cast<int>(index));
        if (Tint tint = use.tint; tint_row(use.blocks.size() > 1 ? counted(use.blocks.size(), "block") : first,
                                           fmt::format("Changes this tint wherever it is, as in {}", first), tint)) {
            frame.drag_edit(ReplaceTint{use.blocks, use.tint, tint});
        }
        mark_last_item(fmt::format("tint/{}", index));
        ImGui::PopID();
    }
}

}  // namespace mipwright
