#include "render/render_target.h"

#include "base/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

void RenderTarget::allocate(Size size) {
    constexpr std::array<GLint, 5> formats_by_kind{GL_RGBA8, GL_SRGB8_ALPHA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32F};
    const int samples = kind_ == Kind::MultisampledScene ? 4 : 0;
    const auto attach_storage = [&](const GlObject& renderbuffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer.name());
    };
    if (samples > 0) {
        attach_storage(samples_, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    } else {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, formats_by_kind.at(static_cast<std::size_t>(kind_)), size.width, size.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    if (kind_ != Kind::Display && kind_ != Kind::Sum) {
        attach_storage(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
}

void RenderTarget::begin(Size size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (size != size_) {
        size_ = {};
        if (!succeeds([&] { allocate(size); }) || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw MachineError({}, fmt::format("OpenGL cannot draw a picture of {}", to_string(size)),
                               "choose a smaller size");
        }
        size_ = size;
    }
    glViewport(0, 0, size.width, size.height);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE}) {
        glDisable(feature);
    }
    (kind_ == Kind::Display ? glDisable : glEnable)(GL_FRAMEBUFFER_SRGB);
}

void RenderTarget::set_viewport(Rect part) const {
    glViewport(part.x, size_.height - part.bottom(), part.width, part.height);
}

void RenderTarget::copy_to(RenderTarget& other) const {
    other.begin(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Image RenderTarget::read() const {
    Image image = Image::unwritten(size_, PixelFormat::Rgba8);
    read_into(image.writable_bytes());
    return image;
}

void RenderTarget::read_into(std::span<std::uint8_t> texels) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    const std::size_t stride = row_bytes(size_.width, PixelFormat::Rgba8);
    for (int y = 0; y < size_.height / 2; ++y) {
        std::ranges::swap_ranges(texels.subspan(y * stride, stride),
                                 texels.subspan((size_.height - 1 - y) * stride, stride));
    }
}

void RenderTarget::bind_as_texture(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace mipwright
