#pragma once

#include "bptc.h"

namespace mipwright {

// A parity bit is the lowest bit of all the channels of one end, or of both ends of a subset.
enum class Parity { None, Shared, Each };

struct Bc7Mode {
    int subsets = 1;
    int partition_bits = 0;
    int colour_bits = 0;
    int alpha_bits = 0;
    Parity parity = Parity::None;
    int index_bits = 0;
    int second_index_bits = 0;  // Above 0 where one channel has indices of its own.
};

inline constexpr std::array<Bc7Mode, 8> bc7_modes{{
    {3, 4, 4, 0, Parity::Each, 3},
    {2, 6, 6, 0, Parity::Shared, 3},
    {3, 6, 5, 0, Parity::None, 2},
    {2, 6, 7, 0, Parity::Each, 2},
    {1, 0, 5, 6, Parity::None, 2, 3},
    {1, 0, 7, 8, Parity::None, 2, 2},
    {1, 0, 7, 7, Parity::Each, 4},
    {2, 6, 5, 5, Parity::Each, 2},
}};

// A block's fields. The encoder keeps a vector in each, with a lane for each block.
template <typename Value>
struct Bc7Fields {
    Value mode;
    Value partition;
    Value rotation;                            // 1 to 3: alpha has changed places with that channel.
    Value swap_indices;                        // 1: colour takes the second, finer indices.
    std::array<std::array<Value, 4>, 6> ends;  // Two for each subset, without their parity bits.
    std::array<Value, 6> parities;
    std::array<Value, block_texels> indices;
    std::array<Value, block_texels> alpha_indices;
};

BlockDecoder decode_bc7_block;

// Swaps ends wherever an anchor's index needs its top bit.
void write_bc7(Bc7Fields<int> fields, std::uint8_t* block);

// Keeps the mode and the ends, and gives the texels the partition and the indices that suit those best.
void reindex_bc7(const PlainBlock& texels, std::uint8_t* block);
// Without loss, for 16 texels of one colour.
void write_flat_bc7(const std::uint8_t* rgba, std::uint8_t* block);

}  // namespace mipwright
