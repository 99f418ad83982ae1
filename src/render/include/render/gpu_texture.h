#pragma once

#include "image/image.h"
#include "render/gl_objects.h"

#include <limits>
#include <memory>

namespace mipwright {

// Our chain on the GPU. The driver never makes mips.
class GpuTexture {
public:
    enum class Reading {
        Light,  // sRGB texels are decoded before they are filtered, as in a game.
        Codes,  // Texels come as they are stored, for showing them.
    };

    // Uploads nothing yet. Throws MachineError for a texture that the driver cannot hold.
    GpuTexture(const std::shared_ptr<const Texture>& texture, Reading reading);

    // Uploads rows until all are there or `budget_bytes` is spent, and takes what it used from the budget.
    void upload(std::size_t& budget_bytes);
    void upload_all();

    [[nodiscard]] bool complete() const { return pending_ == nullptr; }
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int level_count() const { return level_count_; }
    [[nodiscard]] bool is_srgb() const { return is_srgb_; }
    // Floats always do.
    [[nodiscard]] bool reads_light() const { return reads_light_; }
    [[nodiscard]] bool premultiplied() const { return premultiplied_; }

private:
    GlObject texture_ = GlObject::texture();
    Size size_;
    int level_count_;
    bool is_srgb_;
    bool reads_light_;
    bool premultiplied_;
    std::shared_ptr<const Texture> pending_;
    int next_level_ = 0;
    int next_row_ = 0;
};

}  // namespace mipwright
