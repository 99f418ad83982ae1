#include "conflict_marks.h"

#include "base/error.h"
#include "base/some_of.h"
#include "project/setting_table.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

namespace mipwright {
namespace {

// Each with its line break.
std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        text.remove_prefix(lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1)).size());
    }
    return lines;
}

enum class Part { Shared, Ours, Base, Theirs };

// The part that a line starts, if it is a mark. JSON cannot start a line so.
std::optional<Part> part_after(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, Part>, 7> marks{{{">>>> ORIGINAL", Part::Base},
                                                                      {"==== YOURS", Part::Ours},
                                                                      {"<<<<<<<", Part::Ours},
                                                                      {"|||||||", Part::Base},
                                                                      {"====", Part::Theirs},
                                                                      {">>>>>>>", Part::Shared},
                                                                      {"<<<<", Part::Shared}}};
    const auto* mark = std::ranges::find_if(marks, [&](const auto& one) { return line.starts_with(one.first); });
    return mark != marks.end() ? std::optional(mark->second) : std::nullopt;
}

std::string_view quoted_after(std::string_view line, std::string_view lead) {
    const std::size_t at = line.find(lead);
    const std::string_view rest = at == std::string_view::npos ? "" : line.substr(at + lead.size());
    return rest.substr(0, rest.find('"'));
}

// The key of a line that a project has only once. `section` is the last key at the top level.
std::string_view sole_key(std::string_view line, std::string_view& section) {
    const std::string_view key = quoted_after(line.substr(0, 40), "\"");
    if (line.starts_with("  \"")) {
        section = key;
        return key != "packing" ? key : "";
    }
    return section == "settings" && line.starts_with("    \"") && std::ranges::count(setting_group_names, key) > 0 ? key
                                                                                                                   : "";
}

}  // namespace

MarkedSides MarkedSides::of(std::string_view text) {
    MarkedSides sides;
    std::string base;
    bool has_base = false;
    Part part = Part::Shared;
    for (const std::string_view line : lines_of(text)) {
        if (const std::optional<Part> next = part_after(line)) {
            part = *next;
            has_base = has_base || part == Part::Base;
            continue;
        }
        for (const auto& [own, side] :
             {std::pair(Part::Ours, &sides.ours), {Part::Base, &base}, {Part::Theirs, &sides.theirs}}) {
            side->append(part == own || part == Part::Shared ? line : "");
        }
    }
    sides.base = has_base ? std::optional(base) : std::nullopt;
    return sides;
}

std::string with_conflict_marks(std::string_view ours, std::string_view theirs) {
    const std::array lines{lines_of(ours), lines_of(theirs)};
    const std::array<std::unordered_set<std::string_view>, 2> known{
        {{lines[0].begin(), lines[0].end()}, {lines[1].begin(), lines[1].end()}}};
    std::array<std::size_t, 2> at{};
    std::array<std::string, 2> own;
    const auto next = [&](int side) { return at.at(side) < lines.at(side).size() ? lines.at(side)[at.at(side)] : ""; };
    std::string text;
    for (bool has_more = true; has_more;) {
        if (next(0) != next(1)) {
            const int side = next(0).empty() || (!next(1).empty() && !known[0].contains(next(1))) ? 1 : 0;
            own.at(side) += next(side);
            ++at.at(side);
            continue;
        }
        if (std::ranges::any_of(own, [](const auto& side) { return !side.empty(); })) {
            text += "<<<<<<< ours\n" + own[0] + "=======\n" + own[1] + ">>>>>>> theirs\n";
            own = {};
        }
        has_more = !next(0).empty();
        text += next(0);
        at = {at[0] + 1, at[1] + 1};
    }
    return text;
}

void require_settled(std::string_view text) {
    const std::vector<std::string_view> lines = lines_of(text);
    std::optional<std::size_t> first_mark;
    std::set<std::string> blocks;
    std::set<std::pair<std::string_view, std::string_view>> keys;
    std::string_view section;
    Part part = Part::Shared;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = lines[index];
        part = part_after(line).value_or(part);
        if (part != Part::Shared) {
            first_mark = first_mark.value_or(index);
            if (line.find("\"faces\"") != std::string_view::npos) {
                blocks.insert(fmt::format("\"{}\"", quoted_after(line, R"("name":")")));
            }
        } else if (const std::string_view key = sole_key(line, section);
                   !key.empty() && !keys.emplace(section, key).second) {
            throw InputError({}, fmt::format("line {} repeats \"{}\"", index + 1, key), "keep one side's line");
        }
    }
    if (first_mark) {
        throw InputError({},
                         fmt::format("line {} starts a merge conflict{}{}", *first_mark + 1,
                                     blocks.empty() ? "" : ", over ", some_of(blocks)),
                         "open the project in the editor to choose, or keep one side's lines and remove the marks");
    }
}

}  // namespace mipwright
