#include "meshes/indexed_mesh.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace mipwright {
namespace {

// Each item leads to an earlier one of its set, or to itself.
std::uint32_t first_in_set(std::vector<std::uint32_t>& leads, std::uint32_t item) {
    while (leads[item] != item) {
        item = leads[item] = leads[leads[item]];
    }
    return item;
}

void join_sets(std::vector<std::uint32_t>& leads, std::uint32_t one, std::uint32_t other) {
    one = first_in_set(leads, one);
    other = first_in_set(leads, other);
    leads[std::max(one, other)] = std::min(one, other);
}

// From where to where a triangle reaches across, between two heights.
glm::dvec2 span_between(const glm::dmat3x2& corners, double top, double bottom) {
    glm::dvec2 span(HUGE_VAL, -HUGE_VAL);
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec2 from = corners[corner];
        const glm::dvec2 to = corners[(corner + 1) % 3];
        if (std::max(from.y, to.y) >= top && std::min(from.y, to.y) <= bottom) {
            for (const double y : {top, bottom}) {
                const double share = from.y == to.y ? 0 : std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0);
                const double x = from.x + share * (to.x - from.x);
                span = {std::min(span.x, x), std::max(span.y, x)};
            }
        }
    }
    return span;
}

// Marks every texel that a triangle touches. Islands that both have a texel's centre are one, as mirrored halves are.
class IslandPainter {
public:
    IslandPainter(Size size, std::size_t vertices, std::size_t triangles)
        : map_{size, std::vector<IslandMap::Label>(size.area())}, leads_(vertices),
          steps_left_(16.0 * static_cast<double>(size.area() + triangles)) {
        std::iota(leads_.begin(), leads_.end(), 0);
    }

    // Returns false once the image has been covered too many times.
    bool paint(const glm::dmat3x2& uvs, std::uint32_t island, Edges edges) {
        const glm::dmat3x2 corners = glm::dmat2(map_.size.width, 0, 0, map_.size.height) * uvs;
        const glm::dvec2 low = glm::min(corners[0], glm::min(corners[1], corners[2]));
        const glm::dvec2 high = glm::max(corners[0], glm::max(corners[1], corners[2]));
        const glm::dvec2 furthest = glm::max(-low, high);
        steps_left_ -= std::abs(glm::determinant(glm::dmat2(corners[1] - corners[0], corners[2] - corners[0]))) / 2 +
                       (high.x - low.x + high.y - low.y) / 8;
        if (steps_left_ < 0 || std::max(furthest.x, furthest.y) > 1e9) {
            return false;
        }
        const glm::ivec2 rows = touched({low.y, high.y});
        for (int y = rows[0]; y <= rows[1]; ++y) {
            const bool is_small = rows[0] == rows[1];
            const glm::ivec2 columns = touched(is_small ? glm::dvec2(low.x, high.x) : span_between(corners, y, y + 1));
            const glm::dvec2 centres = span_between(corners, y + 0.5, y + 0.5);
            const std::size_t start = map_.size.index_at(0, wrapped(y, map_.size.height, edges.down));
            for (int x = columns[0]; x <= columns[1]; ++x) {
                const bool has_centre = x + 0.5 > centres[0] + rounding && x + 0.5 < centres[1] - rounding;
                mark(map_.labels[start +
                                 (x >= 0 && x < map_.size.width ? x : wrapped(x, map_.size.width, edges.across))],
                     island, has_centre);
            }
        }
        return true;
    }

    IslandMap finished() {
        std::vector<IslandMap::Label> numbers(leads_.size());
        for (IslandMap::Label& label : map_.labels) {
            if (label != IslandMap::gap) {
                IslandMap::Label& number = numbers[first_in_set(leads_, (label & ~centred) - 1)];
                label = number = number != IslandMap::gap ? number : ++map_.count;
            }
        }
        return std::move(map_);
    }

private:
    static constexpr IslandMap::Label centred = 1U << 31U;
    static constexpr double rounding = 0.01;

    // The first texel and the last. What only lies along a texel's border does not touch it.
    static glm::ivec2 touched(glm::dvec2 span) {
        const auto first = static_cast<int>(std::floor(span[0] + rounding));
        return {first, std::max(first, static_cast<int>(std::floor(span[1] - rounding)))};
    }

    void mark(IslandMap::Label& label, std::uint32_t island, bool has_centre) {
        const IslandMap::Label own = (island + 1) | (has_centre ? centred : 0);
        if (has_centre && label > centred && label != own) {
            join_sets(leads_, island, label - centred - 1);
        } else if (has_centre || label == IslandMap::gap) {
            label = own;
        }
    }

    IslandMap map_;
    std::vector<std::uint32_t> leads_;
    double steps_left_;
};

}  // namespace

void IndexedMesh::find_islands(int uv_set) {
    std::vector<std::uint32_t>& leads = islands_.at(uv_set);
    leads.resize(vertices.size());
    std::iota(leads.begin(), leads.end(), 0);
    // A hard edge doubles its vertices, and is no seam.
    const auto place_of = [&](std::uint32_t vertex) {
        const glm::vec3 at = vertices[vertex].position + 0.0F;
        const glm::vec2 uv = vertices[vertex].uvs.at(uv_set) + 0.0F;
        return std::bit_cast<std::array<std::uint32_t, 5>>(std::array{at.x, at.y, at.z, uv.x, uv.y});
    };
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashed(vertices.size());
    for (std::uint32_t vertex = 0; vertex < hashed.size(); ++vertex) {
        const std::array place = place_of(vertex);
        hashed[vertex] = {std::hash<std::string_view>()({reinterpret_cast<const char*>(place.data()), sizeof place}),
                          vertex};
    }
    std::ranges::sort(hashed);
    for (std::size_t at = 1; at < hashed.size(); ++at) {
        if (hashed[at].first == hashed[at - 1].first &&
            place_of(hashed[at].second) == place_of(hashed[at - 1].second)) {
            join_sets(leads, hashed[at].second, hashed[at - 1].second);
        }
    }
    for (const Triangle& triangle : triangles) {
        join_sets(leads, triangle.corners[0], triangle.corners[1]);
        join_sets(leads, triangle.corners[0], triangle.corners[2]);
    }
    for (std::uint32_t& lead : leads) {
        lead = leads[lead];
    }
}

IslandMap IndexedMesh::islands_of(int texture, Size size, Progress& progress) const {
    IslandPainter painter(size, vertices.size(), triangles.size());
    const MaterialMap plain;
    for (std::size_t material = 0; material < materials.size(); ++material) {
        const MaterialMap* map = texture < 0 ? &plain : materials[material].map_of(texture);
        for (const std::uint32_t index :
             std::span(parts[material].triangles).first(map != nullptr ? parts[material].triangles.size() : 0)) {
            const Triangle& triangle = triangles[index];
            if (!painter.paint(uvs_of(triangle, *map), islands_.at(map->uv_set)[triangle.corners[0]], map->edges)) {
                return {};
            }
        }
        progress.advance(0);
    }
    return painter.finished();
}

}  // namespace mipwright
