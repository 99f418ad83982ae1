#include "platform/memory.h"

#include "platform/system.h"

#include <cstdlib>
#include <new>

namespace mipwright {

std::shared_ptr<std::uint8_t> allocate_bulk(std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    constexpr std::size_t cache_line = 64;
    const std::size_t alignment = bytes >= 2 * huge_page ? huge_page : cache_line;
    // Aligned here and not by the allocator, which then finds that a freed block fits the next of its size.
    std::size_t space = bytes + alignment;
    const std::shared_ptr<void> block(std::malloc(space), std::free);
    void* memory = block.get();
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    std::align(alignment, bytes, memory, space);
    if (alignment == huge_page) {
        ask_for_huge_pages(memory, bytes);
    }
    return {block, static_cast<std::uint8_t*>(memory)};
}

}  // namespace mipwright
