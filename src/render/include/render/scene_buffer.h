#pragma once

#include "render/render_target.h"

namespace mipwright {

// Where a 3D scene is drawn and blended in linear light, before it is shown.
class SceneBuffer {
public:
    SceneBuffer();

    // Clears depth. Colour is left for the scene's backdrop to fill.
    void begin(Size size, const RenderTarget& picture, bool multisampled = false);
    void show_in(RenderTarget& picture);

private:
    RenderTarget plain_{RenderTarget::Kind::Scene};
    RenderTarget multisampled_{RenderTarget::Kind::MultisampledScene};
    RenderTarget bright_{RenderTarget::Kind::BrightScene};
    RenderTarget* in_use_ = &plain_;
    ScreenPass encode_;
    ScreenPass add_;
};

}  // namespace mipwright
