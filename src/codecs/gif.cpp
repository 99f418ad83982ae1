#include "codecs/codecs.h"

#include <cgif.h>
#include <glm/vec3.hpp>

#include <algorithm>
#include <new>

namespace mipwright {
namespace {

// The pixels that share the upper six bits of each channel.
struct ColourBin {
    int key = 0;
    double count = 0;
    glm::dvec3 sum{0};

    [[nodiscard]] static int key_of(const std::uint8_t* texel) {
        return (texel[0] >> 2) << 12 | (texel[1] >> 2) << 6 | texel[2] >> 2;
    }
};

struct ColourBox {
    std::span<ColourBin> bins;
    glm::dvec3 mean{0};
    int widest = 0;
    double spread = 0;  // The sum of squares along that channel.

    explicit ColourBox(std::span<ColourBin> members) : bins(members) {
        double count = 0;
        for (const ColourBin& bin : bins) {
            count += bin.count;
            mean += bin.sum;
        }
        mean /= count;
        glm::dvec3 squares(0);
        for (const ColourBin& bin : bins) {
            const glm::dvec3 miss = bin.sum / bin.count - mean;
            squares += miss * miss * bin.count;
        }
        widest = squares.r > std::max(squares.g, squares.b) ? 0 : (squares.g >= squares.b ? 1 : 2);
        spread = bins.size() > 1 ? squares[widest] : 0;
    }
};

// One for all frames, without dithering: either would add a shimmer of its own.
struct Palette {
    Bytes colours;
    Bytes index_by_key = Bytes(1 << 18);

    explicit Palette(std::span<const ImageView> frames) {
        std::vector<ColourBin> bins(index_by_key.size());
        for (const ImageView& frame : frames) {
            for (std::size_t at = 0; at < frame.size.area(); ++at) {
                const std::uint8_t* texel = &frame.bytes[4 * at];
                ColourBin& bin = bins[ColourBin::key_of(texel)];
                bin = {ColourBin::key_of(texel), bin.count + 1, bin.sum + glm::dvec3(texel[0], texel[1], texel[2])};
            }
        }
        std::erase_if(bins, [](const ColourBin& bin) { return bin.count == 0; });
        std::vector<ColourBox> boxes{ColourBox(bins)};
        while (boxes.size() < 256 && std::ranges::max(boxes, {}, &ColourBox::spread).spread > 0) {
            ColourBox& box = *std::ranges::max_element(boxes, {}, &ColourBox::spread);
            const auto upper = std::partition(box.bins.begin(), box.bins.end(), [&](const ColourBin& bin) {
                return bin.sum[box.widest] < box.mean[box.widest] * bin.count;
            });
            const ColourBox rest({upper, box.bins.end()});
            box = ColourBox({box.bins.begin(), upper});
            boxes.push_back(rest);
        }
        for (const ColourBox& box : boxes) {
            for (const ColourBin& bin : box.bins) {
                index_by_key[bin.key] = static_cast<std::uint8_t>(colours.size() / 3);
            }
            for (int channel = 0; channel < 3; ++channel) {
                colours.push_back(static_cast<std::uint8_t>(std::lround(box.mean[channel])));
            }
        }
    }
};

}  // namespace

Bytes encode_gif(std::span<const ImageView> frames, int frames_per_second, Progress& progress) {
    progress.begin("making the GIF", frames.size());
    Palette palette(frames);
    const Size size = frames.front().size;
    Bytes file;
    CGIF_Config config{.pGlobalPalette = palette.colours.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(size.width),
                       .height = static_cast<std::uint16_t>(size.height),
                       .numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colours.size() / 3),
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn =
                           [](void* context, const std::uint8_t* data, std::size_t count) {
                               Bytes& bytes = *static_cast<Bytes*>(context);
                               bytes.insert(bytes.end(), data, data + count);
                               return 0;
                           },
                       .pContext = &file};
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
    Bytes indices(size.area());
    for (const ImageView& frame : frames) {
        for (std::size_t at = 0; at < indices.size(); ++at) {
            indices[at] = palette.index_by_key[ColourBin::key_of(&frame.bytes[4 * at])];
        }
        CGIF_FrameConfig own{.pImageData = indices.data(),
                             .delay = static_cast<std::uint16_t>(100 / frames_per_second)};
        if (!gif || cgif_addframe(gif.get(), &own) != CGIF_OK) {
            throw std::bad_alloc();
        }
        progress.advance();
    }
    if (cgif_close(gif.release()) != CGIF_OK) {
        throw std::bad_alloc();
    }
    return file;
}

}  // namespace mipwright
