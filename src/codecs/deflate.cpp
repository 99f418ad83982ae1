#include "deflate.h"

#include "platform/memory.h"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace mipwright {
namespace {

template <typename State>
std::unique_ptr<State, void (*)(State*)> owned(State* state, void (*release)(State*)) {
    if (state == nullptr) {
        throw std::bad_alloc();
    }
    return {state, release};
}

}  // namespace

bool inflate_exactly(ByteSpan stream, std::span<std::uint8_t> output) {
    const auto state = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return libdeflate_zlib_decompress(state.get(), stream.data(), stream.size(), output.data(), output.size(),
                                      nullptr) == LIBDEFLATE_SUCCESS;
}

void append_deflated(ByteSpan input, Bytes& output) {
    constexpr int quick_level = 2;
    const auto state = owned(libdeflate_alloc_compressor(quick_level), libdeflate_free_compressor);
    const std::size_t bound = libdeflate_zlib_compress_bound(state.get(), input.size());
    const std::shared_ptr<std::uint8_t> stream = allocate_bulk(bound);
    const std::size_t length = libdeflate_zlib_compress(state.get(), input.data(), input.size(), stream.get(), bound);
    // With room for what a caller adds after it.
    output.reserve(output.size() + length + 64);
    output.insert(output.end(), stream.get(), stream.get() + length);
}

std::uint32_t crc32_of(ByteSpan bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace mipwright
