#pragma once

#include "panels/frame.h"
#include "panels/panes.h"
#include "render/texel_renderer.h"

namespace mipwright {

// Levels of one texture or two, drawn again only when something about them changes.
class TexelPicture {
public:
    void show(Frame& frame, const std::vector<std::shared_ptr<const Texture>>& chains,
              const std::vector<TexelView>& views, const Viewport& area);

    void show(Frame& frame, const PatchedTexture& page, const TexelView& view, const Viewport& area);

private:
    // `sources` tell whether the texels are those that were drawn. `draw` gets the views in pixels, and returns whether
    // it could.
    void show_changed(const std::vector<std::shared_ptr<const void>>& sources, const std::vector<TexelView>& views,
                      const Viewport& area, const std::function<bool(std::span<const TexelView>)>& draw);
    [[nodiscard]] bool draw_once_uploaded(std::span<const GpuTexture* const> chains, std::span<const TexelView> views,
                                          Size size);

    TexelRenderer renderer_;
    RenderTarget picture_;
    std::vector<std::weak_ptr<const void>> sources_;
    std::vector<TexelView> views_;
};

}  // namespace mipwright
