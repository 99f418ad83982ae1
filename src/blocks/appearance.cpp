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

Variant Variant::with_shape(const Shared<Shape>& other) const {
    Variant changed{{}, weight, other};
    for (const ShapeFace& face : other->faces) {
        changed.faces.push_back(faces.at(shape->face_named(face.name).value_or(shape->face_for(face.role))));
    }
    return changed;
}

Appearance Appearance::of(CellId cell, const Shared<Shape>& shape) {
    return of({std::vector(shape->faces.size(), Face{cell}), 1, shape});
}

int Appearance::index_of(StateNumber number) const {
    const auto found = std::ranges::lower_bound(states, number, {}, &BlockState::number);
    return found != states.end() && found->number == number ? static_cast<int>(found - states.begin()) : 0;
}

std::string Appearance::key_of(const BlockState& state) const {
    std::vector<std::string> pairs;
    for (std::size_t index = 0; index < state_names.size(); ++index) {
        if (!state.values[index].empty()) {
            pairs.push_back(state_names[index] + '=' + state.values[index]);
        }
    }
    std::ranges::sort(pairs);
    return fmt::format("{}", fmt::join(pairs, ","));
}

void Appearance::for_each_variant(const std::function<void(Variant&)>& change) {
    for (BlockState& state : states) {
        std::ranges::for_each(state.variants, std::cref(change));
    }
}

void Appearance::for_each_variant(const std::function<void(const Variant&)>& visit) const {
    for (const BlockState& state : states) {
        std::ranges::for_each(state.variants, std::cref(visit));
    }
}

void Appearance::replace_cells(const std::function<CellId(CellId)>& replacement) {
    for_each_variant([&](Variant& variant) {
        for (Face& face : variant.faces) {
            face.cell = replacement(face.cell);
        }
    });
    std::ranges::transform(joined_tiles, joined_tiles.begin(), replacement);
}

std::vector<CellId> Appearance::cells() const {
    std::vector<CellId> all;
    const auto note = [&](CellId cell) {
        if (const auto place = std::ranges::lower_bound(all, cell); place == all.end() || *place != cell) {
            all.insert(place, cell);
        }
    };
    for (const BlockState& state : states) {
        for (const Variant& variant : state.variants) {
            for (const Face& face : variant.faces) {
                if (all.empty() || all.back() != face.cell) {
                    note(face.cell);
                }
            }
        }
    }
    std::ranges::for_each(joined_tiles, note);
    return all;
}

bool Appearance::uses(CellId cell) const {
    return std::ranges::binary_search(cells(), cell);
}

std::uint32_t position_hash(glm::ivec3 position) {
    const glm::uvec3 at(position);
    std::uint32_t hash = at.x * 0x2C1B3C6DU + at.y * 0x297A2D39U + at.z * 0x1B873593U;
    for (int round = 0; round < 2; ++round) {
        hash = (hash ^ hash >> 16U) * 0x045D9F3BU;
    }
    return hash ^ hash >> 16U;
}

int BlockState::variant_at(glm::ivec3 position) const {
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
