#include "panels/image_canvas.h"
#include "render/oversize.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {

void TexelPicture::show_changed(const std::vector<std::shared_ptr<const void>>& sources,
                                const std::vector<TexelView>& views, const Viewport& area,
                                const std::function<bool(std::span<const TexelView>)>& draw) {
    if (!std::ranges::equal(sources, sources_, {}, {}, &std::weak_ptr<const void>::lock) || views != views_ ||
        area.pixels() != picture_.size()) {
        std::vector<TexelView> in_pixels = views;
        for (TexelView& view : in_pixels) {
            const Rect part = to_pixels(view.part);
            view.origin =
                (view.origin + glm::vec2(view.part.x, view.part.y)) * display_scale() - glm::vec2(part.x, part.y);
            view.extent *= display_scale();
            view.part = part;
        }
        if (draw(in_pixels)) {
            sources_.assign(sources.begin(), sources.end());
            views_ = views;
        }
    }
    show_picture(picture_, area.corner);
}

bool TexelPicture::draw_once_uploaded(std::span<const GpuTexture* const> chains, std::span<const TexelView> views,
                                      Size size) {
    const bool are_there = std::ranges::count(chains, nullptr) == 0;
    if (are_there) {
        renderer_.draw(chains, views, size, picture_);
    }
    return are_there;
}

void TexelPicture::show(Frame& frame, const std::vector<std::shared_ptr<const Texture>>& chains,
                        const std::vector<TexelView>& views, const Viewport& area) {
    show_changed({chains.begin(), chains.end()}, views, area, [&](std::span<const TexelView> in_pixels) {
        if (std::ranges::any_of(chains, is_oversize, &Texture::size)) {
            std::vector<Texture> own(chains.size());
            std::ranges::transform(chains, own.begin(), [](const auto& chain) { return *chain; });
            draw_excerpts(renderer_, own, in_pixels, area.pixels(), picture_);
            return true;
        }
        std::vector<const GpuTexture*> copies(chains.size());
        std::ranges::transform(chains, copies.begin(),
                               [&](const auto& chain) { return frame.gpu.get(chain, GpuTexture::Reading::Codes); });
        return draw_once_uploaded(copies, in_pixels, area.pixels());
    });
}

void TexelPicture::show(Frame& frame, const PatchedTexture& page, const TexelView& view, const Viewport& area) {
    show_changed({page.base(), page.patches().empty() ? nullptr : page.patches().back()}, {view}, area,
                 [&](std::span<const TexelView> in_pixels) {
                     if (is_oversize(page.size())) {
                         draw_excerpts(renderer_, std::array{page.layer()}, in_pixels, area.pixels(), picture_);
                         return true;
                     }
                     return draw_once_uploaded(std::array{frame.gpu.get(page, GpuTexture::Reading::Codes)}, in_pixels,
                                               area.pixels());
                 });
}

void PanZoom::set_zoom(float zoom) {
    fitting_ = false;
    zoom_ = zoom;
}

void PanZoom::update(const Viewport& view, glm::vec2 image, glm::vec2 texels, glm::vec2 fitted, bool left_button_pans) {
    constexpr float zoom_per_notch = 1.4142135F;
    constexpr float largest_texel_pixels = 160;
    const glm::vec2 room = glm::max(view.extent() - 16.0F, 1.0F) / fitted;
    const float largest_fit = std::min(room.x, room.y);
    if (fitting_) {
        zoom_ = fit_ == Fit::WholePixels && largest_fit * display_scale() >= 1
                    ? std::floor(largest_fit * display_scale()) / display_scale()
                    : largest_fit;
        centre_ = glm::vec2(0.5F);
    }
    if (view.wheel() != 0) {
        const glm::vec2 offset = view.pointer() - view.extent() / 2.0F;
        const glm::vec2 under_pointer = centre_ + offset / (image * zoom_);
        const float closest = std::max(largest_texel_pixels * texels.x / image.x, 4 * largest_fit);
        set_zoom(std::clamp(zoom_ * std::pow(zoom_per_notch, view.wheel()), std::min(largest_fit / 8, 1.0F), closest));
        centre_ = under_pointer - offset / (image * zoom_);
    }
    const glm::vec2 drag = view.drag(ImGuiMouseButton_Middle) + view.drag(ImGuiMouseButton_Right) +
                           (left_button_pans ? view.drag(ImGuiMouseButton_Left) : glm::vec2(0));
    if (drag != glm::vec2(0)) {
        fitting_ = false;
        centre_ -= drag / (image * zoom_);
    }
    // A long, thin image stays visible.
    extent_ = glm::max(image * zoom_, 1.0F);
    origin_ = on_a_pixel(view.extent() / 2.0F - centre_ * extent_);
}

}  // namespace mipwright
