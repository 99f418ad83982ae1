#pragma once

#include "mip_input.h"
#include "ops/check.h"

namespace mipwright {

// One layer of a loose texture, ready to be judged.
struct TextureExhibit {
    TextureExhibit(const LooseTexture& texture, const MipInput& input, std::size_t layer, bool remakes_mips,
                   Progress& progress);

    Texture source;
    Texture chain;
    Original original;
    bool as_stored = false;
};

// The cells of an atlas, ready to be judged.
class AtlasExhibit {
public:
    // Borrows the atlas.
    AtlasExhibit(const Project& project, const BakedAtlas& atlas);

    [[nodiscard]] const BlockTable& table() const { return table_; }
    // The cell alone.
    [[nodiscard]] Original original(std::size_t cell) const;
    // The cell among its neighbours.
    [[nodiscard]] Surface surface(std::size_t cell) const;
    [[nodiscard]] Surface surface(std::size_t cell, const Texture& other_page) const;

private:
    [[nodiscard]] Surface placed(std::size_t cell, Surface page) const;
    [[nodiscard]] Surface whole_page(std::size_t page, const Texture& chain) const;

    Settings settings_;
    const BakedAtlas& atlas_;
    BlockTable table_;
    std::vector<Shading> shadings_;
    std::vector<Surface> pages_;
};

}  // namespace mipwright
