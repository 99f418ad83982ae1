#pragma once

#include "atlas/block_table.h"
#include "base/bytes.h"

#include <string>
#include <vector>

namespace mipwright {

// Stands in the first line of each file whose name a user's own file might have.
inline constexpr std::string_view export_mark = "Written by mipwright";

struct ExportFile {
    std::string name;
    ByteParts contents;  // May borrow the export's textures.

    [[nodiscard]] bool has_a_common_name() const { return name == "README.md" || name == "index.html"; }
};

struct Export {
    std::vector<TextureLayers> textures;
    std::vector<ExportFile> files;  // The table comes last, so that it never names a file that is not there yet.
    Diagnostics warnings;
};

[[nodiscard]] UvOrigin own_uv_origin(Engine engine);
// Whether its files depend on the name of the folder that they go to.
[[nodiscard]] bool uses_folder_name(Engine engine);

// Changes the settings that the project's engine cannot take, and says so. Call it before the bake.
[[nodiscard]] Diagnostics fit_to_engine(Settings& settings);

// The same for what only the baked table tells. If it says anything, bake again.
[[nodiscard]] Diagnostics refit_to_engine(Settings& settings, const BlockTable& table);

// Of the target's folder, only the name counts, and only where `uses_folder_name`.
[[nodiscard]] Export make_export(const Project& project, BlockTable table, const ExportTarget& target,
                                 Progress& progress);

// What saved worlds would suffer if a table replaced another.
struct IdChanges {
    Diagnostics ordered;  // By the user, in this project.
    Diagnostics unasked;

    // Nothing, for a text that is no table.
    [[nodiscard]] static IdChanges between(std::string_view blocks_json, const Project& project, const Path& file);
};

// The pages and maps that a table names. Empty for a text that is no table.
[[nodiscard]] std::optional<std::vector<std::string>> pages_named_in(std::string_view blocks_json);

// A CSV for a spreadsheet, with the columns id and name, and group if there are any.
[[nodiscard]] std::string id_table_text(const Project& project);

}  // namespace mipwright
