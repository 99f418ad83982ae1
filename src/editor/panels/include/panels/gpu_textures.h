#pragma once

#include "document/notices.h"
#include "render/gl_driver.h"
#include "render/gpu_texture.h"

#include <map>
#include <memory>

namespace mipwright {

// The GPU's copies of results. A large one is uploaded over several frames, so that the window stays live.
class GpuTextures {
public:
    explicit GpuTextures(Notices& notices) : notices_(notices) {}

    // Frees the copies whose originals are gone.
    void begin_frame();

    // Null until it is all there, and if the driver cannot hold it. One that is oversize lacks its top levels.
    [[nodiscard]] const GpuTexture* get(const std::shared_ptr<const Texture>& texture, GpuTexture::Reading reading);

    [[nodiscard]] const GpuTexture* get(const PatchedTexture& texture, GpuTexture::Reading reading);
    // Whether a texture asked for in this frame needs more frames.
    [[nodiscard]] bool uploading() const { return uploading_; }
    // Opened when it is first asked for. It is kept here so that no job's thread is the one that drops it.
    [[nodiscard]] const std::shared_ptr<Driver>& driver() { return driver_ = driver_ ? driver_ : open_gl_driver(); }

private:
    struct Copy {
        std::weak_ptr<const void> truth;
        std::unique_ptr<GpuTexture> on_gpu;
        bool wanted = true;
    };

    [[nodiscard]] std::unique_ptr<GpuTexture> upload(const PatchedTexture& truth, GpuTexture::Reading reading);
    GpuTexture* copy_of(const std::shared_ptr<const void>& identity, const PatchedTexture& truth,
                        GpuTexture::Reading reading);

    Notices& notices_;
    std::shared_ptr<Driver> driver_;
    std::map<std::pair<const void*, GpuTexture::Reading>, Copy> copies_;
    std::size_t budget_bytes_ = 0;
    bool uploading_ = false;
};

}  // namespace mipwright
