#include "mips/chain.h"

#include "box_filter.h"
#include "coverage.h"
#include "image/statistics.h"

#include <algorithm>

namespace mipwright {
namespace {

Image rounded(const LinearImage& level, const std::optional<CoverageFit>& coverage, PixelFormat format,
              ColourSpace space) {
    Image image(level.size, format);
    for_each_band(level.size, [&](int first_row, int end_row) {
        std::vector<LinearRgba> row;
        for (int y = first_row; y < end_row; ++y) {
            row.assign(level.row(y).begin(), level.row(y).end());
            if (coverage) {
                coverage->apply(row, y);
            }
            encode_row(row, space, image, y);
        }
    });
    return image;
}

}  // namespace

std::vector<Size> chain_sizes(Size top, const MipSettings& settings) {
    const int full = full_level_count(top);
    std::vector<Size> sizes(std::min(full, settings.levels.value_or(full)));
    for (std::size_t level = 0; level < sizes.size(); ++level) {
        sizes[level] = level_size(top, static_cast<int>(level));
    }
    return sizes;
}

std::vector<Image> filter_levels(const ImageView& top, ColourSpace space, std::span<const Size> sizes,
                                 const MipSettings& settings, Progress& progress) {
    space = settings.colour_space.value_or(space);
    const PixelFormat format = settings.format.value_or(top.format);
    const double covered_share = settings.alpha_coverage ? alpha_coverage(top, *settings.alpha_coverage) : 0;

    std::size_t texels = 0;
    for (const Size size : sizes) {
        texels += size.area();
    }
    progress.begin("filtering", texels);

    LinearImage previous{top.size, {}};
    const RowSource previous_rows = [&](int y, std::span<LinearRgba> scratch) -> std::span<const LinearRgba> {
        if (!previous.texels.empty()) {
            return previous.row(y);
        }
        decode_row(top, y, space, scratch);
        return scratch;
    };

    std::vector<Image> levels;
    for (const Size size : sizes) {
        previous = box_filter(previous_rows, previous.size, size, !settings.alpha_is_data, progress);
        std::optional<CoverageFit> coverage;
        if (settings.alpha_coverage) {
            coverage.emplace(previous, *settings.alpha_coverage, covered_share, format);
        }
        levels.push_back(rounded(previous, coverage, format, space));
    }
    return levels;
}

Texture make_mips(const ImageView& top, ColourSpace space, const MipSettings& settings, Progress& progress) {
    const std::vector<Size> sizes = chain_sizes(top.size, settings);
    Texture texture{filter_levels(top, space, std::span(sizes).subspan(1), settings, progress),
                    settings.colour_space.value_or(space)};
    texture.levels.insert(texture.levels.begin(), converted(top, settings.format.value_or(top.format)));
    return texture;
}

}  // namespace mipwright
