#include "render/scene_buffer.h"

#include "shader_sources.h"

namespace mipwright {

SceneBuffer::SceneBuffer() : encode_({shaders::srgb_glsl, shaders::encode_frag}) {}

void SceneBuffer::begin(Size size, bool multisampled) {
    uses_samples_ = multisampled;
    (multisampled ? multisampled_ : plain_).begin(size);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void SceneBuffer::show_in(RenderTarget& picture) {
    if (uses_samples_) {
        multisampled_.copy_to(plain_);
    }
    picture.begin(plain_.size());
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, plain_.texture_name());
    encode_.use();
    encode_.draw();
}

}  // namespace mipwright
