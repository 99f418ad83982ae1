#pragma once

// Our own, since a .glb is only two chunks round JSON that we would have to fill in for a library too.

#include "base/bytes.h"
#include "base/json_text.h"
#include "blocks/shapes.h"

#include <nlohmann/json.hpp>

#include <map>

namespace mipwright {

// Gathers a binary glTF.
class GlbBuilder {
public:
    // These return the index of what they add.
    int push(const char* list, Json item);
    int view(ByteSpan bytes, bool of_vertices = false);
    template <int Count>
    int accessor(const std::vector<glm::vec<Count, float>>& values) {
        const ByteSpan bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof values[0]);
        constexpr int floats = 5126;
        return push("accessors", {{"bufferView", view(bytes, true)},
                                  {"componentType", floats},
                                  {"count", values.size()},
                                  {"type", "VEC" + std::to_string(Count)}});
    }

    // Positions and normals for `corners_of`, which are stored once for each shape.
    [[nodiscard]] const Json& shape_attributes(const Shape& shape);
    [[nodiscard]] ByteParts finish();

    Json json{{"asset", {{"version", "2.0"}, {"generator", "mipwright"}}}, {"scene", 0}};

private:
    Bytes buffer_;
    std::map<const Shape*, Json> shapes_;
};

}  // namespace mipwright
