#include "ui_context.h"

#include "theme.h"

#include <glad/gl.h>

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

namespace mipwright {

UiContext::UiContext(const GlWindow& window, const Path& fonts_folder) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(fonts_folder);
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

UiContext::~UiContext() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void UiContext::frame(const std::function<void()>& feed, const std::function<void()>& draw) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    feed();
    ImGui::NewFrame();
    draw();
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace mipwright
