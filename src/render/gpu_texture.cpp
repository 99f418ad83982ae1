#include "render/gpu_texture.h"

#include "base/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

GpuTexture::GpuTexture(const std::shared_ptr<const Texture>& texture, Reading reading)
    : size_(texture->size()), level_count_(texture->level_count()),
      reads_light_(reading == Reading::Light && texture->colour_space == ColourSpace::Srgb), pending_(texture) {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level_count_ - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    const auto allocate = [&] {
        for (int level = 0; level < level_count_; ++level) {
            const Size size = level_size(size_, level);
            glTexImage2D(GL_TEXTURE_2D, level, reads_light_ ? GL_SRGB8_ALPHA8 : GL_RGBA8, size.width, size.height, 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
    };
    if (!succeeds(allocate)) {
        throw MachineError({}, fmt::format("OpenGL cannot hold a texture of {}", to_string(size_)),
                           "use a smaller one");
    }
}

void GpuTexture::upload(std::size_t& budget_bytes) {
    while (!complete() && budget_bytes > 0) {
        const ImageView level = pending_->levels[next_level_].view();
        const int rows = static_cast<int>(
            std::clamp<std::size_t>(budget_bytes / level.row_stride, 1, level.size.height - next_row_));
        glBindTexture(GL_TEXTURE_2D, name());
        glTexSubImage2D(GL_TEXTURE_2D, next_level_, 0, next_row_, level.size.width, rows, GL_RGBA,
                        level.format == PixelFormat::Rgba8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                        level.row(next_row_).data());
        budget_bytes -= std::min(budget_bytes, rows * level.row_stride);
        next_row_ += rows;
        if (next_row_ == level.size.height) {
            next_row_ = 0;
            if (++next_level_ == level_count_) {
                pending_.reset();
            }
        }
    }
}

void GpuTexture::upload_all() {
    std::size_t unlimited = std::numeric_limits<std::size_t>::max();
    upload(unlimited);
}

}  // namespace mipwright
