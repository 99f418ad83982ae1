#include "distance_workspace.h"

#include "setting_widgets.h"
#include "subject_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr std::array<const char*, 3> method_names{"No mips", "Naive box", "Ours"};
constexpr std::array<const char*, 3> method_tips{
    "Level 0 at every distance, as a texture loaded at run time is drawn",
    "The usual quick method: it averages sRGB codes, truncates and ignores alpha",
    "Mips filtered in linear light and weighted by alpha"};

constexpr float nearest_distance = 0.3F;
constexpr float farthest_distance = 200;
constexpr float lowest_pitch = 0;

template <typename Method>
void method_choice(const std::string& name, Method& method) {
    ImGui::SetNextItemWidth(118);
    if (!ImGui::BeginCombo(("##" + name).c_str(), method_names.at(static_cast<std::size_t>(method)))) {
        mark_last_item(name);
        tooltip("What this side of the view is drawn with");
        return;
    }
    for (std::size_t index = 0; index < method_names.size(); ++index) {
        if (option(name, method_names.at(index), static_cast<Method>(index) == method)) {
            method = static_cast<Method>(index);
        }
        tooltip(method_tips.at(index));
    }
    ImGui::EndCombo();
}

void draw_level_legend(const Viewport& view, int level_count) {
    constexpr float side = 26;
    glm::vec2 corner = view.corner + glm::vec2(10, view.extent().y - side - 10);
    draw_plate(corner, {0, 0}, "Level");
    corner.x += text_width("Level") + 22;
    for (int level = 0; level < level_count; ++level, corner.x += side + 1) {
        const glm::vec3 tint = level_colours.at(level);
        const std::string number = std::to_string(level);
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner - 1.0F), im(corner + side + 1.0F), colour::canvas, 4);
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + side), ImColor(tint.r, tint.g, tint.b), 4);
        draw_text(corner + glm::vec2((side - text_width(number)) / 2, 5), side, number, colour::canvas);
    }
}

}  // namespace

void DistanceWorkspace::run(Command command, Frame& /*frame*/) {
    if (command == Command::Frame) {
        scene_.camera = DistanceScene().camera;
        scene_.travel = 0;
    } else if (command == Command::Glide) {
        gliding_ = !gliding_;
    }
}

void DistanceWorkspace::draw(Frame& frame) {
    if (gliding_) {
        constexpr float longest_step_seconds = 0.25F;
        scene_.travel += glide_speed_ * std::min(ImGui::GetIO().DeltaTime, longest_step_seconds);
        frame.animating = true;
    }
    frame.hint = "Drag to orbit, scroll to move closer. Space glides: shimmer shows only in motion.";
    three_panes(widths_, {.left = [&] { draw_subject_list(frame); },
                          .tools = [&] { draw_toolbar(frame); },
                          .view = [&] { draw_view(frame); },
                          .right =
                              [&] {
                                  pane("controls", {0, 0}, [&] { draw_controls(frame); });
                              }});
}

void DistanceWorkspace::draw_toolbar(Frame& frame) {
    toggle({.label = "Split", .tip = "Compare two methods side by side"}, split_);
    ImGui::SameLine();
    if (split_) {
        method_choice("left side", sides_[0].method);
        ImGui::SameLine(0, 2);
    }
    method_choice("right side", sides_[1].method);
    ImGui::SameLine(0, 12);
    toggle({.label = "Tint levels", .tip = "Colour each pixel by the mip level that it reads"}, scene_.tint_by_level);

    Button glide = button_for(Command::Glide);
    glide.icon = gliding_ ? icon::pause : icon::play;
    align_right(width_of(glide) + 36);
    toggle(glide, gliding_);
    ImGui::SameLine(0, 2);
    frame.command_button(Command::Frame, true, 34);
}

void DistanceWorkspace::move_camera(const Viewport& view) {
    constexpr float degrees_per_pixel = 0.2F;
    constexpr float distance_per_notch = 0.87F;
    const glm::vec2 drag = (view.drag(ImGuiMouseButton_Left) + view.drag(ImGuiMouseButton_Right)) * degrees_per_pixel;
    Camera& camera = scene_.camera;
    camera.orbit(-drag.x, drag.y);
    camera.pitch_degrees = std::max(camera.pitch_degrees, lowest_pitch);
    camera.distance =
        std::clamp(camera.distance * std::pow(distance_per_notch, view.wheel()), nearest_distance, farthest_distance);
}

void DistanceWorkspace::draw_side(Frame& frame, Side& side, glm::vec2 corner, Size size) {
    const std::shared_ptr<const Inspected>& inspected = frame.results.inspected();
    const SamplerSettings& settings = frame.project.settings.sampler;
    const auto surface = [&](const Inspection& image) {
        return DistanceSurface{frame.gpu.get(side.method == Method::NaiveBox ? image[Version::Naive] : image.chain(),
                                             GpuTexture::Reading::Light),
                               alpha_mode_for(image.alpha, settings.alpha_mode, image.settings)};
    };
    const int last_level =
        std::max(inspected->ground.chain()->level_count(), inspected->wall.chain()->level_count()) - 1;
    const bool from_atlas = inspected->subject.kind != Subject::Kind::Texture && frame.results.table();

    DistanceScene scene = scene_;
    scene.ground = surface(inspected->ground);
    scene.wall = surface(inspected->wall);
    scene.wrap = inspected->ground.settings.wrap;
    scene.sampler = from_atlas ? frame.results.table()->sampler : Sampler::of(settings, Sampling::Linear, last_level);
    std::string caption = method_names.at(static_cast<std::size_t>(side.method));
    if (side.method == Method::Ours && inspected->ground.main == Version::Stored) {
        caption = "As stored in the file";
    }
    if (side.method == Method::NoMips) {
        scene.sampler.max_lod = 0;
    } else if (scene.sampler.max_lod < last_level) {
        caption += fmt::format(", up to level {}", scene.sampler.max_lod);
    }
    const bool ready = scene.ground.chain != nullptr && scene.wall.chain != nullptr;
    if (ready && (scene != side.drawn || inspected != side.drawn_from.lock() || size != side.picture.size())) {
        renderer_.draw(scene, size, side.picture);
        side.drawn = scene;
        side.drawn_from = inspected;
    }
    show_picture(side.picture, corner);
    draw_plate(corner + glm::vec2(static_cast<float>(size.width) - 10, 10), {1, 0}, caption);
}

void DistanceWorkspace::draw_view(Frame& frame) {
    const Viewport view = Viewport::fill("distance view");
    move_camera(view);
    const Inspected* inspected = frame.results.inspected().get();
    if (inspected != nullptr) {
        constexpr int gap = 2;
        const Size size{split_ ? std::max((view.size.width - gap) / 2, 1) : view.size.width, view.size.height};
        if (split_) {
            draw_side(frame, sides_[0], view.corner, size);
        }
        draw_side(frame, sides_[1], view.corner + glm::vec2(view.size.width - size.width, 0), size);
        if (scene_.tint_by_level) {
            draw_level_legend(view, inspected->ground.chain()->level_count());
        }
    }
    draw_staleness(view, inspected != nullptr, frame.results.inspected_freshness());
}

void DistanceWorkspace::draw_controls(Frame& frame) {
    heading("Sampler of the whole project");
    // The view has its own choice of no mips, so the project's switch shows only as a way back.
    draw_project_settings(frame, SettingGroup::Sampler, {frame.project.settings.sampler.no_mips ? "" : "no_mips"});
    constexpr const char* driver_tip = "Let this computer's driver filter anisotropically in its own way, instead of "
                                       "by the OpenGL specification's example";
    property("Driver's taps", driver_tip);
    ImGui::Checkbox("##driver", &scene_.driver_taps);
    mark_last_item("Driver's taps");
    tooltip(driver_tip);

    heading("Camera");
    Camera& camera = scene_.camera;
    slider("Orbit", "The direction that the camera looks from", camera.yaw_degrees, {-180, 180}, "%.0f°");
    slider("Tilt", "How steeply the camera looks down", camera.pitch_degrees, {lowest_pitch, Camera::max_pitch_degrees},
           "%.0f°");
    slider("Distance", "From the point looked at, in widths of the image", camera.distance,
           {nearest_distance, farthest_distance}, "%.1f", ImGuiSliderFlags_Logarithmic);
    slider("Field of view", "From the top of the view to its bottom", camera.field_of_view_degrees, {10, 120}, "%.0f°");
    slider("Glide speed", "In widths of the image a second", glide_speed_, {0.01F, 2}, "%.2f",
           ImGuiSliderFlags_Logarithmic);

    heading(frame.selection.subject.kind == Subject::Kind::Texture ? "Mips of this texture" : "Mips of the atlas");
    draw_subject_settings(frame);
}

}  // namespace mipwright
