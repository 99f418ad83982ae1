#include "filter_taps.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mipwright {
namespace {

// A texel this near the end of a range is outside it, whichever way rounding went.
constexpr double edge_tolerance = 1e-9;

double sinc(double x) {
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

// Mitchell and Netravali, "Reconstruction Filters in Computer Graphics", with B = C = 1/3.
double mitchell(double x) {
    return x < 1 ? (7 * x - 12) * x * x / 6 + 8.0 / 9 : ((-7 * x + 36) * x - 60) * x / 18 + 16.0 / 9;
}

double kaiser(double x) {
    constexpr double alpha = 4;
    return sinc(x) * std::cyl_bessel_i(0.0, alpha * std::sqrt(1 - x * x / 9));
}

// Of the distance from a result's centre, in result texels. The box has none: it weights a texel by its overlap.
struct Kernel {
    double radius;
    double (*weight)(double);
};

// In the order of `Filter`.
constexpr std::array<Kernel, filter_names.size()> kernels{{
    {0.5, nullptr},
    {1, [](double x) { return 1 - x; }},
    {2, mitchell},
    {3, [](double x) { return sinc(x) * sinc(x / 3); }},
    {3, kaiser},
}};

// Distances are in source texels, from a result's centre to a source texel's.
class ScaledKernel {
public:
    ScaledKernel(double ratio, const FilterShape& shape)
        : kernel_(kernels.at(static_cast<std::size_t>(shape.filter))), ratio_(ratio), sharpen_(shape.sharpen),
          scale_(kernel_.weight == nullptr ? ratio * shape.width : std::max(std::max(ratio, 1.0) * shape.width, 1.0)),
          radius_(kernel_.radius * scale_ + (kernel_.weight == nullptr ? 0.5 : 0)) {}

    [[nodiscard]] double reach() const { return radius_ + (sharpen_ > 0 ? ratio_ : 0) - edge_tolerance; }

    // Sharpening gets a result texel's room on each side, or it could only push a box against its own limits.
    [[nodiscard]] bool is_central(double distance) const {
        const double lobe = kernel_.weight == nullptr ? radius_ : scale_;
        return std::abs(distance) < std::max(lobe, sharpen_ > 0 ? ratio_ : 0) - edge_tolerance;
    }

    [[nodiscard]] double plain(double distance) const {
        distance = std::abs(distance);
        if (distance >= radius_ - edge_tolerance) {
            return 0;
        }
        return kernel_.weight == nullptr ? std::min({radius_ - distance, 1.0, scale_})
                                         : kernel_.weight(distance / scale_);
    }

    // An unsharp mask: the result, plus its difference from the mean of its two neighbours.
    [[nodiscard]] double sharpened(double distance) const {
        const double neighbours = sharpen_ > 0 ? (plain(distance - ratio_) + plain(distance + ratio_)) / 2 : 0;
        return (1 + sharpen_) * plain(distance) - sharpen_ * neighbours;
    }

private:
    Kernel kernel_;
    double ratio_;
    double sharpen_;
    double scale_;
    double radius_;
};

}  // namespace

AxisTaps::AxisTaps(int from, int to, const FilterShape& shape) : halves(from / 2 == to) {
    const double ratio = static_cast<double>(from) / to;
    const ScaledKernel kernel(ratio, from == to ? FilterShape{} : shape);
    const auto centre_of = [&](int target) { return (target + 0.5) * ratio - 0.5; };
    const auto first_near = [&](int target) { return static_cast<int>(std::ceil(centre_of(target) - kernel.reach())); };
    const int columns = from == 2 * to ? 1 : to;

    int count = 0;
    for (int target = 0; target < columns; ++target) {
        firsts.push_back(halves ? first_near(0) + 2 * target : first_near(target));
        count = std::max(count, static_cast<int>(std::floor(centre_of(target) + kernel.reach())) - firsts.back() + 1);
    }
    for (int tap = 0; tap < count; ++tap) {
        taps.emplace_back(columns);
    }
    std::vector<double> weights(count);
    for (int target = 0; target < columns; ++target) {
        double total = 0;
        for (int tap = 0; tap < count; ++tap) {
            const double distance = firsts[target] + tap - centre_of(target);
            weights[tap] = kernel.sharpened(distance);
            total += weights[tap];
            rings = rings || weights[tap] < 0;
            const bool is_central = kernel.is_central(distance);
            taps[tap][soft_weight_plane][target] = is_central ? static_cast<float>(kernel.plain(distance)) : 0;
            taps[tap][role_plane][target] =
                is_central ? central : (std::abs(distance) < kernel.reach() ? outer : unused);
        }
        for (int tap = 0; tap < count; ++tap) {
            taps[tap][weight_plane][target] = static_cast<float>(weights[tap] / total);
        }
    }
}

}  // namespace mipwright
