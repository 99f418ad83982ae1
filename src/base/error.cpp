#include "base/error.h"

#include <new>

namespace mipwright {

std::string Diagnostic::text() const {
    return (file.empty() ? "" : file.string() + ": ") + cause + (remedy.empty() ? "" : "; " + remedy);
}

Diagnostic Diagnostic::as_warning(const std::string& outcome) const {
    return warning(file, cause, remedy + (remedy.empty() || outcome.empty() ? "" : "; ") + outcome, topic);
}

Diagnostic diagnose(const std::exception& error) {
    if (const auto* own = dynamic_cast<const Error*>(&error)) {
        return own->diagnostic;
    }
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
        return {Severity::Error, {}, "there is not enough memory", "close other programs or use smaller images"};
    }
    if (const auto* failure = dynamic_cast<const std::filesystem::filesystem_error*>(&error)) {
        return {Severity::Error, failure->path1(), failure->code().message()};
    }
    return {Severity::Error, {}, error.what()};
}

}  // namespace mipwright
