#pragma once

#include "blocks/model.h"

namespace mipwright {

// The models that come with mipwright. Projects store only their names, so their geometry must stay as it is.
[[nodiscard]] const std::vector<Shared<Model>>& stock_models();
[[nodiscard]] const Shared<Model>* find_stock_model(std::string_view name);
[[nodiscard]] const Shared<Model>& stock_model(std::string_view name);

// For writing a model in code. Sides go by their initials: "ud" is up and down. Outer sides are culled.
class BoxSketch {
public:
    BoxSketch(glm::vec3 from, glm::vec3 to) : box_{from, to} {}

    BoxSketch& with(std::string_view sides, const std::string& face = "side");
    // Those of `sides` that are up, down or neither get the face "top", "bottom" or "side".
    BoxSketch& capped(std::string_view sides = "udnsew");
    BoxSketch& uv(std::string_view sides, glm::vec4 rect, int turns = 0);
    BoxSketch& turned(glm::vec3 degrees, bool rescale = false, glm::vec3 origin = glm::vec3(sixteenths / 2));
    BoxSketch& never_culled(std::string_view sides);

    operator ModelBox() const;

private:
    ModelBox box_;
    std::string never_culled_;
};

inline constexpr glm::vec4 whole_cell{0, 0, 16, 16};
inline constexpr glm::vec4 mirrored_cell{16, 0, 0, 16};

// Two upright planes that cross in the block's middle, and end `inset` from its sides before they are turned.
[[nodiscard]] std::vector<ModelBox> crossed_planes(float inset, float bottom, bool rescale, const std::string& face);
[[nodiscard]] std::vector<ModelBox> crop_planes(float bottom);

}  // namespace mipwright
