#pragma once

#include "pack_files.h"

namespace mipwright {

// The colours that the game would give a pack's grey plants and water.
class PackTints {
public:
    PackTints(const Source& source, const PackFiles& pack, const SourceReader& reader, Diagnostics& warnings);

    // For a face that a model marks as tinted. A cell that is painted in colour was not meant for it.
    [[nodiscard]] Tint of_face(const std::string& block, const Cell& cell);
    // Without a model: the game tints tiles of certain names.
    [[nodiscard]] Tint guess(const std::string& block, const Cell& cell);

private:
    [[nodiscard]] Tint of_block(const std::string& name) const;

    std::map<Path, bool> is_grey_;
    const Source& source_;
    const SourceReader& reader_;
    Tint grass_{0x91, 0xBD, 0x59};
    Tint foliage_{0x77, 0xAB, 0x2F};
};

}  // namespace mipwright
