#pragma once

#include "image/pixel_format.h"
#include "level_planes.h"

#include <cstdint>

namespace mipwright {

// Bends a level's alpha so that a given share of its texels passes an alpha test.
//
// Texels are ranked by alpha, and the best `share` of them pass. Scaling alone cannot do that, since the
// levels of a cut-out hold few distinct values; an ordered dither breaks the ties. Clear stays clear.
class CoverageFit {
public:
    CoverageFit(const LevelPlane& level, double threshold, double share, PixelFormat format);

    void apply(std::span<float> row, int y) const;

private:
    // Each lies halfway from the threshold to its end of the range. A texel that only just passed
    // would fail as soon as the GPU blended it with a neighbour or with the next level.
    float highest_failing_ = 0;
    float lowest_passing_ = 0;
    bool fits_already_ = true;
    std::uint64_t last_passing_rank_ = 0;
    float pivot_ = 0;  // The alpha that parts the two.
};

}  // namespace mipwright
