#pragma once

#include "codecs/codecs.h"
#include "ops/image_cache.h"
#include "project/loose_texture.h"

namespace mipwright {

// A loose texture's files, read and checked.
class MipInput {
public:
    MipInput(const LooseTexture& texture, ImageCache& images, Progress& progress);

    [[nodiscard]] const std::shared_ptr<const TextureLayers>& stored() const { return stored_; }
    // With what packing and roughness imply.
    [[nodiscard]] const MipSettings& settings() const { return settings_; }
    [[nodiscard]] const Image* normals() const { return normals_ ? &normals_->top() : nullptr; }
    [[nodiscard]] PixelFormat format() const;

    // Level 0 of a layer, with its channels packed.
    [[nodiscard]] Texture source(std::size_t layer) const;

    // Widens an automatic format to one that the container has. Throws InputError if that cannot be.
    void fit_to(Container container);

    [[nodiscard]] TextureLayers make_all_mips(Progress& progress) const;

    // What is wrong with the texels, or will be lost in `made`.
    [[nodiscard]] Warnings warnings(const Texture& made) const;

private:
    void load_packed_images(ImageCache& images, Progress& progress);

    LooseTexture texture_;
    MipSettings settings_;
    std::shared_ptr<const TextureLayers> stored_;
    std::shared_ptr<const Texture> normals_;
    std::array<std::optional<Image>, 4> packed_images_;
    PixelFormat source_format_;
    Warnings scalings_;
    bool straightens_ = false;
};

}  // namespace mipwright
