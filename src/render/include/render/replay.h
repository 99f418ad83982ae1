#pragma once

#include "render/lab_renderer.h"

namespace mipwright {

// The latest frames that a third camera saw, in a ring buffer that is allocated once.
class Recording {
public:
    static constexpr int frames_per_second = 20;

    Recording(Size size, int capacity);

    // Draws `scene` from beside its own camera, and reads it back over the oldest frame.
    void add_frame(LabRenderer& renderer, DistanceScene scene);
    void clear() { added_ = 0; }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int frame_count() const { return std::min(added_, capacity_); }
    // The oldest comes first. These last until more are added.
    [[nodiscard]] ImageView frame(int index) const;
    [[nodiscard]] std::vector<ImageView> frames() const;

private:
    [[nodiscard]] std::span<std::uint8_t> slot(int number) const;

    Size size_;
    int capacity_;
    int added_ = 0;
    std::shared_ptr<std::uint8_t> ring_;
    RenderTarget picture_;
};

// A screen that stands in the scene.
class ReplayPanel {
public:
    ReplayPanel();

    // In the top left of what the camera sees, facing it.
    void place(const Camera& camera, Size viewport, Size frame);
    [[nodiscard]] bool is_under(glm::vec2 pixel, const Camera& camera, Size viewport) const;

    // Over a part of a finished picture. `played` is from 0 to 1.
    void draw(const ImageView& frame, float played, bool paused, const Camera& camera, Rect part,
              RenderTarget& picture) const;

private:
    glm::vec3 corner_{};
    glm::vec3 across_{};
    glm::vec3 down_{};
    GlObject texture_ = GlObject::texture();
    ScreenPass pass_;
};

}  // namespace mipwright
