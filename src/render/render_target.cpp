#include "render/render_target.h"

#include "base/error.h"

#include <fmt/core.h>

namespace mipwright {

void RenderTarget::allocate(Size size) {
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
        glTexImage2D(GL_TEXTURE_2D, 0, kind_ == Kind::Display ? GL_RGBA8 : GL_SRGB8_ALPHA8, size.width, size.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    if (kind_ != Kind::Display) {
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
    Image image(size_, PixelFormat::Rgba8);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.writable_bytes().data());
    image.flip_top_to_bottom();
    return image;
}

}  // namespace mipwright
