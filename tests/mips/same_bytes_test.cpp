#include "base/parallel.h"
#include "image/float_rows.h"
#include "mips/chain.h"
#include "support.h"

#include <catch2/catch.hpp>
#include <hwy/targets.h>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// Calls `work` under each instruction set that this processor has, the plainest included.
void for_each_simd_target(const std::function<void()>& work) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        work();
    }
    hwy::SetSupportedTargetsForTest(0);
}

// Opaque, clear and noisy stretches, since the kernels take short cuts where a whole vector is alike.
Image patchy(Size size, Random& random) {
    Image image = noise(size, random);
    const std::span<std::uint8_t> bytes = image.writable_bytes();
    for (std::size_t texel = 0; texel < size.area(); ++texel) {
        const std::size_t stretch = texel % size.width / 21 + texel / size.width / 9;
        bytes[4 * texel + 3] = stretch % 4 < 2 ? 255 : (stretch % 4 == 2 ? 0 : bytes[4 * texel + 3]);
    }
    return image;
}

MipSettings random_mip_settings(Filter filter, Random& random) {
    const auto sometimes = [&] { return random.between(0, 4) == 0; };
    return {.filter = filter,
            .filter_width = sometimes() ? 1.7 : 1,
            .sharpen = sometimes() ? std::vector{0.6, 0.0, 0.3} : std::vector<double>(),
            .colour_space = sometimes() ? ColourSpace::Linear : ColourSpace::Srgb,
            .wrap = static_cast<Wrap>(random.between(0, 2)),
            .alpha_coverage = sometimes() ? std::optional(0.6) : std::nullopt,
            .alpha_is_data = sometimes(),
            .normal = sometimes(),
            .premultiply = sometimes()};
}

Texture mips_of(const Image& image, const MipSettings& settings) {
    Progress progress;
    return make_mips(Texture::of(image), settings, progress);
}

}  // namespace

TEST_CASE("the instruction set changes no byte of any filter or format") {
    Random random(21);
    for (std::size_t format = 0; format < writable_format_names.size(); ++format) {
        for (std::size_t filter = 0; filter < filter_names.size(); ++filter) {
            const Size size =
                random.between(0, 1) == 0 ? Size{96, 32} : Size{random.between(1, 90), random.between(1, 40)};
            const auto stored = static_cast<PixelFormat>(format);
            const Image image = converted(patchy(size, random).view(), plain_format(stored));
            MipSettings settings = random_mip_settings(static_cast<Filter>(filter), random);
            settings.format = stored;
            settings.quality = static_cast<Quality>(filter % quality_names.size());
            INFO(name_of(stored) << ' ' << filter_names.at(filter) << ' ' << to_string(size));
            const Texture expected = mips_of(image, settings);
            for_each_simd_target([&] { CHECK(mips_of(image, settings) == expected); });
        }
    }
}

TEST_CASE("the instruction set changes no byte of the usual chains") {
    Random random(22);
    const Image image = patchy({352, 96}, random);
    for (const Filter filter : {Filter::Box, Filter::Mitchell, Filter::Kaiser}) {
        for (const ColourSpace space : {ColourSpace::Srgb, ColourSpace::Linear}) {
            for (const bool alpha_is_data : {false, true}) {
                const MipSettings settings{.filter = filter, .colour_space = space, .alpha_is_data = alpha_is_data};
                const Texture expected = mips_of(image, settings);
                for_each_simd_target([&] { CHECK(mips_of(image, settings) == expected); });
            }
        }
    }
}

TEST_CASE("the number of threads changes no byte of any filter") {
    Random random(23);
    const Image image = patchy(GENERATE(Size{1536, 1024}, Size{771, 1301}), random);
    for (std::size_t filter = 0; filter < filter_names.size(); ++filter) {
        for (const MipSettings& settings : {MipSettings{.filter = static_cast<Filter>(filter)},
                                            random_mip_settings(static_cast<Filter>(filter), random)}) {
            Texture expected;
            with_thread_limit(1, [&] { expected = mips_of(image, settings); });
            for (const int threads : {2, 5}) {
                INFO(filter_names.at(filter) << " on " << threads << " threads");
                with_thread_limit(threads, [&] { CHECK(mips_of(image, settings) == expected); });
            }
        }
    }
}
