#include "analysis/views.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mipwright {
namespace {

// A level camera, with rows counted down from the horizon. Footprints run from 1 texel long to 256.
constexpr double camera_focal_pixels = 110;
constexpr double far_row = 5;
constexpr double near_row = 80;
constexpr double camera_height_texels = near_row * near_row / camera_focal_pixels;
constexpr double view_columns = 128;

Probe probe_at(double column, double row, double turns, Size texels) {
    const double angle = 2 * std::numbers::pi * turns;
    const auto in_image = [&](double east, double north) {
        return glm::vec2((east * std::cos(angle) + north * std::sin(angle)) / texels.width,
                         (east * std::sin(angle) - north * std::cos(angle)) / texels.height);
    };
    const double scale = camera_height_texels / row;
    return {in_image(scale * column, scale * camera_focal_pixels), in_image(scale, 0),
            in_image(-scale * column / row, -scale * camera_focal_pixels / row)};
}

}  // namespace

double texels_per_pixel(int band) {
    return std::exp2(band + 0.5);
}

Views::Views(Size texels, Use use, int count) {
    // Multiples of square roots spread evenly, and those of different primes have nothing in common.
    const std::array<int, 4> primes = use == Use::Scoring ? std::array{2, 3, 5, 7} : std::array{11, 13, 17, 19};
    for (int index = 0; index < count; ++index) {
        const auto share = [&](int axis) { return glm::fract((index + 1) * std::sqrt(primes.at(axis))); };
        const double row = std::lerp(near_row, far_row, (index + 0.5) / count);
        probes.push_back(probe_at((share(0) - 0.5) * view_columns, row, share(1), texels));
        probes.back().uv = {share(2), share(3)};
        band_ends.at(static_cast<std::size_t>(2 * std::log2(near_row / row))) = probes.size();
    }
}

std::vector<Probe> Views::next_frame() const {
    std::vector<Probe> moved = probes;
    for (Probe& probe : moved) {
        probe.uv -= probe.dy / 4.0F;
    }
    return moved;
}

std::vector<Probe> ground_picture(Size texels) {
    constexpr double turns = 17.0 / 360;
    const auto [width, height] = ground_picture_size;
    // The nearest rows show the middle of the image.
    const glm::vec2 shift = glm::vec2(0.5F) - probe_at(0, near_row, turns, texels).uv;
    std::vector<Probe> probes;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            probes.emplace_back(probe_at(x + 0.5 - width / 2.0, far_row + y, turns, texels)).uv += shift;
        }
    }
    return probes;
}

double Viewing::metres_at(double footprint_texels) const {
    const double face_on = footprint_texels / texels_per_metre * focal_pixels;
    return std::min(face_on, std::sqrt(face_on * eye_height_metres));
}

}  // namespace mipwright
