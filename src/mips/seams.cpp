#include "mips/seams.h"

#include "image/float_rows.h"

#include <algorithm>

namespace mipwright {
namespace {

// The rows of an rgba8 image, or its columns. A long one is only sampled.
class TileLines {
public:
    TileLines(const ImageView& image, bool are_rows)
        : texels_(image.bytes.data()), count_(are_rows ? image.size.height : image.size.width),
          length_(are_rows ? image.size.width : image.size.height), line_stride_(are_rows ? image.row_stride : 4),
          texel_stride_(are_rows ? 4 : image.row_stride) {}

    // Whether the step from the last line to the first is like those inside the tile.
    [[nodiscard]] bool join_up() const {
        if (count_ < 2 || is_clear(0) != is_clear(count_ - 1)) {
            return count_ < 2;
        }
        const Step seam = step(count_ - 1, 0);
        // One or two hard steps part one thing from another, as grass from earth. More make a pattern.
        const int steps_in_a_pattern = std::min(3, count_ - 1);
        constexpr int unseen = 4;
        int as_rough = 0;
        bool has_as_great_a_shift = false;
        for (int line = 1; line < count_; ++line) {
            const Step inner = step(line - 1, line);
            as_rough += 2 * seam.roughness <= 3 * inner.roughness + 2 * unseen ? 1 : 0;
            has_as_great_a_shift = has_as_great_a_shift || seam.shift <= 2 * inner.shift + unseen;
            if (as_rough >= steps_in_a_pattern && has_as_great_a_shift) {
                return true;
            }
        }
        return false;
    }

private:
    // In codes, summed over the channels.
    struct Step {
        int roughness = 0;  // The mean difference of neighbouring texels.
        int shift = 0;      // The difference of the two lines' means.
    };

    [[nodiscard]] const std::uint8_t* texel(int line, int along) const {
        return texels_ + line * line_stride_ + along * texel_stride_;
    }

    [[nodiscard]] bool is_clear(int line) const {
        int along = 0;
        while (along < length_ && texel(line, along)[alpha_plane] < 16) {
            ++along;
        }
        return along == length_;
    }

    [[nodiscard]] Step step(int from, int to) const {
        constexpr int most_samples = 24;
        const auto shown = [](const std::uint8_t* codes, int plane) {
            return codes[plane] * (plane == alpha_plane ? 255 : codes[alpha_plane]);
        };
        std::array<int, 4> shifts{};
        Step sums;
        int scale = 0;
        for (int along = 0; along < length_; along += length_ / most_samples | 1, scale += 255) {
            for (int plane = 0; plane < 4; ++plane) {
                const int difference = shown(texel(to, along), plane) - shown(texel(from, along), plane);
                sums.roughness += std::abs(difference);
                shifts[plane] += difference;
            }
        }
        for (const int shift : shifts) {
            sums.shift += std::abs(shift);
        }
        return {sums.roughness / std::max(scale, 1), sums.shift / std::max(scale, 1)};
    }

    const std::uint8_t* texels_;
    int count_;
    int length_;
    std::size_t line_stride_;
    std::size_t texel_stride_;
};

}  // namespace

Edges edges_of_tile(const ImageView& tile) {
    const Image recoded = tile.format == PixelFormat::Rgba8 ? Image() : converted(tile, PixelFormat::Rgba8);
    const auto wrap_of = [&](bool rows) {
        return TileLines(tile.format == PixelFormat::Rgba8 ? tile : recoded.view(), rows).join_up() ? Wrap::Repeat
                                                                                                    : Wrap::Clamp;
    };
    return {wrap_of(false), wrap_of(true)};
}

}  // namespace mipwright
