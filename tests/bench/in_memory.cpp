// Times work in memory on one thread, and prints the least milliseconds of each as JSON.
//
//     bench_in_memory peers|large IMAGE [PREFIX OF THE WORK TO TIME]

#include "base/parallel.h"
#include "codecs/codecs.h"
#include "mips/chain.h"
#include "mips/roles.h"

#include <nlohmann/json.hpp>
#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <chrono>
#include <iostream>

using namespace mipwright;

namespace {

struct Work {
    std::string name;
    int rounds;
    std::function<void()> run;
};

// The pieces of work take turns, so that a busy moment hits them alike.
nlohmann::json least_times(const std::vector<Work>& all, std::string_view prefix) {
    nlohmann::json times = nlohmann::json::object();
    for (int round = 0; round < std::ranges::max(all, {}, &Work::rounds).rounds; ++round) {
        for (const Work& work : all) {
            if (round < work.rounds && work.name.starts_with(prefix)) {
                const auto start = std::chrono::steady_clock::now();
                work.run();
                const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
                times[work.name] = std::min(taken.count(), times.value(work.name, taken.count()));
            }
        }
    }
    return times;
}

void our_chain(const Image& image, Filter filter) {
    Progress progress;
    static_cast<void>(make_mips(Texture::of(image), {.filter = filter, .wrap = Wrap::Clamp}, progress));
}

void our_bc7(const Image& image, Quality quality) {
    Progress progress;
    static_cast<void>(compressed(image.view(), PixelFormat::Bc7, {quality}, progress));
}

// Like ours, it filters in linear light, weights by alpha, and makes each level from the one before.
void stb_mitchell_chain(const Image& image, std::uint8_t* levels) {
    const std::uint8_t* above = image.bytes().data();
    for (int level = 1; level < full_level_count(image.size()); ++level) {
        const Size from = level_size(image.size(), level - 1);
        const Size to = level_size(image.size(), level);
        stbir_resize_uint8_generic(above, from.width, from.height, 0, levels, to.width, to.height, 0, 4, 3, 0,
                                   STBIR_EDGE_CLAMP, STBIR_FILTER_MITCHELL, STBIR_COLORSPACE_SRGB, nullptr);
        above = levels;
        levels += 4 * to.area();
    }
}

void stb_bc1(const Image& image, std::uint8_t* blocks) {
    constexpr int block_side = 4;
    const ImageView view = image.view();
    std::array<std::uint8_t, 64> texels{};
    for (int top = 0; top < view.size.height; top += block_side) {
        for (int left = 0; left < view.size.width; left += block_side, blocks += 8) {
            for (int y = 0; y < block_side; ++y) {
                std::memcpy(&texels[16 * y], &view.row(top + y)[4 * left], 16);
            }
            stb_compress_dxt_block(blocks, texels.data(), 0, STB_DXT_HIGHQUAL);
        }
    }
}

Image with_green_as_alpha(Image image) {
    const std::span<std::uint8_t> bytes = image.writable_bytes();
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        bytes[at + 3] = bytes[at + 1];
    }
    return image;
}

nlohmann::json against_peers(const Image& image, std::string_view prefix) {
    const Image glass = with_green_as_alpha(image);
    Image scratch(image.size(), image.format());
    std::uint8_t* mapped = scratch.writable_bytes().data();
    return least_times({{"memcpy", 20, [&] { std::memcpy(mapped, image.bytes().data(), image.bytes().size()); }},
                        {"role", 20, [&] { static_cast<void>(role_of(Texture::of(image), {}, "big_normal")); }},
                        {"box_alpha", 20, [&] { our_chain(glass, Filter::Box); }},
                        {"box", 20, [&] { our_chain(image, Filter::Box); }},
                        {"mitchell", 10, [&] { our_chain(image, Filter::Mitchell); }},
                        {"stb_mitchell", 10, [&] { stb_mitchell_chain(image, mapped); }},
                        {"mitchell_alpha", 10, [&] { our_chain(glass, Filter::Mitchell); }},
                        {"stb_mitchell_alpha", 10, [&] { stb_mitchell_chain(glass, mapped); }},
                        {"stb_dxt", 3, [&] { stb_bc1(image, mapped); }},
                        {"bc7_fast", 2, [&] { our_bc7(image, Quality::Fast); }},
                        {"bc7_normal", 2, [&] { our_bc7(image, Quality::Normal); }},
                        {"bc7_best", 1, [&] { our_bc7(image, Quality::Best); }}},
                       prefix);
}

nlohmann::json against_the_largest_size(const Image& image) {
    Image large = Image::unwritten({max_image_side, max_image_side}, image.format());
    for (int y = 0; y < max_image_side; ++y) {
        const ByteSpan row = image.view().row(y % image.size().height);
        for (std::size_t at = 0; at < large.view().row_stride; at += row.size()) {
            std::ranges::copy(row, &large.writable_row(y)[at]);
        }
    }
    return least_times(
        {{"small", 7, [&] { our_chain(image, Filter::Box); }}, {"large", 7, [&] { our_chain(large, Filter::Box); }}},
        "");
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    with_thread_limit(1, [&] {
        Progress progress;
        const Image image = load_layers(arguments.at(1), progress).first().top();
        std::cout << (arguments[0] == "large" ? against_the_largest_size(image)
                                              : against_peers(image, arguments.size() > 2 ? arguments[2] : ""))
                  << '\n';
    });
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
