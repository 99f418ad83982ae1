#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace mipwright {

// Unwritten memory, aligned for any vector. Large blocks ask for huge pages, since faulting in
// small ones takes as long as filtering does.
[[nodiscard]] std::shared_ptr<std::uint8_t> allocate_bulk(std::size_t bytes);

}  // namespace mipwright
