#pragma once

#include "image/image.h"
#include "render/gl_objects.h"

namespace mipwright {

// A picture to draw into. Its rows run from the bottom, as OpenGL's do.
class RenderTarget {
public:
    enum class Kind {
        Display,            // Holds what the shader writes.
        Scene,              // Takes linear light, blends it, and has depth.
        MultisampledScene,  // Can only be copied to a Scene.
        BrightScene,        // A Scene that holds light above 1.
        Sum,                // Scenes drawn to it add up as light, and its alpha counts them.
    };

    RenderTarget() = default;
    explicit RenderTarget(Kind kind) : kind_(kind) {}

    // Resizes if needed, and directs drawing here with depth, blending and culling off.
    // Throws MachineError for a size that the driver cannot take.
    void begin(Size size);

    // Directs drawing to a part, counted from the top left.
    void set_viewport(Rect part) const;

    void copy_to(RenderTarget& other) const;
    [[nodiscard]] Image read() const;
    // As packed rgba8, from the top.
    void read_into(std::span<std::uint8_t> texels) const;
    void bind_as_texture(int unit) const;

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] GLuint texture_name() const { return texture_.name(); }

private:
    void allocate(Size size);

    Kind kind_ = Kind::Display;
    Size size_;
    GlObject framebuffer_ = GlObject::framebuffer();
    GlObject texture_ = GlObject::texture();
    GlObject samples_ = GlObject::renderbuffer();
    GlObject depth_ = GlObject::renderbuffer();
};

}  // namespace mipwright
