#pragma once

#include "base/geometry.h"

#include <span>
#include <vector>

namespace mipwright {

// A float for each texel of a level.
struct LevelPlane {
    Size size;
    std::vector<float> values;

    [[nodiscard]] std::span<float> row(int y) { return std::span(values).subspan(size.index_at(0, y), size.width); }
    [[nodiscard]] std::span<const float> row(int y) const {
        return std::span(values).subspan(size.index_at(0, y), size.width);
    }
};

[[nodiscard]] inline std::vector<LevelPlane> planes_of(std::span<const Size> sizes) {
    std::vector<LevelPlane> planes;
    for (const Size size : sizes) {
        planes.push_back({size, std::vector<float>(size.area())});
    }
    return planes;
}

}  // namespace mipwright
