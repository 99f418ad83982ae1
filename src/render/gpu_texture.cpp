#include "render/gpu_texture.h"

#include "base/error.h"
#include "image/blocks.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

// How OpenGL takes the texels of an uncompressed format.
struct Transfer {
    GLenum channels = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
    std::array<GLint, 4> swizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
};

Transfer transfer_of(PixelFormat format) {
    constexpr std::array<GLenum, 4> by_count{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    constexpr std::array<GLenum, 4> by_component{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT};
    const FormatInfo& info = info_of(plain_format(format));
    Transfer transfer{info.channels == "bgra" ? GL_BGRA : by_count.at(info.channels.size() - 1),
                      by_component.at(static_cast<std::size_t>(info.component))};
    if (info.channels == "r") {
        transfer.swizzle = {GL_RED, GL_RED, GL_RED, GL_ONE};
    } else if (info.channels == "a") {
        transfer.swizzle = {GL_ZERO, GL_ZERO, GL_ZERO, GL_RED};
    }
    return transfer;
}

GLint internal_format(PixelFormat format, bool decodes_srgb) {
    constexpr std::array<GLint, 4> narrow{GL_R8, GL_R16, GL_R16F, GL_R32F};
    constexpr std::array<GLint, 4> wide{GL_RGBA8, GL_RGBA16, GL_RGBA16F, GL_RGBA32F};
    const FormatInfo& info = info_of(format);
    return decodes_srgb ? GL_SRGB8_ALPHA8
                        : (info.channels.size() == 1 ? narrow : wide).at(static_cast<std::size_t>(info.component));
}

}  // namespace

GpuTexture::GpuTexture(const std::shared_ptr<const Texture>& texture, Reading reading)
    : size_(texture->size()), level_count_(texture->level_count()),
      is_srgb_(texture->colour_space == ColourSpace::Srgb),
      reads_light_(is_float(texture->format()) ||
                   (reading == Reading::Light && is_srgb_ && holds_colour(texture->format()))),
      premultiplied_(texture->premultiplied), pending_(texture) {
    const Transfer transfer = transfer_of(texture->format());
    glBindTexture(GL_TEXTURE_2D, name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level_count_ - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, transfer.swizzle.data());
    const GLint internal = internal_format(texture->format(), reads_light_ && !is_float(texture->format()));
    const auto allocate = [&] {
        for (int level = 0; level < level_count_; ++level) {
            const Size size = level_size(size_, level);
            glTexImage2D(GL_TEXTURE_2D, level, internal, size.width, size.height, 0, transfer.channels, transfer.type,
                         nullptr);
        }
    };
    if (!succeeds(allocate)) {
        throw MachineError({}, fmt::format("OpenGL cannot hold a texture of {}", to_string(size_)),
                           "use a smaller one");
    }
}

void GpuTexture::upload(std::size_t& budget_bytes) {
    // Not every driver takes every kind of block, so they are decoded here, which costs about this many copies.
    constexpr std::size_t decoding_cost = 6;
    while (!complete() && budget_bytes > 0) {
        const ImageView level = pending_->levels[next_level_].view();
        const bool decodes = is_compressed(level.format);
        const std::size_t strip_cost =
            image_bytes({level.size.width, block_side}, plain_format(level.format)) * (decodes ? decoding_cost : 1);
        const std::size_t strips = std::clamp<std::size_t>(budget_bytes / strip_cost, 1, level.size.height);
        const int rows = std::min(static_cast<int>(strips) * block_side, level.size.height - next_row_);
        const ImageView stored = level.region({0, next_row_, level.size.width, rows});
        const Image decoded = decodes ? decompressed(stored) : Image();

        const Transfer transfer = transfer_of(level.format);
        glBindTexture(GL_TEXTURE_2D, name());
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, next_level_, 0, next_row_, level.size.width, rows, transfer.channels,
                        transfer.type, (decodes ? decoded.bytes() : stored.bytes).data());
        budget_bytes -= std::min(budget_bytes, strip_cost * ((rows + block_side - 1) / block_side));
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
