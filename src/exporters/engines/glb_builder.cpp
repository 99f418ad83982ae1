#include "glb_builder.h"

#include "base/error.h"

#include <glm/common.hpp>

namespace mipwright {

int GlbBuilder::push(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return static_cast<int>(json[list].size()) - 1;
}

int GlbBuilder::view(ByteSpan bytes, bool of_vertices) {
    constexpr int array_buffer = 34962;
    Json entry{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (of_vertices) {
        entry["target"] = array_buffer;
    }
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return push("bufferViews", std::move(entry));
}

const Json& GlbBuilder::shape_attributes(const Shape& shape) {
    Json& attributes = shapes_[&shape];
    if (attributes.is_null()) {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
        glm::vec3 low(farthest_sixteenth);
        glm::vec3 high = -low;
        for (const ShapeCorner& corner : corners_of(shape)) {
            positions.push_back(corner.position);
            normals.push_back(corner.normal);
            low = glm::min(low, corner.position);
            high = glm::max(high, corner.position);
        }
        attributes["POSITION"] = accessor(positions);
        json["accessors"].back()["min"] = {low.x, low.y, low.z};
        json["accessors"].back()["max"] = {high.x, high.y, high.z};
        attributes["NORMAL"] = accessor(normals);
    }
    return attributes;
}

ByteParts GlbBuilder::finish() {
    if (!buffer_.empty()) {
        push("buffers", {{"byteLength", buffer_.size()}});
    }
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::size_t total = 20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size());
    if (total > std::numeric_limits<std::uint32_t>::max()) {
        throw InputError({}, "the pages are too large for one .glb", "use smaller gutters or fewer tiles");
    }
    Bytes head;
    const auto add_tagged = [&](std::string_view before, std::size_t number, std::string_view after) {
        head.insert(head.end(), before.begin(), before.end());
        for (unsigned shift = 0; shift < 32; shift += 8) {
            head.push_back(static_cast<std::uint8_t>(number >> shift));
        }
        head.insert(head.end(), after.begin(), after.end());
    };
    add_tagged("glTF", 2, "");
    add_tagged("", total, "");
    add_tagged("", text.size(), "JSON" + text);
    if (!buffer_.empty()) {
        add_tagged("", buffer_.size(), {"BIN\0", 4});
    }
    ByteParts parts(std::move(head));
    parts.add(std::move(buffer_));
    return parts;
}

}  // namespace mipwright
