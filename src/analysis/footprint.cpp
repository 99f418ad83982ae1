#include "analysis/footprint.h"

#include "base/text.h"
#include "detail.h"
#include "pipeline/command_lines.h"
#include "platform/files.h"
#include "platform/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace mipwright {
namespace {

class Auditor {
public:
    Auditor(const LooseTexture& texture, const MipInput& input, const Recipe& recipe, Target target)
        : texture_(texture), input_(input), stored_(*input.stored()), layer_(input.layer(0)), recipe_(recipe),
          target_(target) {}

    std::vector<Finding> findings(Progress& progress) {
        find_missing_mips();
        find_wrong_colour_space();
        // Widened roughness and painted levels differ from level 0, however plain that is.
        if (stored_.layers.size() == 1 && recipe_.texture.roughness_from.empty() && texture_.painted.empty()) {
            const bool is_deep =
                is_float(layer_.source.format()) || info_of(recipe_.format).component != Component::Unorm8;
            const Image seen = is_deep ? layer_.source.top() : as_seen(layer_.source, layer_.settings.alpha_is_data);
            if (is_flat(seen)) {
                offer_size(FindingKind::Flat, "It is one flat colour.", flat_halvings());
                return std::move(found_);
            }
            if (!is_deep) {
                find_spare_size(seen, progress);
            }
            find_unused_alpha(progress);
        }
        return std::move(found_);
    }

private:
    // Within the noise of a JPEG.
    static bool is_flat(const Image& seen) {
        const ValueRange range = value_range(seen.view());
        const float most = is_float(seen.format()) ? 0.005F * std::ranges::max(std::span(range.greatest).first(3))
                                                   : 3.5F / static_cast<float>(max_code(seen.format()));
        return std::ranges::equal(range.greatest, range.least,
                                  [&](float top, float bottom) { return top - bottom <= most; });
    }

    // Down to 4 texels, which BC needs on both sides.
    [[nodiscard]] int flat_halvings() const {
        const Size size = layer_.source.size();
        const bool is_bc = info_of(recipe_.format).blocks.family == BlockFamily::Bc;
        return std::max(full_level_count(is_bc ? Size{std::min(size.width, size.height), 1} : size) - 3, 0);
    }

    // A smaller size that BC cannot have may take more memory, so each is tried.
    void offer_size(FindingKind kind, const std::string& fault, int halvings, std::string_view advice = {}) {
        constexpr std::size_t least_saving = 256;
        Recipe best = recipe_;
        for (int level = 1; level <= halvings; ++level) {
            const Size size = level_size(layer_.source.size(), level);
            const Recipe smaller = recipe_.with(recipe_.format, std::max(size.width, size.height));
            best = smaller.gpu_bytes() < best.gpu_bytes() ? smaller : best;
        }
        if (const std::size_t saving = recipe_.gpu_bytes() - best.gpu_bytes(); saving >= least_saving) {
            const int side = std::max(best.size.width, best.size.height);
            found_.push_back({kind,
                              fault,
                              fmt::format("Limit it to {} (--max-size {}){}.", to_string(best.size), side, advice),
                              saving,
                              {override_of("max_size", std::to_string(side))}});
        }
    }

    void find_spare_size(const Image& seen, Progress& progress) {
        if (std::min(seen.size().width, seen.size().height) <= pixel_art_side) {
            return;
        }
        const auto size_at = [&](int halvings) { return to_string(level_size(seen.size(), halvings)); };
        if (const int repeats = halvings_of_repeats(seen); repeats > 0) {
            offer_size(FindingKind::Upscaled,
                       fmt::format("It is an image of {} with each texel repeated.", size_at(repeats)), repeats,
                       ", and draw it with nearest sampling");
        } else if (const int smooth = halvings_of_smoothing(seen, progress); smooth > 0) {
            offer_size(FindingKind::Upscaled,
                       fmt::format("It has only the detail of {}, as if it had been enlarged.", size_at(smooth)),
                       smooth);
        }
        const int unseen = halvings_unseen(seen, progress);
        offer_size(FindingKind::Oversized, fmt::format("It looks the same at {}.", size_at(unseen)), unseen);
    }

    void find_unused_alpha(Progress& progress) {
        using enum PixelFormat;
        constexpr double least_psnr = 38;
        const PixelFormat own = stored_.first().format();
        const bool cooks_alpha = recipe_.format == Bc3 || recipe_.format == Etc2a;
        if (!(cooks_alpha || stored_.has_alpha_channel || own == Bc2) || layer_.settings.holds_normals() ||
            alpha_kind(layer_.source.top().view()) != AlphaKind::Opaque) {
            return;
        }
        const PixelFormat lean = recipe_.format == Etc2a ? Etc2 : Bc1;
        const std::size_t bytes = recipe_.with(lean, max_image_side).gpu_bytes();
        const std::string fault = "It has an alpha channel, which is solid everywhere.";
        if (bytes < recipe_.gpu_bytes() && is_compressed(recipe_.format) &&
            (cooks_alpha || (target_ == Target::Desktop && !texture_.mips.format &&
                             FormatTrial::of(layer_, lean, progress).psnr >= least_psnr))) {
            found_.push_back({FindingKind::UnusedAlpha,
                              fault,
                              fmt::format("Without alpha, {0} holds it well (--format {0}).", name_of(lean)),
                              recipe_.gpu_bytes() - bytes,
                              {override_of("format", name_of(lean))}});
        } else if (texture_.sampler.alpha_mode != AlphaMode::Opaque && !texture_.mips.format) {
            found_.push_back(
                {FindingKind::UnusedAlpha,
                 fault,
                 "Save it without, or mark it as opaque (--alpha-mode opaque), so that no engine blends it.",
                 0,
                 {override_of("alpha_mode", "opaque")}});
        }
    }

    void find_missing_mips() {
        if (input_.shows_own_mips() && stored_.first().level_count() == 1 && recipe_.levels > 1) {
            found_.push_back(
                {FindingKind::NoMips,
                 "The file has no mips.",
                 "A cook makes them, as does --remake-mips. If it is only drawn at its own size, set its levels to 1.",
                 0,
                 {override_of("remake_mips", "true")}});
        }
    }

    void find_wrong_colour_space() {
        const Texture& first = stored_.first();
        const std::string name = composed(texture_.path.stem().string());
        const MapWord* word = MapName::of(name).word;
        const bool is_named_colour = word != nullptr && word->is_base_colour();
        const Role role =
            texture_.mips.role || texture_.mips.colour_space ? role_of(first, {}, name).role : recipe_.role.role;
        const bool is_marked = stored_.states_space || lower_case_extension(texture_.path) == ".ktx2";
        const auto report = [&](std::string fault, std::string remedy, Overrides fix) {
            found_.push_back({FindingKind::ColourSpace, std::move(fault), std::move(remedy), 0, std::move(fix)});
        };
        const std::string_view holds = role == Role::Normal ? "normals" : "data";
        const Overrides automatic{override_of("colour_space", "auto"), override_of("role", "auto"),
                                  override_of("normal", "false")};
        if (role != Role::Colour && recipe_.role.role == Role::Colour && !texture_.mips.role) {
            report(fmt::format("It holds {}, but is set to be sRGB.", holds), "Leave its colour space to its role.",
                   automatic);
        } else if (is_named_colour && layer_.settings.colour_space == ColourSpace::Linear &&
                   first.colour_space == ColourSpace::Srgb && !texture_.mips.role) {
            report("It holds painted colour, but is set to be linear.", "Leave its colour space to its role.",
                   automatic);
        } else if (!stored_.is_finished || texture_.mips.colour_space || texture_.mips.role) {
            return;
        } else if (role != Role::Colour && first.colour_space == ColourSpace::Srgb && is_marked) {
            report(fmt::format("It holds {}, but the file is marked as sRGB, so a GPU bends its values.", holds),
                   "Mark it as linear and make its mips again, as a cook does.",
                   {override_of("role", name_in(role_names, role)), override_of("remake_mips", "true")});
        } else if (role == Role::Colour && first.colour_space == ColourSpace::Linear &&
                   info_of(first.format()).component == Component::Unorm8 && holds_colour(first.format()) &&
                   (is_named_colour || !are_grey(sample_texels(first.top().view())))) {
            report("It seems to hold painted colour, but the file is marked as linear, so it is drawn too pale.",
                   "Take it as sRGB (--srgb), or else set its role to data.",
                   {override_of("colour_space", "srgb"), override_of("remake_mips", "true")});
        }
    }

    const LooseTexture& texture_;
    const MipInput& input_;
    const TextureLayers& stored_;
    MipInput::Layer layer_;
    const Recipe& recipe_;
    Target target_;
    std::vector<Finding> found_;
};

// The kind of file plays no part, nor do settings that change no texel.
std::uint64_t identity_of(const MipInput& input, const Recipe& recipe, ImageCache& images, Progress& progress) {
    const auto hash_of = [](const Image& image) {
        return std::hash<std::string_view>()(as_text(decompressed(image).bytes()));
    };
    MipSettings mips = recipe.texture.mips;
    mips.role = recipe.role.role;
    std::string text = flags_text(differences({}, {.mips = mips}));
    for (std::size_t layer = 0; layer < input.stored()->layers.size(); ++layer) {
        const Texture source = input.layer(layer).source;
        text += fmt::format(" {} {} {}", to_string(source.size()), static_cast<int>(source.colour_space),
                            hash_of(source.top()));
        for (const Image& level : std::span(input.stored()->layers[layer].levels).subspan(1)) {
            text += mips.remake_mips ? "" : fmt::format(" {}", hash_of(level));
        }
    }
    for (const auto& [level, painted] : recipe.texture.painted) {
        text += fmt::format(" {} {}", level, hash_of(images.load(painted, progress)->top()));
    }
    text += recipe.texture.islands_from.empty() ? "" : recipe.texture.path.string();
    if (!recipe.texture.roughness_from.empty()) {
        text += fmt::format(" {}", hash_of(images.load(recipe.texture.roughness_from, progress)->top()));
    }
    return std::hash<std::string>()(text);
}

}  // namespace

std::size_t Footprint::saving() const {
    return findings.empty() ? 0 : std::ranges::max_element(findings, {}, &Finding::bytes)->bytes;
}

Footprint footprint_of(const LooseTexture& texture, const Path& normals, Target target, ImageCache& images,
                       Progress& progress) {
    const Recipe recipe = recipe_for(texture, normals, target, images, progress);
    const MipInput input(texture, images, progress);
    return {recipe.role.role,
            recipe.format,
            recipe.reason,
            recipe.size,
            recipe.levels,
            recipe.gpu_bytes(),
            identity_of(input, recipe, images, progress),
            Auditor(texture, input, recipe, target).findings(progress)};
}

void find_duplicates(std::span<const std::pair<std::string_view, Footprint*>> textures) {
    std::unordered_map<std::uint64_t, std::string_view> firsts;
    for (const auto& [name, footprint] : textures) {
        std::erase_if(footprint->findings, [](const Finding& one) { return one.kind == FindingKind::Duplicate; });
        if (const auto [first, is_new] = firsts.emplace(footprint->identity, name);
            !is_new && footprint->identity != 0) {
            static const Overrides skip{override_of("skip", "true")};
            footprint->findings.insert(footprint->findings.begin(),
                                       {FindingKind::Duplicate, fmt::format("It is the same as {}.", first->second),
                                        "Let the game use that one, and then skip or delete this.",
                                        footprint->gpu_bytes, skip});
        }
    }
}

void add_to_folders(std::string_view name, const Footprint* footprint, MemoryByFolder& folders) {
    for (std::size_t length = 0;;) {
        const auto known = folders.find(name.substr(0, length));
        FolderMemory& folder = known != folders.end() ? known->second : folders[std::string(name.substr(0, length))];
        ++folder.textures;
        folder.gpu_bytes += footprint != nullptr ? footprint->gpu_bytes : 0;
        folder.saving += footprint != nullptr ? footprint->saving() : 0;
        if (length = name.find('/', length) + 1; length == 0) {
            return;
        }
    }
}

}  // namespace mipwright
