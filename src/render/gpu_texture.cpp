#include "render/gpu_texture.h"

#include "base/error.h"
#include "image/compression.h"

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
    : GpuTexture(PatchedTexture(TextureLayers::of(*texture)), reading) {}

GpuTexture::GpuTexture(const PatchedTexture& texture, Reading reading)
    : target_(texture.base()->array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D), size_(texture.size()),
      level_count_(texture.level_count()), is_srgb_(texture.base()->first().colour_space == ColourSpace::Srgb),
      reads_linear_(is_float(texture.format()) ||
                    (reading == Reading::Light && is_srgb_ && holds_colour(texture.format()))),
      premultiplied_(texture.base()->first().premultiplied || is_black_where_clear(texture.format())),
      pending_(texture.base()) {
    const Transfer transfer = transfer_of(texture.format());
    glBindTexture(target_, name());
    glTexParameteri(target_, GL_TEXTURE_MAX_LEVEL, level_count_ - 1);
    glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(target_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteriv(target_, GL_TEXTURE_SWIZZLE_RGBA, transfer.swizzle.data());
    const GLint internal = internal_format(texture.format(), reads_linear_ && !is_float(texture.format()));
    const auto allocate = [&] {
        for (int level = 0; level < level_count_; ++level) {
            const Size size = level_size(size_, level);
            if (target_ == GL_TEXTURE_2D) {
                glTexImage2D(target_, level, internal, size.width, size.height, 0, transfer.channels, transfer.type,
                             nullptr);
            } else {
                glTexImage3D(target_, level, internal, size.width, size.height, pending_->elements(), 0,
                             transfer.channels, transfer.type, nullptr);
            }
        }
    };
    if (!succeeds(allocate)) {
        throw MachineError({}, fmt::format("OpenGL cannot hold a texture of {}", to_string(size_)),
                           "use a smaller one");
    }
    follow(texture);
}

// Not every driver takes every kind of block, so they are decoded here.
void GpuTexture::write(const ImageView& texels, int layer, int level, int x, int y) const {
    const Image decoded = is_compressed(texels.format) ? decompressed(texels) : Image();
    const std::uint8_t* bytes = (is_compressed(texels.format) ? decoded.bytes() : texels.bytes).data();
    const Transfer transfer = transfer_of(texels.format);
    glBindTexture(target_, name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (target_ == GL_TEXTURE_2D) {
        glTexSubImage2D(target_, level, x, y, texels.size.width, texels.size.height, transfer.channels, transfer.type,
                        bytes);
    } else {
        glTexSubImage3D(target_, level, x, y, layer, texels.size.width, texels.size.height, 1, transfer.channels,
                        transfer.type, bytes);
    }
}

void GpuTexture::write_patches() {
    for (const std::shared_ptr<const Patch>& patch : std::exchange(pending_patches_, {})) {
        write(patch->texels.view(), patch->layer, patch->level, patch->x, patch->y);
    }
}

void GpuTexture::follow(const PatchedTexture& texture) {
    for (; patches_seen_ < texture.patches().size(); ++patches_seen_) {
        pending_patches_.push_back(texture.patches()[patches_seen_]);
    }
    if (complete()) {
        write_patches();
    }
}

void GpuTexture::upload(std::size_t& budget_bytes) {
    // Decoding blocks costs about this many copies.
    constexpr std::size_t decoding_cost = 6;
    while (!complete() && budget_bytes > 0) {
        const ImageView level = pending_->layers[next_layer_].levels[next_level_].view();
        const int strip_rows = block_size(level.format).height;
        const std::size_t strip_cost = image_bytes({level.size.width, strip_rows}, plain_format(level.format)) *
                                       (is_compressed(level.format) ? decoding_cost : 1);
        const std::size_t strips = std::clamp<std::size_t>(budget_bytes / strip_cost, 1, level.size.height);
        const int rows = std::min(static_cast<int>(strips) * strip_rows, level.size.height - next_row_);
        write(level.region({0, next_row_, level.size.width, rows}), next_layer_, next_level_, 0, next_row_);
        budget_bytes -= std::min(budget_bytes, strip_cost * ((rows + strip_rows - 1) / strip_rows));

        next_row_ = (next_row_ + rows) % level.size.height;
        next_level_ = (next_level_ + (next_row_ == 0 ? 1 : 0)) % level_count_;
        if (next_row_ == 0 && next_level_ == 0 && ++next_layer_ == std::ssize(pending_->layers)) {
            pending_.reset();
            write_patches();
        }
    }
}

void GpuTexture::upload_all() {
    std::size_t unlimited = std::numeric_limits<std::size_t>::max();
    upload(unlimited);
}

}  // namespace mipwright
