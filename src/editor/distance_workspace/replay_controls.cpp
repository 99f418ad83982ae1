#include "distance_workspace/replay_controls.h"

#include "panels/panes.h"
#include "pipeline/pictures.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {

void ReplayControls::record() {
    recording_.clear();
    is_recording_ = true;
    paused_ = false;
    cursor_ = 0;
    frames_due_ = 1;
}

bool ReplayControls::advance(Frame& frame, LabRenderer& renderer, std::optional<DistanceScene> scene,
                             float glide_speed) {
    // A slow window falls behind the clock, but each recorded frame is still one step after the last.
    constexpr float most_frames_at_once = 4;
    const bool runs = !paused_ && (is_recording_ ? scene.has_value() : recording_.frame_count() > 0);
    frames_due_ =
        runs ? std::min(frames_due_ + ImGui::GetIO().DeltaTime * Recording::frames_per_second, most_frames_at_once) : 0;
    const auto steps = static_cast<int>(frames_due_);
    frames_due_ -= static_cast<float>(steps);
    for (int step = 0; step < steps; ++step) {
        if (is_recording_ && scene) {
            scene->travel = travel_ += glide_speed / Recording::frames_per_second;
            recording_.add_frame(renderer, *scene);
        }
        cursor_ = is_recording_ ? recording_.frame_count() - 1 : (cursor_ + 1) % recording_.frame_count();
    }
    frame.animating = frame.animating || runs;
    return std::exchange(shown_, {cursor_, paused_}) != std::pair(cursor_, paused_) || steps > 0;
}

void ReplayControls::draw_toolbar(Frame& frame) {
    const bool pressed = button({.icon = icon::record,
                                 .label = "Record",
                                 .tip = "A third camera glides through the scene. The last four seconds are kept",
                                 .lit = is_recording_});
    if (pressed && is_recording_) {
        is_recording_ = paused_ = false;
    } else if (pressed) {
        record();
    }
    const int count = recording_.frame_count();
    ImGui::SameLine(0, 2);
    if (button({.icon = paused_ ? icon::play : icon::pause,
                .label = paused_ ? "Play" : "Pause",
                .tip = "A click on the panel does the same",
                .icon_only = true,
                .width = 34})) {
        toggle_pause();
    }
    Button gif = button_for(Command::SaveReplay);
    gif.enabled = count > 0;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-width_of(gif) - 8);
    if (ImGui::SliderInt("##scrub", &cursor_, 0, std::max(count - 1, 0),
                         fmt::format("frame {} of {}", std::min(cursor_ + 1, count), count).c_str(),
                         ImGuiSliderFlags_NoInput) ||
        ImGui::IsItemActive()) {
        is_recording_ = false;
        paused_ = true;
    }
    mark_last_item("Scrub");
    mark_last_item(fmt::format("replay/{} of {}", cursor_ + 1, count));
    ImGui::SameLine();
    if (button(gif)) {
        frame.commands.push_back(Command::SaveReplay);
    }
}

void ReplayControls::draw_panel(const Camera& camera, Rect part, RenderTarget& picture) const {
    if (recording_.frame_count() > 0) {
        panel_.draw(recording_.frame(cursor_),
                    static_cast<float>(cursor_ + 1) / static_cast<float>(recording_.frame_count()), paused_, camera,
                    part, picture);
    }
}

void ReplayControls::save(Frame& frame) {
    if (recording_.frame_count() == 0) {
        return;
    }
    is_recording_ = false;
    paused_ = true;
    const std::vector<ImageView> views = recording_.frames();
    frame.output = {"Save the replay", "replay.gif",
                    [frames = std::vector<Image>(views.begin(), views.end())](const Path& file, Progress& progress) {
                        std::vector<ImageView> copies(frames.size());
                        std::ranges::transform(frames, copies.begin(), &Image::view);
                        return write_gif(copies, Recording::frames_per_second, file, progress);
                    }};
}

}  // namespace mipwright
