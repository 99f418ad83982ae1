#include "elliptical.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {

glm::vec4 elliptical_average(const Surface& surface, const Probe& probe) {
    const Sampler& sampler = surface.sampler;
    const auto size_of = [](const SampledLevel& level) { return glm::vec2(level.size.width, level.size.height); };
    const glm::vec2 top = size_of(*surface.levels.front());
    const auto [shorter, longer] = std::minmax({glm::length(probe.dx * top), glm::length(probe.dy * top)});
    const double lod = std::log2(std::max(shorter, longer / static_cast<float>(sampler.aniso))) + sampler.lod_bias;
    const SampledLevel& level = *surface.levels[static_cast<int>(std::clamp<double>(lod, 0, surface.last_level()))];

    const glm::vec2 dx = probe.dx * size_of(level);
    const glm::vec2 dy = probe.dy * size_of(level);
    const glm::vec2 centre = probe.uv * size_of(level) - 0.5F;
    const glm::vec2 squared_reach = dx * dx + dy * dy + 1.0F;
    const float skew = dx.x * dx.y + dy.x * dy.y;
    const float limit = squared_reach.x * squared_reach.y - skew * skew;
    glm::vec4 sum(0);
    float total = 0;
    const float reach = std::sqrt(squared_reach.y);
    for (auto y = static_cast<int>(std::ceil(centre.y - reach)); y <= static_cast<int>(std::floor(centre.y + reach));
         ++y) {
        const float down = static_cast<float>(y) - centre.y;
        const float used = down * down / squared_reach.y;
        const float middle = centre.x + skew * down / squared_reach.y;
        const float half = std::sqrt(std::max(1 - used, 0.0F) * limit / squared_reach.y);
        for (auto x = static_cast<int>(std::ceil(middle - half)); x <= static_cast<int>(std::floor(middle + half));
             ++x) {
            const float across = static_cast<float>(x) - middle;
            const float weight = std::exp(-2 * (used + across * across * squared_reach.y / limit));
            sum += weight * level.at(wrapped(x, level.size.width, level.edges.across),
                                     wrapped(y, level.size.height, level.edges.down));
            total += weight;
        }
    }
    return sum / total;
}

}  // namespace mipwright
