#pragma once

#include "image/image.h"

#include <memory>
#include <span>
#include <vector>

namespace mipwright {

// New texels for a part of one level. In a compressed format it lies on block boundaries.
struct Patch {
    int layer = 0;
    int level = 0;
    int x = 0;
    int y = 0;
    Image texels;

    [[nodiscard]] Rect rect() const { return {x, y, texels.size().width, texels.size().height}; }
};

// A texture and the changes since it was made. Repainting a cell then copies no page, and a GPU that holds the
// earlier state takes only the newer patches.
class PatchedTexture {
public:
    using Patches = std::vector<std::shared_ptr<const Patch>>;

    PatchedTexture() = default;
    explicit PatchedTexture(TextureLayers base) : base_(std::make_shared<const TextureLayers>(std::move(base))) {}

    [[nodiscard]] const std::shared_ptr<const TextureLayers>& base() const { return base_; }
    // The oldest comes first.
    [[nodiscard]] const Patches& patches() const { return patches_; }
    [[nodiscard]] Size size() const { return base_->first().size(); }
    [[nodiscard]] PixelFormat format() const { return base_->first().format(); }
    [[nodiscard]] int level_count() const { return base_->first().level_count(); }

    // These have the patches in them, and share the levels that have none.
    [[nodiscard]] Texture layer(int index = 0) const;
    [[nodiscard]] TextureLayers whole() const;
    // A copy, from the first layer.
    [[nodiscard]] Image region(int level, Rect rect) const;

    void add(Patch patch);
    // Makes a new base, once the patches have grown to a good part of the old one.
    void consolidate();

private:
    std::shared_ptr<const TextureLayers> base_;
    Patches patches_;
    std::size_t patch_bytes_ = 0;
};

// Copies `part` to that corner. Both have one format.
void paste(const ImageView& part, int x, int y, Image& image);

}  // namespace mipwright
