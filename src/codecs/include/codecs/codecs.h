#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"

namespace mipwright {

// The contents choose the format, not the file's name. Throws InputError, naming the file and the cause.
[[nodiscard]] TextureLayers load_layers(const Path& file, Progress& progress);
[[nodiscard]] TextureLayers decode_layers(ByteSpan contents, Progress& progress);

// The texels are as stored until this applies their profile, if they have one. Codes then hold `space`, and floats
// light. Throws InputError for a profile that we cannot convert from.
[[nodiscard]] Texture with_srgb_primaries(Texture texture, ColourSpace space);

// Whether the name is that of a format we read.
[[nodiscard]] bool has_image_extension(const Path& file);
// Whether the name is that of an image format that we know and do not read.
[[nodiscard]] bool has_unsupported_image_extension(const Path& file);
// Of both kinds.
[[nodiscard]] std::vector<std::string> image_extensions();

// "PNG, JPEG, ... or KTX2", for messages.
[[nodiscard]] std::string readable_formats();

// What we write. PNG and EXR take one image a file; DDS and KTX2 take chains and layers.
enum class Container { Png, Exr, Dds, Ktx2 };
inline constexpr std::array<std::string_view, 4> container_names{"png", "exr", "dds", "ktx2"};

[[nodiscard]] constexpr bool holds_chains(Container container) {
    return container == Container::Dds || container == Container::Ktx2;
}

[[nodiscard]] bool can_hold(Container container, PixelFormat format);

// Whether a reader can learn that the texels are sRGB. The container holds the format.
[[nodiscard]] bool can_mark_srgb(Container container, PixelFormat format);

// A warning where the container cannot tell a GPU that the texels are sRGB.
[[nodiscard]] Diagnostics colour_warnings(Container container, const Texture& texture, const Path& file);

// Viewers show linear light as it is meant, and leave linear data alone.
enum class PngColour { Srgb, Data, Light };

// Each takes only what its container can hold.
[[nodiscard]] Bytes encode_png(const ImageView& image, Progress& progress, PngColour colour = PngColour::Srgb);
[[nodiscard]] Bytes encode_exr(const ImageView& image, Progress& progress);

// The frames are packed rgba8 of one size. The animation loops.
[[nodiscard]] Bytes encode_gif(std::span<const ImageView> frames, int frames_per_second, Progress& progress);

// These borrow the texels.
[[nodiscard]] ByteParts encode_dds(const TextureLayers& texture);
[[nodiscard]] ByteParts encode_ktx2(const TextureLayers& texture, bool zstd, Progress& progress);

}  // namespace mipwright
