// Real normal maps are often not of unit length: filters leave blue at 255, and JPEG moves it. What tells them from a
// blue sky or from ice is that bumps lean every way alike, and that X and Y vary apart. In a painting, red and green
// rise and fall together with the light.

#include "normal_likeness.h"

#include "mips/normal_coding.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

NormalCoding coding_of_sample(std::span<const glm::vec4> texels) {
    ValueRange range;
    for (int plane = 0; plane < 4; ++plane) {
        const auto value = [plane](const glm::vec4& texel) { return texel[plane]; };
        const auto [least, greatest] = std::ranges::minmax(texels, {}, value);
        range.least.at(plane) = least[plane];
        range.greatest.at(plane) = greatest[plane];
    }
    return NormalCoding::of(range);
}

// A baker leaves the room between UV islands black or white.
bool is_backdrop(glm::vec3 stored) {
    return glm::length(stored) < 0.1F || glm::distance(stored, glm::vec3(1)) < 0.05F;
}

struct Directions {
    // Each is a share of the texels that are no backdrop.
    double outward = 0;  // Of about unit length, too.
    double unit = 0;     // As exactly as 8 bits allow.

    double used = 0;  // The share that are no backdrop.
    double lean = 0;
    double spread = 0;
    double correlation = 0;  // Of X with Y, without its sign.
};

Directions directions_of(std::span<const glm::vec4> texels, const NormalCoding& coding) {
    Directions sums;
    glm::dvec2 mean(0);
    glm::dvec3 products(0);
    for (const glm::vec4& texel : texels) {
        const glm::vec3 stored(coding.x_in_alpha ? texel.a : texel.r, texel.g, texel.b);
        if (is_backdrop(stored)) {
            continue;
        }
        glm::dvec3 vector = coding.is_signed ? stored : 2.0F * stored - 1.0F;
        if (coding.lacks_z) {
            vector.z = std::sqrt(std::max(1 - vector.x * vector.x - vector.y * vector.y, 0.0));
        }
        const double length = glm::length(vector);
        const double least_z = coding.lacks_z ? 0.1 : 0;
        sums.outward += vector.z > least_z && length > 0.6 && length < 1.5 ? 1 : 0;
        sums.unit += !coding.lacks_z && std::abs(length - 1) < 0.03 ? 1 : 0;
        sums.used += 1;
        mean += glm::dvec2(vector);
        products += glm::dvec3(vector.x * vector.x, vector.y * vector.y, vector.x * vector.y);
    }
    const double count = std::max(sums.used, 1.0);
    mean /= count;
    const glm::dvec3 variances = products / count - glm::dvec3(mean * mean, mean.x * mean.y);
    constexpr double rounding = 1e-5;
    return {sums.outward / count,
            sums.unit / count,
            sums.used / static_cast<double>(texels.size()),
            glm::length(mean),
            std::sqrt(std::max(variances.x + variances.y, 0.0)),
            std::abs(variances.z) / std::sqrt((variances.x + rounding) * (variances.y + rounding))};
}

}  // namespace

NormalLikeness normal_likeness(std::span<const glm::vec4> texels, PixelFormat format) {
    if (texels.empty() || info_of(format).channels.size() < 2) {
        return NormalLikeness::None;
    }
    const NormalCoding coding = coding_of_sample(texels);
    const Directions found = directions_of(texels, coding);
    const bool varies_apart = found.spread > 0.02 && found.correlation < 0.5;
    const bool is_exact = found.unit > 0.95;
    // Any dull yellow could be X and Y, so a blue of 0 proves nothing.
    const bool could_be_paint = coding.lacks_z && holds_colour(format);
    if (!could_be_paint && found.used > 0.5 && found.outward > 0.97 && found.lean < 0.1 &&
        (varies_apart || (is_exact && found.spread > 0.2))) {
        return NormalLikeness::Certain;
    }
    const bool is_level = found.lean < 0.15 || (found.lean < 0.45 && varies_apart && !could_be_paint);
    const bool is_plausible = is_exact || (found.outward > 0.9 && (is_level || coding.x_in_alpha));
    return found.used > 0.1 && is_plausible ? NormalLikeness::Plausible : NormalLikeness::None;
}

}  // namespace mipwright
