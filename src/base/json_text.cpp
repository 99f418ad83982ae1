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

std::string spread(const Json& container, int depth) {
    const bool has_parts = container.is_structured() && std::ranges::any_of(container, &Json::is_structured);
    if (depth > 0 && (depth > 1 || !has_parts)) {
        return one_line(container);
    }
    const std::string indent(static_cast<std::size_t>(depth) * 2, ' ');
    std::string text = container.is_object() ? "{" : "[";
    for (auto entry = container.begin(); entry != container.end(); ++entry) {
        text += entry == container.begin() ? "\n  " : ",\n  ";
        text += indent;
        if (container.is_object()) {
            text += one_line(entry.key()) + ": ";
        }
        text += spread(*entry, depth + 1);
    }
    return text + "\n" + indent + (container.is_object() ? "}" : "]");
}

}  // namespace

std::string json_text(const Json& object) {
    return spread(object, 0) + "\n";
}

void require_shallow(int depth) {
    if (depth > deepest_nesting) {
        throw InputError("it nests deeper than the limit of " + std::to_string(deepest_nesting) + " levels");
    }
}

void require_json_within_limits(std::string_view text) {
    std::vector<std::size_t> commas;  // In each list or object that is open.
    bool in_text = false;
    for (std::size_t at = 0; at < text.size(); at += in_text && text[at] == '\\' ? 2 : 1) {
        in_text = in_text != (text[at] == '"');
        const char sign = in_text ? ' ' : text[at];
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
