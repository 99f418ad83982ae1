#include "mips/chain.h"

#include "image/float_rows.h"

#include <algorithm>

namespace mipwright {

Texture make_naive_mips(const Texture& source, Progress& progress) {
    constexpr int level_limit = 10;
    const Image& top = source.top();
    const ColourSpace coding = is_float(top.format()) ? ColourSpace::Srgb : source.colour_space;
    Texture texture{{top.format() == PixelFormat::Rgba8
                         ? top
                         : converted(top.view(), PixelFormat::Rgba8, {source.colour_space, coding})},
                    coding,
                    source.premultiplied};
    progress.begin("filtering the naive box", top.size().height);

    for (int level = 1; level < std::min(level_limit, full_level_count(top.size())); ++level) {
        const ImageView above = texture.levels.back().view();
        const std::size_t right = above.size.width > 1 ? 4 : 0;
        Image image = Image::unwritten(level_size(top.size(), level), PixelFormat::Rgba8);
        for (int y = 0; y < image.size().height; ++y) {
            const ByteSpan upper = above.row(2 * y);
            const ByteSpan lower = above.row(std::min(2 * y + 1, above.size.height - 1));
            const std::span<std::uint8_t> means = image.writable_row(y);
            for (std::size_t to = 0; to < means.size(); ++to) {
                const std::size_t from = 2 * to - to % 4;
                means[to] = static_cast<std::uint8_t>(
                    (upper[from] + upper[from + right] + lower[from] + lower[from + right]) / 4);
            }
            progress.advance();
        }
        texture.levels.push_back(std::move(image));
    }
    return texture;
}

}  // namespace mipwright
