#pragma once

#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mipwright {

using Path = std::filesystem::path;
using Warnings = std::vector<std::string>;

inline void append(Warnings& warnings, const Warnings& more) {
    warnings.insert(warnings.end(), more.begin(), more.end());
}

// "file: cause; remedy", the one form of every error and warning. The file and the remedy may be empty.
[[nodiscard]] std::string message(const Path& file, std::string_view cause, std::string_view remedy = {});

// Bad usage or bad input: the user can put it right.
class InputError : public std::runtime_error {
public:
    InputError(const Path& file, std::string_view cause, std::string_view remedy = {})
        : std::runtime_error(message(file, cause, remedy)), names_file_(!file.empty()) {}

    // For code that sees only bytes or values. Whoever knows the file adds it with `naming_file`.
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}

    [[nodiscard]] bool names_file() const { return names_file_; }

private:
    bool names_file_ = false;
};

// The machine failed us: no display, no OpenGL, a full disk.
class MachineError : public std::runtime_error {
public:
    MachineError(const Path& file, std::string_view cause, std::string_view remedy = {})
        : std::runtime_error(message(file, cause, remedy)) {}
};

// Runs `work`, and puts the file's name before any input error that lacks one.
template <typename Work>
auto naming_file(const Path& file, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        if (error.names_file()) {
            throw;
        }
        throw InputError(file, error.what());
    }
}

// The words for any failure, the same in the editor and on the command line.
[[nodiscard]] std::string describe(const std::exception& error);

}  // namespace mipwright
