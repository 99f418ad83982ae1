#include "codecs/codecs.h"

#include "base/files.h"
#include "decoders.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

using namespace std::string_view_literals;

struct FileFormat {
    std::string_view name;
    std::array<std::string_view, 2> extensions;
    std::array<std::string_view, 2> signatures;
    Texture (*decode)(ByteSpan) = nullptr;  // Null for a format that is refused by name.
};

constexpr std::array<FileFormat, 13> formats{{
    {"PNG", {".png"}, {"\x89PNG"}, decode_png},
    {"JPEG", {".jpg", ".jpeg"}, {"\xFF\xD8"}, decode_jpeg},
    {"TGA", {".tga"}, {}, decode_tga},
    {"BMP", {".bmp"}, {"BM"}, decode_bmp},
    {"KTX2", {".ktx2"}, {"\xABKTX 20"}, decode_ktx2},
    {"KTX 1", {".ktx"}, {"\xABKTX 11"}},
    {"DDS", {".dds"}, {"DDS "}},
    {"GIF", {".gif"}, {"GIF8"}},
    {"PSD", {".psd"}, {"8BPS"}},
    {"TIFF", {".tif", ".tiff"}, {"II*\0"sv, "MM\0*"sv}},
    {"WebP", {".webp"}, {"RIFF"}},
    {"OpenEXR", {".exr"}, {"v/1\x01"}},
    {"Radiance HDR", {".hdr"}, {"#?RADIANCE", "#?RGBE"}},
}};

const FileFormat* format_named_by(const Path& file) {
    const std::string extension = lower_case_extension(file);
    for (const FileFormat& format : formats) {
        if (!extension.empty() && std::ranges::count(format.extensions, extension) > 0) {
            return &format;
        }
    }
    return nullptr;
}

}  // namespace

std::string readable_formats() {
    std::string list;
    for (const FileFormat& format : formats) {
        if (format.decode != nullptr) {
            list += list.empty() ? "" : ", ";
            list += format.name;
        }
    }
    return list.replace(list.rfind(", "), 2, " or ");
}

Texture decode_texture(ByteSpan contents) {
    const std::string_view start(reinterpret_cast<const char*>(contents.data()), contents.size());
    const std::string remedy = "save it as " + readable_formats();
    for (const FileFormat& format : formats) {
        for (const std::string_view signature : format.signatures) {
            if (signature.empty() || !start.starts_with(signature)) {
                continue;
            }
            if (format.decode == nullptr) {
                throw InputError({}, fmt::format("{} files are not supported", format.name), remedy);
            }
            return format.decode(contents);
        }
    }
    if (looks_like_tga(contents)) {
        return decode_tga(contents);
    }
    throw InputError({}, "the file is not an image in a supported format", remedy);
}

Texture load_texture(const Path& file) {
    return naming_file(file, [&] { return decode_texture(read_file(file)); });
}

bool has_image_extension(const Path& file) {
    const FileFormat* format = format_named_by(file);
    return format != nullptr && format->decode != nullptr;
}

bool has_unsupported_image_extension(const Path& file) {
    const FileFormat* format = format_named_by(file);
    return format != nullptr && format->decode == nullptr;
}

}  // namespace mipwright
