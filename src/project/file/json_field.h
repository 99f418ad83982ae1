#pragma once

#include "base/error.h"
#include "project/unknown_keys.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

namespace mipwright {

// A place in a JSON document. What it throws names the place: "blocks[3].id must be ...".
class JsonField {
public:
    // Parses `text`, and calls `read` with its root.
    static void with_document(std::string_view text, const std::function<void(const JsonField&)>& read);

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::optional<JsonField> find(const std::string& key) const;
    [[nodiscard]] JsonField at(const std::string& key) const;
    [[nodiscard]] std::vector<JsonField> items(std::optional<std::size_t> count = {}) const;
    // None where the key is absent.
    [[nodiscard]] std::vector<JsonField> items_at(const std::string& key) const;

    [[nodiscard]] int integer(int min, int max) const;
    [[nodiscard]] std::vector<float> numbers(std::optional<std::size_t> count = {}) const;
    [[nodiscard]] bool boolean() const;
    // Never empty.
    [[nodiscard]] std::string text() const;
    // A list of texts, which may be empty ones.
    [[nodiscard]] std::vector<std::string> texts() const;
    // The index of the text among `names`.
    [[nodiscard]] int choice(std::span<const std::string_view> names) const;
    [[nodiscard]] std::variant<std::string, double, bool> single_value() const;
    [[nodiscard]] std::vector<std::string> keys() const;
    // False, or empty, where the key is absent.
    [[nodiscard]] bool is_set(const std::string& key) const;
    [[nodiscard]] std::string text_at(const std::string& key) const;
    // A single value, or a list of numbers, as it would be typed on a command line.
    [[nodiscard]] std::string as_typed() const;

    // What nobody has asked this object for, nor the objects directly or indirectly in it. Lists are not entered.
    [[nodiscard]] UnknownKeys unread() const;
    [[nodiscard]] InputError error(const std::string& complaint) const { return InputError(place_ + " " + complaint); }
    // Runs `work`, and puts this place before the cause of any input error.
    template <typename Work>
    auto naming_place(const Work& work) const {
        try {
            return work();
        } catch (const InputError& fault) {
            throw InputError({}, place_ + ": " + fault.diagnostic.cause, fault.diagnostic.remedy);
        }
    }

private:
    using Asked = std::unordered_set<const nlohmann::json*>;

    JsonField(const nlohmann::json& value, std::string place, Asked& asked)
        : value_(&value), place_(std::move(place)), asked_(&asked) {}

    [[nodiscard]] std::string place_of(const std::string& key) const {
        return place_.empty() ? key : place_ + "." + key;
    }

    const nlohmann::json* value_;
    std::string place_;
    Asked* asked_;
};

}  // namespace mipwright
