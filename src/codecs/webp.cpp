#include "byte_fields.h"
#include "colour_profile.h"
#include "orientation.h"

#include <webp/decode.h>
#include <webp/demux.h>

namespace mipwright {
namespace {

// Empty where there is none.
ByteSpan webp_chunk(ByteSpan contents, const char* name) {
    const WebPData data{contents.data(), contents.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator found{};
    return file && WebPDemuxGetChunk(file.get(), name, 1, &found) != 0 ? ByteSpan(found.chunk.bytes, found.chunk.size)
                                                                       : ByteSpan();
}

}  // namespace

TextureLayers decode_webp(ByteSpan contents, Progress& /*progress*/) {
    if (as_text(slice(contents, 8, 4)) != "WEBP") {
        throw InputError({}, "the file is not an image in a supported format", "it may be sound or video");
    }
    static_cast<void>(slice(contents, 8, field<std::uint32_t>(contents, 4)));
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(contents.data(), contents.size(), &features) != VP8_STATUS_OK) {
        throw damaged("its WebP header cannot be read");
    }
    if (features.has_animation != 0) {
        throw unsupported("animated WebP files", "save one frame");
    }
    const Size size{features.width, features.height};
    require_valid_size(size, "the image");
    Image image = Image::unwritten(size, PixelFormat::Rgba8);
    if (WebPDecodeRGBAInto(contents.data(), contents.size(), image.writable_bytes().data(), image.bytes().size(),
                           static_cast<int>(image.view().row_stride)) == nullptr) {
        throw damaged("its texels cannot be decoded");
    }
    return with_icc(lone_image(upright(std::move(image), webp_chunk(contents, "EXIF"))), webp_chunk(contents, "ICCP"));
}

}  // namespace mipwright
