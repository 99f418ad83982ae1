#pragma once

#include "atlas/block_table.h"

#include <span>

namespace mipwright {

// Some of a look's patches. Without a block, the row is left empty.
struct LookupRow {
    const TableBlock* block = nullptr;
    const Variant* look = nullptr;
    int first_patch = 0;

    // Places past the last patch repeat it.
    [[nodiscard]] const Face& face(int place) const;
};

// As an export has them.
[[nodiscard]] std::vector<LookupRow> lookup_rows(const BlockTable& table);

// The texture in which shaders/lookup.glsl finds each face's cell, for the preview and every export.
[[nodiscard]] Image lookup_texels(const BlockTable& table, std::span<const LookupRow> rows);

}  // namespace mipwright
