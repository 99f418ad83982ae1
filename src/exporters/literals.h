#pragma once

#include "atlas/block_table.h"
#include "sampling/shader_source.h"

// Users' text, made safe for the language that it is written into.
namespace mipwright {

// ASCII capitals, digits and single underscores, starting with a letter. 草 becomes U8349.
[[nodiscard]] std::string identifier_of(const std::string& name);
// One for each block. Where two would be the same, the later ID is added, so a new block never changes an older one's.
[[nodiscard]] std::vector<std::string> block_identifiers(const BlockTable& table);

// Each with its quotes.
[[nodiscard]] std::string c_literal(std::string_view text);
// C# and Godot's resources read it too.
[[nodiscard]] std::string ascii_json_literal(const std::string& text);
// A spreadsheet takes none for a formula.
[[nodiscard]] std::string csv_field(std::string_view text);

}  // namespace mipwright
