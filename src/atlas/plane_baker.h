#pragma once

#include "atlas/bake.h"

namespace mipwright {

// Makes the colour of one page, or one of its maps. It borrows the atlas, whose cells and layout are settled.
class PlaneBaker {
public:
    PlaneBaker(const BakedAtlas& atlas, int page, std::optional<MapRole> role);

    [[nodiscard]] Plane bake(Progress& progress) const;
    [[nodiscard]] Plane bake_over(const std::shared_ptr<const Texture>& sheet, Progress& progress) const;
    // The same texels as `bake` gives. `changed` follows the atlas's cells.
    [[nodiscard]] Plane patch(Plane earlier, const PlaneBaker& its_baker, const std::vector<bool>& changed,
                              Progress& progress) const;

private:
    [[nodiscard]] Texture chain_of(const Placement& place, Progress& progress) const;
    [[nodiscard]] Texture compress(const Texture& plain, Progress& progress) const;
    [[nodiscard]] Plane plane_of(const Texture& plain, std::vector<Texture> layers, Progress& progress) const;
    // The chain from a level on, each made from the one before, with no regard for cells.
    [[nodiscard]] Texture mixed_levels(const Texture& from, int level, Progress& progress) const;
    // `corner` is where the image begins in the level.
    void stamp_cell(const Texture& chain, const Placement& place, int level, Image& image,
                    glm::ivec2 corner = {}) const;
    void patch_mixed_levels(Plane& plane, std::span<const Texture> chains, Progress& progress) const;
    void patch_stored(Plane& plane, std::size_t first_new_patch, Progress& progress) const;

    const BakedAtlas& atlas_;
    std::optional<MapRole> role_;
    MipSettings mips_;
    Size size_;
    std::vector<Placement> places_;
    int level_count_;
    int owned_levels_;  // In these, every cell has texels of its own.
};

}  // namespace mipwright
