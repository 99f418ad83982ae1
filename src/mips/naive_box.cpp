#include "mips/chain.h"

#include <algorithm>

namespace mipwright {

Texture make_naive_mips(const ImageView& top, ColourSpace space, Progress& progress) {
    constexpr int level_limit = 10;
    Texture texture = Texture::of(converted(top, top.format), space);
    progress.begin("filtering the naive box", top.size.height);

    for (int level = 1; level < std::min(level_limit, full_level_count(top.size)); ++level) {
        const ImageView above = texture.levels.back().view();
        Image image(level_size(top.size, level), top.format);
        for (int y = 0; y < image.size().height; ++y) {
            for (int x = 0; x < image.size().width; ++x) {
                const int right = std::min(2 * x + 1, above.size.width - 1);
                const int below = std::min(2 * y + 1, above.size.height - 1);
                const std::array corners{above.texel(2 * x, 2 * y), above.texel(right, 2 * y),
                                         above.texel(2 * x, below), above.texel(right, below)};
                TexelCodes mean{};
                for (std::size_t c = 0; c < mean.size(); ++c) {
                    mean[c] = (corners[0][c] + corners[1][c] + corners[2][c] + corners[3][c]) / 4;
                }
                image.set_texel(x, y, mean);
            }
            progress.advance();
        }
        texture.levels.push_back(std::move(image));
    }
    return texture;
}

}  // namespace mipwright
