// KTX 2.0 and the Khronos Data Format Specification 1.3 define the fields.

#include "base/version.h"
#include "byte_fields.h"
#include "codecs/codecs.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

struct Header {
    std::array<std::uint8_t, 12> identifier{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};
    std::uint32_t vk_format = 0;
    std::uint32_t type_size = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::uint32_t depth = 0;
    std::uint32_t layer_count = 0;
    std::uint32_t face_count = 1;
    std::uint32_t level_count = 0;
    std::uint32_t supercompression = 0;
    std::uint32_t descriptor_offset = 0;
    std::uint32_t descriptor_length = 0;
    std::uint32_t metadata_offset = 0;
    std::uint32_t metadata_length = 0;
    std::uint64_t global_data_offset = 0;
    std::uint64_t global_data_length = 0;
};
static_assert(sizeof(Header) == 80);

struct LevelEntry {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    std::uint64_t uncompressed_length = 0;
};

std::size_t entry_offset(int level) {
    return sizeof(Header) + level * sizeof(LevelEntry);
}

struct VulkanFormat {
    std::uint32_t code = 0;
    PixelFormat format = PixelFormat::Rgba8;
    ColourSpace space = ColourSpace::Linear;
};

// A format's UNORM row comes first, and serves for sRGB texels where Vulkan has no sRGB twin.
constexpr std::array<VulkanFormat, 3> vulkan_formats{{
    {37, PixelFormat::Rgba8, ColourSpace::Linear},
    {43, PixelFormat::Rgba8, ColourSpace::Srgb},
    {91, PixelFormat::Rgba16, ColourSpace::Linear},
}};

VulkanFormat vulkan_format_of(const Texture& texture) {
    VulkanFormat best;
    for (const VulkanFormat& row : vulkan_formats) {
        if (row.format == texture.format() && (best.code == 0 || row.space == texture.colour_space)) {
            best = row;
        }
    }
    return best;
}

void pad_to_multiple(Bytes& contents, std::size_t alignment) {
    contents.resize((contents.size() + alignment - 1) / alignment * alignment);
}

void append_descriptor(Bytes& contents, const VulkanFormat& format) {
    constexpr std::uint32_t channel_count = 4;
    constexpr std::uint32_t block_bytes = 24 + 16 * channel_count;
    constexpr std::uint32_t specification_1_3 = 2;
    constexpr std::uint32_t rgba_model = 1;
    constexpr std::uint32_t bt709_primaries = 1;
    constexpr std::uint32_t alpha_channel = 15;
    constexpr std::uint32_t linear_qualifier = 0x10;
    const bool srgb = format.space == ColourSpace::Srgb;
    const std::uint32_t transfer = srgb ? 2 : 1;
    const auto texel_bytes = static_cast<std::uint32_t>(bytes_per_texel(format.format));
    const std::uint32_t bits = texel_bytes * 8 / channel_count;

    append_field(contents,
                 std::array<std::uint32_t, 7>{4 + block_bytes, 0, specification_1_3 | block_bytes << 16U,
                                              rgba_model | bt709_primaries << 8U | transfer << 16U, 0, texel_bytes, 0});
    for (std::uint32_t channel = 0; channel < channel_count; ++channel) {
        const std::uint32_t type = channel < 3 ? channel : alpha_channel | (srgb ? linear_qualifier : 0);
        append_field(contents, std::array<std::uint32_t, 4>{channel * bits | (bits - 1) << 16U | type << 24U, 0, 0,
                                                            static_cast<std::uint32_t>(max_code(format.format))});
    }
}

void append_metadata(Bytes& contents, std::string_view key, std::string_view value) {
    const std::string entry = fmt::format("{}{}{}{}", key, '\0', value, '\0');
    append_field(contents, static_cast<std::uint32_t>(entry.size()));
    contents.insert(contents.end(), entry.begin(), entry.end());
    pad_to_multiple(contents, 4);
}

// Empty where the key is absent.
std::string_view find_metadata(ByteSpan metadata, std::string_view key) {
    for (std::size_t at = 0; at + 4 <= metadata.size();) {
        const ByteSpan bytes = slice(metadata, at + 4, field<std::uint32_t>(metadata, at));
        const std::string_view entry(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        if (entry.size() > key.size() && entry.starts_with(key) && entry[key.size()] == '\0') {
            const std::string_view value = entry.substr(key.size() + 1);
            return value.substr(0, value.find('\0'));
        }
        at += 4 + (bytes.size() + 3) / 4 * 4;
    }
    return {};
}

InputError unsupported(const std::string& what) {
    return {{}, fmt::format("KTX2 files with {} are not supported", what), "save it as uncompressed 2D rgba8"};
}

VulkanFormat readable_format(const Header& header) {
    if (header.supercompression != 0 || header.vk_format == 0) {
        throw unsupported("Basis, zstd or zlib compression");
    }
    if (header.depth > 0 || header.layer_count > 1 || header.face_count != 1) {
        throw unsupported("3D, array or cube map textures");
    }
    const auto* format = std::ranges::find(vulkan_formats, header.vk_format, &VulkanFormat::code);
    if (format == vulkan_formats.end()) {
        throw unsupported(fmt::format("Vulkan format {}", header.vk_format));
    }
    return *format;
}

}  // namespace

Texture decode_ktx2(ByteSpan contents) {
    const auto header = field<Header>(contents, 0);
    const VulkanFormat format = readable_format(header);
    const Size size{header.width, header.height};
    require_valid_size(size, "the image");
    if (header.level_count > static_cast<std::uint32_t>(full_level_count(size))) {
        throw damaged("it lists more levels than its size has");
    }
    const ByteSpan metadata = slice(contents, header.metadata_offset, header.metadata_length);
    const std::string_view orientation = find_metadata(metadata, "KTXorientation");
    if (const std::string_view swizzle = find_metadata(metadata, "KTXswizzle"); !swizzle.empty() && swizzle != "rgba") {
        throw unsupported("swizzled channels");
    }

    Texture texture{.colour_space = format.space};
    for (int level = 0; level < std::max(1, static_cast<int>(header.level_count)); ++level) {
        const auto entry = field<LevelEntry>(contents, entry_offset(level));
        const ByteSpan texels = slice(contents, entry.offset, entry.length);
        if (texels.size() != level_size(size, level).area() * bytes_per_texel(format.format)) {
            throw damaged(fmt::format("level {} has a wrong length", level));
        }
        Image& image = texture.levels.emplace_back(level_size(size, level), format.format);
        std::ranges::copy(texels, image.bytes().begin());
        if (orientation.starts_with('l')) {
            image.flip_left_to_right();
        }
        if (orientation.ends_with('u')) {
            image.flip_top_to_bottom();
        }
    }
    return texture;
}

Bytes encode_ktx2(const Texture& texture) {
    const VulkanFormat format = vulkan_format_of(texture);
    Header header{.vk_format = format.code,
                  .type_size = static_cast<std::uint32_t>(bytes_per_texel(format.format) / 4),
                  .width = texture.size().width,
                  .height = texture.size().height,
                  .level_count = static_cast<std::uint32_t>(texture.level_count())};
    Bytes contents(entry_offset(texture.level_count()));
    const auto end = [&] { return static_cast<std::uint32_t>(contents.size()); };

    header.descriptor_offset = end();
    append_descriptor(contents, format);
    header.descriptor_length = end() - header.descriptor_offset;
    header.metadata_offset = end();
    append_metadata(contents, "KTXorientation", "rd");
    append_metadata(contents, "KTXwriter", fmt::format("mipwright {}", version()));
    header.metadata_length = end() - header.metadata_offset;
    set_field(contents, 0, header);

    // Levels start on a texel boundary, and each is a whole number of texels long. The smallest comes first.
    pad_to_multiple(contents, bytes_per_texel(format.format));
    contents.reserve(contents.size() + texture.byte_size());
    for (int level = texture.level_count() - 1; level >= 0; --level) {
        const ByteSpan texels = texture.levels[level].bytes();
        set_field(contents, entry_offset(level), LevelEntry{contents.size(), texels.size(), texels.size()});
        contents.insert(contents.end(), texels.begin(), texels.end());
    }
    return contents;
}

Warnings ktx2_warnings(const Texture& texture, const Path& file) {
    if (vulkan_format_of(texture).space == texture.colour_space) {
        return {};
    }
    return {message(
        file,
        fmt::format("{} has no sRGB form, so engines will read these colours as linear", name_of(texture.format())),
        "choose the format rgba8, or linear colour if this is data")};
}

}  // namespace mipwright
