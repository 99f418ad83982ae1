#pragma once

#include "panels/frame.h"

namespace mipwright {

// Small pictures from the atlas's pages, each in a square. They draw nothing until the page is on the GPU.
void draw_cell_thumbnail(Frame& frame, const Face& face, glm::vec2 corner, float side);
void draw_block_thumbnail(Frame& frame, const TableBlock& block, glm::vec2 corner, float side);

}  // namespace mipwright
