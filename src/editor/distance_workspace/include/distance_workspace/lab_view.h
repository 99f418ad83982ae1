#pragma once

#include "distance_workspace/replay_controls.h"
#include "panels/wipe.h"

namespace mipwright {

// What the lab's controls choose. Lengths are in widths of a tile.
struct LabSetup {
    DistanceScene scene;
    std::array<Method, 2> sides{Method::NoMips, Method::Current};
    Pairing pairing = Pairing::Beside;
    bool magnifier = false;
    bool stereo = false;
    bool replay = false;
    float eye_millimetres = 1000 * usual_eye_distance_metres;
    float glide_speed = usual_glide_speed;
};

// The lab's picture, with all that is drawn over it.
class LabView {
public:
    // Returns whether it has taken the left button.
    bool use_pointer(Frame& frame, const LabSetup& setup, const Viewport& view);
    void draw(Frame& frame, const LabSetup& setup, const Viewport& view);
    void save(Frame& frame) const;

    [[nodiscard]] static Composition composition_of(const LabSetup& setup);

    ReplayControls replay;

private:
    void follow_blocks(const Frame& frame);
    void draw_captions(const Frame& frame, const LabSetup& setup, const Viewport& view) const;
    void draw_magnifier(const LabSetup& setup, const Viewport& view) const;

    LabRenderer renderer_;
    Compositor compositor_;
    std::array<LabPicture, 2> pictures_;
    RenderTarget whole_;
    std::pair<Composition, bool> composed_;
    Wipe wipe_;
    std::shared_ptr<const BlockTable> table_;
    Shared<std::vector<Instance>> instances_;
};

}  // namespace mipwright
