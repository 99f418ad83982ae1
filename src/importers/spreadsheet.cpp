#include "spreadsheet.h"

#include "base/error.h"
#include "base/text.h"
#include "platform/unicode.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mipwright {
namespace {

using Record = std::vector<std::string>;

struct Records {
    std::vector<Record> rows{1};
    int last_end = 0;
};

std::vector<Record> records_of(std::string_view text, char delimiter) {
    const auto take_field = [](void* field, std::size_t size, void* records) {
        static_cast<Records*>(records)->rows.back().push_back(trimmed({static_cast<const char*>(field), size}));
    };
    const auto end_row = [](int end, void* state) {
        Records& records = *static_cast<Records*>(state);
        if (std::exchange(records.last_end, end) != '\r' || end != '\n' || !records.rows.back().empty()) {
            records.rows.emplace_back();
        }
    };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, delimiter);
    Records records;
    csv_parse(&parser, text.data(), text.size(), take_field, end_row, &records);
    csv_fini(&parser, take_field, end_row, &records);
    csv_free(&parser);
    return std::move(records.rows);
}

std::vector<SpreadsheetRow> rows_below(const std::vector<Record>& records, std::size_t header) {
    std::vector<SpreadsheetRow> rows;
    for (std::size_t index = header + 1; index < records.size(); ++index) {
        SpreadsheetRow row{static_cast<int>(index) + 1};
        for (std::size_t column = 0; column < std::min(records[index].size(), records[header].size()); ++column) {
            if (!records[index][column].empty()) {
                // An apostrophe keeps a spreadsheet from taking text for a formula, and is no part of it.
                const std::string& field = records[index][column];
                const bool is_guarded = field.starts_with('\'') && field.find_first_of("=+-@") == 1;
                row.fields.emplace(lower_case(records[header][column]), field.substr(is_guarded ? 1 : 0));
                row.headings.emplace(lower_case(records[header][column]), records[header][column]);
            }
        }
        if (!row.fields.empty()) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

}  // namespace

std::vector<SpreadsheetRow> spreadsheet_rows(std::string_view text, std::span<const std::string> headings) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (!is_utf8(text)) {
        throw InputError({}, "the table is not UTF-8", "save it as \"CSV UTF-8\"");
    }
    for (const char delimiter : {',', ';', '\t'}) {
        const std::vector<Record> records = records_of(text, delimiter);
        const auto header = std::ranges::find_if(records, [&](const Record& record) {
            return std::ranges::all_of(headings, [&](const std::string& heading) {
                return std::ranges::count(record, heading, lower_case) > 0;
            });
        });
        if (header != records.end()) {
            return rows_below(records, header - records.begin());
        }
    }
    throw InputError({}, fmt::format("no row has the headings \"{}\"", fmt::join(headings, "\" and \"")),
                     "put them above the columns");
}

}  // namespace mipwright
