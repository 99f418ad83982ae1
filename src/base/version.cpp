#include "base/version.h"

namespace mipwright {

std::string_view version() {
    return MIPWRIGHT_VERSION;
}

}  // namespace mipwright
