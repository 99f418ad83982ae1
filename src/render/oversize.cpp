#include "render/oversize.h"

#include "image/compression.h"
#include "mips/mip_settings.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>

namespace mipwright {
namespace {

// Every `step`th texel along one axis. Those beyond the edge are wrapped.
struct Picks {
    int first = 0;
    int step = 1;
    int count = 1;
};

Image picked(const ImageView& image, Picks across, Picks down, Wrap wrap) {
    Image result = Image::unwritten({across.count, down.count}, plain_format(image.format));
    const std::size_t texel_bytes = bytes_per_texel(result.format());
    Image strip;
    int strip_top = -1;
    for (int row = 0; row < down.count; ++row) {
        const int y = wrapped(down.first + row * down.step, image.size.height, wrap);
        const Rect rows = blocks_around({0, y, image.size.width, 1}, image.size, image.format);
        if (is_compressed(image.format) && std::exchange(strip_top, rows.y) != rows.y) {
            strip = decompressed(image.region(rows));
        }
        const ByteSpan from = is_compressed(image.format) ? strip.view().row(y - rows.y) : image.row(y);
        const std::span<std::uint8_t> to = result.writable_row(row);
        for (int column = 0; column < across.count; ++column) {
            const int x = wrapped(across.first + column * across.step, image.size.width, wrap);
            std::memcpy(&to[column * texel_bytes], &from[x * texel_bytes], texel_bytes);
        }
    }
    return result;
}

// Narrows one axis of the view to the texels that it shows, and returns those.
Picks narrow(TexelView& view, int axis, int texels) {
    const double texel_pixels = static_cast<double>(view.extent[axis]) / texels;
    const int beyond = view.style.tiled ? texels : 0;
    const auto texel_at = [&](int pixel) {
        return static_cast<int>(std::clamp<double>(
            std::floor((pixel - static_cast<double>(view.origin[axis])) / texel_pixels), -beyond, texels + beyond - 1));
    };
    Picks picks{texel_at(0), static_cast<int>(std::ceil(1 / texel_pixels))};
    picks.count = (texel_at(axis == 0 ? view.part.width : view.part.height) - picks.first) / picks.step + 1;
    view.origin[axis] = static_cast<float>(view.origin[axis] + picks.first * texel_pixels);
    view.extent[axis] = static_cast<float>(picks.count * picks.step * texel_pixels);
    return picks;
}

}  // namespace

int largest_texture_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

bool is_oversize(Size size) {
    return std::max(size.width, size.height) > largest_texture_side();
}

Texture fitting_levels(const Texture& chain) {
    Texture rest = chain;
    while (is_oversize(rest.size())) {
        if (rest.level_count() == 1) {
            const Size half = level_size(rest.size(), 1);
            rest.levels.push_back(picked(rest.top().view(), {0, 2, half.width}, {0, 2, half.height}, Wrap::Clamp));
        }
        rest.levels.erase(rest.levels.begin());
    }
    return rest;
}

void draw_excerpts(const TexelRenderer& renderer, std::span<const Texture> chains, std::span<const TexelView> views,
                   Size size, RenderTarget& picture) {
    std::deque<GpuTexture> excerpts;
    std::vector<const GpuTexture*> sources;
    std::vector<TexelView> narrowed(views.begin(), views.end());
    for (TexelView& view : narrowed) {
        const std::vector<Image>& levels = chains[view.chain].levels;
        // As on the GPU, a smaller level stands in when zoomed out, except in a comparison.
        while (chains.size() == 1 && view.level + 1 < std::ssize(levels) &&
               static_cast<float>(levels[view.level].size().width) > view.extent.x + 1) {
            ++view.level;
        }
        const Picks across = narrow(view, 0, levels[view.level].size().width);
        const Picks down = narrow(view, 1, levels[view.level].size().height);
        const auto take_excerpt = [&](int& chain, int& level) {
            const Image texels = picked(chains[chain].levels[level].view(), across, down, view.style.wrap);
            excerpts
                .emplace_back(std::make_shared<const Texture>(chains[chain].with_levels({texels})),
                              GpuTexture::Reading::Codes)
                .upload_all();
            chain = static_cast<int>(sources.size());
            level = 0;
            sources.push_back(&excerpts.back());
        };
        take_excerpt(view.chain, view.level);
        if (view.difference.gain > 0) {
            take_excerpt(view.difference.chain, view.difference.level);
        } else {
            view.difference = {};
        }
        view.style.tiled = false;
    }
    renderer.draw(sources, narrowed, size, picture);
}

}  // namespace mipwright
