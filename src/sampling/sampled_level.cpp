#include "four_samples.h"
#include "image/float_rows.h"
#include "platform/memory.h"

#include <algorithm>

namespace mipwright {
namespace {

std::uint16_t packed_value(float value) {
    constexpr float greatest = 32000;
    const float held = value > 0 ? std::min(value, greatest) : 0;
    const auto bits = std::bit_cast<std::uint32_t>((held + SampledLevel::least) / SampledLevel::unit);
    return static_cast<std::uint16_t>((bits + (1U << 11U)) >> 12U);
}

}  // namespace

// Texels are read in pairs, so there is room for one more.
SampledLevel::SampledLevel(const Image& image, ColourSpace space, Edges beyond, const Shading& shading)
    : size(image.size()), edges(beyond),
      texels(allocate_bulk((Size{size.width + 2, size.height + 2}.area() + 1) * sizeof(Texel))) {
    const auto row_at = [&](int y) { return reinterpret_cast<Texel*>(texels.get()) + (y + 1) * (size.width + 2) + 1; };
    for_each_row(image.view(), shading.normal ? ColourSpace::Linear : space, [&](FloatRow& row, int y) {
        shading.coding.make_unsigned(row);
        if (shading.coding.x_in_alpha) {
            std::ranges::copy(row[alpha_plane], row[0].begin());
        }
        Texel* to = row_at(y);
        for (int x = 0; x < size.width; ++x) {
            to[x] = {packed_value(row[0][x]), packed_value(row[1][x]), packed_value(row[2][x]),
                     packed_value(row[3][x])};
        }
        for (const int x : {-1, size.width}) {
            to[x] = to[wrapped(x, size.width, edges.across)];
        }
    });
    for (const int y : {-1, size.height}) {
        std::copy_n(row_at(wrapped(y, size.height, edges.down)) - 1, size.width + 2, row_at(y) - 1);
    }
}

glm::vec4 SampledLevel::at(int x, int y) const {
    const Four texel =
        texel_pair(texels.get() + ((y + 1) * (size.width + 2) + x + 1) * sizeof(Texel))[0] * unit - least;
    return {texel[0], texel[1], texel[2], texel[3]};
}

}  // namespace mipwright
