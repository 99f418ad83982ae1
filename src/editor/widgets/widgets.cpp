#include "widgets/widgets.h"
#include "widgets/text_shaper.h"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace mipwright {
namespace {

std::string drawable(std::string_view words, Font face = Font::Text) {
    return TextShaper::current().drawable(words, *font(face));
}

std::string end_within(float width, const std::string& whole, const char* separators, Font face) {
    std::string text = whole;
    for (std::size_t cut = 0; text_width(text, face) > width && cut != std::string::npos;) {
        cut = whole.find_first_of(separators, cut + 1);
        text = cut != std::string::npos ? "…" + whole.substr(cut) : text;
    }
    return text;
}

std::string caption_of(const Button& look) {
    if (look.icon == nullptr) {
        return std::string(look.label);
    }
    return look.icon_only ? look.icon : fmt::format("{}  {}", look.icon, look.label);
}

}  // namespace

void text(std::string_view words, ImU32 ink, Font face) {
    ImGui::PushFont(font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::TextUnformatted(drawable(words, face).c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void wrapped_text(std::string_view words, ImU32 ink, Font face) {
    ImGui::PushTextWrapPos();
    text(words, ink, face);
    ImGui::PopTextWrapPos();
}

void draw_text(glm::vec2 corner, float width, std::string_view words, ImU32 ink, Font face) {
    ImGui::PushFont(font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    corner = glm::floor(corner);
    const glm::vec2 end = corner + glm::vec2(width, ImGui::GetFontSize() + 2);
    const std::string own = drawable(words, face);
    const ImVec2 size = ImGui::CalcTextSize(own.c_str());
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), im(corner), im(end), end.x, end.x, own.c_str(),
                              own.c_str() + own.size(), &size);
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

float text_width(std::string_view words, Font face) {
    return std::ceil(font(face)->CalcTextSizeA(height_of(face), FLT_MAX, 0, drawable(words, face).c_str()).x);
}

std::string name_within(float width, const std::string& name, Font face) {
    std::string text = end_within(width, name, "/_", face);
    // What room is left goes to its start, or "cobblestone_wall" and "sandstone_wall" would look alike.
    for (std::size_t at = 0; text.starts_with(name.substr(0, at) + "…") && static_cast<unsigned char>(name[at]) < 0x80;
         ++at) {
        if (text_width(text + name[at], face) > width) {
            break;
        }
        text.insert(at, 1, name[at]);
    }
    return text;
}

std::string path_within(float width, const Path& path, Font face) {
    return end_within(width, path.generic_string(), "/", face);
}

void draw_plate(glm::vec2 at, glm::vec2 pivot, std::string_view words, ImU32 ink) {
    constexpr glm::vec2 padding{9, 5};
    const float width = std::min(text_width(words) + 1, ImGui::GetWindowWidth() - 5 * padding.x);
    const glm::vec2 size = glm::vec2(width, height_of(Font::Text)) + 2.0F * padding;
    const glm::vec2 corner = glm::floor(at - pivot * size);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), colour::plate, 5);
    draw_text(corner + padding, width, words, ink);
    mark(fmt::format("plate/{}", words), {im(corner), im(corner + size)});
}

void heading(std::string_view words) {
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) {
        ImGui::Dummy({0, 2});
    }
    text(words, colour::text, Font::Heading);
}

bool has_dragged(ImGuiMouseButton mouse_button) {
    const ImGuiIO& io = ImGui::GetIO();
    return io.MouseDragMaxDistanceSqr[mouse_button] >= io.MouseDragThreshold * io.MouseDragThreshold;
}

bool is_right_clicked() {
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
           ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !has_dragged(ImGuiMouseButton_Right);
}

void tooltip(std::string_view words, bool above) {
    constexpr float rest_seconds = 0.4F;
    constexpr float width = 320;
    const bool rested = GImGui->HoveredId == 0 || GImGui->HoveredIdNotActiveTimer > rest_seconds;
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || !rested ||
        ImGui::IsAnyItemActive()) {
        return;
    }
    constexpr float least_room_above = 64;
    if (above && ImGui::GetItemRectMin().y > least_room_above) {
        const float middle = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
        ImGui::SetNextWindowPos({middle, ImGui::GetItemRectMin().y - 4}, 0,
                                {middle / ImGui::GetMainViewport()->Size.x, 1});
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(width);
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

float width_of(const Button& look) {
    return look.width != 0 ? look.width : text_width(caption_of(look)) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool button(const Button& look) {
    ImGui::PushStyleColor(ImGuiCol_Button, look.lit ? colour::accent : colour::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, look.lit ? IM_COL32(74, 134, 224, 255) : colour::control_hovered);
    ImGui::BeginDisabled(!look.enabled);
    const bool pressed =
        ImGui::Button(fmt::format("{}###{}", caption_of(look), look.label).c_str(), {width_of(look), 0});
    ImGui::EndDisabled();
    ImGui::PopStyleColor(2);
    mark_last_item(look.label);
    tooltip(look.tip, look.tip_above);
    return pressed;
}

bool toggle(Button look, bool& value) {
    look.lit = value;
    const bool pressed = button(look);
    value = value != pressed;
    return pressed;
}

bool icon_button(const char* symbol, std::string_view name, std::string_view tip, bool enabled) {
    ImGui::SameLine(0, 2);
    return button(
        {.icon = symbol, .label = name, .tip = tip, .enabled = enabled, .icon_only = true, .width = icon_button_width});
}

void checkbox(std::string_view label, std::string_view tip, bool& is_on) {
    property(label, tip);
    ImGui::Checkbox(fmt::format("##{}", label).c_str(), &is_on);
    mark_last_item(label);
    tooltip(tip);
}

bool text_field(std::string_view name, std::string& value, const char* hint) {
    const std::string id = fmt::format("##{}", name);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    // At rest it shows the text as it is shaped elsewhere.
    const bool is_shaped = ImGui::GetActiveID() != ImGui::GetID(id.c_str()) && drawable(value) != value;
    TextShaper& text_shaper = TextShaper::current();
    std::string typed = text_shaper.typable(value);
    text_shaper.learn_letters(typed, *font(Font::Text));
    ImGui::PushStyleColor(ImGuiCol_Text, is_shaped ? 0 : colour::text);
    const bool changed = ImGui::InputTextWithHint(id.c_str(), hint, &typed, ImGuiInputTextFlags_AutoSelectAll);
    if (changed) {
        value = text_shaper.from_typable(typed);
    }
    ImGui::PopStyleColor();
    if (const glm::vec2 padding = vec(ImGui::GetStyle().FramePadding); is_shaped) {
        draw_text(corner + padding, ImGui::GetItemRectSize().x - 2 * padding.x, value);
    }
    mark_last_item(name);
    return changed;
}

void combo(const Combo& look, const std::function<void()>& options) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + vec(ImGui::GetStyle().FramePadding);
    const float width =
        ImGui::CalcItemWidth() - ImGui::GetStyle().FramePadding.x - (look.has_arrow ? ImGui::GetFrameHeight() : 0);
    if (ImGui::BeginCombo(fmt::format("##{}", look.name).c_str(), "",
                          ImGuiComboFlags_HeightLargest | (look.has_arrow ? 0 : ImGuiComboFlags_NoArrowButton))) {
        options();
        ImGui::EndCombo();
    } else {
        mark_last_item(look.name);
        tooltip(look.tip);
    }
    draw_text(corner, width, look.shown);
}

bool option(std::string_view combo, std::string_view label, bool selected) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(label.data(), label.data() + label.size());
    const bool clicked = ImGui::Selectable("##option", selected);
    ImGui::PopID();
    // The row has no text of its own to widen the list by.
    ImGui::GetCurrentWindow()->DC.CursorMaxPos.x =
        std::max(ImGui::GetCurrentWindow()->DC.CursorMaxPos.x, corner.x + text_width(label) + 1);
    draw_text(corner, text_width(label) + 1, label);
    if (selected) {
        ImGui::SetItemDefaultFocus();
    }
    mark_last_item(fmt::format("{}/{}", combo, label));
    return clicked;
}

void menu_items(const std::function<void()>& items) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {16, 8});
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, colour::selected);
    items();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

bool menu_item(std::string_view menu, const std::string& label, const std::string& shortcut, bool enabled,
               bool ticked) {
    const bool clicked = ImGui::MenuItem(label.c_str(), shortcut.c_str(), ticked, enabled);
    mark_last_item(fmt::format("{}/{}", menu, label));
    return clicked;
}

void submenu(const char* menu, const char* label, bool enabled, const std::function<void()>& items) {
    if (ImGui::BeginMenu(label, enabled)) {
        items();
        ImGui::EndMenu();
    } else {
        mark_last_item(fmt::format("{}/{}", menu, label));
    }
}

void slider(std::string_view label, std::string_view tip, float& value, glm::vec2 range, const char* format,
            ImGuiSliderFlags flags) {
    property(label, tip);
    ImGui::SliderFloat(fmt::format("##{}", label).c_str(), &value, range.x, range.y, format,
                       flags | ImGuiSliderFlags_AlwaysClamp);
    mark_last_item(fmt::format("slider/{}", label));
    tooltip(tip);
}

bool segments(std::span<const Button> choices, int& chosen, float width) {
    constexpr float gap = 2;
    const int before = chosen;
    const auto count = static_cast<float>(choices.size());
    const float share = std::floor((width + gap) / count - gap);
    const bool is_tight =
        width > 0 && std::ranges::any_of(choices, [&](const Button& look) { return width_of(look) > share; });
    float spare = width - gap * (count - 1);
    for (const Button& look : choices) {
        spare -= text_width(caption_of(look));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {is_tight ? 0 : ImGui::GetStyle().FramePadding.x, ImGui::GetStyle().FramePadding.y});
    for (int index = 0; index < std::ssize(choices); ++index) {
        Button look = choices[index];
        look.lit = index == before;
        look.tip_above = true;
        if (width > 0) {
            look.width = is_tight ? std::floor(text_width(caption_of(look)) + spare / count) : share;
        }
        if (index > 0) {
            ImGui::SameLine(0, gap);
        }
        if (button(look)) {
            chosen = index;
        }
    }
    ImGui::PopStyleVar();
    return chosen != before;
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - width));
}

void property(std::string_view label, std::string_view tip) {
    constexpr float label_width = 104;
    const float start = ImGui::GetCursorPosX();
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::InvisibleButton(fmt::format("{} label", label).c_str(), {label_width, ImGui::GetFrameHeight()});
    tooltip(tip);
    draw_text(corner + glm::vec2(0, ImGui::GetStyle().FramePadding.y), label_width, label, colour::quiet_text);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + label_width);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void scrolling_rows(const char* name, float height, const std::function<void()>& draw) {
    ImGui::BeginChild(name, {0, height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, list_row_gap});
    draw();
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void visible_rows(std::size_t count, float pitch, const std::function<void(int)>& draw) {
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(count), pitch);
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw(row);
            ImGui::PopID();
        }
    }
}

bool list_row(const std::string& landmark, bool selected, float height, float width) {
    ImGui::PushID(landmark.c_str());
    const bool clicked =
        ImGui::InvisibleButton("row", {width > 0 ? width : std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
    ImGui::PopID();
    mark_last_item(landmark);
    if (selected || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  selected ? colour::selected : colour::raised, 5);
    }
    return clicked;
}

void scroll_into_view(float top, float height) {
    ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
}

}  // namespace mipwright
