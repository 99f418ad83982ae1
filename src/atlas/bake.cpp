#include "atlas/bake.h"

#include "base/parallel.h"
#include "image/float_rows.h"
#include "mips/chain.h"
#include "plane_baker.h"

#include <algorithm>

namespace mipwright {
namespace {

// An atlas is linear data only if all its images are.
ColourSpace shared_colour_space(const std::vector<BakedCell>& cells) {
    const auto holds = [&](ColourSpace space) {
        return std::ranges::any_of(
            cells, [&](const BakedCell& cell) { return !cell.missing && cell.colour.image->colour_space == space; });
    };
    return holds(ColourSpace::Linear) && !holds(ColourSpace::Srgb) ? ColourSpace::Linear : ColourSpace::Srgb;
}

// One page has one role, so a few maps among painted tiles do not decide it.
RoleChoice shared_role(const std::vector<BakedCell>& cells, const MipSettings& settings) {
    std::set<Role> roles;
    for (const BakedCell& cell : cells) {
        if (!cell.missing) {
            roles.insert(cell.role);
        }
    }
    const bool all_agree = roles.size() == 1 && !roles.contains(Role::Colour);
    return role_by_settings(settings, all_agree ? RoleChoice{*roles.begin(), "all its cells are such maps"}
                                                : RoleChoice{Role::Colour, "it has painted cells"});
}

std::vector<BakedCell> baked_cells(const Project& project, std::vector<CellTexels> texels) {
    const std::map<CellId, AlphaMode> modes = cell_alpha_modes(project);
    std::vector<BakedCell> cells;
    cells.reserve(texels.size());
    for (const Cell& cell : *project.cells) {
        const auto mode = modes.find(cell.id);
        cells.push_back({std::move(texels.at(cells.size())), cell.id, cell.filtering,
                         mode != modes.end() ? std::optional(mode->second) : std::nullopt});
    }
    return cells;
}

Layout layout_of(const Project& project, const std::vector<BakedCell>& cells, const Texture* sheet) {
    std::vector<Rect> rects;
    std::vector<Size> sizes;
    for (const BakedCell& cell : cells) {
        rects.push_back(cell.colour.rect);
        sizes.push_back(cell.colour.rect.size());
    }
    return sheet != nullptr ? kept_layout(sheet->size(), rects) : lay_out(project, sizes);
}

// Empty where it must be made anew.
std::optional<Layout> layout_after(const BakedAtlas* earlier, const BakedAtlas& atlas, const Project& project) {
    const auto size_of = [](const BakedCell& cell) { return cell.colour.rect.size(); };
    if (earlier == nullptr || !earlier->project_blocks.is(atlas.project_blocks) ||
        earlier->settings != atlas.settings || !std::ranges::equal(atlas.cells, earlier->cells, {}, size_of, size_of)) {
        return std::nullopt;
    }
    if (earlier->project_cells.is(project.cells)) {
        return earlier->layout;
    }
    return differ_only_in_places(*earlier->project_cells, *project.cells) ? rearranged(earlier->layout, project)
                                                                          : std::nullopt;
}

std::set<MapRole> roles_of(const std::vector<BakedCell>& cells) {
    std::set<MapRole> roles;
    for (const BakedCell& cell : cells) {
        for (const auto& map : cell.maps) {
            roles.insert(map.first);
        }
    }
    return roles;
}

bool differs_only_in_slots(const Layout& one, const Layout& other) {
    const auto all_but_slot = [](const Placement& cell) {
        return std::tuple(cell.cell, cell.page, cell.layer, cell.rect.size());
    };
    return one.pages == other.pages && one.array == other.array && one.packing == other.packing &&
           std::ranges::equal(one.cells, other.cells, {}, all_but_slot, all_but_slot);
}

// Empty where patching the earlier pages would be wrong, or no quicker.
std::vector<bool> cells_to_patch(const BakedAtlas& atlas, const BakedAtlas* earlier) {
    if (earlier == nullptr || earlier->settings != atlas.settings || earlier->colour_space != atlas.colour_space ||
        !differs_only_in_slots(earlier->layout, atlas.layout) || roles_of(earlier->cells) != roles_of(atlas.cells)) {
        return {};
    }
    std::vector<bool> changed(atlas.cells.size());
    for (std::size_t index = 0; index < changed.size(); ++index) {
        changed[index] = atlas.cells[index] != earlier->cells[index];
    }
    for (std::size_t index = 0; index < atlas.layout.cells.size(); ++index) {
        if (const Placement& place = atlas.layout.cells[index]; place != earlier->layout.cells[index]) {
            changed[place.cell] = true;
        }
    }
    return std::count(changed.begin(), changed.end(), true) > 2 + std::ssize(changed) / 8 ? std::vector<bool>()
                                                                                          : changed;
}

}  // namespace

CellImage CellImage::of(Texture whole) {
    const Size size = whole.size();
    return {std::make_shared<const Texture>(std::move(whole)), {0, 0, size.width, size.height}};
}

Texture CellImage::texture() const {
    return image->with_levels({rect.size() == image->size() ? image->top() : Image(view())});
}

Image Plane::picture() const {
    const Texture page = plain.layer();
    const PixelFormat format =
        info_of(page.format()).component == Component::Unorm8 ? PixelFormat::Rgba8 : PixelFormat::Rgba16;
    return page.format() == format ? page.top()
                                   : converted(page.top().view(), format, {page.colour_space, picture_space});
}

std::size_t BakedPage::byte_size() const {
    std::size_t bytes = colour.stored.base()->byte_size();
    for (const auto& map : maps) {
        bytes += map.second.stored.base()->byte_size();
    }
    return bytes;
}

CellImage scaled_cell(const CellTexels& cell, Size size, const BakeSettings& settings, Progress& progress) {
    const MipSettings mips = with_role(settings.for_cell(cell), cell.role);
    return CellImage::of(filter_to_sizes(cell.colour.texture(), std::array{size},
                                         {.filter = mips.filter,
                                          .colour_space = mips.colour_space,
                                          .wrap = mips.wrap,
                                          .alpha_coverage = mips.alpha_coverage,
                                          .alpha_is_data = mips.alpha_is_data,
                                          .needs = mips.needs},
                                         progress));
}

BakedAtlas bake(const Project& project, BakeInput input, Progress& progress) {
    BakedAtlas atlas{.settings = BakeSettings::of(project.settings),
                     .cells = baked_cells(project, std::move(input.cells)),
                     .project_cells = project.cells,
                     .project_blocks = project.blocks};
    atlas.role = shared_role(atlas.cells, atlas.settings.mips);
    const MipSettings& mips = atlas.settings.mips = with_role(atlas.settings.mips, atlas.role.role);
    const bool is_data = !holds_colour(mips.format.value_or(PixelFormat::Rgba8));
    atlas.colour_space = mips.colour_space.value_or(is_data ? ColourSpace::Linear : shared_colour_space(atlas.cells));
    const std::shared_ptr<const Texture> sheet = project.settings.layout.array ? nullptr : input.kept_sheet;
    std::optional<Layout> known = layout_after(sheet ? nullptr : input.earlier, atlas, project);
    atlas.layout = known ? *std::move(known) : layout_of(project, atlas.cells, sheet.get());
    for (std::size_t index = 0; index < atlas.cells.size(); ++index) {
        if (BakedCell& cell = atlas.cells[index]; cell.colour.rect.size() != atlas.layout.cells[index].rect.size()) {
            cell.colour = scaled_cell(cell, atlas.layout.cells[index].rect.size(), atlas.settings, progress);
        }
    }
    if (sheet) {
        atlas.pages.push_back({PlaneBaker(atlas, 0, {}).bake_over(sheet, progress)});
        return atlas;
    }
    const std::vector<bool> changed = cells_to_patch(atlas, input.earlier);
    const std::set<MapRole> roles = roles_of(atlas.cells);
    atlas.pages.resize(atlas.layout.pages.size());
    parallel_for_parts("baking pages", atlas.pages.size(), progress, [&](std::size_t page, Progress& part) {
        const auto plane = [&](std::optional<MapRole> role) {
            const PlaneBaker baker(atlas, static_cast<int>(page), role);
            if (changed.empty()) {
                return baker.bake(part);
            }
            const BakedPage& earlier = input.earlier->pages[page];
            return baker.patch(role ? earlier.maps.at(*role) : earlier.colour,
                               PlaneBaker(*input.earlier, static_cast<int>(page), role), changed, part);
        };
        atlas.pages[page].colour = plane({});
        for (const MapRole role : roles) {
            atlas.pages[page].maps[role] = plane(role);
        }
    });
    return atlas;
}

}  // namespace mipwright
