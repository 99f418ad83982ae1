#include "base/error.h"

#include <new>

namespace mipwright {

std::string message(const Path& file, std::string_view cause, std::string_view remedy) {
    std::string text = file.empty() ? std::string() : file.string() + ": ";
    text += cause;
    if (!remedy.empty()) {
        text += "; ";
        text += remedy;
    }
    return text;
}

std::string describe(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
        return message({}, "there is not enough memory", "close other programs or use smaller images");
    }
    if (const auto* failure = dynamic_cast<const std::filesystem::filesystem_error*>(&error)) {
        return message(failure->path1(), failure->code().message());
    }
    return error.what();
}

}  // namespace mipwright
