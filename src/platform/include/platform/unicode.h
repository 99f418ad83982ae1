#pragma once

#include "base/error.h"

namespace mipwright {

[[nodiscard]] bool is_utf8(std::string_view text);

// macOS stores "é" as two characters, and other systems as one (NFC). Text that is not UTF-8 stays as it is.
[[nodiscard]] std::string composed(std::string_view text);

// The same path, with each name that is not there in the other of those two spellings, if that one is.
[[nodiscard]] Path as_spelt_on_disk(Path path);

}  // namespace mipwright
