#pragma once

#include "base/diagnostic.h"

#include <stdexcept>

namespace mipwright {

class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic fault) : std::runtime_error(fault.text()), diagnostic(std::move(fault)) {
        diagnostic.severity = Severity::Error;
    }
    Error(Path file, std::string cause, std::string_view remedy = {}, Topic topic = {})
        : Error(warning(std::move(file), std::move(cause), std::string(remedy), std::move(topic))) {}

    Diagnostic diagnostic;
};

// Bad usage or bad input: the user can put it right.
class InputError : public Error {
public:
    using Error::Error;

    // For code that sees only bytes or values. Whoever knows the file adds it with `naming_file`.
    explicit InputError(std::string cause) : Error({}, std::move(cause)) {}
};

// The machine failed us: no display, no OpenGL, a full disk.
class MachineError : public Error {
public:
    using Error::Error;
};

// Runs `work`, and gives the file's name to any input error that lacks one.
template <typename Work>
auto naming_file(const Path& file, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        if (!error.diagnostic.file.empty()) {
            throw;
        }
        throw InputError(file, error.diagnostic.cause, error.diagnostic.remedy, error.diagnostic.topic);
    }
}

// For any failure, ours or a library's.
[[nodiscard]] Diagnostic diagnose(const std::exception& error);

}  // namespace mipwright
