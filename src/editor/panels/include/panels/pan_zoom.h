#pragma once

#include "panels/viewport.h"

namespace mipwright {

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
