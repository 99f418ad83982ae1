#include "pack_json.h"

#include "blocks/model.h"
#include "platform/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace mipwright {
namespace {

void unquote_numbers(Json& json, std::string_view key) {
    constexpr std::array<std::string_view, 21> plain_keys{
        "interpolate", "z",  "origin", "shade", "rescale",   "weight", "x",     "y",    "uvlock", "angle", "rotation",
        "tintindex",   "uv", "from",   "to",    "frametime", "frames", "index", "time", "width",  "height"};
    if (json.is_string() && std::ranges::count(plain_keys, key) > 0) {
        const Json value = Json::parse(json.get<std::string>(), nullptr, false);
        json = value.is_number() || value.is_boolean() ? value : json;
    } else if (json.is_structured() && key != "textures" && key != "when") {
        for (auto member = json.begin(); member != json.end(); ++member) {
            unquote_numbers(*member, json.is_object() ? member.key() : key);
        }
    }
}

// Each of a model's elements has one "from", so too many show before the file is parsed.
std::size_t count_of(std::string_view word, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        ++count;
    }
    return count;
}

// Without the library's number for it.
std::string_view cause_of(const Json::exception& error) {
    const std::string_view cause = error.what();
    return cause.substr(cause.find(']') + 2);
}

}  // namespace

void read_pack_json(const Path& file, SourceFiles& files, Diagnostics& warnings,
                    const std::function<void(const Json&)>& take) {
    const Bytes contents = files.read(file, most_text_bytes);
    naming_file(file, [&] { require_room_for_boxes(count_of(R"("from")", as_text(contents))); });
    const std::string text = with_commas_mended(as_text(contents));
    try {
        naming_file(file, [&] {
            require_json_within_limits(text);
            Json json = Json::parse(text, nullptr, true, true);
            unquote_numbers(json, {});
            take(json);
        });
    } catch (const Json::parse_error& error) {
        throw InputError(file, fmt::format("line {} is not valid JSON in UTF-8", line_at(text, error.byte - 1)),
                         "mend that line");
    } catch (const Json::out_of_range& error) {
        if (constexpr int overflow = 406; error.id == overflow) {
            throw InputError(file, "it holds a number that is not finite");
        }
        // Mod loaders have formats of their own, which no mending would make ours.
        warnings.push_back(
            warning(file, fmt::format("left out, since it is not the game's format ({})", cause_of(error))));
    } catch (const Json::exception& error) {
        throw InputError(file, fmt::format("a value is of the wrong kind ({})", cause_of(error)));
    }
}

}  // namespace mipwright
