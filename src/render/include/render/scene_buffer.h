#pragma once

#include "render/render_target.h"

namespace mipwright {

// Where a 3D scene is drawn and blended in linear light, before it is shown.
class SceneBuffer {
public:
    SceneBuffer();

    // Clears depth. Colour is left for the scene's backdrop to fill.
    void begin(Size size, bool multisampled = false);
    void show_in(RenderTarget& picture);

private:
    RenderTarget plain_{RenderTarget::Kind::Scene};
    RenderTarget multisampled_{RenderTarget::Kind::MultisampledScene};
    bool uses_samples_ = false;
    ScreenPass encode_;
};

}  // namespace mipwright
