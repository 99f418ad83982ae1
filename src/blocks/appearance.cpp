#include "blocks/appearance.h"

#include "base/text.h"
#include "image/srgb.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace mipwright {

std::string tint_text(Tint tint) {
    return fmt::format("#{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b);
}

std::optional<Tint> parse_tint(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    unsigned value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, value, 16).ptr != end) {
        return std::nullopt;
    }
    return Tint(value >> 16U, value >> 8U & 255U, value & 255U);
}

glm::vec3 linear_rgb_of(Tint tint) {
    if (tint == no_tint) {
        return glm::vec3(1);
    }
    return {srgb_to_linear(tint.r / 255.0), srgb_to_linear(tint.g / 255.0), srgb_to_linear(tint.b / 255.0)};
}

glm::vec2 Face::cell_point(glm::vec2 on_face) const {
    for (int turn = 0; turn < turns; ++turn) {
        on_face = {on_face.y, 1 - on_face.x};
    }
    return {flip ? 1 - on_face.x : on_face.x, on_face.y};
}

Property parse_property(const std::string& text) {
    if (text == "true" || text == "false") {
        return text == "true";
    }
    const std::optional<double> number = parse_number(text);
    return number && std::isfinite(*number) ? Property(*number) : Property(text);
}

std::string property_text(const Property& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

Appearance Appearance::of(CellId cell, const Shape& shape) {
    return {&shape, {{std::vector(shape.faces.size(), Face{cell})}}};
}

Appearance Appearance::with_shape(const Shape& other) const {
    Appearance changed{&other, {}, properties};
    for (const Variant& variant : variants) {
        Variant& next = changed.variants.emplace_back(Variant{.weight = variant.weight});
        for (const ShapeFace& face : other.faces) {
            const auto same = std::ranges::find(shape->faces, face.name, &ShapeFace::name);
            next.faces.push_back(variant.faces.at(same != shape->faces.end() ? same - shape->faces.begin()
                                                                             : shape->face_for(face.role)));
        }
    }
    return changed;
}

std::vector<CellId> Appearance::cells() const {
    std::vector<CellId> all;
    for (const Variant& variant : variants) {
        for (const Face& face : variant.faces) {
            if (const auto place = std::ranges::lower_bound(all, face.cell);
                place == all.end() || *place != face.cell) {
                all.insert(place, face.cell);
            }
        }
    }
    return all;
}

bool Appearance::uses(CellId cell) const {
    return std::ranges::any_of(
        variants, [&](const Variant& variant) { return std::ranges::count(variant.faces, cell, &Face::cell) > 0; });
}

std::uint32_t position_hash(glm::ivec3 position) {
    const glm::uvec3 at(position);
    std::uint32_t hash = at.x * 0x2C1B3C6DU + at.y * 0x297A2D39U + at.z * 0x1B873593U;
    for (int round = 0; round < 2; ++round) {
        hash = (hash ^ hash >> 16U) * 0x045D9F3BU;
    }
    return hash ^ hash >> 16U;
}

int Appearance::variant_at(glm::ivec3 position) const {
    std::int64_t total = 0;
    for (const Variant& variant : variants) {
        total += variant.weight;
    }
    std::int64_t draw = position_hash(position) % std::max<std::int64_t>(total, 1);
    int index = 0;
    for (; draw >= variants[index].weight; ++index) {
        draw -= variants[index].weight;
    }
    return index;
}

}  // namespace mipwright
