#include "mips/cube_map.h"

#include "base/parallel.h"
#include "image/float_rows.h"
#include "image/patched_texture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numbers>

namespace mipwright {
namespace {

constexpr int cube_face_count = 6;
using FacePlaces = std::array<glm::ivec2, cube_face_count>;

// The columns are the directions across a face, down it, and out through it.
constexpr std::array<glm::dmat3, cube_face_count> face_axes{{{0, 0, -1, 0, -1, 0, 1, 0, 0},
                                                             {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                                             {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                                             {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                                             {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                                             {-1, 0, 0, 0, -1, 0, 0, 0, -1}}};

struct CubeLayout {
    Size faces;
    FacePlaces places;
};

constexpr std::array<CubeLayout, 4> cube_layouts{{{{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
                                                  {{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}},
                                                  {{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
                                                  {{1, 6}, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}}}};

glm::vec4 bilinear_texel(const Image& floats, glm::dvec2 place) {
    const Size size = floats.size();
    const glm::ivec2 first(glm::floor(place - 0.5));
    const glm::vec2 share = place - 0.5 - glm::dvec2(first);
    const auto at = [&](int right, int down) {
        glm::vec4 texel;
        const std::size_t index = size.index_at(wrapped(first.x + right, size.width, Wrap::Repeat),
                                                wrapped(first.y + down, size.height, Wrap::Clamp));
        std::memcpy(&texel, &floats.bytes()[index * sizeof texel], sizeof texel);
        return texel;
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

Image projected_face(const Image& floats, int face, PixelFormat format, ColourSpace space, Progress& progress) {
    // A texel covers more of the panorama than one, most of all near the poles.
    constexpr int samples = 2;
    const int side = std::max(floats.size().width / 4, 1);
    const glm::dvec2 per_radian = glm::dvec2(floats.size().width / 2.0, floats.size().height) / std::numbers::pi;
    Image image = Image::unwritten({side, side}, format);
    parallel_for(side, [&](std::size_t y) {
        FloatRow row(side);
        for (int x = 0; x < side; ++x) {
            glm::vec4 sum(0);
            for (int sample = 0; sample < samples * samples; ++sample) {
                const glm::dvec2 place =
                    glm::dvec2(x, y) +
                    (glm::dvec2(glm::ivec2(sample % samples, sample / samples)) + 0.5) / (1.0 * samples);
                const glm::dvec3 way =
                    glm::normalize(face_axes.at(face) * glm::dvec3(place * 2.0 / (1.0 * side) - 1.0, 1));
                sum += bilinear_texel(
                    floats, per_radian * glm::dvec2(std::numbers::pi + std::atan2(way.x, way.z), std::acos(way.y)));
            }
            for (int plane = 0; plane < 4; ++plane) {
                row[plane][x] = sum[plane] / (samples * samples);
            }
        }
        encode_row(row, space, image, static_cast<int>(y));
        progress.advance();
    });
    return image;
}

// A face, with that much of its neighbours folded out round it.
Image unfolded(std::span<const Texture> faces, int face, int margin) {
    const Image& own = faces[face].top();
    const int side = own.size().width;
    const std::size_t bytes = bytes_per_texel(own.format());
    Image image = Image::unwritten({side + 2 * margin, side + 2 * margin}, own.format());
    paste(own.view(), margin, margin, image);
    for (int y = -margin; y < side + margin; ++y) {
        for (int x = -margin; x < side + margin; x += x == -1 && y >= 0 && y < side ? side + 1 : 1) {
            const glm::dvec2 flat = (glm::dvec2(x, y) + 0.5) * 2.0 / (1.0 * side) - 1.0;
            // A corner has no face of its own, and repeats the edge of the nearer neighbour.
            const int crossed = std::abs(flat.x) >= std::abs(flat.y) ? 0 : 1;
            glm::dvec3 point(glm::clamp(flat, 1.0 / side - 1, 1 - 1.0 / side), 2 - std::abs(flat[crossed]));
            point[crossed] = flat[crossed] > 0 ? 1 : -1;
            point = face_axes.at(face) * point;
            const auto* axes =
                std::ranges::max_element(face_axes, {}, [&](const glm::dmat3& one) { return glm::dot(one[2], point); });
            const glm::ivec2 texel((glm::dvec2(point * *axes) + 1.0) * (side / 2.0));
            std::memcpy(&image.writable_row(y + margin)[(x + margin) * bytes],
                        &faces[axes - face_axes.begin()].top().view().row(texel.y)[texel.x * bytes], bytes);
        }
    }
    return image;
}

Texture next_cube_level(std::span<const Texture> faces, int face, const MipSettings& step, const Progress& whole) {
    constexpr int widest_reach = 32;
    const int side = faces[face].size().width;
    const int margin = side % 2 == 0 && side > widest_reach ? widest_reach : side;
    const int next_margin = margin / 2;
    const int next_side = side / 2 + 2 * next_margin;
    Progress part = Progress::part_of(whole);
    const Texture wide = filter_to_sizes(faces[face].with_levels({unfolded(faces, face, margin)}),
                                         std::array{Size{next_side, next_side}}, step, part);
    return wide.with_levels({Image(wide.top().view().region({next_margin, next_margin, side / 2, side / 2}))});
}

}  // namespace

std::vector<Texture> cube_faces_of(const Texture& image, ColourSpace space, Progress& progress) {
    const Image plain = decompressed(image.top());
    const Size size = plain.size();
    std::vector<Texture> faces;
    if (size.width == 2 * size.height) {
        progress.begin("projecting the panorama", Size{cube_face_count, size.width / 4}.area());
        const Image floats = converted(plain.view(), PixelFormat::Rgba32f, {.from = space});
        for (int face = 0; face < cube_face_count; ++face) {
            faces.push_back(
                image.with_levels({projected_face(floats, face, writable_format(plain.format()), space, progress)}));
        }
        return faces;
    }
    for (const CubeLayout& layout : cube_layouts) {
        const int side = size.width / layout.faces.width;
        if (size == Size{side * layout.faces.width, side * layout.faces.height}) {
            for (const glm::ivec2 place : layout.places) {
                faces.push_back(
                    image.with_levels({Image(plain.view().region({place.x * side, place.y * side, side, side}))}));
            }
            // An upright cross folds its last face under, so that one is upside down.
            if (layout.faces == Size{3, 4}) {
                faces.back().levels.front().flip_top_to_bottom();
                faces.back().levels.front().flip_left_to_right();
            }
            return faces;
        }
    }
    throw InputError({}, fmt::format("an image of {} is no cube map", to_string(size)),
                     "give six square images, a cross of 4:3 or 3:4, a strip of 6:1 or 1:6, or a panorama of 2:1");
}

std::vector<GivenLevels> seamless_levels(std::span<const Texture> faces, const MipSettings& settings,
                                         Progress& progress) {
    std::vector<GivenLevels> levels(faces.size());

    MipSettings step{.role = settings.holds_normals() ? Role::Normal : settings.role,
                     .filter = settings.filter,
                     .filter_width = settings.filter_width,
                     .colour_space = ChainPlan::of(faces.front(), settings).read_as,
                     .wrap = Wrap::Clamp,
                     .alpha_is_data = settings.alpha_is_data,
                     .format = PixelFormat::Rgba32f};
    std::vector<Texture> above(faces.size());
    std::ranges::transform(faces, above.begin(), [](const Texture& face) { return decompressed(face); });
    for (int level = 1; level < full_level_count(faces.front().size()); ++level) {
        // As in any chain, these do not reach later levels.
        MipSettings last_touch = step;
        last_touch.alpha_coverage = settings.alpha_coverage;
        if (!settings.sharpen.empty()) {
            last_touch.sharpen = {settings.sharpen[std::min<std::size_t>(level, settings.sharpen.size()) - 1]};
        }
        std::vector<Texture> next(faces.size());
        parallel_for(faces.size(), [&](std::size_t index) {
            const int face = static_cast<int>(index);
            next[face] = next_cube_level(above, face, step, progress);
            levels[face].emplace_back(level, last_touch == step ? next[face]
                                                                : next_cube_level(above, face, last_touch, progress));
        });
        above = std::move(next);
        step.colour_space = ColourSpace::Linear;
    }
    return levels;
}

std::vector<Texture> crosses_of(std::span<const Texture> faces) {
    const CubeLayout& layout = cube_layouts.front();
    const Texture& first = faces.front();
    std::vector<Texture> crosses(first.levels.size(), first.with_levels({}));
    for (int level = first.level_count() - 1; level >= 0; --level) {
        const int side = first.levels[level].size().width;
        const Size size{side * layout.faces.width, side * layout.faces.height};
        const std::vector<Image> smaller =
            level + 1 < first.level_count() ? crosses[level + 1].levels : std::vector<Image>();
        std::vector<Image>& levels = crosses[level].levels;
        if (size.width <= max_image_side || smaller.empty()) {
            Image& image = levels.emplace_back(size, rgba_format(info_of(plain_format(first.format())).component));
            for (int face = 0; face < cube_face_count; ++face) {
                const glm::ivec2 place = layout.places.at(face) * side;
                paste(converted(faces[face].levels[level].view(), image.format()).view(), place.x, place.y, image);
            }
        }
        if (side % 2 == 0 || levels.empty()) {
            levels.insert(levels.end(), smaller.begin(), smaller.end());
        }
    }
    return crosses;
}

}  // namespace mipwright
