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

// Where an image lies in a viewport. It fits the viewport until the user moves it.
class PanZoom {
public:
    // A whole number of pixels keeps all texels the same size, at the cost of a smaller picture.
    enum class Fit { WholePixels, Largest };

    explicit PanZoom(Fit fit) : fit_(fit) {}

    // `image` is the image's extent at a zoom of 1, and `texels` how many it has.
    // The fit leaves room for `fitted`, which may be larger.
    void update(const Viewport& view, glm::vec2 image, glm::vec2 texels, glm::vec2 fitted, bool left_button_pans);

    void fit() { fitting_ = true; }
    void set_zoom(float zoom);

    [[nodiscard]] float zoom() const { return zoom_; }
    // In pixels from the viewport's corner.
    [[nodiscard]] glm::vec2 origin() const { return origin_; }
    [[nodiscard]] glm::vec2 extent() const { return extent_; }
    // From 0 to 1 across the image, for the centre of a pixel.
    [[nodiscard]] glm::vec2 share_at(glm::vec2 pixel) const { return (pixel + 0.5F - origin_) / extent_; }

private:
    Fit fit_;
    bool fitting_ = true;
    float zoom_ = 1;
    glm::vec2 centre_{0.5F};  // The image's point in the middle of the viewport.
    glm::vec2 origin_{};
    glm::vec2 extent_{1};
};

}  // namespace mipwright
