#include "plane_baker.h"

#include "base/parallel.h"
#include "mips/chain.h"

#include <algorithm>
#include <cstring>

namespace mipwright {
namespace {

// Fills `slot` with `cell`, whose top left corner goes to `origin`, continued as `edges` say.
void stamp(const ImageView& cell, glm::ivec2 origin, Rect slot, Edges edges, Image& page) {
    struct Run {
        int from;
        int to;
        int length;
    };
    std::vector<Run> runs;
    for (int x = slot.x; x < slot.right(); ++x) {
        const int from = wrapped(x - origin.x, cell.size.width, edges.across);
        if (runs.empty() || runs.back().from + runs.back().length != from) {
            runs.push_back({from, x, 0});
        }
        ++runs.back().length;
    }
    const std::size_t texel_bytes = bytes_per_texel(page.format());
    for (int y = slot.y; y < slot.bottom(); ++y) {
        const ByteSpan from = cell.row(wrapped(y - origin.y, cell.size.height, edges.down));
        const std::span<std::uint8_t> to = page.writable_row(y);
        for (const Run& run : runs) {
            std::memcpy(&to[run.to * texel_bytes], &from[run.from * texel_bytes], run.length * texel_bytes);
        }
    }
}

// What a cell has where it lacks a map: flat, rough, unshadowed, and neither metal nor glowing.
Texture neutral_map(MapRole role) {
    constexpr std::array<TexelCodes, map_role_names.size()> codes{{{128, 128, 255, 255},
                                                                   {255, 255, 255, 255},
                                                                   {0, 0, 0, 255},
                                                                   {255, 255, 255, 255},
                                                                   {0, 0, 0, 255},
                                                                   {128, 128, 128, 255},
                                                                   {0, 0, 0, 255}}};
    Image texel({1, 1}, PixelFormat::Rgba8);
    texel.set_texel(0, 0, codes.at(static_cast<std::size_t>(role)));
    return Texture::of(texel);
}

}  // namespace

PlaneBaker::PlaneBaker(const BakedAtlas& atlas, int page, std::optional<MapRole> role)
    : atlas_(atlas), role_(role),
      mips_(role ? atlas.settings.for_map(*role) : atlas.settings.for_cell({.alpha = AlphaKind::Cutout})),
      size_(atlas.layout.pages[page]) {
    std::ranges::copy_if(atlas.layout.cells, std::back_inserter(places_),
                         [&](const Placement& place) { return place.page == page; });
    const int full = full_level_count(atlas.layout.array ? places_.front().rect.size() : size_);
    owned_levels_ = level_count_ = std::min(full, mips_.levels.value_or(full));
    for (const Placement& place : places_) {
        while (!owns_texels(place, size_, owned_levels_ - 1)) {
            --owned_levels_;
        }
    }
}

// On a page, a cell is filtered straight to the texels that it covers in each level.
// Where its size or place does not halve evenly, no row is then dropped or doubled.
Texture PlaneBaker::chain_of(const Placement& place, Progress& progress) const {
    const bool array = atlas_.layout.array;
    std::vector<Size> sizes{place.rect.size()};
    for (int level = 1; level < level_count_ && (array || owns_texels(place, size_, level)); ++level) {
        const Rect rect = rect_in_level(place.rect, size_, level);
        sizes.push_back(array ? level_size(sizes.front(), level)
                              : Size{std::max(rect.width, 1), std::max(rect.height, 1)});
    }
    const BakedCell& cell = atlas_.cells[place.cell];
    if (!role_) {
        return filter_to_sizes(cell.colour.texture(), sizes, atlas_.mips_for(cell), progress);
    }
    const auto map = cell.maps.find(*role_);
    const Texture source = map != cell.maps.end() ? map->second.texture() : neutral_map(*role_);
    MipSettings own = mips_;
    own.needs.edges = cell.edges;
    if (role_ == MapRole::Emissive && is_float(source.format())) {
        own.colour_space = ColourSpace::Linear;
        own.to_srgb = true;
    }
    return filter_to_sizes(source, sizes, own, progress);
}

Texture PlaneBaker::compress(const Texture& plain, Progress& progress) const {
    return compress_mips(plain, plain, mips_, progress);
}

Texture PlaneBaker::mixed_levels(const Texture& from, int level, Progress& progress) const {
    return make_plain_mips(from,
                           {.role = mips_.role,
                            .levels = level_count_ - level,
                            .alpha_is_data = mips_.alpha_is_data,
                            .normal = mips_.normal},
                           progress);
}

void PlaneBaker::stamp_cell(const Texture& chain, const Placement& place, int level, Image& image,
                            glm::ivec2 corner) const {
    const Rect rect = rect_in_level(place.rect, size_, level);
    const Rect slot = rect_in_level(place.slot, size_, level);
    stamp(chain.levels[level].view(), glm::ivec2(rect.x, rect.y) - corner,
          {slot.x - corner.x, slot.y - corner.y, slot.width, slot.height},
          mips_.wrap ? Edges::all(*mips_.wrap) : atlas_.cells[place.cell].edges, image);
}

Plane PlaneBaker::plane_of(const Texture& plain, std::vector<Texture> layers, Progress& progress) const {
    Plane plane{.plain = PatchedTexture(TextureLayers::of(plain)),
                .picture_space = is_float(plain.format()) ? atlas_.colour_space : plain.colour_space};
    if (atlas_.layout.array) {
        plane.stored = PatchedTexture({.layers = std::move(layers), .array = true});
    } else {
        plane.stored = is_compressed(mips_.format.value())
                           ? PatchedTexture(TextureLayers::of(compress(plain, progress)))
                           : plane.plain;
    }
    return plane;
}

Plane PlaneBaker::bake(Progress& progress) const {
    const bool array = atlas_.layout.array;
    Progress first = Progress::part_of(progress);
    Texture page = chain_of(places_.front(), first);
    page.levels.resize(owned_levels_);
    parallel_for(page.levels.size(), [&](std::size_t level) {
        page.levels[level] = Image(level_size(size_, static_cast<int>(level)), page.levels[level].format());
    });
    std::vector<Texture> chains(places_.size());
    parallel_for_parts("filtering cells", chains.size(), progress, [&](std::size_t index, Progress& part) {
        Texture chain = chain_of(places_[index], part);
        for (int level = 0; level < owned_levels_; ++level) {
            stamp_cell(chain, places_[index], level, page.levels[level]);
            if (!array) {
                chain.levels[level] = {};
            }
        }
        chains[array ? places_[index].layer : index] = array ? compress(chain, part) : std::move(chain);
    });
    if (!array) {
        const Texture rest = mixed_levels(page.with_levels({page.levels.back()}), owned_levels_ - 1, progress);
        page.levels.insert(page.levels.end(), rest.levels.begin() + 1, rest.levels.end());
        for (std::size_t index = 0; index < chains.size(); ++index) {
            for (int level = owned_levels_; level < chains[index].level_count(); ++level) {
                stamp_cell(chains[index], places_[index], level, page.levels[level]);
            }
        }
    }
    return plane_of(page, std::move(chains), progress);
}

// The sheet's own chain supplies what no cell owns: its margins, and the levels coarser than a cell.
Plane PlaneBaker::bake_over(const std::shared_ptr<const Texture>& sheet, Progress& progress) const {
    const MipSettings as_one_cell = atlas_.mips_for({{.colour = {sheet}}});
    Texture page = mixed_levels(filter_to_sizes(*sheet, std::array{size_}, as_one_cell, progress), 0, progress);
    parallel_for_parts("filtering cells", places_.size(), progress, [&](std::size_t index, Progress& part) {
        const Texture chain = chain_of(places_[index], part);
        for (int level = 1; level < chain.level_count(); ++level) {
            stamp_cell(chain, places_[index], level, page.levels[level]);
        }
    });
    return plane_of(page, {}, progress);
}

// `chains` is empty for the cells that have not changed.
void PlaneBaker::patch_mixed_levels(Plane& plane, std::span<const Texture> chains, Progress& progress) const {
    const auto whole_level = [&](int level) {
        const Size size = level_size(size_, level);
        return plane.plain.region(level, {0, 0, size.width, size.height});
    };
    const int last_owned = owned_levels_ - 1;
    Texture rest =
        mixed_levels(plane.plain.base()->first().with_levels({whole_level(last_owned)}), last_owned, progress);
    for (int level = owned_levels_; level < level_count_; ++level) {
        const Image old = whole_level(level);
        Image& image = rest.levels[level - last_owned];
        for (std::size_t index = 0; index < places_.size(); ++index) {
            if (level < chains[index].level_count()) {
                stamp_cell(chains[index], places_[index], level, image);
            } else if (owns_texels(places_[index], size_, level)) {
                const Rect slot = rect_in_level(places_[index].slot, size_, level);
                paste(old.view().region(slot), slot.x, slot.y, image);
            }
        }
        plane.plain.add({.level = level, .texels = image});
    }
}

void PlaneBaker::patch_stored(Plane& plane, std::size_t first_new_patch, Progress& progress) const {
    for (const std::shared_ptr<const Patch>& patch : std::span(plane.plain.patches()).subspan(first_new_patch)) {
        const Rect rect = blocks_around(patch->rect(), level_size(size_, patch->level), mips_.format.value());
        const Texture plain = plane.plain.base()->first().with_levels({plane.plain.region(patch->level, rect)});
        plane.stored.add({0, patch->level, rect.x, rect.y, compress(plain, progress).top()});
    }
}

Plane PlaneBaker::patch(Plane earlier, const PlaneBaker& its_baker, const std::vector<bool>& changed,
                        Progress& progress) const {
    if (its_baker.owned_levels_ != owned_levels_) {
        return bake(progress);
    }
    const std::size_t known_patches = earlier.plain.patches().size();
    // What has moved leaves its slot empty.
    for (std::size_t index = 0; index < places_.size(); ++index) {
        for (int level = 0; level < owned_levels_ && its_baker.places_[index] != places_[index]; ++level) {
            const Rect slot = rect_in_level(its_baker.places_[index].slot, size_, level);
            earlier.plain.add({0, level, slot.x, slot.y, Image(slot.size(), earlier.plain.format())});
        }
    }
    std::vector<Texture> chains(places_.size());
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Placement& place = places_[index];
        if (!changed[place.cell]) {
            continue;
        }
        chains[index] = chain_of(place, progress);
        for (int level = 0; level < owned_levels_; ++level) {
            const Rect slot = rect_in_level(place.slot, size_, level);
            Image texels(slot.size(), earlier.plain.format());
            stamp_cell(chains[index], place, level, texels, {slot.x, slot.y});
            earlier.plain.add({0, level, slot.x, slot.y, texels});
        }
        const Texture layer = atlas_.layout.array ? compress(chains[index], progress) : Texture();
        for (int level = 0; level < layer.level_count(); ++level) {
            earlier.stored.add({.layer = place.layer, .level = level, .texels = layer.levels[level]});
        }
    }
    if (earlier.plain.patches().size() == known_patches) {
        return earlier;
    }
    const bool is_plain_page = !atlas_.layout.array && !is_compressed(mips_.format.value());
    if (!atlas_.layout.array) {
        patch_mixed_levels(earlier, chains, progress);
        if (!is_plain_page) {
            patch_stored(earlier, known_patches, progress);
        }
    }
    earlier.plain.consolidate();
    if (is_plain_page) {
        earlier.stored = earlier.plain;
    }
    earlier.stored.consolidate();
    return earlier;
}

}  // namespace mipwright
