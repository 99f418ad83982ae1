#include "project/block.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "project/grid.h"

namespace mipwright {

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

Design Design::of(CellId cell, const Shape& shape) {
    return {&shape, {{std::vector(shape.faces.size(), Face{cell})}}};
}

Design Design::with_shape(const Shape& other) const {
    Design changed{&other, {}, properties};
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

std::vector<CellId> Design::cells() const {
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

bool Design::uses(CellId cell) const {
    return std::ranges::any_of(
        variants, [&](const Variant& variant) { return std::ranges::count(variant.faces, cell, &Face::cell) > 0; });
}

int Design::variant_at(glm::ivec3 position) const {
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
