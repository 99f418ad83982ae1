#include "base/json_text.h"

#include "base/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

std::string one_line(const Json& value) {
    try {
        return value.dump();
    } catch (const Json::type_error&) {
        throw InputError({}, "a name is not UTF-8 in " + value.dump(-1, ' ', false, Json::error_handler_t::replace),
                         "rename the file");
    }
}

std::string spread(const Json& container, int depth, JsonLayout layout) {
    const bool has_parts = container.is_structured() && std::ranges::any_of(container, &Json::is_structured);
    const auto stands_apart = [&](const Json& value) { return layout == JsonLayout::Mergeable && value.is_array(); };
    if (depth > 0 && (depth > 1 || !(has_parts || stands_apart(container)))) {
        return one_line(container);
    }
    const std::string indent(static_cast<std::size_t>(depth) * 2, ' ');
    std::string text = container.is_object() ? "{" : "[";
    for (auto entry = container.begin(); entry != container.end(); ++entry) {
        text += entry == container.begin() ? "\n" : ",\n";
        // Git joins conflicts that are up to three lines apart.
        text += depth == 0 && stands_apart(*entry) ? "\n\n  " : "  ";
        text += indent;
        if (container.is_object()) {
            text += one_line(entry.key()) + ": ";
        }
        text += spread(*entry, depth + 1, layout);
    }
    return text + "\n" + indent + (container.is_object() ? "}" : "]");
}

// Of a quoted text, a comment or one other character. It is past the end for one that is left open.
std::size_t token_length(std::string_view text) {
    constexpr std::string_view line_ends("\n\r\0", 3);  // As the parser has them.
    if (text.starts_with("//") || text.starts_with("/*")) {
        return text[1] == '/' ? text.find_first_of(line_ends) : std::min(text.find("*/", 2), text.size()) + 2;
    }
    std::size_t end = 0;
    if (text.front() == '"') {
        for (end = 1; end < text.size() && text[end] != '"'; ++end) {
            end += text[end] == '\\' ? 1 : 0;
        }
    }
    return end + 1;
}

}  // namespace

std::string json_text(const Json& object, JsonLayout layout) {
    return spread(object, 0, layout) + "\n";
}

std::string with_commas_mended(std::string_view text) {
    std::string mended;
    std::size_t last_sign = 0;  // In `mended`.
    bool is_new_line = false;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view token = text.substr(at, token_length(text.substr(at)));
        at += token.size();
        const char sign = token.front();
        if (std::string_view(" \t\r\n/").find(sign) != std::string_view::npos) {
            is_new_line = is_new_line || sign == '\n';
            mended += token;
            continue;
        }
        const char before = mended.empty() ? ' ' : mended[last_sign];
        const bool closes = sign == ']' || sign == '}';
        const bool follows_a_value = std::string_view("]}\"el0123456789").find(before) != std::string_view::npos;
        if (closes && before == ',') {
            mended[last_sign] = ' ';
        } else if (!closes && sign != ',' && sign != ':' && is_new_line && follows_a_value) {
            mended += ',';
        }
        mended += token;
        last_sign = mended.size() - 1;
        is_new_line = false;
    }
    return mended;
}

std::ptrdiff_t line_at(std::string_view text, std::size_t offset) {
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

void require_shallow(int depth) {
    if (depth > deepest_nesting) {
        throw InputError("it nests deeper than the limit of " + std::to_string(deepest_nesting) + " levels");
    }
}

void require_json_within_limits(std::string_view text) {
    std::vector<std::size_t> commas;  // In each list or object that is open.
    for (; !text.empty(); text.remove_prefix(std::min(token_length(text), text.size()))) {
        const char sign = text.front();
        if (sign == '[' || sign == '{') {
            commas.push_back(0);
            require_shallow(static_cast<int>(commas.size()));
        } else if ((sign == ']' || sign == '}') && !commas.empty()) {
            commas.pop_back();
        } else if (sign == ',' && !commas.empty() && ++commas.back() >= longest_json_list) {
            throw InputError("a list in it is over the limit of " + std::to_string(longest_json_list) + " entries");
        }
    }
}

}  // namespace mipwright
