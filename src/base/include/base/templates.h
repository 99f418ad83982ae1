#pragma once

#include <kainjow/mustache.hpp>

namespace mipwright {

using TemplateData = kainjow::mustache::data;

// Fills in a Mustache template of source code. Nothing is escaped, so users' text must come as literals of its
// language.
[[nodiscard]] inline std::string filled(const std::string& source, const TemplateData& data) {
    kainjow::mustache::mustache text(source);
    text.set_custom_escape([](const std::string& value) { return value; });
    return text.render(data);
}

}  // namespace mipwright
