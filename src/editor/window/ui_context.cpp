#include "window/ui_context.h"

#include "widgets/theme.h"

#include <glad/gl.h>

#include <SDL_clipboard.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <span>

namespace mipwright {

namespace {

// ImGui places text on whole units, which at a scale such as 1.25 lie between pixels and would blur it.
void put_textures_on_pixels(const ImDrawData& data) {
    const glm::vec2 untextured = vec(ImGui::GetFontTexUvWhitePixel());
    for (ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (ImDrawVert& vertex : list->VtxBuffer) {
            vertex.pos = vec(vertex.uv) == untextured ? vertex.pos : im(on_a_pixel(vec(vertex.pos)));
        }
    }
}

const char* pasted_text(void* /*unused*/) {
    static std::string typable;
    const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
    typable = TextShaper::current().typable(text.get());
    return typable.c_str();
}

void copy_text(void* /*unused*/, const char* typable) {
    SDL_SetClipboardText(TextShaper::current().from_typable(typable).c_str());
}

}  // namespace

UiContext::UiContext(const GlWindow& window, const Path& fonts_folder, float scale) : fonts_folder_(fonts_folder) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // A blinking caret would keep the editor drawing.
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
    apply_theme();
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui::GetIO().GetClipboardTextFn = pasted_text;
    ImGui::GetIO().SetClipboardTextFn = copy_text;
    ImGui_ImplOpenGL3_Init("#version 330 core");
    make_fonts(scale);
}

UiContext::~UiContext() {
    text_shaper_.reset();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void UiContext::set_scale(float scale) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    make_fonts(scale);
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void UiContext::make_fonts(float scale) {
    ImGui::GetIO().DisplayFramebufferScale = {scale, scale};
    ImGui::GetStyle().AntiAliasedLinesUseTex = scale == 1;
    load_fonts(fonts_folder_);
    text_shaper_.emplace();
}

void UiContext::frame(const std::function<void()>& feed, const std::function<void()>& draw) {
    const float scale = display_scale();
    text_shaper_->make_room();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    feed();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplayFramebufferScale = {scale, scale};
    // The excess keeps the backend from rounding the window's size down.
    io.DisplaySize = im((vec(io.DisplaySize) + (scale == 1 ? 0 : 0.01F)) / scale);
    const ImVec2 pointer = ImGui::IsMousePosValid() ? im((vec(io.MousePos) + 0.5F) / scale - 0.5F) : io.MousePos;
    io.MousePos = pointer;
    ImGui::NewFrame();
    // It has rounded the pointer to a unit, which may be another texel.
    io.MousePos = pointer;
    draw();
    ImGui::Render();
    if (scale != 1) {
        put_textures_on_pixels(*ImGui::GetDrawData());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    // Far cheaper for a software driver than a rectangle behind everything.
    const ImVec4 background = ImGui::ColorConvertU32ToFloat4(colour::window);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace mipwright
