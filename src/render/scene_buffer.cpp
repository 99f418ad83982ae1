#include "render/scene_buffer.h"

#include "render/texts.h"

namespace mipwright {

SceneBuffer::SceneBuffer()
    : encode_({texts::srgb_glsl, texts::encode_frag}),
      add_({"#define TO_SUM\n", texts::srgb_glsl, texts::encode_frag}) {}

void SceneBuffer::begin(Size size, const RenderTarget& picture, bool multisampled) {
    in_use_ = picture.kind() == RenderTarget::Kind::Sum ? &bright_ : (multisampled ? &multisampled_ : &plain_);
    in_use_->begin(size);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void SceneBuffer::show_in(RenderTarget& picture) {
    if (in_use_ == &multisampled_) {
        multisampled_.copy_to(plain_);
        in_use_ = &plain_;
    }
    const bool adds = in_use_ == &bright_;
    picture.begin(in_use_->size());
    in_use_->bind_as_texture(0);
    (adds ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    (adds ? add_ : encode_).use();
    (adds ? add_ : encode_).draw();
}

}  // namespace mipwright
