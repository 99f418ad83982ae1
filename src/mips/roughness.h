#pragma once

#include "cascade.h"
#include "level_planes.h"

namespace mipwright {

// Bumps too small to see still scatter light. If a level loses them and stays as smooth as before, it sparkles.
class RoughnessWidening {
public:
    // Filters `normals` to the sizes of `roughness`, in the same way.
    RoughnessWidening(const Image& normals, Cascade roughness, RoughnessChannel channel, Progress& progress);

    void apply(std::size_t index, int y, FloatRow& row) const;

private:
    RoughnessChannel channel_;
    std::vector<LevelPlane> variances_;
};

}  // namespace mipwright
