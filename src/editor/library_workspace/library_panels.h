#pragma once

#include "library_workspace/texture_list.h"

namespace mipwright {

// The target, the folders with their memory, and the rules.
void draw_library_sidebar(Frame& frame, TextureFilter& filter, std::set<std::string, std::less<>>& open_folders);
// The selected textures' facts, findings and settings.
void draw_texture_inspector(Frame& frame, const TextureList& list);

}  // namespace mipwright
