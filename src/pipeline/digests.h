#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/progress.h"

namespace mipwright {

// What tells a file's contents from any others. In text, line ends do not count, since git may convert them.
[[nodiscard]] std::string digest_of(std::span<const ByteSpan> parts, bool is_text);
// Empty where there is no such file.
[[nodiscard]] std::string digest_on_disk(const Path& file, bool is_text, Progress& progress);
[[nodiscard]] bool is_text_file(const Path& name);

}  // namespace mipwright
