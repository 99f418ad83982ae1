#include "base/camera.h"
#include "base/json_text.h"
#include "base/parallel.h"
#include "base/text.h"
#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
namespace fs = std::filesystem;

TEST_CASE("of several parallel failures the first by index is reported") {
    const auto fail_from_37 = [](std::size_t index) {
        if (index >= 37) {
            throw InputError(std::to_string(index));
        }
    };
    for (int attempt = 0; attempt < 20; ++attempt) {
        CHECK(input_error_of([&] { parallel_for(5000, fail_from_37); }) == "37");
    }
}

TEST_CASE("comments and quoted texts neither hide nesting nor add to it") {
    const std::string deep(deepest_nesting + 1, '[');
    for (const std::string comment : {"// 16\" wide\n", "// 16\" wide\r", "/* \" */"}) {
        CHECK(input_error_of([&] { require_json_within_limits(comment + deep); }) ==
              "it nests deeper than the limit of 64 levels");
    }
    CHECK_NOTHROW(require_json_within_limits("// " + deep + "\n{}"));
    CHECK_NOTHROW(require_json_within_limits(R"(["\")" + deep + R"("] /*)"));
}

TEST_CASE("a number has one sign at most") {
    CHECK(parse_integer("+5") == 5);
    CHECK(parse_number("-0.5") == -0.5);
    CHECK_FALSE(parse_integer("+-5").has_value());
    CHECK_FALSE(parse_number("+-0.5").has_value());
}

TEST_CASE("the camera never rolls and its rays and its matrix agree") {
    Random random(1);
    constexpr Size viewport{640, 360};
    Camera camera{.target = {3, 1, -2}};
    for (int step = 0; step < 200; ++step) {
        camera.orbit(static_cast<float>(random.between(-200, 200)), static_cast<float>(random.between(-120, 120)));
        CHECK(camera.right().y == Approx(0).margin(1e-6));
        CHECK(camera.up().y > 0);

        const glm::vec2 pixel{random.between(0, 640), random.between(0, 360)};
        const Ray ray = camera.ray_through(pixel, viewport);
        const glm::vec3 point = ray.origin + ray.direction * 7.0F;
        const glm::vec4 clip = camera.view_projection(viewport) * glm::vec4(point, 1);
        CHECK((clip.x / clip.w + 1) * 320 == Approx(pixel.x).margin(0.05));
        CHECK((1 - clip.y / clip.w) * 180 == Approx(pixel.y).margin(0.05));
        CHECK(camera.pixel_of(point, viewport).value().y == Approx(pixel.y).margin(0.05));
    }
}

TEST_CASE("framing brings every point into view and fills it") {
    Random random(2);
    for (int attempt = 0; attempt < 50; ++attempt) {
        const Size viewport{random.between(200, 900), random.between(200, 900)};
        std::vector<glm::vec3> points(20);
        for (glm::vec3& point : points) {
            point = {random.between(-40, 90), random.between(0, 9), random.between(-20, 20)};
        }
        Camera camera{.yaw_degrees = static_cast<float>(random.between(-180, 180)), .pitch_degrees = 30};
        camera.frame(points, 0.5F, viewport);
        float farthest = 0;
        for (const glm::vec3 point : points) {
            const glm::vec2 share =
                camera.pixel_of(point, viewport).value() / glm::vec2(viewport.width, viewport.height);
            farthest = std::max({farthest, std::abs(share.x - 0.5F), std::abs(share.y - 0.5F)});
        }
        CHECK(farthest == Approx(0.45).margin(0.05));
    }
}
