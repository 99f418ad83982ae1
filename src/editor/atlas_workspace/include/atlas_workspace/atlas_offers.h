#pragma once

#include "panels/frame.h"

namespace mipwright {

// A banner over the view for the first thing that could be mended.
class AtlasOffers {
public:
    void draw(Frame& frame);

private:
    // Each returns whether it has something to offer.
    bool offer_sync(Frame& frame);
    bool offer_to_join(Frame& frame);
    bool offer_to_fill_sides(Frame& frame);

    std::string dismissed_changes_;
    std::set<CellId> dismissed_cells_;
};

}  // namespace mipwright
