#include "orientation.h"

#include <libexif/exif-data.h>
#include <tiff.h>

namespace mipwright {

Image upright(Image image, int orientation) {
    if (orientation >= ORIENTATION_LEFTTOP && orientation <= ORIENTATION_LEFTBOT) {
        image.transpose();
        orientation -= ORIENTATION_LEFTTOP - ORIENTATION_TOPLEFT;
    }
    if (orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT) {
        image.flip_left_to_right();
    }
    if (orientation == ORIENTATION_BOTLEFT || orientation == ORIENTATION_BOTRIGHT) {
        image.flip_top_to_bottom();
    }
    return image;
}

Image upright(Image image, ByteSpan exif) {
    if (exif.empty()) {
        return image;
    }
    // The library needs JPEG's heading, which other formats mostly leave out.
    constexpr std::string_view heading("Exif\0\0", 6);
    Bytes block(heading.begin(), as_text(exif).starts_with(heading) ? heading.begin() : heading.end());
    block.insert(block.end(), exif.begin(), exif.end());
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(block.data(), static_cast<unsigned>(block.size())), exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
        return image;
    }
    return upright(std::move(image), exif_get_short(entry->data, exif_data_get_byte_order(data.get())));
}

}  // namespace mipwright
