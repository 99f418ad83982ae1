#include "dialogs/dialogs.h"
#include "panels/thumbnails.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

class TerrainDialog : public Dialog {
public:
    explicit TerrainDialog(std::shared_ptr<Terrain> choices)
        : Dialog("Generate terrain", 480), terrain_(std::move(choices)) {}

    void draw(Frame& frame) override {
        wrapped_text(
            "Hills of the selected blocks, from the valleys up; click one to move it down. Ctrl+click in the list "
            "selects several. This replaces the grid.");
        draw_blocks(frame);
        whole_slider("Side", "In blocks", terrain_->side, 4, Terrain::longest_side);
        whole_slider("Height", "From the lowest valley to the highest hill. 0 is a flat floor", terrain_->height, 0,
                     Terrain::greatest_height);
        whole_slider("Seed", "Another number gives other hills", terrain_->seed, 1, 100);
        ImGui::Dummy({0, 6});
        ImGui::Dummy({0, 0});
        if (closing_buttons("Generate")) {
            frame.edit(GenerateTerrain{*terrain_});
            frame.commands.push_back(Command::Frame);
            close();
        }
    }

private:
    static void whole_slider(std::string_view label, std::string_view tip, int& value, int least, int most) {
        auto number = static_cast<float>(value);
        slider(label, tip, number, {least, most}, "%.0f");
        value = static_cast<int>(std::lround(number));
    }

    void draw_blocks(Frame& frame) {
        constexpr float side = 40;
        constexpr std::size_t most_shown = 30;
        const BlockTable* table = frame.results.table().get();
        for (std::size_t place = 0; table != nullptr && place < std::min(terrain_->blocks.size(), most_shown);
             ++place) {
            const std::optional<int> index = table->index_of(terrain_->blocks[place]);
            if (!index) {
                continue;
            }
            if (place % 10 != 0) {
                ImGui::SameLine(0, 4);
            }
            draw_block_thumbnail(frame, table->blocks[*index], vec(ImGui::GetCursorScreenPos()), side);
            if (ImGui::InvisibleButton(std::to_string(place).c_str(), {side, side}) && place > 0) {
                std::swap(terrain_->blocks[place], terrain_->blocks[place - 1]);
            }
            mark_last_item(fmt::format("terrain/{}", place));
            tooltip(table->blocks[*index].name);
        }
    }

    std::shared_ptr<Terrain> terrain_;
};

}  // namespace

std::unique_ptr<Dialog> terrain_dialog(std::shared_ptr<Terrain> choices) {
    return std::make_unique<TerrainDialog>(std::move(choices));
}

}  // namespace mipwright
