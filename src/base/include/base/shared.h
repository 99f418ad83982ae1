#pragma once

#include <memory>
#include <utility>

namespace mipwright {

// A value that is cheap to copy, since copies share it until one is changed.
template <typename T>
class Shared {
public:
    Shared() : value_(std::make_shared<const T>()) {}
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    // Gives this copy a value of its own, to change before the copy is shared again.
    T& own() {
        const auto copy = std::make_shared<T>(*value_);
        value_ = copy;
        return *copy;
    }

    // True only for copies of one value, and instant.
    [[nodiscard]] bool is(const Shared& other) const { return value_ == other.value_; }

    bool operator==(const Shared& other) const { return is(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<const T> value_;
};

}  // namespace mipwright
