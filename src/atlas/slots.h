#pragma once

#include "atlas/layout.h"

namespace mipwright {

// How much room cells take, with their gutters.
class SlotRule {
public:
    SlotRule(const Project& project, std::span<const Size> cells);

    // At the origin.
    [[nodiscard]] Placement around(Size cell) const;
    [[nodiscard]] int unit() const { return unit_; }

private:
    [[nodiscard]] int gutter_for(int side) const;

    std::optional<int> gutter_;
    int alignment_;
    int unit_;
};

}  // namespace mipwright
