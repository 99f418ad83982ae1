#pragma once

#include "project/project.h"

#include <optional>

namespace mipwright {

// The place in the editor that a warning or an error is about.
struct Mention {
    enum class Kind { Texture, Block, Sources, Layout };
    Kind kind = Kind::Texture;
    Path texture;
    BlockId block = 0;
    int face = 0;
};

// Empty if neither its topic nor its file is the project's.
[[nodiscard]] std::optional<Mention> mention_in(const Diagnostic& diagnostic, const Project& project);

}  // namespace mipwright
