#pragma once

#include "image/image.h"

#include <array>
#include <optional>

namespace mipwright {

// What a sync knows a renamed tile by.
struct Fingerprint {
    // Where the picture gets brighter, across and down, in a grid of 8 by 8. Then the mean of its visible colour, and
    // of its alpha.
    using Sketch = std::array<std::uint8_t, 20>;

    std::uint64_t hash = 0;  // Of the texels, whatever file format holds them. 0 is none.
    std::optional<Sketch> sketch;

    [[nodiscard]] static Fingerprint of(const Image& image);
    // From 0 for the same picture. Up to 1, one is clearly the other, retouched.
    [[nodiscard]] double distance_to(const Fingerprint& other) const;

    explicit operator bool() const { return hash != 0; }
    // The sketch follows from the same texels.
    bool operator==(const Fingerprint& other) const { return hash == other.hash; }
};

}  // namespace mipwright
