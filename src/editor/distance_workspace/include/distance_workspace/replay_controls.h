#pragma once

#include "distance_workspace/lab_picture.h"
#include "render/replay.h"

namespace mipwright {

// Records the lab's scene, and plays it on a panel that stands in it.
class ReplayControls {
public:
    // Starts anew.
    void record();
    void toggle_pause() { paused_ = !paused_; }
    void place_panel(const Camera& camera, Size viewport) { panel_.place(camera, viewport, recording_.size()); }

    // `scene` is empty while it cannot be drawn. Returns whether the panel must be drawn again.
    bool advance(Frame& frame, LabRenderer& renderer, std::optional<DistanceScene> scene, float glide_speed);
    void draw_toolbar(Frame& frame);
    void draw_panel(const Camera& camera, Rect part, RenderTarget& picture) const;
    void save(Frame& frame);

    [[nodiscard]] bool is_under(glm::vec2 pixel, const Camera& camera, Size viewport) const {
        return panel_.is_under(pixel, camera, viewport);
    }

private:
    static constexpr int seconds_kept = 4;

    Recording recording_{{288, 162}, seconds_kept* Recording::frames_per_second};
    ReplayPanel panel_;
    bool is_recording_ = false;
    bool paused_ = false;
    int cursor_ = 0;
    float frames_due_ = 0;
    float travel_ = 0;
    std::pair<int, bool> shown_{-1, false};
};

}  // namespace mipwright
