#include "png_chunks.h"

#include "byte_fields.h"
#include "colour_profile.h"
#include "orientation.h"

#include <fmt/core.h>

#include <map>

namespace mipwright {
namespace {

using PngChunks = std::multimap<std::string_view, ByteSpan>;

PngChunks chunks_before_texels(ByteSpan contents) {
    PngChunks chunks;
    for (std::size_t at = 8; as_text(slice(contents, at + 4, 4)) != "IDAT";) {
        const ByteSpan data = slice(contents, at + 8, big_endian<std::uint32_t>(contents, at));
        chunks.emplace(as_text(contents.subspan(at + 4, 4)), data);
        at += 12 + data.size();
    }
    return chunks;
}

// ITU-T H.273 numbers the primaries and the curves.
ColourProfile cicp_profile(ByteSpan codes) {
    constexpr int unspecified = 2;
    const std::map<int, Primaries> primaries{
        {1, {}},
        {unspecified, {}},
        {5, bt601_625_primaries},
        {6, bt601_525_primaries},
        {7, bt601_525_primaries},
        {9, bt2020_primaries},
        {11, {display_p3_primaries.red, display_p3_primaries.green, display_p3_primaries.blue, {0.314, 0.351}}},
        {12, display_p3_primaries}};
    const std::map<int, std::optional<double>> gammas{{1, video_gamma}, {unspecified, {}}, {4, 2.2},
                                                      {5, 2.8},         {6, video_gamma},  {8, 1},
                                                      {13, {}},         {14, video_gamma}, {15, video_gamma}};
    const bool is_full_range = codes[3] == 1;
    if (!primaries.contains(codes[0]) || !gammas.contains(codes[1]) || !is_full_range) {
        return {.unsupported = fmt::format("the cICP codes {}, {}, {} and {}", codes[0], codes[1], codes[2], codes[3])};
    }
    return {.primaries = primaries.at(codes[0]), .gamma = gammas.at(codes[1])};
}

// The PNG specification ranks the chunks in this order.
std::optional<ColourProfile> png_profile(const PngChunks& chunks, spng_ctx& context) {
    if (const auto cicp = chunks.find("cICP"); cicp != chunks.end() && cicp->second.size() == 4) {
        return cicp_profile(cicp->second);
    }
    if (spng_iccp icc{}; spng_get_iccp(&context, &icc) == SPNG_OK && icc.profile != nullptr) {
        return ColourProfile{.icc = Bytes(icc.profile, icc.profile + icc.profile_len)};
    }
    if (chunks.contains("sRGB") || (!chunks.contains("gAMA") && !chunks.contains("cHRM"))) {
        return std::nullopt;
    }
    ColourProfile profile;
    if (double exponent = 0; spng_get_gama(&context, &exponent) == SPNG_OK) {
        profile.gamma = 1 / exponent;
    }
    if (spng_chrm xy{}; spng_get_chrm(&context, &xy) == SPNG_OK) {
        profile.primaries = {{xy.red_x, xy.red_y},
                             {xy.green_x, xy.green_y},
                             {xy.blue_x, xy.blue_y},
                             {xy.white_point_x, xy.white_point_y}};
    }
    return profile;
}

}  // namespace

TextureLayers described_png(ByteSpan contents, spng_ctx& context, Image image, bool is_grey) {
    const PngChunks chunks = chunks_before_texels(contents);
    const auto exif = chunks.find("eXIf");
    TextureLayers texture =
        lone_image(upright(std::move(image), exif != chunks.end() ? exif->second : ByteSpan()), is_grey);
    if (std::ranges::any_of(chunks, [](const auto& chunk) { return as_text(chunk.second) == linear_png_text; })) {
        texture.layers.front().colour_space = ColourSpace::Linear;
        return texture;
    }
    const std::optional<ColourProfile> profile = png_profile(chunks, context);
    return profile ? with_profile(std::move(texture), *profile) : texture;
}

}  // namespace mipwright
