#pragma once

#include "mips/mip_settings.h"
#include "render/gpu_texture.h"
#include "render/render_target.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>

namespace mipwright {

struct TexelStyle {
    glm::bvec4 channels{true};  // One alone is shown as grey.
    bool grid = true;           // Once texels are large enough to tell apart.
    bool checker = true;        // Under alpha; otherwise black is.
    bool tiled = false;         // Three by three.
    Wrap wrap = Wrap::Repeat;

    bool operator==(const TexelStyle&) const = default;
};

// One level, laid flat in a part of a picture.
struct TexelView {
    int level = 0;
    Rect part;
    glm::vec2 origin{};  // The image's top left corner, in pixels from the part's.
    glm::vec2 extent{};
    TexelStyle style;

    bool operator==(const TexelView&) const = default;
};

class TexelRenderer {
public:
    TexelRenderer();

    // The picture is clear where no view draws. `texture` reads codes.
    void draw(const GpuTexture& texture, std::span<const TexelView> views, Size size, RenderTarget& picture) const;

private:
    ScreenPass pass_;
};

}  // namespace mipwright
