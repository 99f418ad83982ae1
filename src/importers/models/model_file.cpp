#include "model_file.h"

#include "project/block_edits.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

using Rim = std::vector<Corner>;

// What lies on one side of a line of the picture.
Rim clipped(const Rim& outline, int axis, float line, float side) {
    Rim kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Corner& from = outline[index];
        const Corner& to = outline[(index + 1) % outline.size()];
        const float first = (from.uv[axis] - line) * side;
        const float second = (to.uv[axis] - line) * side;
        if (first >= 0) {
            kept.push_back(from);
        }
        if (first * second < 0) {
            const float share = first / (first - second);
            kept.push_back({glm::mix(from.position, to.position, share), glm::mix(from.uv, to.uv, share)});
        }
    }
    return kept;
}

}  // namespace

Path embed(EmbeddedImages& embedded, const std::string& name, Bytes image) {
    std::string stem = Path(name).stem().string();
    std::ranges::replace(stem, '\\', '_');
    std::set<std::string> taken{Path(white_image).stem().string()};
    std::ranges::transform(embedded, std::inserter(taken, taken.end()),
                           [](const auto& other) { return Path(other.first).stem().string(); });
    // Decoders go by a file's contents, so the extension only makes it an image.
    const std::string file = unique_name(stem.empty() || stem.starts_with('.') ? "texture" : stem, taken) + ".png";
    embedded[file] = std::move(image);
    return Path(embedded_folder) / file;
}

// A cell cannot repeat across a triangle in every engine, so the triangle is cut where the picture starts again.
void ReadModel::add_triangle(const std::string& face, const std::array<Corner, 3>& corners) {
    constexpr float tolerance = 1e-3F;
    constexpr float farthest = 1e6F;
    glm::vec2 low(farthest);
    glm::vec2 high(-farthest);
    for (const auto& [at, uv] : corners) {
        if (!std::isfinite(at.x + at.y + at.z + uv.x + uv.y) || std::abs(uv.x) + std::abs(uv.y) > farthest) {
            throw InputError("the model holds a number that is not finite, or is far too large");
        }
        low = glm::min(low, uv);
        high = glm::max(high, uv);
    }
    // A sliver over the edge is rounding, and a triangle that lies on the edge belongs to the usual repeat.
    glm::ivec2 first(glm::floor(low + tolerance));
    glm::ivec2 last(glm::floor(high - tolerance));
    for (const int axis : {0, 1}) {
        if (first[axis] > last[axis]) {
            first[axis] = last[axis] = first[axis] > 0 ? last[axis] : first[axis];
        }
    }
    require_room_for_triangles(static_cast<std::size_t>(last.x - first.x + 1) *
                               static_cast<std::size_t>(last.y - first.y + 1));
    std::vector<Corner>& all = triangles[face];
    for (glm::ivec2 repeat = first; repeat.y <= last.y;
         repeat = repeat.x < last.x ? repeat + glm::ivec2(1, 0) : glm::ivec2(first.x, repeat.y + 1)) {
        Rim part(corners.begin(), corners.end());
        for (const int axis : {0, 1}) {
            part = repeat[axis] > first[axis] ? clipped(part, axis, static_cast<float>(repeat[axis]), 1) : part;
            part = repeat[axis] < last[axis] ? clipped(part, axis, static_cast<float>(repeat[axis] + 1), -1) : part;
        }
        for (std::size_t end = 2; end < part.size(); ++end) {
            require_room_for_triangles(++triangle_count_);
            for (const Corner& corner : {part[0], part[end - 1], part[end]}) {
                all.push_back({corner.position, glm::clamp(corner.uv - glm::vec2(repeat), 0.0F, 1.0F)});
            }
        }
    }
}

}  // namespace mipwright
