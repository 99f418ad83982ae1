#include "codecs/codecs.h"

#include "base/text.h"
#include "decoders.h"
#include "platform/files.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
Decoder decode_astc_file, decode_pkm, decode_bmp, decode_dds, decode_exr, decode_hdr, decode_jpeg, decode_ktx2,
    decode_png, decode_psd, decode_tga, decode_tiff, decode_webp;

namespace {

using namespace std::string_view_literals;

struct FileFormat {
    std::string_view name;
    std::array<std::string_view, 2> extensions;
    std::array<std::string_view, 4> signatures;
    Decoder* decode = nullptr;  // Null for a format that is refused by name.
};

constexpr auto formats = std::to_array<FileFormat>({
    {"PNG", {".png"}, {"\x89PNG"}, decode_png},
    {"JPEG", {".jpg", ".jpeg"}, {"\xFF\xD8"}, decode_jpeg},
    {"TGA", {".tga"}, {}, decode_tga},
    {"BMP", {".bmp"}, {"BM"}, decode_bmp},
    {"PSD", {".psd", ".psb"}, {"8BPS"}, decode_psd},
    {"TIFF", {".tif", ".tiff"}, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, decode_tiff},
    {"WebP", {".webp"}, {"RIFF"}, decode_webp},
    {"HDR", {".hdr"}, {"#?RADIANCE", "#?RGBE"}, decode_hdr},
    {"EXR", {".exr"}, {"v/1\x01"}, decode_exr},
    {"ASTC", {".astc"}, {"\x13\xAB\xA1\x5C"}, decode_astc_file},
    {"PKM", {".pkm"}, {"PKM "}, decode_pkm},
    {"DDS", {".dds"}, {"DDS "}, decode_dds},
    {"KTX2", {".ktx2"}, {"\xABKTX 20"}, decode_ktx2},
    {"KTX 1", {".ktx"}, {"\xABKTX 11"}},
    {"GIF", {".gif"}, {"GIF8"}},
    {"Basis", {".basis"}, {"sB\x13\0"sv}},
});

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

void require_plausible(std::uint64_t promised_bytes, ByteSpan contents, std::uint64_t ratio) {
    if (promised_bytes > most_image_bytes) {
        throw InputError(fmt::format("its texels take {}, over the limit of {}", byte_count(promised_bytes),
                                     byte_count(most_image_bytes)));
    }
    // A small image costs nothing to try, and its decoder knows better what is wrong.
    constexpr std::uint64_t small_bytes = std::uint64_t{16} << 20U;
    if (promised_bytes > small_bytes && promised_bytes / ratio > contents.size()) {
        throw InputError({}, "the file is cut off, or its header promises more than it can hold",
                         "save or copy it again");
    }
}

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

TextureLayers decode_layers(ByteSpan contents, Progress& progress) {
    const std::string remedy = "save it as " + readable_formats();
    progress.begin("reading", 0);
    for (const FileFormat& format : formats) {
        for (const std::string_view signature : format.signatures) {
            if (signature.empty() || !as_text(contents).starts_with(signature)) {
                continue;
            }
            if (format.decode == nullptr) {
                throw unsupported(fmt::format("{} files", format.name), remedy);
            }
            return format.decode(contents, progress);
        }
    }
    if (looks_like_tga(contents)) {
        return decode_tga(contents, progress);
    }
    throw InputError({}, "the file is not an image in a supported format", remedy);
}

TextureLayers load_layers(const Path& file, Progress& progress) {
    return naming_file(file, [&] { return decode_layers(read_file(file, most_image_bytes), progress); });
}

std::vector<std::string> image_extensions() {
    std::vector<std::string> all;
    for (const FileFormat& format : formats) {
        all.insert(all.end(), format.extensions.begin(), format.extensions.end());
    }
    std::erase(all, "");
    return all;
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
