#include "file_tiles.h"

#include "codecs/codecs.h"
#include "project/project_file.h"
#include "widgets/landmarks.h"

#include <fmt/core.h>

namespace mipwright {
namespace {

constexpr int file_picture_side = 44;

std::string_view kind_of_file(const Path& file) {
    const std::string extension = lower_case_extension(file);
    if (extension == project_extension) {
        return "Project";
    }
    return extension == ".tsx" ? "Tiled tileset" : (extension == ".zip" ? "Resource pack" : "");
}

void draw_file_picture(const GpuTexture& picture, glm::vec2 corner) {
    const glm::vec2 size(picture.size().width, picture.size().height);
    const glm::vec2 extent = glm::max(size * (file_picture_side / std::max(size.x, size.y)), 2.0F);
    const glm::vec2 low = corner + glm::floor((glm::vec2(file_picture_side) - extent) / 2.0F);
    ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(low + extent), colour::control);
    ImGui::GetWindowDrawList()->AddImage(texture_id(picture.name()), im(low), im(low + extent));
}

}  // namespace

const Thumbnail* FileTiles::thumbnail(Jobs& jobs, const Path& file) {
    if (known_->contains(file)) {
        return &known_->at(file);
    }
    if (!jobs.is_running(Jobs::Slot::Thumbnail)) {
        jobs.replace(
            Jobs::Slot::Thumbnail, "Making thumbnails",
            [file, side = to_pixels(file_picture_side)](Progress& progress) {
                return thumbnail_of(file, side, progress);
            },
            [file, known = known_](const auto& made) { known->emplace(file, made); },
            [file, known = known_](const Diagnostic& /*error*/) { known->try_emplace(file); });
    }
    return nullptr;
}

void FileTiles::draw(Frame& frame, const Path& file, bool is_folder, bool is_usable) {
    const glm::vec2 corner = vec(ImGui::GetItemRectMin()) + 3.0F;
    const Thumbnail* made = !is_folder && has_image_extension(file) ? thumbnail(frame.jobs, file) : nullptr;
    std::string facts(is_folder ? "" : kind_of_file(file));
    if (made != nullptr) {
        facts = made->picture ? fmt::format("{}×{}, {}", made->size.width, made->size.height, name_of(made->format))
                              : "cannot be read";
        mark_last_item(fmt::format("thumbnail/{}/{}", file.filename().string(), facts));
    }
    if (const GpuTexture* picture =
            made != nullptr && made->picture ? frame.gpu.get(made->picture, GpuTexture::Reading::Codes) : nullptr) {
        draw_file_picture(*picture, corner);
    } else {
        const char* symbol = is_folder ? icon::folder : (has_image_extension(file) ? icon::image : icon::cube);
        draw_text(corner + glm::vec2(9, 8), file_picture_side, symbol,
                  is_folder ? colour::accent_bright : colour::quiet_text, Font::Title);
    }
    const float width = ImGui::GetItemRectSize().x - file_picture_side - 14;
    const glm::vec2 words = corner + glm::vec2(file_picture_side + 8, facts.empty() ? 14 : 5);
    draw_text(words, width, file.filename().string(), is_usable ? colour::text : colour::quiet_text);
    draw_text(words + glm::vec2(0, 19), width, facts,
              made != nullptr && !made->picture ? colour::bad : colour::quiet_text, Font::Small);
    if (text_width(file.filename().string()) > width) {
        tooltip(file.filename().string());
    }
}

}  // namespace mipwright
