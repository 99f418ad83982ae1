#pragma once

#include <optional>
#include <string>

// The marks that git and Perforce leave round the lines that they could not merge.
namespace mipwright {

struct MarkedSides {
    std::string ours;
    std::string theirs;
    std::optional<std::string> base;  // Only some styles of marks have it.

    // Where there are no marks, each side is the whole text.
    [[nodiscard]] static MarkedSides of(std::string_view text);
};

// The lines that the two share, and marks round the others.
[[nodiscard]] std::string with_conflict_marks(std::string_view ours, std::string_view theirs);

// Throws InputError for a project's text with marks, or with a line of settings from each side.
void require_settled(std::string_view text);

}  // namespace mipwright
