#include "advice.h"

#include "image/float_rows.h"

#include <cmath>

namespace mipwright {
namespace {

// Each is a share of the texels looked at.
struct Looks {
    double unit_outward = 0;  // Read as a normal, it is a unit vector that points out of the surface.
    double without_z = 0;     // It has no blue, and its X and Y could be a unit vector's.
    double mean_x = 0;
    double mean_y = 0;
    double clear = 0;
    double solid = 0;

    // A surface's bumps lean every way alike, which tells them from a blue sky.
    [[nodiscard]] bool are_of_normals() const {
        return std::max(unit_outward, without_z) > 0.9 && std::hypot(mean_x, mean_y) < 0.12;
    }
};

Looks looks_of(const ImageView& image) {
    constexpr int most_strips = 48;
    const int strips = (image.size.height + block_side - 1) / block_side;
    Looks looks;
    double count = 0;
    for (int strip = 0; strip < strips; strip += strips / most_strips | 1) {
        const int top = strip * block_side;
        const ImageView rows = image.region({0, top, image.size.width, std::min(block_side, image.size.height - top)});
        for_each_row(rows, ColourSpace::Linear, [&](const FloatRow& row, int /*y*/) {
            for (int at = 0; at < row.width(); ++at, ++count) {
                const float x = 2 * row[0][at] - 1;
                const float y = 2 * row[1][at] - 1;
                const float z = 2 * row[2][at] - 1;
                looks.unit_outward += z > 0 && std::abs(std::hypot(x, y, z) - 1) < 0.12 ? 1 : 0;
                looks.without_z += row[2][at] == 0 && std::hypot(x, y) < 1.02 ? 1 : 0;
                looks.mean_x += x;
                looks.mean_y += y;
                looks.clear += row[alpha_plane][at] < 0.1 ? 1 : 0;
                looks.solid += row[alpha_plane][at] > 0.9 ? 1 : 0;
            }
        });
    }
    return {looks.unit_outward / count, looks.without_z / count, looks.mean_x / count,
            looks.mean_y / count,       looks.clear / count,     looks.solid / count};
}

}  // namespace

bool looks_like_normals(const ImageView& image) {
    return looks_of(image).are_of_normals();
}

void advise(const ImageView& image, Inspection& inspection) {
    const MipSettings& settings = inspection.settings;
    const Looks looks = looks_of(image);
    std::vector<Advice>& advice = inspection.advice;
    if (!settings.normal && looks.are_of_normals()) {
        inspection.looks_like_normals = true;
        advice.push_back({"This looks like a normal map. Filtered as colour, its mips come out bent.",
                          "Treat as normals", [](MipSettings& mips) { mips.normal = true; }});
    }
    if (!settings.alpha_coverage && !settings.alpha_is_data && std::min(looks.clear, looks.solid) > 0.02 &&
        looks.clear + looks.solid > 0.85) {
        advice.push_back({"This looks like a cut-out. With plain mips it thins or swells at a distance.",
                          "Keep coverage", [](MipSettings& mips) { mips.alpha_coverage = 0.5; }});
    }
}

}  // namespace mipwright
