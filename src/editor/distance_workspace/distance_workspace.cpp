#include "distance_workspace/distance_workspace.h"

#include "panels/subject_list.h"
#include "panels/subject_settings.h"
#include "pipeline/shader_file.h"
#include "remedy_panels.h"
#include "score_panels.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr std::array<std::string_view, method_names.size()> method_tips{
    "Level 0 at every distance, as a texture loaded at run time is drawn",
    "The usual quick method: it averages sRGB codes, truncates and ignores alpha",
    "The mips and the sampler as they are set now",
    "As it was when Tune was last pressed",
    "What Tune last found",
    "What the picture should be: hundreds of samples of level 0 for each pixel",
    "Amber where a read takes some of another UV island, and magenta where two share a texel"};
constexpr std::array<std::string_view, 5> stage_names{"Ground and wall", "Ground", "Wall", "Block grid", "Model"};

constexpr float nearest_distance = 0.05F;
constexpr float farthest_distance = 5000;
constexpr float score_strip_height = 138;

bool needs_tuning(Method method) {
    return method == Method::BeforeTuning || method == Method::Tuned;
}

void method_choice(const Frame& frame, const std::string& name, Method& method) {
    ImGui::SetNextItemWidth(122);
    combo({name, name_in(method_names, method), "What this side of the view is drawn with"}, [&] {
        for (std::size_t index = 0; index < method_names.size(); ++index) {
            const auto choice = static_cast<Method>(index);
            const bool has_islands = frame.results.inspected() && frame.results.inspected()->main[Version::Islands];
            ImGui::BeginDisabled((needs_tuning(choice) && frame.lab.tuning() == nullptr) ||
                                 (choice == Method::Islands && !has_islands));
            method = option(name, method_names.at(index), choice == method) ? choice : method;
            ImGui::EndDisabled();
            tooltip(method_tips.at(index));
        }
    });
}

void save_shader(Frame& frame) {
    const std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture);
    const MipSettings mips = texture ? texture->mips : frame.project.settings.mips;
    SamplerSettings sampler = sampler_settings(frame.project, frame.selection.subject);
    if (const Inspected* subject = frame.results.inspected().get()) {
        sampler.alpha_mode = alpha_mode_for(subject->main.alpha, sampler.alpha_mode, subject->main.settings);
    }
    const Sampler shown = frame.lab.look(frame.project).sampler;
    sampler.sampling = shown.sampling;
    // The texture must be made, shown and tuned for what is saved. A bias for the plain sampler would blur our filter.
    if (shown.reads == 0) {
        sampler.reads = usual_reads;
        sampler.lod_bias = 0;
    }
    if (shown.reads == 0 && texture) {
        frame.edit(ApplyTuning{.texture = texture->path, .reads = usual_reads});
    }
    frame.output = {
        "Save the shader as .glsl, .hlsl or .gdshaderinc",
        "mw_sample.glsl",
        [mips, sampler](const Path& file, Progress& /*progress*/) { return write_shader(file, mips, sampler); },
        {shader_extensions.begin(), shader_extensions.end()}};
}

}  // namespace

void DistanceWorkspace::run(Command command, Frame& frame) {
    if (command == Command::Frame) {
        set_stage(frame, setup_.scene.stage);
    } else if (command == Command::Glide) {
        gliding_ = !gliding_;
    } else if (command == Command::SaveView) {
        view_.save(frame);
    } else if (command == Command::SaveReplay) {
        view_.replay.save(frame);
    } else if (command == Command::SaveShader) {
        save_shader(frame);
    }
}

void DistanceWorkspace::set_stage(const Frame& frame, Stage stage) {
    DistanceScene& scene = setup_.scene;
    scene.stage = stage;
    scene.travel = 0;
    scene.camera = stage == Stage::Blocks ? overview_camera(frame.project, picture_size_) : first_camera(stage);
    if (const std::shared_ptr<const IndexedMesh> model = frame.scene.mesh(); model && stage == Stage::Model) {
        model_camera_ = std::min(model_camera_, static_cast<int>(model->cameras.size()) - 1);
        scene.camera = model->camera(model_camera_, picture_size_);
    }
    free_field_of_view_ = scene.camera.field_of_view_degrees;
    panel_needs_placing_ = true;
}

void DistanceWorkspace::follow(const Frame& frame) {
    if (setup_.scene.stage == Stage::Blocks && frame.selection.subject.kind != Subject::Kind::Page) {
        set_stage(frame, Stage::Corner);
    }
    // The view must have its size before a model can be fitted into it.
    if (const Path model = frame.scene.mesh() ? frame.scene.mesh()->file : Path();
        model != model_seen_ && (model.empty() || picture_size_ != Size{1, 1})) {
        model_seen_ = model;
        model_camera_ = 0;
        set_stage(frame, model.empty() ? Stage::Corner : Stage::Model);
    }
    setup_.scene.driver_taps = frame.selection.gpu.driver != nullptr;
    const bool shows_tuning = std::ranges::any_of(setup_.sides, needs_tuning);
    if (std::exchange(tunings_seen_, frame.lab.tuning_count()) != frame.lab.tuning_count()) {
        sides_before_tuning_ = shows_tuning ? sides_before_tuning_ : setup_.sides;
        // Current is what was tuned, and goes on to show an undo or a change by hand.
        setup_.sides = {Method::BeforeTuning, Method::Current};
        setup_.pairing = setup_.pairing == Pairing::Wipe ? Pairing::Wipe : Pairing::Beside;
    }
    for (std::size_t side = 0; side < 2 && frame.lab.tuning() == nullptr; ++side) {
        setup_.sides.at(side) =
            needs_tuning(setup_.sides.at(side)) ? sides_before_tuning_.at(side) : setup_.sides.at(side);
    }
    if (gliding_) {
        constexpr float longest_step_seconds = 0.25F;
        setup_.scene.travel += setup_.glide_speed * std::min(ImGui::GetIO().DeltaTime, longest_step_seconds);
    }
}

void DistanceWorkspace::draw(Frame& frame) {
    follow(frame);
    frame.selection.is_on_model = setup_.scene.stage == Stage::Model;
    frame.animating = frame.animating || gliding_ || (frame.scene.mesh() && model_seen_.empty());
    frame.hint = setup_.stereo && setup_.scene.stage == Stage::Blocks
                     ? "Drag to orbit, with Shift to pan. Click to inspect the face under the crosshair."
                     : "Drag to orbit, scroll to move closer. Space glides: shimmer shows only in motion.";
    three_panes(frame, {216, 300},
                {.left = [&] { draw_subject_list(frame, &texture_order_); },
                 .tools = [&] { draw_toolbar(frame); },
                 .view = [&] { draw_view(frame); },
                 .right =
                     [&] {
                         pane("controls", {0, 0}, [&] { draw_controls(frame); });
                     },
                 .below = [&] { draw_score_strip(frame); },
                 .below_height = score_strip_height});
}

void DistanceWorkspace::draw_toolbar(Frame& frame) {
    ImGui::BeginDisabled(setup_.stereo || setup_.pairing == Pairing::Alone);
    method_choice(frame, "left side", setup_.sides[0]);
    ImGui::EndDisabled();
    ImGui::SameLine(0, 2);
    method_choice(frame, "right side", setup_.sides[1]);
    ImGui::SameLine(0, 12);
    int pairing = static_cast<int>(setup_.pairing);
    if (segments(std::array{Button{.label = "Beside", .tip = "Show the two side by side"},
                            Button{.label = "Wipe", .tip = "Drag a line that parts the two"},
                            Button{.label = "Heat", .tip = "Show how far the two are apart"},
                            Button{.label = "One", .tip = "Show only the right side"}},
                 pairing)) {
        setup_.pairing = static_cast<Pairing>(pairing);
        setup_.stereo = false;
        panel_needs_placing_ = true;
    }

    Button glide = button_for(Command::Glide);
    glide.icon = gliding_ ? icon::pause : icon::play;
    align_right(width_of(glide) + 36);
    toggle(glide, gliding_);
    ImGui::SameLine(0, 2);
    frame.command_button(Command::Frame, true, 34);
}

void DistanceWorkspace::draw_switches(Frame& frame) {
    ImGui::SetNextItemWidth(150);
    combo({"Scene", name_in(stage_names, setup_.scene.stage)}, [&] {
        for (std::size_t index = 0; index < stage_names.size(); ++index) {
            const auto stage = static_cast<Stage>(index);
            ImGui::BeginDisabled((stage == Stage::Blocks && !frame.results.table()) ||
                                 (stage == Stage::Model && !frame.scene.mesh()));
            if (option("Scene", stage_names.at(index), stage == setup_.scene.stage)) {
                frame.selection.subject =
                    stage == Stage::Blocks ? Subject{Subject::Kind::Page} : frame.selection.subject;
                set_stage(frame, stage);
            }
            ImGui::EndDisabled();
        }
        if (option("Scene", info_of(Command::OpenModel).label, false)) {
            frame.commands.push_back(Command::OpenModel);
        }
    });
    ImGui::SameLine(0, 12);
    toggle({.label = "Tint levels", .tip = "Colour each pixel by the mip level that it reads"},
           setup_.scene.tint_by_level);
    ImGui::SameLine(0, 2);
    toggle({.label = "Magnifier", .tip = "Enlarge the pixels under the pointer"}, setup_.magnifier);
    ImGui::SameLine(0, 2);
    if (toggle({.label = "Stereo",
                .tip = "Show the right side to two eyes. Moiré that differs between them is worst in VR"},
               setup_.stereo)) {
        panel_needs_placing_ = true;
    }
    ImGui::SameLine(0, 2);
    if (toggle({.label = "Replay", .tip = "Record a glide, play it on a panel in the scene, and save it as a GIF"},
               setup_.replay) &&
        setup_.replay) {
        view_.replay.record();
        panel_needs_placing_ = true;
    }
    align_right(34);
    frame.command_button(Command::SaveView, true, 34);
}

glm::vec2 DistanceWorkspace::distance_range(const Frame& frame) const {
    const std::shared_ptr<const IndexedMesh> model = setup_.scene.stage == Stage::Model ? frame.scene.mesh() : nullptr;
    return model ? glm::vec2(1e-4F, 2e3F) * std::max(model->radius(), 1e-9F)
                 : glm::vec2(nearest_distance, farthest_distance);
}

void DistanceWorkspace::draw_model_cameras(const Frame& frame) {
    const std::shared_ptr<const IndexedMesh> model = frame.scene.mesh();
    if (!model || setup_.scene.stage != Stage::Model || model->cameras.empty()) {
        return;
    }
    const auto name_at = [&](int index) {
        return index < 0 || index >= std::ssize(model->cameras) ? "The whole model" : model->cameras[index].name;
    };
    property("Look from", "One of the model's own cameras, which its scores come from");
    combo({"Look from", name_at(model_camera_)}, [&] {
        for (int index = -1; index < std::ssize(model->cameras); ++index) {
            ImGui::PushID(index);
            if (option("Look from", name_at(index), index == model_camera_)) {
                model_camera_ = index;
                set_stage(frame, Stage::Model);
            }
            ImGui::PopID();
        }
    });
}

void DistanceWorkspace::move_camera(const Frame& frame, const Viewport& view, bool left_button_orbits) {
    constexpr float distance_per_notch = 0.87F;
    Camera& camera = setup_.scene.camera;
    const glm::vec2 drag =
        (left_button_orbits ? view.drag(ImGuiMouseButton_Left) : glm::vec2(0)) + view.drag(ImGuiMouseButton_Right);
    const bool pans = ImGui::GetIO().KeyShift;
    if (setup_.scene.stage >= Stage::Blocks) {
        camera.pan((view.drag(ImGuiMouseButton_Middle) + (pans ? drag : glm::vec2(0))) * display_scale(),
                   picture_size_);
    }
    const float degrees_per_pixel =
        pans ? 0 : std::max(camera.field_of_view_degrees, setup_.scene.stage == Stage::Model ? 60.0F : 0.0F) / 250;
    camera.orbit(-drag.x * degrees_per_pixel, drag.y * degrees_per_pixel);
    camera.pitch_degrees =
        setup_.scene.stage == Stage::Model ? camera.pitch_degrees : std::max(camera.pitch_degrees, 0.0F);
    camera.distance = std::clamp(camera.distance * std::pow(distance_per_notch, view.wheel()), distance_range(frame).x,
                                 distance_range(frame).y);
}

// As the plot has it: the middle of the view is that far along a floor, or a wall, from eye height.
void DistanceWorkspace::look_from(const Frame& frame, double metres) {
    Camera& camera = setup_.scene.camera;
    const float angle =
        std::min(glm::degrees(static_cast<float>(std::asin(std::min(Viewing::eye_height_metres / metres, 1.0)))),
                 Camera::max_pitch_degrees);
    camera.distance =
        std::clamp(static_cast<float>(metres) / tile_size_of(frame), distance_range(frame).x, distance_range(frame).y);
    if (setup_.scene.stage == Stage::Wall) {
        camera.yaw_degrees = angle;
        camera.pitch_degrees = 0;
    } else if (setup_.scene.stage != Stage::Model) {
        camera.pitch_degrees = angle;
        camera.target.y = setup_.scene.stage == Stage::Blocks ? camera.target.y : 0;
    }
    // At an angle, the corner's wall would come between.
    camera.yaw_degrees =
        setup_.scene.stage == Stage::Corner ? std::clamp(camera.yaw_degrees, 0.0F, 90.0F) : camera.yaw_degrees;
    panel_needs_placing_ = true;
}

void DistanceWorkspace::draw_view(Frame& frame) {
    toolbar("switches", [&] { draw_switches(frame); });
    if (setup_.replay) {
        toolbar("replay", [&] { view_.replay.draw_toolbar(frame); });
    }
    const Viewport view = Viewport::fill("distance view");
    picture_size_ = LabView::composition_of(setup_).parts(view.pixels())[1].size();
    Camera& camera = setup_.scene.camera;
    camera.field_of_view_degrees = free_field_of_view_;
    if (const std::optional<Screen> screen = sampler_settings(frame.project, frame.selection.subject).screen) {
        camera.set_focal_pixels(focal_pixels_of(*screen), picture_size_);
    }
    move_camera(frame, view, !view_.use_pointer(frame, setup_, view));
    if (std::exchange(panel_needs_placing_, false)) {
        view_.replay.place_panel(camera, picture_size_);
    }
    const bool has_picture = frame.results.inspected() || frame.selection.is_on_model;
    if (has_picture) {
        view_.draw(frame, setup_, view);
    }
    draw_staleness(view, has_picture, frame.results.inspected_freshness());
}

void DistanceWorkspace::draw_score_strip(Frame& frame) {
    std::vector<Method> sides(setup_.sides.begin() + (setup_.stereo || setup_.pairing == Pairing::Alone ? 1 : 0),
                              setup_.sides.end());
    std::erase_if(sides, [](Method side) { return side >= Method::Reference; });
    sides.resize(std::max<std::size_t>(sides.size(), 1), Method::Current);
    const Camera& camera = setup_.scene.camera;
    if (const std::optional<double> metres =
            draw_scores(frame, sides, camera.focal_pixels(picture_size_), camera.distance * tile_size_of(frame))) {
        look_from(frame, *metres);
        frame.animating = true;
    }
}

void DistanceWorkspace::draw_camera_controls(Frame& frame) {
    draw_model_cameras(frame);
    draw_subject_sampler(frame, true);
    Camera& camera = setup_.scene.camera;
    ImGui::BeginDisabled(sampler_settings(frame.project, frame.selection.subject).screen.has_value());
    slider("Field of view",
           "From the top of the view to its bottom. With a screen chosen, the view is the middle of that screen",
           free_field_of_view_, {10, 120}, "%.0f°");
    ImGui::EndDisabled();
    slider("Orbit", "The direction that the camera looks from", camera.yaw_degrees, {-180, 180}, "%.0f°");
    slider("Tilt", "How steeply the camera looks down", camera.pitch_degrees,
           {frame.selection.is_on_model ? -Camera::max_pitch_degrees : 0, Camera::max_pitch_degrees}, "%.0f°");
    const float tile_size = tile_size_of(frame);
    float metres = camera.distance * tile_size;
    slider("Distance", "From the point looked at", metres, distance_range(frame) * tile_size, "%.2f m",
           ImGuiSliderFlags_Logarithmic);
    mark_last_item("camera at/" + metres_text(metres));
    camera.distance = metres == camera.distance * tile_size ? camera.distance : metres / tile_size;
    slider("Glide speed", "In widths of a tile a second", setup_.glide_speed, {0.01F, 2}, "%.2f",
           ImGuiSliderFlags_Logarithmic);
    slider("Eye distance", "Between the eyes in stereo", setup_.eye_millimetres, {0, 300}, "%.0f mm");
}

void DistanceWorkspace::draw_sampler_switches(Frame& frame) {
    bool uses_driver = frame.selection.gpu.driver != nullptr;
    checkbox("This driver",
             "Draw, score and tune with this computer's OpenGL, instead of the specification's example sampler",
             uses_driver);
    if (uses_driver != (frame.selection.gpu.driver != nullptr)) {
        frame.selection.gpu.driver = uses_driver ? frame.gpu.driver() : nullptr;
    }
    if (setup_.scene.stage == Stage::Blocks) {
        checkbox("Plain sampler", "Draw as a game without our shader does. This does not change the scores",
                 setup_.scene.plain_sampler);
    }
}

void DistanceWorkspace::draw_controls(Frame& frame) {
    draw_tuning(frame);
    if (frame.cure) {
        setup_.sides = {Method::Current, Method::Reference};
        setup_.pairing = setup_.pairing == Pairing::Wipe ? Pairing::Wipe : Pairing::Beside;
        setup_.stereo = false;
    }
    ImGui::Spacing();
    int tab = static_cast<int>(tab_);
    const bool is_texture = frame.selection.subject.kind == Subject::Kind::Texture;
    segments(std::array{Button{.label = "Sampler",
                               .tip = is_texture ? "How the game reads this texture" : "How the game reads the atlas"},
                        Button{.label = "Texture", .tip = "How the mips are made"},
                        Button{.label = "Camera", .tip = "The screen, sizes and the camera"},
                        Button{.label = "Advice", .tip = "What is wrong, and what to try"}},
             tab, ImGui::GetContentRegionAvail().x);
    tab_ = static_cast<Tab>(tab);
    ImGui::BeginChild(static_cast<ImGuiID>(tab + 1));
    if (tab_ == Tab::Sampler) {
        draw_subject_sampler(frame, false);
        draw_sampler_switches(frame);
    } else if (tab_ == Tab::Mips) {
        draw_subject_settings(frame);
    } else if (tab_ == Tab::Camera) {
        draw_camera_controls(frame);
    } else {
        draw_findings(frame, setup_.scene.camera.focal_pixels(picture_size_));
    }
    ImGui::EndChild();
}

}  // namespace mipwright
