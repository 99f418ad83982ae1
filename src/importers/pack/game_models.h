#pragma once

#include "pack_models.h"

namespace mipwright {

// Our own version of a model that packs expect the game to have: a common parent, or a block's part that follows from
// its name, such as "red_carpet". `has_image` helps to choose the texture of such a part.
[[nodiscard]] std::optional<ModelFile> game_model(const std::string& name,
                                                  const std::function<bool(const std::string&)>& has_image);

}  // namespace mipwright
