#include "analysis/check.h"
#include "image/float_rows.h"
#include "image/srgb.h"
#include "mips/chain.h"
#include "support.h"

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>

#include <numbers>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

struct ScoredImage {
    explicit ScoredImage(const Image& image, const Scorer::Effort& effort = {}, const Shading& shading = {})
        : chain(make_mips(Texture::of(image), {}, progress)),
          scorer({.texture = Texture::of(image), .shading = shading}, effort, progress) {}

    [[nodiscard]] DetailedScores of(const Sampler& sampler, const Texture* other = nullptr) const {
        Surface surface = scorer.surface_of(other != nullptr ? *other : chain);
        surface.sampler = sampler;
        return scorer.scores(surface);
    }

    Progress progress;
    Texture chain;
    Scorer scorer;
};

constexpr Sampler trilinear{.max_lod = 8};

}  // namespace

TEST_CASE("a flat image scores 0 with any sampler and any alpha") {
    for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Cutout, AlphaMode::Blend, AlphaMode::Coverage}) {
        const ScoredImage scored(flat({37, 64}, {200, 100, 3, 150}), {.probes = 1024}, {.alpha_mode = mode});
        for (const Sampler& sampler : {trilinear, Sampler{Sampling::Nearest, 16, 0.7, 8}, Sampler{}}) {
            const DetailedScores scores = scored.of(sampler);
            for (const double score :
                 {scores.error, scores.aliasing, scores.blur, scores.shimmer, scores.brightness_shift}) {
                CHECK(std::abs(score) < 5e-4);
            }
        }
    }
}

TEST_CASE("each fault raises its own score") {
    ScoredImage scored(moire_patterns()[0]);
    const DetailedScores plain = scored.of(trilinear);
    const DetailedScores no_mips = scored.of({});
    CHECK(no_mips.aliasing > 3 * plain.aliasing);
    CHECK(no_mips.shimmer > 3 * plain.shimmer);
    CHECK(no_mips.blur < 1);

    const DetailedScores biased = scored.of({.lod_bias = 3, .max_lod = 8});
    CHECK(biased.blur > 3 * plain.blur);
    CHECK(biased.blur > 3 * biased.aliasing);

    const Texture naive = make_naive_mips(scored.chain, scored.progress);
    const DetailedScores dark = scored.of(trilinear, &naive);
    CHECK(dark.brightness_shift < plain.brightness_shift - 10);
    // Far away the reference is 187.5, and the naive box 127.
    CHECK(dark.by_distance.back().brightness_shift == Approx(-60.5).margin(0.5));
    CHECK(dark.by_distance.back().aliasing < 2);
    for (const Scores& band : dark.by_distance) {
        CHECK(std::hypot(band.aliasing, band.blur, band.brightness_shift) == Approx(band.error).epsilon(0.01));
    }
}

TEST_CASE("doubling the reference's samples moves no score by 2 percent") {
    Random random(41);
    const std::array patterns = moire_patterns();
    for (const Image& image : {patterns[0], patterns[1], patterns[2], noise({128, 128}, random)}) {
        const ScoredImage usual(image);
        const ScoredImage doubled(image, {.samples = 2});
        for (const Sampler& sampler : {trilinear, Sampler{.aniso = 8, .lod_bias = 1.25, .max_lod = 8}}) {
            for (double Scores::*score :
                 {&Scores::error, &Scores::aliasing, &Scores::blur, &Scores::shimmer, &Scores::brightness_shift}) {
                // The shift is a signed mean that may lie near 0, so its 2 percent are those of the error.
                const double whole =
                    score == &Scores::brightness_shift ? doubled.of(sampler).error : doubled.of(sampler).*score;
                CHECK(usual.of(sampler).*score == Approx(doubled.of(sampler).*score).margin(0.02 * whole));
            }
        }
    }
}

TEST_CASE("the reference dims a wave as a Gaussian of half a pixel must") {
    constexpr double waves = 4;
    Image image({1024, 1}, PixelFormat::R32f);
    FloatRow row(1024);
    for (int x = 0; x < row.width(); ++x) {
        row[0][x] = static_cast<float>(0.5 + 0.4 * std::sin(2 * std::numbers::pi * waves * (x + 0.5) / row.width()));
    }
    encode_row(row, ColourSpace::Linear, image, 0);
    const GroundTruth truth{Texture::of(image, ColourSpace::Linear)};
    const Views views(image.size(), Views::Use::Scoring, 600);
    Progress progress;
    const DisplayedReference reference = Reference(truth.surface_of(truth.texture), views.probes, 1, progress).over({});
    for (std::size_t at = 0; at < views.probes.size(); ++at) {
        const Probe& probe = views.probes[at];
        const double radians_per_pixel = 2 * std::numbers::pi * waves * std::hypot(probe.dx.x, probe.dy.x);
        const double light = 0.5 + 0.4 * std::sin(2 * std::numbers::pi * waves * probe.uv.x) *
                                       std::exp(-std::pow(radians_per_pixel * 0.5, 2) / 2);
        CHECK(reference.colours[at].r == Approx(255 * linear_to_srgb(light)).margin(1));
    }
}

TEST_CASE("the weights that small tiles share give what sampling them gives") {
    Random random(9);
    Progress progress;
    const int side = GENERATE(2, 16, 32);
    const auto [sampling, wrap, mode] =
        GENERATE(table<Sampling, Wrap, AlphaMode>({{Sampling::Nearest, Wrap::Repeat, AlphaMode::Cutout},
                                                   {Sampling::Linear, Wrap::Repeat, AlphaMode::Opaque},
                                                   {Sampling::Linear, Wrap::Clamp, AlphaMode::Opaque}}));
    const GroundTruth truth{Texture::of(noise({side, side}, random)),
                            Edges::all(wrap),
                            UvWindow(),
                            {.alpha_mode = mode},
                            {.sampling = sampling}};
    const Surface surface = truth.surface_of(truth.texture);
    REQUIRE(TexelWeights::serve(surface));
    const Views views({side, side}, Views::Use::Scoring, 200);
    const DisplayColours shared = Reference(surface, TexelWeights(surface, views.probes)).over({}).colours;
    const DisplayColours sampled = Reference(surface, views.probes, 64, progress).over({}).colours;
    double squares = 0;
    for (std::size_t at = 0; at < shared.size(); ++at) {
        squares += std::pow(glm::distance(shared[at], sampled[at]), 2) / 3 / 200;
    }
    CAPTURE(side, sampling, wrap);
    CHECK(std::sqrt(squares) < 0.6);
}

TEST_CASE("a repainted tile is the only one that is scored again") {
    Random random(4);
    std::vector<Image> tiles(9);
    std::ranges::generate(tiles, [&] { return noise({16, 16}, random); });
    Progress progress;
    const CheckExtras extras{.cache = std::make_shared<ScoreCache>()};
    const Baked first = baked(tiles);
    static_cast<void>(check_atlas(first.project, first.atlas, extras, progress));
    CHECK(extras.cache->size() == 9);
    tiles[4].set_texel(3, 3, red);
    const Baked second = baked(tiles);
    const Checked cached = check_atlas(second.project, second.atlas, extras, progress);
    CHECK(extras.cache->size() == 10);
    const Checked fresh = check_atlas(second.project, second.atlas, {}, progress);
    const auto error_of = [](const PartCheck& part) { return part.scores.error; };
    CHECK(std::ranges::equal(cached.parts, fresh.parts, {}, error_of, error_of));
}

TEST_CASE("the views span their distances and searching shares none with judging") {
    const Size size{300, 200};
    const Views judging(size, Views::Use::Scoring, 2000);
    const Views searching(size, Views::Use::Searching, 2000);
    for (std::size_t band = 0, at = 0; band < distance_bands; ++band) {
        CHECK(judging.band_ends.at(band) > at);
        for (; at < judging.band_ends.at(band); ++at) {
            const double doublings = std::log2(glm::length(judging.probes[at].dy * glm::vec2(size.width, size.height)));
            CHECK(doublings == Approx(static_cast<double>(band) + 0.6).margin(0.65));
            CHECK(judging.probes[at].uv != searching.probes[at].uv);
            CHECK(judging.probes[at].dx != searching.probes[at].dx);
        }
    }
}
