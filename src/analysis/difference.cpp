#include "analysis/difference.h"

#include "image/float_rows.h"
#include "mips/chain.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

Image heat_between(const Texture& one, const Texture& other, bool alpha_is_data) {
    const auto shown = [](const Texture& chain) {
        return converted(chain.top().view(), PixelFormat::Rgba16,
                         {.to = is_float(chain.format()) ? ColourSpace::Srgb : ColourSpace::Linear});
    };
    const Image theirs = shown(other);
    const bool has_blue = info_of(one.format()).channels != "rg" && info_of(other.format()).channels != "rg";
    const auto paint = [&](FloatRow& row, int y) {
        FloatRow second(row.width());
        decode_row(theirs.view(), y, ColourSpace::Linear, second);
        for (int x = 0; x < row.width(); ++x) {
            const bool shows = alpha_is_data || (row[alpha_plane][x] > 0 && second[alpha_plane][x] > 0);
            float miss = std::abs(row[alpha_plane][x] - second[alpha_plane][x]);
            for (int plane = 0; shows && plane < (has_blue ? 3 : 2); ++plane) {
                miss = std::max(miss, std::abs(row[plane][x] - second[plane][x]));
            }
            const glm::vec4 heat(heat_colour(255 * miss), 1);
            for (int plane = 0; plane < 4; ++plane) {
                row[plane][x] = heat[plane];
            }
        }
    };
    return converted(shown(one).view(), PixelFormat::Rgba8, {.change = paint});
}

}  // namespace

Texture compared_chain(const MipInput& input, std::size_t layer, Progress& progress) {
    return input.has_own_mips() ? input.own_chain(layer) : input.chain(layer, progress);
}

Texture at_sizes_of(const Texture& chain, const Texture& lead, const MipSettings& settings, Progress& progress) {
    Texture matched = chain.with_levels({});
    for (const Image& wanted : lead.levels) {
        const auto is_enough = [&](const Image& level) {
            return level.size().width >= wanted.size().width && level.size().height >= wanted.size().height;
        };
        const auto larger = std::find_if(chain.levels.rbegin(), chain.levels.rend(), is_enough);
        Texture level = decompressed(chain.with_levels({larger != chain.levels.rend() ? *larger : chain.top()}));
        level = level.premultiplied && !lead.premultiplied ? straight_top(level) : level;
        if (level.size() != wanted.size() || level.premultiplied != lead.premultiplied ||
            level.format() != writable_format(level.format())) {
            // A GPU enlarges with a triangle, and `mips` shrinks with a box.
            Progress part = Progress::part_of(progress);
            level = filter_to_sizes(level, std::array{wanted.size()},
                                    {.role = settings.role,
                                     .filter = is_enough(level.top()) ? Filter::Box : Filter::Triangle,
                                     .alpha_is_data = settings.alpha_is_data,
                                     .premultiply = lead.premultiplied},
                                    part);
        }
        matched.levels.push_back(level.top());
        matched.premultiplied = level.premultiplied;
    }
    return matched;
}

Difference::Difference(const Path& first, const Path& second, bool wants_picture, Progress& progress) {
    ImageCache images;
    // Two painted files are compared as they were painted. Both take one role, so that their names change nothing.
    const auto is_plain = [&](const Path& file) { return !MipInput({file}, images, progress).has_own_mips(); };
    const bool leads_plain = is_plain(first);
    const bool follows_plain = is_plain(second);
    const Role role = MipInput({follows_plain && !leads_plain ? second : first}, images, progress).role().role;
    const MipSettings settings{.role = role, .keep_clear_colour = leads_plain && follows_plain};
    const MipInput one({first, settings}, images, progress);
    const MipInput other({second, settings}, images, progress);
    const auto note_mismatch = [&](std::string_view what, const std::string& own, const std::string& its) {
        if (own != its) {
            mismatches.push_back(fmt::format("{}: {} against {}", what, own, its));
        }
    };
    const std::size_t own_layers = one.stored()->layers.size();
    const std::size_t its_layers = other.stored()->layers.size();
    note_mismatch("size", to_string(one.size()), to_string(other.size()));
    note_mismatch("layers", std::to_string(own_layers), std::to_string(its_layers));
    if (!leads_plain && !follows_plain) {
        note_mismatch("levels", std::to_string(one.stored()->first().level_count()),
                      std::to_string(other.stored()->first().level_count()));
    }
    for (std::size_t layer = 0; layer < std::min(own_layers, its_layers); ++layer) {
        Texture lead = compared_chain(one, layer, progress);
        const Texture chain = compared_chain(other, layer, progress);
        // An image is held only to the levels that the other file has.
        while (leads_plain && lead.level_count() > 1 &&
               lead.levels.back().size().area() < chain.levels.back().size().area()) {
            lead.levels.pop_back();
        }
        const MipSettings read_as = one.layer(layer).settings;
        const Texture matched = at_sizes_of(chain, lead, read_as, progress);
        progress.begin("comparing", lead.levels.size());
        for (int level = 0; level < lead.level_count(); ++level, progress.advance()) {
            const Size size = lead.levels[level].size();
            const Likeness found = likeness_of(matched, level, lead, level, read_as.alpha_is_data);
            if (layer == 0) {
                levels.push_back({size, found, !level_of_size(chain, size)});
            }
            Likeness& worst = levels[level].likeness;
            if (wants_picture && level == 0 && found.psnr() <= worst.psnr()) {
                picture = heat_between(lead, matched, read_as.alpha_is_data);
            }
            worst = {std::min(worst.colour_psnr, found.colour_psnr), std::min(worst.alpha_psnr, found.alpha_psnr),
                     std::max(worst.greatest_difference, found.greatest_difference), worst.is_same && found.is_same};
        }
    }
}

bool Difference::are_equal() const {
    return mismatches.empty() && std::ranges::all_of(levels, [](const Level& level) { return level.likeness.is_same; });
}

Json to_json(const Difference& difference) {
    // JSON has no infinity.
    const auto finite = [](double value) { return std::round(std::min(value, 999.0) * 1e3) / 1e3; };
    Json json{{"equal", difference.are_equal()}, {"mismatches", difference.mismatches}};
    for (const auto& [size, likeness, is_scaled] : difference.levels) {
        json["per_level"].push_back({{"width", size.width},
                                     {"height", size.height},
                                     {"psnr", finite(likeness.psnr())},
                                     {"colour_psnr", finite(likeness.colour_psnr)},
                                     {"alpha_psnr", finite(likeness.alpha_psnr)},
                                     {"max_difference", std::round(likeness.greatest_difference * 255e3) / 1e3},
                                     {"scaled", is_scaled}});
    }
    return json;
}

}  // namespace mipwright
