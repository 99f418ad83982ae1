#pragma once

#include "base/json_text.h"
#include "project/block.h"

#include <map>
#include <set>

namespace mipwright {

// "block/stone" and "minecraft:block/stone" are both "minecraft:block/stone".
[[nodiscard]] std::string resource_name(const std::string& text);

struct ModelLayer {
    std::string texture;  // A resource name.
    bool tinted = false;
    int turns = 0;
    bool flip = false;
};

// A model as one of our shapes.
struct ModelLook {
    const Shape* shape = &cube_shape();
    std::vector<std::vector<ModelLayer>> faces;  // For each of the shape's, its layers from the lowest. Or none at all.
    bool is_exact = true;
    std::string particle;
    std::set<std::string> textures;  // All that its faces name, drawn by us or not.
};

// A pack's block models, and those that packs leave to the game.
class PackModels {
public:
    // Throws for JSON that is not a model's.
    void add(const std::string& name, const Json& json);

    // Empty for a model that the pack lacks. Throws InputError for a cycle of parents.
    [[nodiscard]] std::optional<ModelLook> look_of(const std::string& name) const;
    [[nodiscard]] std::vector<std::string> names() const;

    struct Element {
        glm::vec3 from{};
        glm::vec3 to{};
        bool is_diagonal = false;
        std::map<std::string, ModelLayer> faces;  // Their textures are still variables.
    };
    using Variables = std::map<std::string, std::string>;

private:
    struct Model {
        std::string parent;
        Variables variables;
        std::optional<std::vector<Element>> elements;
    };

    std::map<std::string, Model> models_;
};

// A cube after a blockstate's quarter turns: about X, then about Y.
[[nodiscard]] Variant turned_cube(const Variant& cube, int x_turns, int y_turns, bool locks_uvs);

}  // namespace mipwright
