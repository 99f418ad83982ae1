#include "colour_profile.h"

#include "codecs/codecs.h"
#include "image/float_rows.h"
#include "image/statistics.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace mipwright {
namespace {

using CmsProfile = std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)>;
using CmsTransform = std::unique_ptr<void, void (*)(cmsHTRANSFORM)>;

// Files say this where they mean sRGB.
constexpr double nominal_gamma = 2.2;

// Null for one that is damaged.
CmsProfile cms_profile(const ColourProfile& profile) {
    if (!profile.icc.empty()) {
        return {cmsOpenProfileFromMem(profile.icc.data(), static_cast<cmsUInt32Number>(profile.icc.size())),
                cmsCloseProfile};
    }
    constexpr int iec_61966_curve = 4;
    constexpr std::array<double, 5> srgb_terms{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)> curve(
        profile.gamma ? cmsBuildGamma(nullptr, *profile.gamma)
                      : cmsBuildParametricToneCurve(nullptr, iec_61966_curve, srgb_terms.data()),
        cmsFreeToneCurve);
    const std::array curves{curve.get(), curve.get(), curve.get()};
    const auto point = [](glm::dvec2 xy) { return cmsCIExyY{xy.x, xy.y, 1}; };
    const auto& [red, green, blue, white] = profile.primaries;
    const cmsCIExyY white_point = point(white);
    const cmsCIExyYTRIPLE corners{point(red), point(green), point(blue)};
    return {cmsCreateRGBProfile(&white_point, &corners, curves.data()), cmsCloseProfile};
}

bool is_grey_profile(const CmsProfile& profile) {
    return cmsGetColorSpace(profile.get()) == cmsSigGrayData;
}

// For rows of four channels, which it leaves alpha in. Null for a profile of neither RGB nor grey.
CmsTransform cms_transform(const CmsProfile& from, const ColourProfile& to, Component component) {
    const int value = static_cast<int>(BYTES_SH(bytes_of(component))) | FLOAT_SH(component == Component::Float ? 1 : 0);
    const int colour = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | value;
    const int grey = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | value;
    // The library's shortcuts are exact enough only for 8 bits of RGB. Without its cache, threads can share it.
    const bool is_exact = component != Component::Unorm8 || is_grey_profile(from);
    const int flags = cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE | (is_exact ? cmsFLAGS_NOOPTIMIZE : 0);
    return {cmsCreateTransform(from.get(), is_grey_profile(from) ? grey : colour, cms_profile(to).get(), colour,
                               INTENT_RELATIVE_COLORIMETRIC, flags),
            cmsDeleteTransform};
}

// Whether converting would move no colour visibly. The many profiles of sRGB differ in their rounding.
bool amounts_to(const CmsProfile& from, std::optional<double> gamma) {
    const CmsTransform transform = cms_transform(from, {.gamma = gamma}, Component::Float);
    std::vector<glm::vec4> colours;
    for (const float level : {0.1F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        colours.emplace_back(level);
        for (int channel = 0; channel < 3 && !is_grey_profile(from); ++channel) {
            colours.emplace_back(level / 3)[channel] = level;
        }
    }
    std::vector<glm::vec4> results = colours;
    if (transform) {
        cmsDoTransform(transform.get(), colours.data(), results.data(), static_cast<cmsUInt32Number>(colours.size()));
    }
    return std::ranges::equal(colours, results,
                              [](glm::vec4 one, glm::vec4 other) { return glm::distance(one, other) < 2.0F / 255; });
}

Image transformed(const Image& level, const CmsTransform& transform, Component component) {
    Image image = converted(level.view(), rgba_format(component));
    for_each_band(image.size(), [&](int first_row, int end_row) {
        std::uint8_t* texels = image.writable_row(first_row).data();
        cmsDoTransform(transform.get(), texels, texels, (end_row - first_row) * image.size().width);
    });
    if (component != Component::Float) {
        return image;
    }
    // A colour outside sRGB would be negative light.
    const auto clip = [](FloatRow& row, int /*y*/) {
        for (int plane = 0; plane < alpha_plane; ++plane) {
            std::ranges::replace_if(
                row[plane], [](float value) { return value < 0; }, 0.0F);
        }
    };
    return converted(image.view(), plain_format(level.format()), {.change = clip});
}

}  // namespace

TextureLayers with_profile(TextureLayers texture, ColourProfile profile) {
    const Texture& first = texture.first();
    if (profile.gamma && std::abs(*profile.gamma - nominal_gamma) < 0.05) {
        profile.gamma.reset();
    }
    bool is_linear = false;
    if (profile.unsupported.empty()) {
        const CmsProfile from = cms_profile(profile);
        if (!from || !holds_colour(first.format()) || amounts_to(from, {}) || amounts_to(from, nominal_gamma) ||
            (is_grey_profile(from) && !are_grey(sample_texels(first.top().view())))) {
            return texture;
        }
        is_linear = amounts_to(from, 1);
    }
    // Linear codes serve a GPU as they are, and data that was saved so keeps its values.
    const auto shared =
        std::make_shared<const ColourProfile>(is_linear ? ColourProfile{.gamma = 1} : std::move(profile));
    for (Texture& layer : texture.layers) {
        if (is_linear || layer.colour_space == ColourSpace::Srgb || shared->gamma == 1 || is_float(layer.format())) {
            layer.profile = shared;
            layer.colour_space = is_linear ? ColourSpace::Linear : layer.colour_space;
        }
    }
    return texture;
}

Texture with_srgb_primaries(Texture texture, ColourSpace space) {
    const std::shared_ptr<const ColourProfile> profile = std::exchange(texture.profile, nullptr);
    if (!profile) {
        return texture;
    }
    if (!profile->unsupported.empty()) {
        throw InputError({}, fmt::format("colour with {} is not supported", profile->unsupported),
                         "save it as sRGB or as EXR, or ignore its profile");
    }
    texture.colour_space = is_float(texture.format()) ? ColourSpace::Linear : space;
    const std::optional<double> gamma = texture.colour_space == ColourSpace::Linear ? std::optional(1.0) : std::nullopt;
    const CmsProfile from = cms_profile(*profile);
    if (!amounts_to(from, gamma)) {
        const Component component = is_float(texture.format()) ? Component::Float : info_of(texture.format()).component;
        const CmsTransform transform = cms_transform(from, {.gamma = gamma}, component);
        for (Image& level : texture.levels) {
            level = transform ? transformed(level, transform, component) : level;
        }
    }
    return texture;
}

}  // namespace mipwright
