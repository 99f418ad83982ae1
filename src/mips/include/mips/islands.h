#pragma once

#include "mips/mip_settings.h"

#include <optional>
#include <vector>

namespace mipwright {

// Which of a model's UV islands each texel of an image lies in.
struct IslandMap {
    using Label = std::uint32_t;
    static constexpr Label gap = 0;
    static constexpr Label several = ~Label{0};  // Only in smaller levels.

    Size size;
    std::vector<Label> labels;  // Row by row.
    int count = 0;

    [[nodiscard]] Label at(int x, int y) const { return labels[size.index_at(x, y)]; }
};

// Where islands meet in each level of a plain chain.
struct IslandBleeding {
    enum class Texel : std::uint8_t {
        Gap,
        Clean,
        Reached,  // A bilinear read inside another island takes some of it.
        Shared,
    };
    struct First {
        int level = 0;
        glm::ivec2 place{};  // In level 0.
    };

    IslandBleeding(const IslandMap& islands, Edges edges);

    // Empty where no level has a texel that bad.
    [[nodiscard]] std::optional<First> first(Texel at_least) const;
    // A chain of the same image, with the gaps dimmed, reached texels in amber and shared ones in magenta.
    [[nodiscard]] Texture marked(const Texture& chain) const;

    Size size;
    int island_count;
    std::vector<std::vector<Texel>> levels;
};

}  // namespace mipwright
