#pragma once

#include "atlas/bake.h"

namespace mipwright {

// Paints over a tile's border, in its maps too, towards the neighbours in `mask`: see blocks/joined_tiles.h.
void take_border_off(CellTexels& texels, int mask);

}  // namespace mipwright
