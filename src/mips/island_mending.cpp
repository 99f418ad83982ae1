#include "island_mending.h"

#include "blend_taps.h"
#include "filter_taps.h"
#include "nearest_texels.h"

#include <cstring>
#include <map>
#include <numeric>

namespace mipwright {
namespace {

// How many texels of a level lie between one and the furthest that has a share in it, through all the levels above.
int reach_of(const Cascade& cascade, std::size_t index) {
    const double sharpen = cascade.sharpen.empty() ? 0 : std::ranges::max(cascade.sharpen);
    const auto taps = static_cast<int>(AxisTaps(128, 64, {cascade.filter, cascade.filter_width, sharpen}).taps.size());
    const Size size = cascade.sizes[index];
    const bool divides = cascade.top.width % size.width == 0 && cascade.top.height % size.height == 0;
    return (taps - 1) / 2 + (divides ? 0 : 1);
}

}  // namespace

IslandMending::IslandMending(const IslandMap& islands) : islands_(islands), nearest_(islands.labels.size()) {
    std::iota(nearest_.begin(), nearest_.end(), 0);
    Distances distances(nearest_.size());
    std::ranges::transform(islands.labels, distances.begin(), [](IslandMap::Label label) {
        return label == IslandMap::gap ? unreached : std::uint16_t{0};
    });
    spread_to_unreached(islands.size, distances,
                        [places = nearest_.data()](std::size_t to, std::size_t from) { places[to] = places[from]; });
}

Image IslandMending::filled(const Image& plain) const {
    Image result = Image::unwritten(plain.size(), plain.format());
    const std::size_t bytes = bytes_per_texel(plain.format());
    const std::span<std::uint8_t> to = result.writable_bytes();
    const ByteSpan from = plain.bytes();
    for (std::size_t at = 0; at < nearest_.size(); ++at) {
        std::memcpy(&to[at * bytes], &from[nearest_[at] * bytes], bytes);
    }
    return result;
}

IslandMending::Owner IslandMending::owner_of(Rect rect) const {
    const auto start_of = [&](int y) { return islands_.size.index_at(rect.x, y); };
    Owner owner{islands_.labels[nearest_[start_of(rect.y)]]};
    std::map<IslandMap::Label, int> others;
    int own = 0;
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (std::size_t at = start_of(y); at < start_of(y) + rect.width; ++at) {
            const IslandMap::Label label = islands_.labels[nearest_[at]];
            owner.is_alone = owner.is_alone && label == owner.label;
            if (nearest_[at] == at) {
                ++(label == owner.label ? own : others[label]);
            }
        }
    }
    for (const auto& [label, count] : others) {
        owner.label = count > own ? label : owner.label;
        own = std::max(own, count);
    }
    owner.covers = own > 0;
    return owner;
}

void IslandMending::prepare(const Cascade& cascade, Progress& progress) {
    cascade_ = cascade;
    for (const Size size : cascade.sizes) {
        const int reach = reach_of(cascade, levels_.size());
        std::vector<Owner>& owners = levels_.emplace_back(size.area());
        parallel_for(size.height, [&](std::size_t y) {
            for (int x = 0; x < size.width; ++x) {
                owners[y * size.width + x] = owner_of(texels_under({x, y}, size, islands_.size));
            }
            progress.advance(0);
        });
        for (const glm::ivec2 axis : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
            const std::vector<Owner> before = reach > 0 ? owners : std::vector<Owner>();
            parallel_for(reach > 0 ? size.height : 0, [&](std::size_t y) {
                for (int x = 0; x < size.width; ++x) {
                    Owner& owner = owners[y * size.width + x];
                    for (int step = -reach; step <= reach && owner.is_alone; ++step) {
                        const glm::ivec2 at = glm::ivec2(x, y) + step * axis;
                        const Owner& other = before[size.index_at(wrapped(at.x, size.width, cascade.edges.across),
                                                                  wrapped(at.y, size.height, cascade.edges.down))];
                        owner.is_alone = other.is_alone && other.label == owner.label;
                    }
                }
            });
        }
    }
}

void IslandMending::add_row(std::span<const Owner> owners, int y, const FloatRow& row, std::vector<glm::dvec4>& sums,
                            std::vector<glm::dvec2>& weights) const {
    const int width = static_cast<int>(owners.size());
    for (int target = 0; target < width; ++target) {
        const Owner& owner = owners[target];
        const Rect under = owner.is_alone ? Rect() : texels_under({target, 0}, {width, 1}, islands_.size);
        for (int x = under.x; x < under.right(); ++x) {
            const std::size_t at = islands_.size.index_at(x, y);
            if (islands_.labels[owner.covers ? at : nearest_[at]] == owner.label) {
                const double weight = cascade_.weight_by_alpha ? std::max(row[alpha_plane][x], least_colour_weight) : 1;
                sums[target] += glm::dvec4(weight * glm::dvec3(row[0][x], row[1][x], row[2][x]), row[alpha_plane][x]);
                weights[target] += glm::dvec2(weight, 1);
            }
        }
    }
}

void IslandMending::apply(std::size_t index, int y, FloatRow& row) const {
    const std::span owners = std::span(levels_[index]).subspan(cascade_.sizes[index].index_at(0, y), row.width());
    if (std::ranges::all_of(owners, &Owner::is_alone)) {
        return;
    }
    std::vector<glm::dvec4> sums(owners.size(), glm::dvec4(0));
    std::vector<glm::dvec2> weights(owners.size(), glm::dvec2(0));
    FloatRow source(islands_.size.width);
    const Rect rows = texels_under({0, y}, cascade_.sizes[index], islands_.size);
    for (int source_y = rows.y; source_y < rows.bottom(); ++source_y) {
        cascade_.top_rows(source_y, source);
        add_row(owners, source_y, source, sums, weights);
    }
    for (int x = 0; x < row.width(); ++x) {
        for (int plane = 0; plane < 4 && !owners[x].is_alone; ++plane) {
            row[plane][x] = static_cast<float>(sums[x][plane] / weights[x][plane == alpha_plane ? 1 : 0]);
        }
    }
}

}  // namespace mipwright
