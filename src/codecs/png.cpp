#include "codecs/codecs.h"
#include "decoders.h"

#include <spng.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

namespace mipwright {
namespace {

using Context = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

Context new_context(int flags) {
    Context context(spng_ctx_new(flags), spng_ctx_free);
    if (!context) {
        throw std::bad_alloc();
    }
    return context;
}

void check_read(int status) {
    if (status == SPNG_IO_EOF || status == SPNG_EOF) {
        throw cut_off();
    }
    if (status == SPNG_EMEM) {
        throw std::bad_alloc();
    }
    if (status == SPNG_EWIDTH || status == SPNG_EHEIGHT) {
        throw InputError("the image's width or height is zero, or more than PNG allows");
    }
    if (status != SPNG_OK) {
        throw damaged(spng_strerror(status));
    }
}

void check_write(int status) {
    if (status != SPNG_OK && status != SPNG_EOI) {
        throw MachineError({}, std::string("a PNG could not be encoded: ") + spng_strerror(status));
    }
}

int append_to_bytes(spng_ctx* /*context*/, void* bytes, void* data, std::size_t length) noexcept {
    try {
        const auto* first = static_cast<const std::uint8_t*>(data);
        static_cast<Bytes*>(bytes)->insert(static_cast<Bytes*>(bytes)->end(), first, first + length);
        return SPNG_OK;
    } catch (const std::bad_alloc&) {
        return SPNG_IO_ERROR;
    }
}

// The decoder stops at the last texel, so it would not miss the end of the file.
bool has_end_chunk(ByteSpan contents) {
    constexpr std::string_view end_chunk = "IEND\xAE\x42\x60\x82";
    return std::string_view(reinterpret_cast<const char*>(contents.data()), contents.size()).rfind(end_chunk) !=
           std::string_view::npos;
}

}  // namespace

Texture decode_png(ByteSpan contents) {
    const Context context = new_context(0);
    spng_ihdr header{};
    check_read(spng_set_png_buffer(context.get(), contents.data(), contents.size()));
    check_read(spng_get_ihdr(context.get(), &header));
    const Size size{static_cast<int>(header.width), static_cast<int>(header.height)};
    require_valid_size(size, "the image");
    if (!has_end_chunk(contents)) {
        throw cut_off();
    }

    const bool deep = header.bit_depth == 16;
    Image image(size, deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
    check_read(spng_decode_image(context.get(), image.bytes().data(), image.bytes().size(),
                                 deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));

    // 16-bit grey is how height and other data are stored.
    const bool grey =
        header.color_type == SPNG_COLOR_TYPE_GRAYSCALE || header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
    return Texture::of(std::move(image), deep && grey ? ColourSpace::Linear : ColourSpace::Srgb);
}

Bytes encode_png(const ImageView& image, Progress& progress) {
    constexpr int quick_compression = 3;
    Bytes contents;
    const Context context = new_context(SPNG_CTX_ENCODER);
    spng_ihdr header{.width = static_cast<std::uint32_t>(image.size.width),
                     .height = static_cast<std::uint32_t>(image.size.height),
                     .bit_depth = static_cast<std::uint8_t>(image.format == PixelFormat::Rgba8 ? 8 : 16),
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    check_write(spng_set_png_stream(context.get(), append_to_bytes, &contents));
    check_write(spng_set_ihdr(context.get(), &header));
    check_write(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, quick_compression));
    check_write(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
    check_write(
        spng_encode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

    progress.begin("writing PNG", image.size.height);
    for (int y = 0; y < image.size.height; ++y) {
        check_write(spng_encode_row(context.get(), image.row(y).data(), image.row(y).size()));
        progress.advance();
    }
    return contents;
}

}  // namespace mipwright
