#include "widgets/theme.h"
#include "platform/files.h"

#include <imgui_freetype.h>

#include <array>
#include <span>

namespace mipwright {
namespace {

void add_font(const Path& file, float units, const ImWchar* ranges, bool merged = false) {
    const float pixels = std::round(units * display_scale());
    if (!is_plain_file(file)) {
        throw MachineError(file, "the editor's font is missing", "build or install mipwright again");
    }
    ImFontConfig config;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    config.MergeMode = merged;
    config.GlyphMinAdvanceX = merged ? pixels + 1 : 0;
    ImGui::GetIO().Fonts->AddFontFromFileTTF(file.string().c_str(), pixels, &config, ranges);
}

ImVector<ImWchar> ranges_of(std::span<const char* const> glyphs) {
    ImFontGlyphRangesBuilder builder;
    for (const char* glyph : glyphs) {
        builder.AddText(glyph);
    }
    ImVector<ImWchar> ranges;
    builder.BuildRanges(&ranges);
    return ranges;
}

void set_colours(ImGuiStyle& style) {
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) {
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
        }
    };
    set(colour::text, {ImGuiCol_Text});
    set(colour::quiet_text, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(colour::window, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    set(colour::raised, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(colour::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_HeaderHovered});
    set(colour::control_hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                                  ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(colour::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
    set(colour::with_alpha(colour::accent, 150), {ImGuiCol_SliderGrab});
    set(colour::accent, {ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg,
                         ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive});
    set(colour::accent_bright, {ImGuiCol_CheckMark});
    set(colour::highlight, {ImGuiCol_DragDropTarget});
    set(colour::with_alpha(colour::canvas, 150), {ImGuiCol_ModalWindowDimBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
}

}  // namespace

void load_fonts(const Path& folder) {
    // Each letter here delays the start. TextShaper draws any other when it is first needed.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0xFF, 0x2013, 0x2026, 0x2190, 0x2193, 0};
    static const ImVector<ImWchar> icons = ranges_of(icon::all);
    static constexpr std::array<ImWchar, 3> ascii{0x20, 0x7E, 0};
    // A folder, an image and a cube, for the file browser.
    static constexpr std::array<ImWchar, 7> large_icons{0xF07B, 0xF07B, 0xF03E, 0xF03E, 0xF1B2, 0xF1B2, 0};
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    io.FontGlobalScale = 1 / display_scale();
    add_font(folder / "text.otf", 16, letters.data());
    add_font(folder / "icons.ttf", 14, icons.Data, true);
    add_font(folder / "text.otf", 14, letters.data());
    add_font(folder / "heading.otf", 16, letters.data());
    add_font(folder / "heading.otf", 26, ascii.data());
    add_font(folder / "icons.ttf", 26, large_icons.data(), true);
}

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    set_colours(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.FrameRounding = 5;
    style.GrabRounding = 4;
    style.DisabledAlpha = 0.4F;
}

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float height_of(Font which) {
    return font(which)->FontSize / display_scale();
}

}  // namespace mipwright
