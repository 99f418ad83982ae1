#include "project/terrain.h"

#include <algorithm>
#include <cmath>

#include "project/grid.h"

namespace mipwright {
namespace {

// From 0 to 1, and smooth between whole coordinates.
double smooth_noise(glm::dvec2 at, int seed) {
    const glm::ivec2 low(glm::floor(at));
    const glm::dvec2 share = glm::smoothstep(0.0, 1.0, at - glm::dvec2(low));
    const auto corner = [&](int x, int z) { return position_hash({low.x + x, seed, low.y + z}) / 0x1p32; };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), share.x), std::lerp(corner(0, 1), corner(1, 1), share.x),
                     share.y);
}

}  // namespace

std::vector<Instance> Terrain::instances() const {
    std::vector<double> ground;
    for (int index = 0; index < side * side; ++index) {
        const glm::dvec2 at(index % side, index / side);
        ground.push_back(0.75 * smooth_noise(at / 19.0, seed) + 0.25 * smooth_noise(at / 7.0, ~seed));
    }
    std::vector<double> ranked = ground;
    std::ranges::sort(ranked);
    const auto top_at = [&](int x, int z) {
        if (std::min(x, z) < 0 || std::max(x, z) >= side) {
            return -1;
        }
        const double range = std::max(ranked.back() - ranked.front(), 1e-9);
        return static_cast<int>(std::lround((ground[z * side + x] - ranked.front()) / range * height));
    };

    std::vector<std::vector<Instance>> layers(height + 1);
    for (int index = 0; index < side * side; ++index) {
        const int x = index % side;
        const int z = index / side;
        const std::size_t rank = std::ranges::lower_bound(ranked, ground[index]) - ranked.begin();
        const int top = top_at(x, z);
        const int lowest_beside = std::min({top_at(x - 1, z), top_at(x + 1, z), top_at(x, z - 1), top_at(x, z + 1)});
        for (int y = std::min(top, lowest_beside + 1); y <= top; ++y) {
            layers[y].push_back({{x, y, z}, blocks[rank * blocks.size() / ranked.size()]});
        }
    }
    std::vector<Instance> all;
    for (const std::vector<Instance>& layer : layers) {
        all.insert(all.end(), layer.begin(), layer.end());
    }
    return all;
}

}  // namespace mipwright
