#include "base/text.h"
#include "export_job.h"
#include "literals.h"
#include "platform/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

// The objects of a list learn their `position`, and whether they are the `last`.
TemplateData data_of(const Json& json) {
    if (json.is_object()) {
        TemplateData object;
        for (const auto& item : json.items()) {
            object.set(item.key(), data_of(item.value()));
        }
        return object;
    }
    if (json.is_array()) {
        kainjow::mustache::list list;
        for (const Json& item : json) {
            TemplateData& added = list.emplace_back(data_of(item));
            if (item.is_object()) {
                added.set("position", std::to_string(list.size() - 1));
                added.set("last", list.size() == json.size());
            }
        }
        return list;
    }
    return json.is_boolean() ? TemplateData(json.get<bool>())
                             : TemplateData(json.is_string() ? json.get<std::string>() : json.dump());
}

// For the inside of double quotes.
std::string escaped_for(const std::string& extension, const std::string& text) {
    if (extension == ".xml" || extension.starts_with(".htm")) {
        return kainjow::mustache::html_escape(text);
    }
    const bool is_c = extension == ".h" || extension == ".c" || extension == ".hpp" || extension == ".cpp";
    const std::string quoted = extension == ".csv" ? csv_field(text) : (is_c ? c_literal(text) : Json(text).dump());
    return parse_number(text) ? text : quoted.substr(1, quoted.size() - 2);
}

}  // namespace

void add_user_template(ExportJob& job, const Json& table, const Path& file) {
    const Path name = lower_case_extension(file) == ".mustache" ? file.stem() : file.filename();
    if (name == "blocks.json" || std::ranges::count(job.result.files, name.string(), &ExportFile::name) > 0) {
        throw InputError(file, fmt::format("the export has a {} of its own", name.string()), "rename the template");
    }
    const Bytes contents = read_file(file);
    std::string_view source = as_text(contents);
    source.remove_prefix(source.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    kainjow::mustache::mustache text{std::string(source)};
    text.set_custom_escape(
        [extension = lower_case_extension(name)](const std::string& value) { return escaped_for(extension, value); });
    Json json = table;
    const std::vector<std::string> identifiers = block_identifiers(job.table);
    for (std::size_t block = 0; block < identifiers.size(); ++block) {
        json["blocks"][block]["identifier"] = identifiers[block];
    }
    const std::string rendered = text.render(data_of(json));
    if (!text.is_valid()) {
        throw InputError(file, "the template is wrong: " + text.error_message());
    }
    job.add(name.string(), rendered);
}

}  // namespace mipwright
