#pragma once

#include <glad/gl.h>
#include <glm/fwd.hpp>

#include <functional>
#include <initializer_list>
#include <span>

namespace mipwright {

// Owns one OpenGL name.
class GlObject {
public:
    [[nodiscard]] static GlObject buffer() { return {glGenBuffers, glDeleteBuffers}; }
    [[nodiscard]] static GlObject texture() { return {glGenTextures, glDeleteTextures}; }
    [[nodiscard]] static GlObject sampler() { return {glGenSamplers, glDeleteSamplers}; }
    [[nodiscard]] static GlObject vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }
    [[nodiscard]] static GlObject framebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }
    [[nodiscard]] static GlObject renderbuffer() { return {glGenRenderbuffers, glDeleteRenderbuffers}; }

    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { destroy_(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GlObject(PFNGLGENBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) { create(1, &name_); }

    GLuint name_ = 0;
    PFNGLDELETEBUFFERSPROC destroy_;
};

// Whether OpenGL took the calls without an error. Earlier errors do not count.
[[nodiscard]] bool succeeds(const std::function<void()>& calls);

class Program {
public:
    // Each stage is its parts in order, after the version line. Throws MachineError if the driver refuses them.
    Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void use() const;

    // These set the program in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, bool value) const { set(uniform, value ? 1 : 0); }
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat4& value) const;
    void set(const char* uniform, std::span<const glm::vec3> values) const;
    void set(const char* uniform, std::span<const glm::mat3> values) const;

private:
    GLuint name_;
};

// A fragment shader that runs for every pixel of the viewport.
class ScreenPass : public Program {
public:
    explicit ScreenPass(std::initializer_list<const char*> fragment);

    void draw() const;

private:
    GlObject no_vertices_ = GlObject::vertex_array();
};

}  // namespace mipwright
