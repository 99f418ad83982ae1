#pragma once

#include "image/image.h"
#include "render/gl_objects.h"

#include <limits>
#include <memory>

namespace mipwright {

// Our chain on the GPU, at 8 bits a channel. The driver never makes mips.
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
    [[nodiscard]] bool reads_light() const { return reads_light_; }

private:
    GlObject texture_ = GlObject::texture();
    Size size_;
    int level_count_;
    bool reads_light_;
    std::shared_ptr<const Texture> pending_;
    int next_level_ = 0;
    int next_row_ = 0;
};

}  // namespace mipwright
