#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace mipwright {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

[[nodiscard]] inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The most bytes that one byte of a deflated stream can stand for.
inline constexpr std::uint64_t deflate_ratio = 1032;

// A file's contents in pieces, so that large ones need not be copied together before they are written.
class ByteParts {
public:
    explicit ByteParts(Bytes head) { add(std::move(head)); }
    ByteParts(ByteParts&&) = default;
    ByteParts& operator=(ByteParts&&) = default;

    void add(Bytes part) { borrow(owned_.emplace_back(std::move(part))); }
    void borrow(ByteSpan part) {
        parts_.push_back(part);
        size_ += part.size();
    }

    // The first part, for filling in. Its size must stay.
    [[nodiscard]] Bytes& head() { return owned_.front(); }
    [[nodiscard]] std::span<const ByteSpan> parts() const { return parts_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::vector<Bytes> owned_;
    std::vector<ByteSpan> parts_;
    std::size_t size_ = 0;
};

static_assert(std::endian::native == std::endian::little, "texels and file fields are copied without swapping");

}  // namespace mipwright
