#pragma once

// KTX 2.0 and the Khronos Data Format Specification 1.3 define the fields.

#include "stored_texels.h"

namespace mipwright {

enum class Supercompression : std::uint32_t { None, Basis, Zstd, Zlib };

struct Ktx2Header {
    std::array<std::uint8_t, 12> identifier{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};
    std::uint32_t vk_format = 0;
    std::uint32_t type_size = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::uint32_t depth = 0;
    std::uint32_t layer_count = 0;
    std::uint32_t face_count = 1;
    std::uint32_t level_count = 0;
    Supercompression supercompression = Supercompression::None;
    std::uint32_t descriptor_offset = 0;
    std::uint32_t descriptor_length = 0;
    std::uint32_t metadata_offset = 0;
    std::uint32_t metadata_length = 0;
    std::uint64_t global_data_offset = 0;
    std::uint64_t global_data_length = 0;
};
static_assert(sizeof(Ktx2Header) == 80);

struct Ktx2Level {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    std::uint64_t uncompressed_length = 0;

    [[nodiscard]] static std::size_t place_of(int level) { return sizeof(Ktx2Header) + level * sizeof(Ktx2Level); }
};

// The start of the data format descriptor. A `Ktx2Sample` follows for each channel.
struct Ktx2Descriptor {
    static constexpr std::uint8_t linear_transfer = 1;
    static constexpr std::uint8_t srgb_transfer = 2;
    static constexpr std::uint8_t premultiplied = 1;

    std::uint32_t total_length = 0;
    std::uint32_t vendor_and_type = 0;
    std::uint16_t version = 2;
    std::uint16_t block_length = 0;
    std::uint8_t model = 0;
    std::uint8_t primaries = 1;  // BT.709.
    std::uint8_t transfer = 0;
    std::uint8_t flags = 0;
    std::array<std::uint8_t, 4> last_texel_of_block{};
    std::array<std::uint8_t, 8> plane_bytes{};
};

struct Ktx2Sample {
    std::uint16_t first_bit = 0;
    std::uint8_t last_bit = 0;  // Counted from the first.
    std::uint8_t channel = 0;
    std::uint32_t position = 0;
    std::uint32_t lower = 0;
    std::uint32_t upper = 0;
};

[[nodiscard]] std::span<const CodedFormat> vulkan_formats();

}  // namespace mipwright
