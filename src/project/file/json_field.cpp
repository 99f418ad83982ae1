#include "json_field.h"
#include "base/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {

void JsonField::with_document(std::string_view text, const std::function<void(const JsonField&)>& read) {
    require_json_within_limits(text);
    nlohmann::json document;
    try {
        document = nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) {
            throw InputError({}, "the file is cut off", "restore it from a copy");
        }
        throw InputError({}, fmt::format("line {} is not valid JSON in UTF-8", line_at(text, error.byte - 1)),
                         "check that this is a project file, and mend that line");
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError("the file holds a number that is too large");
    }
    Asked asked;
    read(JsonField(document, "", asked));
}

bool JsonField::is_object() const {
    return value_->is_object();
}

std::size_t JsonField::size() const {
    return value_->size();
}

bool JsonField::is_text() const {
    return value_->is_string();
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
    if (!is_object()) {
        throw error("must be an object");
    }
    const auto found = value_->find(key);
    if (found == value_->end()) {
        return std::nullopt;
    }
    asked_->insert(&*found);
    return JsonField(*found, place_of(key), *asked_);
}

JsonField JsonField::at(const std::string& key) const {
    if (std::optional<JsonField> found = find(key)) {
        return *std::move(found);
    }
    throw InputError(place_of(key) + " is missing");
}

std::vector<JsonField> JsonField::items(std::optional<std::size_t> count) const {
    if (!value_->is_array() || (count && value_->size() != *count)) {
        throw error(count ? fmt::format("must be a list of {} numbers", *count) : "must be a list");
    }
    std::vector<JsonField> fields;
    for (const nlohmann::json& item : *value_) {
        fields.push_back(JsonField(item, fmt::format("{}[{}]", place_, fields.size()), *asked_));
    }
    return fields;
}

std::vector<JsonField> JsonField::items_at(const std::string& key) const {
    const std::optional<JsonField> list = find(key);
    return list ? list->items() : std::vector<JsonField>();
}

int JsonField::integer(int min, int max) const {
    const double number = value_->is_number() ? value_->get<double>() : std::nan("");
    if (number != std::floor(number) || number < min || number > max) {
        throw error(fmt::format("must be a whole number from {} to {}", min, max));
    }
    return static_cast<int>(number);
}

std::vector<float> JsonField::numbers(std::optional<std::size_t> count) const {
    if (!value_->is_array() || value_->size() != count.value_or(value_->size()) ||
        !std::ranges::all_of(*value_, &nlohmann::json::is_number)) {
        throw error(count ? fmt::format("must be a list of {} numbers", *count) : "must be a list of numbers");
    }
    std::vector<float> all;
    std::ranges::transform(*value_, std::back_inserter(all), float_of<nlohmann::json>);
    return all;
}

bool JsonField::boolean() const {
    if (!value_->is_boolean()) {
        throw error("must be true or false");
    }
    return value_->get<bool>();
}

std::string JsonField::text() const {
    if (!value_->is_string() || value_->get_ref<const std::string&>().empty()) {
        throw error("must be text, and not empty");
    }
    return value_->get<std::string>();
}

std::vector<std::string> JsonField::texts() const {
    if (!value_->is_array() || !std::ranges::all_of(*value_, &nlohmann::json::is_string)) {
        throw error("must be a list of texts");
    }
    return value_->get<std::vector<std::string>>();
}

std::string JsonField::as_typed() const {
    if (value_->is_array() && !value_->empty() && std::ranges::all_of(*value_, &nlohmann::json::is_number)) {
        return fmt::format("{}", fmt::join(value_->get<std::vector<double>>(), ","));
    }
    if (value_->is_structured()) {
        throw error("must be a single value");
    }
    if (value_->is_number()) {
        return fmt::format("{}", value_->get<double>());
    }
    return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

int JsonField::choice(std::span<const std::string_view> names) const {
    const auto name = std::ranges::find(names, text());
    if (name == names.end()) {
        throw error(fmt::format("must be one of {}", fmt::join(names, ", ")));
    }
    return static_cast<int>(name - names.begin());
}

std::variant<std::string, double, bool> JsonField::single_value() const {
    if (value_->is_boolean()) {
        return value_->get<bool>();
    }
    if (value_->is_number()) {
        return value_->get<double>();
    }
    if (!value_->is_string()) {
        throw error("must be text, a number, true or false");
    }
    return value_->get<std::string>();
}

std::vector<std::string> JsonField::keys() const {
    if (!is_object()) {
        throw error("must be an object");
    }
    std::vector<std::string> all;
    for (const auto& entry : value_->items()) {
        all.push_back(entry.key());
    }
    return all;
}

bool JsonField::is_set(const std::string& key) const {
    const std::optional<JsonField> field = find(key);
    return field && field->boolean();
}

std::string JsonField::text_at(const std::string& key) const {
    const std::optional<JsonField> field = find(key);
    return field ? field->text() : "";
}

UnknownKeys JsonField::unread() const {
    UnknownKeys unknown;
    for (const auto& item : value_->items()) {
        const auto pointer = [&] { return (nlohmann::json::json_pointer() / item.key()).to_string(); };
        if (!asked_->contains(&item.value())) {
            unknown[pointer()] = item.value().dump();
        } else if (item.value().is_object()) {
            for (const auto& [below, text] : JsonField(item.value(), {}, *asked_).unread()) {
                unknown[pointer() + below] = text;
            }
        }
    }
    return unknown;
}

}  // namespace mipwright
