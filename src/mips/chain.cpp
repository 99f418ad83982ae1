#include "mips/chain.h"

#include "clear_colour.h"
#include "coverage.h"
#include "image/statistics.h"
#include "island_mending.h"
#include "mips/alpha_mode.h"
#include "rgba8_box.h"
#include "roughness.h"
#include "source_rows.h"

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

void premultiply(FloatRow& row) {
    for (int plane = 0; plane < alpha_plane; ++plane) {
        std::ranges::transform(row[plane], row[alpha_plane], row[plane].begin(), std::multiplies<>());
    }
}

// Premultiplied colour must follow its alpha.
void bend_with_colour(const CoverageFit& fit, FloatRow& row, int y) {
    const std::vector<float> before(row[alpha_plane].begin(), row[alpha_plane].end());
    fit.apply(row[alpha_plane], y);
    for (int x = 0; x < row.width(); ++x) {
        for (int plane = 0; plane < alpha_plane && before[x] > 0; ++plane) {
            row[plane][x] *= row[alpha_plane][x] / before[x];
        }
    }
}

Image alpha_tested(const Image& image, double cutoff) {
    const auto test = [&](FloatRow& row, int /*y*/) {
        std::ranges::transform(row[alpha_plane], row[alpha_plane].begin(),
                               [&](float alpha) { return alpha > cutoff ? 1.0F : 0.0F; });
    };
    return converted(image.view(), image.format(), {.change = test});
}

// What is decided once for a whole chain.
class ChainMaker {
public:
    ChainMaker(const Texture& source, const MipSettings& settings)
        : settings_(settings), plan_(ChainPlan::of(source, settings)), format_(plain_format(plan_.format)),
          source_(decompressed(source.top())), is_premultiplied_(source.premultiplied),
          weight_by_alpha_(!settings.alpha_is_data && !settings.holds_normals() && !source.premultiplied),
          premultiplies_(settings.premultiply && !source.premultiplied),
          keeps_coverage_(settings.alpha_coverage && has_alpha(source.format()) && has_alpha(format_)) {
        if (has_islands()) {
            source_ = mending_.emplace(*settings.needs.islands).filled(source_);
        }
        if (settings.holds_normals() || (settings.flip_green && is_float(source.format()))) {
            coding_ = NormalCoding::of(source_.view());
        }
        if (settings.flip_green) {
            const auto flip = [&](FloatRow& row, int /*y*/) { coding_.flip_y(row); };
            source_ = converted(source_.view(), source_.format(), {.change = flip});
        }
        // An engine that reads level 0 in some coding reads the other levels in it too.
        const bool has_room_for_x =
            !coding_.x_in_alpha || (has_alpha(plan_.format) && plan_.format != PixelFormat::Bc1);
        if (!settings.normal && holds_colour(source.format()) && has_room_for_x) {
            stored_coding_ = coding_;
        }
        stored_coding_.is_signed = coding_.is_signed && is_float(format_);
        // BC1 has no room for that colour, and blocks that are kept would have to be made again.
        const bool keeps_blocks = is_compressed(source.format()) && source.format() == plan_.format;
        if (settings.needs.fills_clear && weight_by_alpha_ && !premultiplies_ && has_alpha(format_) &&
            plan_.format != PixelFormat::Bc1 && !keeps_blocks) {
            source_ = with_clear_filled(source_);
        }
    }

    [[nodiscard]] Image top_level() const;
    [[nodiscard]] std::vector<Image> filtered_levels(std::span<const Size> sizes, const Image* normals,
                                                     Progress& progress);

private:
    [[nodiscard]] bool has_islands() const {
        return settings_.needs.islands && settings_.needs.islands->size == source_.size();
    }
    [[nodiscard]] bool suits_rgba8_box() const;
    [[nodiscard]] std::vector<CoverageFit> fit_coverage(const Cascade& cascade, Progress& progress) const;

    const MipSettings& settings_;
    ChainPlan plan_;
    PixelFormat format_;
    Image source_;
    bool is_premultiplied_;
    bool weight_by_alpha_;
    bool premultiplies_;
    bool keeps_coverage_;
    NormalCoding coding_;
    NormalCoding stored_coding_;
    std::optional<IslandMending> mending_;
};

Image ChainMaker::top_level() const {
    const bool restores_xyz = settings_.holds_normals() && coding_.lacks_z && !stored_coding_.lacks_z &&
                              (holds_colour(format_) || coding_.x_in_alpha);
    const bool loses_sign = settings_.holds_normals() && coding_.is_signed != stored_coding_.is_signed;
    Recoding recoding{plan_.read_as, plan_.stored_as};
    if (restores_xyz || loses_sign || premultiplies_) {
        recoding.change = [=, this](FloatRow& row, int /*y*/) {
            if (restores_xyz) {
                coding_.restore_xyz(row);
            }
            if (loses_sign) {
                coding_.make_unsigned(row);
            }
            if (premultiplies_) {
                premultiply(row);
            }
        };
    }
    const bool unchanged = format_ == source_.format() && recoding.from == recoding.to && !recoding.change;
    return unchanged ? source_ : converted(source_.view(), format_, recoding);
}

bool ChainMaker::suits_rgba8_box() const {
    return (format_ == PixelFormat::Rgba8 || format_ == PixelFormat::Bgra8) && format_ == source_.format() &&
           plan_.read_as == plan_.stored_as && settings_.filter == Filter::Box && settings_.filter_width == 1 &&
           std::ranges::all_of(settings_.sharpen, [](double amount) { return amount == 0; }) &&
           !settings_.holds_normals() && !premultiplies_ && !keeps_coverage_ && !mending_;
}

// A level's alpha must be known as a whole before any of it can be bent, which takes a pass of its own.
std::vector<CoverageFit> ChainMaker::fit_coverage(const Cascade& cascade, Progress& progress) const {
    std::vector<LevelPlane> alphas = planes_of(cascade.sizes);
    const auto keep_alpha = [&](std::size_t index, int y, FloatRow& row) {
        if (mending_) {
            mending_->apply(index, y, row);
        }
        std::ranges::copy(row[alpha_plane], alphas[index].row(y).begin());
    };
    run_cascade(cascade, keep_alpha, progress);
    const double threshold = settings_.alpha_coverage.value();
    const double share = alpha_coverage(source_.view(), threshold);
    std::vector<CoverageFit> fits;
    fits.reserve(alphas.size());
    for (const LevelPlane& level : alphas) {
        fits.emplace_back(level, threshold, share, format_);
    }
    return fits;
}

std::vector<Image> ChainMaker::filtered_levels(std::span<const Size> sizes, const Image* normals, Progress& progress) {
    std::vector<Image> levels;
    std::size_t texels = 0;
    for (const Size size : sizes) {
        levels.push_back(Image::unwritten(size, format_));
        texels += size.area();
    }
    progress.begin("filtering", texels * (1 + (keeps_coverage_ ? 1 : 0) + (normals != nullptr ? 1 : 0)));

    const Image source =
        settings_.needs.alpha_test && weight_by_alpha_ ? alpha_tested(source_, *settings_.needs.alpha_test) : source_;
    Cascade cascade{.top = source.size(),
                    .top_rows = source_rows(source, plan_.read_as,
                                            settings_.holds_normals() ? std::optional(coding_) : std::nullopt),
                    .sizes = sizes,
                    .filter = settings_.filter,
                    .filter_width = settings_.filter_width,
                    .sharpen = settings_.sharpen,
                    .edges = settings_.edges(),
                    .weight_by_alpha = weight_by_alpha_};
    const std::size_t halved = suits_rgba8_box() && normals == nullptr ? count_halvings(cascade.top, sizes) : 0;
    FloatImage last_halved;
    if (halved > 0) {
        last_halved =
            halve_rgba8({source.view(), plan_.read_as, weight_by_alpha_}, std::span(levels).first(halved), progress);
        cascade.top = sizes[halved - 1];
        cascade.top_rows = last_halved.reader();
        cascade.sizes = sizes.subspan(halved);
    }

    if (mending_) {
        mending_->prepare(cascade, progress);
    }
    const std::vector<CoverageFit> fits =
        keeps_coverage_ ? fit_coverage(cascade, progress) : std::vector<CoverageFit>();
    std::optional<RoughnessWidening> widening;
    if (normals != nullptr) {
        widening.emplace(*normals, cascade, settings_.roughness_channel.value_or(RoughnessChannel::Grey), progress);
    }
    const auto store = [&](std::size_t index, int y, FloatRow& row) {
        if (mending_) {
            mending_->apply(index, y, row);
        }
        if (settings_.holds_normals()) {
            stored_coding_.encode(row);
        }
        if (widening) {
            widening->apply(index, y, row);
        }
        if (keeps_coverage_ && is_premultiplied_) {
            bend_with_colour(fits[index], row, y);
        } else if (keeps_coverage_) {
            fits[index].apply(row[alpha_plane], y);
        }
        if (premultiplies_) {
            premultiply(row);
        }
        encode_row(row, plan_.stored_as, levels[halved + index], y);
    };
    run_cascade(cascade, store, progress);
    return levels;
}

// As the source's own level would be read and stored.
Image recoded_level(const Texture& given, const Texture& source, MipSettings settings, Progress& progress) {
    const ChainPlan plan = ChainPlan::of(source, settings);
    settings.colour_space = is_float(given.format()) || is_float(source.format()) ? given.colour_space : plan.read_as;
    settings.format = plan.format;
    settings.to_srgb = plan.stored_as == ColourSpace::Srgb;
    settings.premultiply = settings.premultiply || source.premultiplied;
    settings.needs = {.fills_clear = settings.needs.fills_clear, .stores_linear = !settings.to_srgb};
    Progress part = Progress::part_of(progress);
    return filter_to_sizes(given, std::array{given.size()}, settings, part).top();
}

int least_opaque_alpha(const MipSettings& settings) {
    return settings.alpha_is_data
               ? 0
               : static_cast<int>(std::floor(settings.alpha_coverage.value_or(usual_alpha_cutoff) * 255)) + 1;
}

}  // namespace

Size Resize::applied_to(Size own, Size block) const {
    const auto fitted = [&](int side, int step) {
        return to == To::PowerOfTwo ? 1 << std::lround(std::log2(side))
                                    : std::min(rounded_up(side, step), max_image_side / step * step);
    };
    return to == To::Given ? size : Size{fitted(own.width, block.width), fitted(own.height, block.height)};
}

Texture scaled(const Texture& source, Size size, const MipSettings& settings, Progress& progress) {
    const MipSettings scaling{.role = settings.holds_normals() ? Role::Normal : settings.role,
                              .filter = settings.filter == Filter::Box ? Filter::Mitchell : settings.filter,
                              .colour_space = ChainPlan::of(source, settings).read_as,
                              .wrap = settings.wrap,
                              .alpha_coverage = settings.alpha_coverage,
                              .alpha_is_data = settings.alpha_is_data,
                              .format = writable_format(plain_format(source.format())),
                              .needs = {.edges = settings.needs.edges}};
    return filter_to_sizes(source, std::array{size}, scaling, progress);
}

ChainPlan ChainPlan::of(const Texture& source, const MipSettings& settings) {
    const PixelFormat format = settings.format.value_or(writable_format(source.format()));
    const bool becomes_data = !holds_colour(format) && holds_colour(source.format());
    const ColourSpace read_as =
        settings.holds_normals()
            ? ColourSpace::Linear
            : settings.colour_space.value_or(becomes_data ? ColourSpace::Linear : source.colour_space);
    const ColourSpace coded = settings.to_srgb && !settings.holds_normals() ? ColourSpace::Srgb : read_as;
    return {format, read_as, is_float(format) || settings.needs.stores_linear ? ColourSpace::Linear : coded};
}

Texture filter_to_sizes(const Texture& source, std::span<const Size> sizes, const MipSettings& settings,
                        Progress& progress, const Image* normals) {
    ChainMaker maker(source, settings);
    const bool has_top = sizes.front() == source.size();
    const ChainPlan plan = ChainPlan::of(source, settings);
    Texture texture{maker.filtered_levels(sizes.subspan(has_top ? 1 : 0), normals, progress), plan.stored_as,
                    (source.premultiplied || settings.premultiply) && has_alpha(plan.format),
                    settings.alpha_is_data && has_alpha(plan.format)};
    if (has_top) {
        texture.levels.insert(texture.levels.begin(), maker.top_level());
    }
    return texture;
}

Texture make_plain_mips(const Texture& source, const MipSettings& settings, Progress& progress, const Image* normals) {
    std::vector<Size> sizes;
    int dropped = 0;
    for (int level = 0;
         level < full_level_count(source.size()) && level - dropped < settings.levels.value_or(level + 1); ++level) {
        const Size size = sizes.emplace_back(level_size(source.size(), level));
        dropped += std::max(size.width, size.height) > settings.max_size.value_or(max_image_side) ? 1 : 0;
    }
    Texture texture = filter_to_sizes(source, sizes, settings, progress, normals);
    for (const auto& [level, given] : settings.needs.given_levels) {
        if (level < texture.level_count() && given.size() == sizes[level]) {
            texture.levels[level] = recoded_level(given, source, settings, progress);
        }
    }
    texture.levels.erase(texture.levels.begin(), texture.levels.begin() + dropped);
    return texture;
}

Texture compress_mips(const Texture& plain, const Texture& source, const MipSettings& settings, Progress& progress) {
    const PixelFormat format = ChainPlan::of(source, settings).format;
    if (!is_compressed(format)) {
        return plain;
    }
    progress.begin("compressing", plain.byte_size() / bytes_per_texel(plain.format()));
    Texture texture = plain;
    for (Image& level : texture.levels) {
        const bool is_source = format == source.format() && settings.rdo == 0 && level.size() == source.size() &&
                               level == decompressed(source.top().view());
        level = is_source ? source.top()
                          : compressed(level.view(), format,
                                       {settings.quality, least_opaque_alpha(settings),
                                        plain.colour_space == ColourSpace::Srgb, settings.rdo},
                                       progress);
    }
    return texture;
}

Texture make_mips(const Texture& source, const MipSettings& settings, Progress& progress, const Image* normals) {
    return compress_mips(make_plain_mips(source, settings, progress, normals), source, settings, progress);
}

}  // namespace mipwright
