#include "plain_shapes.h"

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::size_t quad_corners = 4;

// The turns and the flip with which `plain` shows what the quad at `first` does.
std::optional<Face> match_quad(const ShapePatch& patch, std::size_t first, const ShapePatch& plain) {
    if (patch.normal(first / quad_corners * 6) != plain.normal(0)) {
        return std::nullopt;
    }
    for (int way = 0; way < 8; ++way) {
        const Face face{.turns = way % 4, .flip = way >= 4};
        bool matches = true;
        for (std::size_t corner = first; matches && corner < first + quad_corners; ++corner) {
            const auto twin = std::ranges::find(plain.positions, patch.positions[corner]);
            matches = twin != plain.positions.end() &&
                      face.cell_point(plain.uvs[twin - plain.positions.begin()]) == patch.uvs[corner];
        }
        if (matches) {
            return face;
        }
    }
    return std::nullopt;
}

bool place_quad(const ShapePatch& patch, std::size_t first, PlainFit& fit) {
    for (const ShapePatch& plain : fit.plain->patches) {
        if (const std::optional<Face> way = match_quad(patch, first, plain)) {
            PlainFit::PlainFace& face = fit.faces[plain.face];
            const bool agrees = face.layers.empty() || (face.turns == way->turns && face.flip == way->flip);
            face.layers.push_back(patch.face);
            face.turns = way->turns;
            face.flip = way->flip;
            return agrees;
        }
    }
    return false;
}

std::optional<PlainFit> fitted_to(const Shape& shape, const Shared<Shape>& plain) {
    PlainFit fit{plain, std::vector<PlainFit::PlainFace>(plain->faces.size())};
    for (const ShapePatch& patch : shape.patches) {
        for (std::size_t first = 0; first < patch.positions.size(); first += quad_corners) {
            if (!place_quad(patch, first, fit)) {
                return std::nullopt;
            }
        }
    }
    return std::ranges::none_of(fit.faces, [](const auto& face) { return face.layers.empty(); }) ? std::optional(fit)
                                                                                                 : std::nullopt;
}

}  // namespace

std::optional<PlainFit> PlainFit::of(const Shape& shape) {
    if (std::ranges::any_of(shape.parts, [](const ShapePart& part) { return !part.model->meshes.empty(); })) {
        return std::nullopt;
    }
    return fitted_to(shape, shape.fills_its_place() ? cube_shape() : stock_shape("slab"));
}

}  // namespace mipwright
