#include "byte_fields.h"
#include "colour_profile.h"
#include "orientation.h"
#include "stored_texels.h"

#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <optional>

namespace mipwright {
namespace {

// The first image of a TIFF in memory.
class TiffFile {
public:
    explicit TiffFile(ByteSpan contents) : contents_(contents) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_error, nullptr);
        const auto close = [](thandle_t /*file*/) { return 0; };
        const auto length = [](thandle_t file) -> toff_t { return static_cast<TiffFile*>(file)->contents_.size(); };
        tiff_.reset(
            TIFFClientOpenExt("TIFF", "rm", this, read, read, seek, close, length, nullptr, nullptr, options.get()));
        check(tiff_ != nullptr);
    }

    [[nodiscard]] TIFF* get() const { return tiff_.get(); }

    template <typename Value>
    [[nodiscard]] Value tag(ttag_t number) const {
        Value value = 0;
        TIFFGetFieldDefaulted(get(), number, &value);
        return value;
    }

    void require_room_for(Size size) const {
        const int scheme = tag<std::uint16_t>(TIFFTAG_COMPRESSION);
        const std::map<int, std::uint64_t> ratios{{COMPRESSION_NONE, 1},
                                                  {COMPRESSION_PACKBITS, run_length_ratio},
                                                  {COMPRESSION_DEFLATE, deflate_ratio},
                                                  {COMPRESSION_ADOBE_DEFLATE, deflate_ratio},
                                                  {COMPRESSION_LZW, 2731}};
        const std::uint64_t bits =
            std::uint64_t{tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)} * tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        // YCbCr may store its chroma only for every fourth column and row.
        const std::uint64_t thinning = tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR ? 3 : 1;
        require_plausible(size.area() * bits / 8, contents_,
                          thinning * (ratios.contains(scheme) ? ratios.at(scheme) : zstd_ratio));
    }

    // libtiff passes over some things that are missing, so a read past the end fails whatever it said.
    void check(bool succeeded) const {
        if (ran_out_) {
            throw cut_off();
        }
        if (!succeeded) {
            throw damaged(error_.data());
        }
    }

private:
    static tmsize_t read(thandle_t handle, void* to, tmsize_t wanted) {
        TiffFile& file = *static_cast<TiffFile*>(handle);
        const ByteSpan rest = file.contents_.subspan(std::min<toff_t>(file.at_, file.contents_.size()));
        const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(rest));
        std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(to));
        file.at_ += count;
        file.ran_out_ = file.ran_out_ || count < wanted;
        return count;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        TiffFile& file = *static_cast<TiffFile*>(handle);
        return file.at_ = offset + (from == SEEK_SET ? 0 : (from == SEEK_CUR ? file.at_ : file.contents_.size()));
    }

    static int keep_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format, va_list values) {
        if (auto* file = static_cast<TiffFile*>(handle)) {
            static_cast<void>(std::vsnprintf(file->error_.data(), file->error_.size(), format, values));
        }
        return 1;
    }

    ByteSpan contents_;
    toff_t at_ = 0;
    bool ran_out_ = false;
    std::array<char, 200> error_{"no reason given"};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

InputError unsupported_tiff(const std::string& what) {
    return unsupported("TIFF files with " + what, "save it as RGB with 8 or 16 bits, or as floats");
}

// Empty for fewer than 8 bits.
std::optional<Component> component_of(const TiffFile& file) {
    const int bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int kind = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (kind == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) {
        return bits == 16 ? Component::Half : Component::Float;
    }
    if (kind != SAMPLEFORMAT_UINT || (bits > 8 && bits != 16)) {
        throw unsupported_tiff(fmt::format("{}{}-bit samples", kind == SAMPLEFORMAT_INT ? "signed " : "", bits));
    }
    return bits < 8 ? std::nullopt : std::optional(bits == 8 ? Component::Unorm8 : Component::Unorm16);
}

// A strip is a tile as wide as the image.
Size tile_size(const TiffFile& file, Size image) {
    const auto side = [&](ttag_t tag, int most) {
        return static_cast<int>(std::min<std::uint32_t>(file.tag<std::uint32_t>(tag), most));
    };
    const Size tile = TIFFIsTiled(file.get()) != 0 ? Size{side(TIFFTAG_TILEWIDTH, max_image_side + 1),
                                                          side(TIFFTAG_TILELENGTH, max_image_side + 1)}
                                                   : Size{image.width, side(TIFFTAG_ROWSPERSTRIP, image.height)};
    require_valid_size(tile, "a tile");
    return tile;
}

// Keeps every bit, which libtiff's own conversion to RGBA does not.
Image read_samples(const TiffFile& file, Size size, const StoredLayout& layout, Progress& progress) {
    const bool tiled = TIFFIsTiled(file.get()) != 0;
    const Size tile = tile_size(file, size);
    const std::size_t value_bytes = bytes_of(info_of(layout.format).component);
    const bool planar = file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t planes = planar ? layout.texel_bytes / value_bytes : 1;
    Bytes texels(layout.bytes_of(tile));
    Bytes plane(planar ? texels.size() / planes : 0);

    Image image = Image::unwritten(size, layout.format);
    progress.begin("reading", size.height);
    for (int top = 0; top < size.height; top += tile.height, progress.advance(tile.height)) {
        for (int left = 0; left < size.width; left += tile.width) {
            for (std::uint16_t sample = 0; sample < planes; ++sample) {
                Bytes& to = planar ? plane : texels;
                file.check((tiled ? TIFFReadEncodedTile(file.get(), TIFFComputeTile(file.get(), left, top, 0, sample),
                                                        to.data(), std::ssize(to))
                                  : TIFFReadEncodedStrip(file.get(), TIFFComputeStrip(file.get(), top, sample),
                                                         to.data(), std::ssize(to))) >= 0);
                spread_channel(plane, value_bytes, sample, planes, texels);
            }
            for (int y = 0; y < std::min(tile.height, size.height - top); ++y) {
                layout.read_row(ByteSpan(texels).subspan(layout.bytes_of({tile.width, y})),
                                image.writable_row(top + y).subspan(
                                    row_bytes(left, layout.format),
                                    row_bytes(std::min(tile.width, size.width - left), layout.format)));
            }
        }
    }
    return image;
}

// Palettes, fewer than 8 bits, YCbCr, CMYK and the like.
Image read_through_rgba(const TiffFile& file, Size size) {
    std::array<char, 1024> reason{};
    if (TIFFRGBAImageOK(file.get(), reason.data()) == 0) {
        throw unsupported_tiff(fmt::format("this kind of colour ({})", reason.data()));
    }
    Image image = Image::unwritten(size, PixelFormat::Rgba8);
    file.check(TIFFReadRGBAImageOriented(file.get(), size.width, size.height,
                                         reinterpret_cast<std::uint32_t*>(image.writable_bytes().data()),
                                         file.tag<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
    return image;
}

}  // namespace

TextureLayers decode_tiff(ByteSpan contents, Progress& progress) {
    const TiffFile file(contents);
    const Size size{static_cast<int>(file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
                    static_cast<int>(file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH))};
    require_valid_size(size, "the image");
    if (const auto codec = file.tag<std::uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(codec) == 0) {
        throw unsupported_tiff(fmt::format("compression scheme {}", codec));
    }
    file.require_room_for(size);
    file.require_room_for(tile_size(file, size));
    const int colour = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const bool is_grey = colour == PHOTOMETRIC_MINISBLACK;
    const std::size_t samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::optional<Component> component = component_of(file);
    std::uint16_t extra_count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const int extra = extra_count > 0 ? extras[0] : -1;

    const bool is_plain = component && (is_grey || (colour == PHOTOMETRIC_RGB && samples >= 3));
    if (!is_plain && extra >= 0) {
        throw unsupported_tiff("alpha beside a palette, CMYK or fewer than 8 bits");
    }
    if (colour == PHOTOMETRIC_SEPARATED && component != Component::Unorm8) {
        throw unsupported_tiff("CMYK of other than 8 bits");
    }
    Image image =
        is_plain ? read_samples(file, size, painted_layout(*component, samples, is_grey, samples > (is_grey ? 1U : 3U)),
                                progress)
                 : read_through_rgba(file, size);
    image = upright(std::move(image), file.tag<std::uint16_t>(TIFFTAG_ORIENTATION));
    if (extra == EXTRASAMPLE_ASSOCALPHA) {
        image = divided_by_alpha(image);
    }
    std::uint32_t icc_bytes = 0;
    const std::uint8_t* icc = nullptr;
    TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &icc_bytes, &icc);
    return with_icc(lone_image(std::move(image), is_grey), {icc, icc_bytes});
}

}  // namespace mipwright
