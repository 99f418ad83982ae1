#pragma once

#include "project/project.h"

#include <optional>
#include <string_view>

namespace mipwright {

// What a warning or an error is about.
struct Mention {
    enum class Kind { Texture, Block, Sources, Layout };
    Kind kind = Kind::Texture;
    Path texture;
    BlockId block = 0;
    int face = 0;
};

// A message starts with its file, and has names in quotes or in a list at its end. Empty if none is the project's.
[[nodiscard]] std::optional<Mention> mention_in(std::string_view message, const Project& project);

}  // namespace mipwright
