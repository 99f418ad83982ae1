#include "panels/texel_picture.h"
#include "render/oversize.h"

#include <algorithm>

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

}  // namespace mipwright
