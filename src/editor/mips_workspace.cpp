#include "mips_workspace.h"

#include "base/text.h"
#include "setting_widgets.h"
#include "subject_list.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>

namespace mipwright {
namespace {

constexpr float strip_height = 132;

glm::vec2 extent_of(Size size) {
    return {size.width, size.height};
}

std::string size_label(Size size) {
    return fmt::format("{}×{}", size.width, size.height);
}

void draw_texel_value(const Viewport& view, const ImageView& level, glm::vec2 share, const TexelStyle& style) {
    const float reach = style.tiled ? 1.5F : 0.5F;
    if (!view.hovered || std::max(std::abs(share.x - 0.5F), std::abs(share.y - 0.5F)) >= reach) {
        return;
    }
    const glm::ivec2 place(glm::floor(share * extent_of(level.size)));
    const int x = wrapped(place.x, level.size.width, style.wrap);
    const int y = wrapped(place.y, level.size.height, style.wrap);
    const TexelCodes codes = level.texel(x, y);
    const std::string value =
        fmt::format("x {}  y {}      R {}  G {}  B {}  A {}", x, y, codes[0], codes[1], codes[2], codes[3]);
    const glm::vec2 corner = view.corner + glm::vec2(10, view.extent().y - 36);
    const auto channel = [&](int index) { return codes.at(index) * 255 / max_code(level.format); };
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + 26.0F), colour::text, 5);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner + 1.0F), im(corner + 25.0F),
                                              IM_COL32(channel(0), channel(1), channel(2), 255), 4);
    draw_plate(corner + glm::vec2(30, 0), {0, 0}, value);
}

void fact(std::string_view label, const std::string& value) {
    constexpr float label_width = 104;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    draw_text(corner + glm::vec2(label_width, 0), ImGui::GetContentRegionAvail().x - label_width, value);
    text(label, colour::quiet_text);
}

void draw_face_choice(Frame& frame) {
    const Block& block = *frame.project.find_block(frame.selection.block.value());
    property("Face", "Which of the block's faces to inspect");
    if (ImGui::BeginCombo("##face", block.shape->faces[frame.selection.face].name.c_str())) {
        for (int face = 0; face < std::ssize(block.faces); ++face) {
            if (ImGui::Selectable(block.shape->faces[face].name.c_str(), face == frame.selection.face)) {
                frame.selection.face = face;
            }
        }
        ImGui::EndCombo();
    }
}

}  // namespace

void MipsWorkspace::run(Command command, Frame& /*frame*/) {
    if (command == Command::Frame) {
        pan_zoom_.fit();
    } else if (command == Command::PreviousLevel || command == Command::NextLevel) {
        level_ += command == Command::NextLevel ? 1 : -1;
    }
}

void MipsWorkspace::draw(Frame& frame) {
    const std::shared_ptr<const Inspected> inspected = frame.results.inspected();
    if (inspected) {
        if (std::exchange(shown_subject_, inspected->subject) != inspected->subject) {
            pan_zoom_.fit();
        }
        level_ = std::clamp(level_, 0, inspected->main.ours->level_count() - 1);
        style_.wrap = inspected->main.settings.wrap;
    }
    frame.hint = "Drag to pan, scroll to zoom. Left and Right step through the levels.";

    bare_pane("above the strip", {0, -strip_height - pane_gap}, [&] {
        three_panes(widths_, {.left = [&] { draw_subject_list(frame); },
                              .tools = [&] { draw_toolbar(frame); },
                              .view = [&] { draw_view(frame); },
                              .right =
                                  [&] {
                                      pane("details", {0, 0}, [&] { draw_details(frame); });
                                  }});
    });
    pane("strip", {0, 0}, [&] {
        if (inspected) {
            draw_strip(frame, inspected->main.ours);
        }
    });
}

void MipsWorkspace::draw_toolbar(Frame& frame) {
    constexpr std::array<std::string_view, 4> channel_names{"R", "G", "B", "A"};
    for (int channel = 0; channel < 4; ++channel) {
        toggle(
            {.label = channel_names.at(channel), .tip = "Show this channel. One alone is shown as grey", .width = 28},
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

void MipsWorkspace::draw_view(Frame& frame) {
    const Viewport view = Viewport::fill("mip view");
    const Inspected* inspected = frame.results.inspected().get();
    if (inspected != nullptr) {
        const Texture& chain = *inspected->main.ours;
        const ImageView level = chain.levels[level_].view();
        pan_zoom_.update(view, extent_of(one_size_ ? chain.size() : level.size), extent_of(level.size),
                         extent_of(chain.size()) * (style_.tiled ? 3.0F : 1.0F), true);
        view_picture_.show(
            frame, inspected->main.ours,
            {{level_, {0, 0, view.size.width, view.size.height}, pan_zoom_.origin(), pan_zoom_.extent(), style_}},
            view);
        draw_plate(view.corner + 10.0F, {0, 0}, fmt::format("Level {}   {}", level_, size_label(level.size)));
        draw_plate(view.corner + view.extent() - 10.0F, {1, 1},
                   fmt::format("{:.0f}%", 100 * pan_zoom_.extent().x / extent_of(level.size).x), colour::quiet_text);
        draw_texel_value(view, level, pan_zoom_.share_at(view.pointer()), style_);
    }
    draw_staleness(view, inspected != nullptr, frame.results.inspected_freshness());
}

void MipsWorkspace::draw_strip(Frame& frame, const std::shared_ptr<const Texture>& chain) {
    constexpr float widest_slot = 124;
    constexpr float thumbnail_side = 58;
    const Viewport strip = Viewport::fill("strip");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(strip.corner), im(strip.corner + strip.extent()), colour::pane);
    const float slot_width =
        std::floor(std::min(widest_slot, strip.extent().x / static_cast<float>(chain->level_count())));
    const glm::vec2 top = extent_of(chain->size());
    const float fit = thumbnail_side / std::max(top.x, top.y);

    TexelStyle style = style_;
    style.grid = false;
    style.tiled = false;
    std::vector<TexelView> views;
    for (int level = 0; level < chain->level_count(); ++level) {
        const float left = slot_width * static_cast<float>(level);
        const ImRect slot(im(strip.corner + glm::vec2(left, 0)),
                          im(strip.corner + glm::vec2(left + slot_width - 2, strip.extent().y)));
        const bool hovered = strip.hovered && slot.Contains(ImGui::GetMousePos());
        mark(fmt::format("level/{}", level), slot);
        if (hovered && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            level_ = level;
        }
        if (hovered || level == level_) {
            list.AddRectFilled(slot.Min, slot.Max, level == level_ ? colour::selected : colour::raised, 5);
        }

        const Image& image = chain->levels[level];
        const glm::vec2 extent = glm::max(glm::round((one_size_ ? top : extent_of(image.size())) * fit), 1.0F);
        views.push_back(
            {level,
             {static_cast<int>(left), 5, static_cast<int>(slot_width) - 2, static_cast<int>(thumbnail_side)},
             glm::round((glm::vec2(slot_width - 2, thumbnail_side) - extent) / 2.0F),
             extent,
             style});
        float y = slot.Min.y + thumbnail_side + 7;
        for (const std::string& line :
             {fmt::format("Level {}", level), size_label(image.size()), byte_count(image.bytes().size())}) {
            const float width = std::min(text_width(line, Font::Small) + 1, slot.GetWidth());
            draw_text({slot.GetCenter().x - width / 2, y}, width, line,
                      y < slot.Min.y + thumbnail_side + 8 ? colour::text : colour::quiet_text, Font::Small);
            y += 15;
        }
    }
    strip_picture_.show(frame, chain, views, strip);
}

void MipsWorkspace::draw_details(Frame& frame) const {
    if (const Inspected* inspected = frame.results.inspected().get()) {
        constexpr std::array<std::string_view, 3> alpha_names{"opaque", "cut-out", "partly clear"};
        const Texture& chain = *inspected->main.ours;
        draw_text(vec(ImGui::GetCursorScreenPos()), ImGui::GetContentRegionAvail().x, inspected->name, colour::text,
                  Font::Heading);
        ImGui::NewLine();
        fact("Size", size_label(chain.size()));
        fact("Texels", fmt::format("{}, {}", name_of(chain.format()),
                                   chain.colour_space == ColourSpace::Srgb ? "sRGB" : "linear"));
        fact("Alpha", std::string(name_in(alpha_names, inspected->main.alpha)));
        fact("Chain", fmt::format("{}, {}", counted(chain.levels.size(), "level"), byte_count(chain.byte_size())));
    }
    if (frame.selection.subject.kind == Subject::Kind::Block) {
        draw_face_choice(frame);
    }
    draw_subject_settings(frame);
    if (frame.selection.subject.kind == Subject::Kind::Texture) {
        ImGui::Dummy({0, 4});
        frame.command_button(Command::ExportMips, false, ImGui::GetContentRegionAvail().x);
    }
}

}  // namespace mipwright
