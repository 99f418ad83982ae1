#include "mips_workspace/mips_workspace.h"

#include "base/text.h"
#include "image/float_rows.h"
#include "image/srgb.h"
#include "panels/subject_list.h"
#include "panels/subject_settings.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

constexpr float strip_height = 132;

std::string stored_values(const ImageView& level, int x, int y) {
    const std::array<float, 4> texel = stored_texel(level, x, y);
    std::string values;
    for (std::size_t plane = 0; plane < texel.size(); ++plane) {
        const char name = "RGBA"[plane];
        if (info_of(level.format).channels.find(ChannelSource::choices[plane]) == std::string_view::npos) {
            continue;
        }
        values += is_float(level.format)
                      ? fmt::format("  {} {:.4g}", name, texel.at(plane))
                      : fmt::format("  {} {:.0f}", name, texel.at(plane) * static_cast<float>(max_code(level.format)));
    }
    return values;
}

void draw_texel_value(const Viewport& view, const ImageView& level, glm::vec2 share, const TexelStyle& style) {
    const float reach = style.tiled ? 1.5F : 0.5F;
    if (!view.hovered || std::max(std::abs(share.x - 0.5F), std::abs(share.y - 0.5F)) >= reach) {
        return;
    }
    const glm::ivec2 place(glm::floor(share * extent_of(level.size)));
    const int x = wrapped(place.x, level.size.width, style.wrap);
    const int y = wrapped(place.y, level.size.height, style.wrap);
    const glm::vec2 corner = view.corner + glm::vec2(10, view.extent().y - 36);
    const auto shown = [&, texel = stored_texel(level, x, y)](int plane) {
        const float value = std::isfinite(texel.at(plane)) ? texel.at(plane) : 0;
        return is_float(level.format) ? static_cast<float>(linear_to_srgb(value * std::exp2(style.exposure_stops)))
                                      : value;
    };
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + 26.0F), colour::text, 5);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner + 1.0F), im(corner + 25.0F),
                                              ImColor(shown(0), shown(1), shown(2)), 4);
    draw_plate(corner + glm::vec2(30, 0), {0, 0}, fmt::format("x {}  y {}    {}", x, y, stored_values(level, x, y)));
}

void draw_facts(const std::string& name, const Inspection& inspection, const Texture& chain) {
    constexpr std::array<std::string_view, 3> alpha_names{"opaque", "cut-out", "partly clear"};
    draw_text(vec(ImGui::GetCursorScreenPos()), ImGui::GetContentRegionAvail().x, name, colour::text, Font::Heading);
    ImGui::NewLine();
    wrapped_text(fmt::format("{}, {}, {}\n{}, {}, {}{}", size_label(chain.size()),
                             counted(chain.levels.size(), "level"),
                             byte_count(chain.byte_size() * inspection.layer_count), name_of(chain.format()),
                             chain.colour_space == ColourSpace::Srgb ? "sRGB" : "linear",
                             name_in(alpha_names, inspection.alpha), chain.premultiplied ? ", premultiplied" : ""),
                 colour::quiet_text, Font::Small);
}

void draw_role_choice(Frame& frame, const LooseTexture& texture, const RoleChoice& choice) {
    int role = static_cast<int>(choice.role);
    segments(std::array{Button{.label = "Colour", .tip = "A colour texture, filtered in linear space"},
                        Button{.label = "Normals", .tip = "A normal map, renormalised in each level"},
                        Button{.label = "Data", .tip = "Numbers, such as roughness, which are averaged as they are"}},
             role, ImGui::GetContentRegionAvail().x);
    const std::string reason = fmt::format("{}{}.", choice.is_guess ? "Guessed: " : "Since ", choice.reason);
    wrapped_text(reason, colour::quiet_text, Font::Small);
    mark_last_item("role/" + std::string(name_in(role_names, choice.role)));
    if (role != static_cast<int>(choice.role)) {
        SetTexture edit{texture};
        edit.texture.mips.role = static_cast<Role>(role);
        // These would overrule it.
        edit.texture.mips.normal = false;
        edit.texture.mips.colour_space.reset();
        frame.edit(edit);
    }
}

// Returns whether a face was clicked.
bool draw_layer_choice(Frame& frame, const Inspection& inspection) {
    bool wants_face = false;
    const int faces = inspection.cube ? static_cast<int>(TextureLayers::face_names.size()) : 1;
    const int layer = std::min(frame.selection.layer, inspection.layer_count - 1);
    int element = layer / faces;
    int face = layer % faces;
    if (inspection.layer_count > faces) {
        property("Layer", "Which layer of the array to inspect");
        ImGui::SliderInt("##layer", &element, 0, inspection.layer_count / faces - 1, "%d",
                         ImGuiSliderFlags_AlwaysClamp);
        mark_last_item("Layer");
    }
    if (inspection.cube) {
        std::vector<Button> choices;
        choices.reserve(faces);
        for (const std::string_view name : TextureLayers::face_names) {
            choices.push_back({.label = name, .tip = "Inspect this face of the cube map"});
        }
        wants_face = segments(choices, face, ImGui::GetContentRegionAvail().x);
    }
    if (element * faces + face != layer) {
        frame.selection.layer = element * faces + face;
    }
    return wants_face;
}

void draw_face_choice(Frame& frame) {
    const std::vector<ShapeFace>& faces = frame.selection.look_in(frame.project).shape->faces;
    property("Face", "Which of the block's faces to inspect");
    combo({"Face", faces[std::min<std::size_t>(frame.selection.face, faces.size() - 1)].name}, [&] {
        for (int face = 0; face < std::ssize(faces); ++face) {
            if (option("Face", faces[face].name, face == frame.selection.face)) {
                frame.selection.face = face;
            }
        }
    });
}

}  // namespace

void MipsWorkspace::run(Command command, Frame& /*frame*/) {
    if (command == Command::Frame) {
        pan_zoom_.fit();
        sky_camera_ = {.field_of_view_degrees = sky_camera_.field_of_view_degrees};
    } else if (command == Command::PreviousLevel || command == Command::NextLevel) {
        level_ += command == Command::NextLevel ? 1 : -1;
    } else if (command == Command::FlipComparison) {
        comparison_.flip();
    }
}

void MipsWorkspace::follow(const Inspected& inspected) {
    const Texture& chain = *inspected.main[comparison_.leading(inspected.main)];
    const bool resized = std::exchange(shown_size_, chain.size()) != chain.size();
    if (std::exchange(shown_subject_, inspected.subject) != inspected.subject) {
        style_.exposure_stops = 0;
        pan_zoom_.fit();
    } else if (resized) {
        pan_zoom_.fit();
    }
    level_ = std::clamp(level_, 0, chain.level_count() - 1);
    style_.wrap = inspected.main.settings.tiling();
    style_.lit = style_.lit && inspected.main.shading.normal;
    style_.coding = inspected.main.shading.coding;
}

void MipsWorkspace::draw(Frame& frame) {
    const std::shared_ptr<const Inspected> inspected = frame.results.inspected();
    frame.hint = "Drag to pan, scroll to zoom. Left and Right step through the levels.";
    const auto draw_strip = [&] {
        if (inspected) {
            draw_level_strip(frame, inspected->main[comparison_.leading(inspected->main)], inspected->main.top_level,
                             style_, one_size_, strip_picture_, level_);
        }
    };
    if (inspected) {
        follow(*inspected);
    }
    three_panes(frame, {216, 300},
                {.left = [&] { draw_subject_list(frame); },
                 .tools = [&] { draw_toolbar(frame); },
                 .view = [&] { draw_centre(frame, inspected.get()); },
                 .right =
                     [&] {
                         pane("details", {0, 0}, [&] { draw_details(frame, inspected.get()); });
                     },
                 .below = draw_strip,
                 .below_height = strip_height});
}

void MipsWorkspace::draw_toolbar(Frame& frame) {
    constexpr std::array<std::string_view, 4> letters{"R", "G", "B", "A"};
    for (int channel = 0; channel < 4; ++channel) {
        toggle({.label = letters.at(channel), .tip = "Show this channel. One alone is shown as grey", .width = 28},
               style_.channels[channel]);
        ImGui::SameLine(0, channel < 3 ? 2 : 12);
    }
    toggle({.label = "Texels", .tip = "Draw a grid between texels, once zoomed in far enough"}, style_.grid);
    ImGui::SameLine(0, 2);
    toggle({.label = "Checker", .tip = "Show a checker under alpha, instead of black"}, style_.checker);
    ImGui::SameLine(0, 2);
    if (toggle({.label = "3×3", .tip = "Tile the image, to find seams and repetition"}, style_.tiled)) {
        pan_zoom_.fit();
    }
    ImGui::SameLine(0, 12);
    int sizing = one_size_ ? 0 : 1;
    segments(std::array{Button{.label = "One size", .tip = "Stretch every level to the size of level 0"},
                        Button{.label = "True size", .tip = "Show texels at the same size in every level"}},
             sizing);
    one_size_ = sizing == 0;

    const Button actual{.label = "1:1", .tip = "One pixel for each texel of level 0"};
    align_right(width_of(actual) + 36);
    if (button(actual)) {
        pan_zoom_.set_zoom(1);
    }
    ImGui::SameLine(0, 2);
    frame.command_button(Command::Frame, true, 34);
}

void MipsWorkspace::draw_centre(Frame& frame, const Inspected* inspected) {
    const bool is_cube = inspected != nullptr && inspected->main.cube;
    toolbar("comparing", [&] {
        int cube_view = static_cast<int>(cube_view_);
        if (is_cube) {
            if (segments(std::array{Button{.label = "Face", .tip = "One face, which can be compared"},
                                    Button{.label = "Cross", .tip = "All six, folded out"},
                                    Button{.label = "Sky", .tip = "From inside. Drag to look round"}},
                         cube_view)) {
                cube_view_ = static_cast<CubeView>(cube_view);
                pan_zoom_.fit();
            }
            ImGui::SameLine(0, 12);
        }
        if (is_cube && cube_view_ != CubeView::Face && frame.selection.compared.empty()) {
            ImGui::NewLine();
        } else {
            cube_view_ = is_cube ? CubeView::Face : cube_view_;
            comparison_.draw_toolbar(frame, inspected != nullptr ? &inspected->main : nullptr);
        }
    });
    if (inspected != nullptr) {
        // The choice just made may lead with a shorter chain.
        follow(*inspected);
        banners_.draw(frame, *inspected);
    }
    const Viewport view = Viewport::fill("mip view");
    if (is_cube && cube_view_ != CubeView::Face) {
        draw_cube(frame, inspected->main, view);
    } else if (inspected != nullptr) {
        draw_view(frame, inspected->main, view);
    }
    draw_staleness(view, inspected != nullptr,
                   frame.gpu.uploading() ? Freshness::Updating : frame.results.inspected_freshness());
}

void MipsWorkspace::draw_cube(Frame& frame, const Inspection& inspection, const Viewport& view) {
    const int level = std::min(level_, static_cast<int>(inspection.crosses.size()) - 1);
    const std::shared_ptr<const Texture>& cross = inspection.crosses[level];
    TexelStyle style = style_;
    style.tiled = false;
    if (cube_view_ == CubeView::Sky) {
        const glm::vec2 turn = view.drag(ImGuiMouseButton_Left) * sky_camera_.field_of_view_degrees / view.extent().y;
        sky_camera_.orbit(turn.x, -turn.y);
        sky_camera_.field_of_view_degrees =
            std::clamp(sky_camera_.field_of_view_degrees * std::pow(0.87F, view.wheel()), 5.0F, 120.0F);
        style.sky = sky_camera_;
        style.grid = false;
    } else {
        const glm::vec2 top = extent_of(inspection.crosses.front()->size());
        pan_zoom_.update(view, one_size_ ? top : extent_of(cross->size()), extent_of(cross->size()), top, true);
    }
    cube_picture_.show(frame, {cross},
                       {{0, {0, 0, view.size.width, view.size.height}, pan_zoom_.origin(), pan_zoom_.extent(), style}},
                       view);
    draw_plate(view.corner + 10.0F, {0, 0},
               fmt::format("Level {}   6 faces of {}", level, size_label(inspection.chain()->levels[level].size())));
}

void MipsWorkspace::draw_view(Frame& frame, const Inspection& inspection, const Viewport& view) {
    const Texture& chain = *inspection[comparison_.leading(inspection)];
    const Size size = chain.levels[level_].size();
    const bool button_is_taken = comparison_.use_pointer(view, inspection);
    const Viewport canvas = comparison_.canvas(view, inspection);
    pan_zoom_.update(canvas, extent_of(one_size_ ? chain.size() : size), extent_of(size),
                     extent_of(chain.size()) * (style_.tiled ? 3.0F : 1.0F), !button_is_taken);
    const ShownLevel pointed = comparison_.show(
        frame, inspection,
        {level_, {0, 0, canvas.size.width, canvas.size.height}, pan_zoom_.origin(), pan_zoom_.extent(), style_}, view);
    draw_plate(view.corner + 10.0F, {0, 0}, fmt::format("Level {}   {}", level_, size_label(size)));
    draw_plate(view.corner + view.extent() - 10.0F, {1, 1},
               fmt::format("{:.0f}%", 100 * pan_zoom_.extent().x / extent_of(size).x), colour::quiet_text);
    draw_texel_value(view, inspection[pointed.version]->levels[pointed.level].view(),
                     pan_zoom_.share_at(canvas.pointer()), style_);
}

// These change only what is shown, and appear only for the textures that they apply to.
void MipsWorkspace::draw_display_choices(const Inspection& inspection) {
    if (std::ranges::any_of(inspection.versions.values,
                            [](const auto& chain) { return chain && is_float(chain->format()); })) {
        slider("Exposure", "Brightens or darkens the view of floats, not the texels", style_.exposure_stops, {-12, 12},
               "%+.1f stops");
    }
    if (inspection.shading.normal) {
        toggle(
            {.label = "Lit", .tip = "Show the normals under a lamp. If bumps look like dents, flip green", .width = 96},
            style_.lit);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::BeginDisabled(!style_.lit);
        ImGui::SliderFloat("##lamp", &style_.light_degrees, 0, 360, "lamp at %.0f°", ImGuiSliderFlags_AlwaysClamp);
        ImGui::EndDisabled();
        mark_last_item("Lamp");
    }
}

void MipsWorkspace::draw_details(Frame& frame, const Inspected* inspected) {
    const std::optional<LooseTexture> texture = frame.project.texture_at(frame.selection.subject.texture);
    if (inspected != nullptr) {
        draw_facts(inspected->name, inspected->main, *inspected->main[comparison_.leading(inspected->main)]);
        if (texture) {
            draw_role_choice(frame, *texture, inspected->main.role);
        }
        cube_view_ = draw_layer_choice(frame, inspected->main) ? CubeView::Face : cube_view_;
        draw_display_choices(inspected->main);
    }
    if (frame.selection.subject.kind == Subject::Kind::Block) {
        draw_face_choice(frame);
    }
    int tab = static_cast<int>(tab_ == Tab::Channels && !texture ? Tab::Settings : tab_);
    segments(std::array{Button{.label = "Settings",
                               .tip = texture ? "How this texture's mips are made"
                                              : "How the mips of the whole atlas are made"},
                        Button{.label = "Channels",
                               .tip = "Take from other files: channels, roughness, islands, levels and faces",
                               .enabled = texture.has_value()},
                        Button{.label = "Measure", .tip = "Histogram, brightness, coverage and memory"}},
             tab, ImGui::GetContentRegionAvail().x);
    tab_ = static_cast<Tab>(tab);

    ImGui::BeginChild(static_cast<ImGuiID>(tab + 1));
    if (tab_ == Tab::Settings) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
        draw_subject_settings(frame);
        ImGui::PopStyleVar();
    } else if (tab_ == Tab::Channels && texture) {
        draw_channel_sources(frame, *texture);
    } else if (inspected != nullptr) {
        draw_measures(frame, inspected->main, comparison_.leading(inspected->main), comparison_.other(inspected->main),
                      style_.channels, level_);
    }
    ImGui::EndChild();
}

}  // namespace mipwright
