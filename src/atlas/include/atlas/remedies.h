#pragma once

#include "atlas/bake.h"

namespace mipwright {

// Another layout, and what it would come to.
struct Remedy {
    std::string label;
    std::string note;
    LayoutSettings layout;
    std::size_t bytes = 0;  // Of all pages and maps, with their mips.
    int safe_levels = 0;
    bool needs_our_shader = false;
};

// The layout as it is, then the changes that would bleed less. Those that no page can hold are left out.
// `atlas` is baked from the project's cells.
[[nodiscard]] std::vector<Remedy> bleed_remedies(const Project& project, const BakedAtlas& atlas);

}  // namespace mipwright
