#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mipwright {

struct SpreadsheetRow {
    int number = 0;                               // As the spreadsheet shows it.
    std::map<std::string, std::string> fields;    // By heading in lower case. None is empty.
    std::map<std::string, std::string> headings;  // Of those fields, as they were typed.
};

// The rows below the first that has all of `headings`, with commas, semicolons or tabs between fields.
// Empty rows are left out. Throws InputError if no row has those headings.
[[nodiscard]] std::vector<SpreadsheetRow> spreadsheet_rows(std::string_view text,
                                                           std::span<const std::string> headings);

}  // namespace mipwright
