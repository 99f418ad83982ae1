#include "image/patched_texture.h"

#include <algorithm>

namespace mipwright {

void paste(const ImageView& part, int x, int y, Image& image) {
    for (int row = 0; row < row_count(part.size.height, part.format); ++row) {
        std::ranges::copy(part.row(row),
                          &image.writable_row(row_count(y, part.format) + row)[row_bytes(x, part.format)]);
    }
}

Texture PatchedTexture::layer(int index) const {
    Texture texture = base_->layers.at(index);
    for (const std::shared_ptr<const Patch>& patch : patches_) {
        if (patch->layer == index) {
            paste(patch->texels.view(), patch->x, patch->y, texture.levels[patch->level]);
        }
    }
    return texture;
}

TextureLayers PatchedTexture::whole() const {
    TextureLayers all = *base_;
    for (const std::shared_ptr<const Patch>& patch : patches_) {
        paste(patch->texels.view(), patch->x, patch->y, all.layers[patch->layer].levels[patch->level]);
    }
    return all;
}

Image PatchedTexture::region(int level, Rect rect) const {
    Image image(base_->first().levels[level].view().region(rect));
    for (const std::shared_ptr<const Patch>& patch : patches_) {
        if (const Rect both = rect.overlap(patch->rect());
            patch->layer == 0 && patch->level == level && both.size().area() > 0) {
            paste(patch->texels.view().region({both.x - patch->x, both.y - patch->y, both.width, both.height}),
                  both.x - rect.x, both.y - rect.y, image);
        }
    }
    return image;
}

void PatchedTexture::add(Patch patch) {
    patch_bytes_ += patch.texels.bytes().size();
    patches_.push_back(std::make_shared<const Patch>(std::move(patch)));
}

void PatchedTexture::consolidate() {
    if (patch_bytes_ > base_->byte_size() / 4) {
        *this = PatchedTexture(whole());
    }
}

}  // namespace mipwright
