#include "platform/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace mipwright {
namespace {

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

std::optional<std::string> normalised(std::string_view text, utf8proc_option_t form) {
    utf8proc_uint8_t* letters = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letters, form);
    const std::unique_ptr<void, void (*)(void*)> owner(letters, std::free);
    return length < 0 ? std::nullopt : std::optional(std::string(letters, letters + length));
}

bool is_there(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

}  // namespace

bool is_utf8(std::string_view text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    return is_ascii(text) || utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, utf8proc_option_t{}) >= 0;
}

std::string composed(std::string_view text) {
    return is_ascii(text) ? std::string(text) : normalised(text, UTF8PROC_COMPOSE).value_or(std::string(text));
}

Path as_spelt_on_disk(Path path) {
    if (is_ascii(path.native()) || is_there(path)) {
        return path;
    }
    Path found;
    for (const Path& name : path) {
        Path next = found / name;
        for (const utf8proc_option_t form : {UTF8PROC_COMPOSE, UTF8PROC_DECOMPOSE}) {
            const Path other = found / normalised(name.native(), form).value_or(name.native());
            next = !is_there(next) && is_there(other) ? other : next;
        }
        found = next;
    }
    return found;
}

}  // namespace mipwright
