#pragma once

#include "atlas/block_table.h"

#include <span>

namespace mipwright {

// A variant of a block. Without a block, the row is left empty.
struct LookupRow {
    const TableBlock* block = nullptr;
    int variant = 0;
};

// As many as the shape with the most has.
[[nodiscard]] int faces_per_lookup_row();

// The texture in which shaders/lookup.glsl finds each face's cell, for the preview and every export.
[[nodiscard]] Image lookup_texels(const BlockTable& table, std::span<const LookupRow> rows);

}  // namespace mipwright
