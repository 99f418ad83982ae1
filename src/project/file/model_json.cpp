#include "entry_json.h"

#include "base/text.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

namespace mipwright {
namespace {

constexpr std::size_t numbers_of_a_corner = 5;

// With the fewest digits that give the same float.
Json number_json(float number) {
    return number == std::trunc(number) ? Json(static_cast<int>(number))
                                        : Json(parse_number(fmt::format("{}", number)).value());
}

template <int Count>
Json vector_json(glm::vec<Count, float> numbers) {
    Json list = Json::array();
    for (int index = 0; index < Count; ++index) {
        list.push_back(number_json(numbers[index]));
    }
    return list;
}

Json box_json(const ModelBox& box) {
    Json json{{"from", vector_json(box.from)}, {"to", vector_json(box.to)}};
    if (const ModelBox plain; box.degrees != plain.degrees || box.origin != plain.origin || box.rescale) {
        json["rotation"] = {
            {"degrees", vector_json(box.degrees)}, {"origin", vector_json(box.origin)}, {"rescale", box.rescale}};
    }
    for (const Direction direction : directions) {
        if (const std::optional<BoxSide>& side = box.sides.at(index_of(direction))) {
            Json& entry = json[std::string(name_in(direction_names, direction))] = {{"face", side->face}};
            if (side->uv) {
                entry["uv"] = vector_json(*side->uv);
            }
            if (side->turns != 0) {
                entry["rotation"] = degrees_per_turn * side->turns;
            }
            if (side->cull) {
                entry["cull"] = name_in(direction_names, *side->cull);
            }
        }
    }
    return json;
}

BoxSide read_box_side(const JsonField& json) {
    BoxSide side{.face = json.at("face").text(), .turns = read_turns(json)};
    if (const std::optional<JsonField> uv = json.find("uv")) {
        side.uv = glm::make_vec4(uv->numbers(4).data());
    }
    if (const std::optional<JsonField> cull = json.find("cull")) {
        side.cull = directions.at(cull->choice(direction_names));
    }
    return side;
}

ModelBox read_box(const JsonField& json) {
    const auto point = [](const JsonField& numbers) { return glm::make_vec3(numbers.numbers(3).data()); };
    ModelBox box{point(json.at("from")), point(json.at("to"))};
    if (const std::optional<JsonField> rotation = json.find("rotation")) {
        box.degrees = point(rotation->at("degrees"));
        box.origin = point(rotation->at("origin"));
        box.rescale = rotation->is_set("rescale");
    }
    for (const Direction direction : directions) {
        if (const std::optional<JsonField> side = json.find(std::string(name_in(direction_names, direction)))) {
            box.sides.at(index_of(direction)) = read_box_side(*side);
        }
    }
    return box;
}

}  // namespace

Json model_json(const Model& model) {
    Json json{{"id", model.id}};
    for (const ModelBox& box : model.boxes) {
        json["boxes"].push_back(box_json(box));
    }
    for (const ModelMesh& mesh : model.meshes) {
        Json numbers = Json::array();
        for (const auto& [position, uv] : mesh.corners) {
            for (const float number : {position.x, position.y, position.z, uv.x, uv.y}) {
                numbers.push_back(number_json(number));
            }
        }
        json["meshes"].push_back({{"face", mesh.face}, {"corners", std::move(numbers)}});
    }
    return json;
}

Shared<Model> read_model(const JsonField& json) {
    std::vector<ModelBox> boxes;
    std::ranges::transform(json.items_at("boxes"), std::back_inserter(boxes), read_box);
    std::vector<ModelMesh> meshes;
    for (const JsonField& entry : json.items_at("meshes")) {
        ModelMesh& mesh = meshes.emplace_back(ModelMesh{entry.at("face").text()});
        const std::vector<float> numbers = entry.at("corners").numbers();
        if (numbers.size() % (3 * numbers_of_a_corner) != 0) {
            throw entry.at("corners").error("must have 15 numbers for each triangle");
        }
        for (std::size_t at = 0; at < numbers.size(); at += numbers_of_a_corner) {
            mesh.corners.push_back({glm::make_vec3(&numbers[at]), glm::make_vec2(&numbers[at + 3])});
        }
    }
    return json.naming_place([&] { return Model::of(std::move(boxes), std::move(meshes)); });
}

}  // namespace mipwright
