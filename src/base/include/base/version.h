#pragma once

#include <string_view>

namespace mipwright {

[[nodiscard]] std::string_view version();

}  // namespace mipwright
