#include "blocks/appearance.h"

#include <catch2/catch.hpp>

#include <fstream>

using namespace mipwright;

// The exported helpers are held against the same table, whose lines are x, y, z and the hash.
TEST_CASE("a place's hash is that of the table") {
    std::ifstream table(FROZEN_FOLDER "/position_hashes.txt");
    int rows = 0;
    glm::ivec3 at{};
    for (std::uint32_t hash = 0; table >> at.x >> at.y >> at.z >> hash; ++rows) {
        CHECK(position_hash(at) == hash);
    }
    CHECK(rows == 24);
}
