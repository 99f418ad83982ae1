#include "literals.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace mipwright {
namespace {

bool is_letter_or_digit(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

}  // namespace

std::string identifier_of(const std::string& name) {
    constexpr std::size_t longest = 100;
    constexpr std::size_t escape_length = 6;
    const std::string ascii = ascii_json_literal(name);
    std::string word;
    for (std::size_t at = 0; at < ascii.size() && word.size() < longest; ++at) {
        const bool is_code = ascii.compare(at, 2, "\\u") == 0;
        if (is_letter_or_digit(ascii[at])) {
            word += ascii[at];
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
        if (is_code) {
            word += ascii.substr(at + 1, escape_length - 1) + '_';
        }
        at += is_code ? escape_length - 1 : (ascii[at] == '\\' ? 1 : 0);
    }
    word.resize(word.size() - (word.ends_with('_') ? 1 : 0));
    for (char& letter : word) {
        letter = letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return word.empty() || word.front() <= '9' ? fmt::format("N{}", word) : word;
}

std::vector<std::string> block_identifiers(const BlockTable& table) {
    // Unreal takes this for no name at all.
    std::set<std::string> taken{"NONE"};
    std::vector<std::string> identifiers;
    for (const TableBlock& block : table.blocks) {
        std::string word = identifier_of(block.name);
        while (!taken.insert(word).second) {
            word += fmt::format("_{}", block.id);
        }
        identifiers.push_back(std::move(word));
    }
    return identifiers;
}

std::string c_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool is_plain =
            is_letter_or_digit(letter) || std::string_view("_ .-/").find(letter) != std::string_view::npos;
        literal += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return literal + '"';
}

std::string ascii_json_literal(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', true);
}

std::string csv_field(std::string_view text) {
    std::string field =
        !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos ? "\"'" : "\"";
    for (const char letter : text) {
        field.append(letter == '"' ? 2 : 1, letter);
    }
    return field + '"';
}

}  // namespace mipwright
