#include "render/gl_objects.h"

#include "base/error.h"
#include "render/texts.h"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <vector>

namespace mipwright {
namespace {

// Returns the compiler's messages.
std::string attach(GLuint program, GLenum stage, std::initializer_list<const char*> parts) {
    std::vector<const char*> source{"#version 330 core\n"};
    source.insert(source.end(), parts);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(source.size()), source.data(), nullptr);
    glCompileShader(shader);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

}  // namespace

bool succeeds(const std::function<void()>& calls) {
    while (glGetError() != GL_NO_ERROR) {
    }
    calls();
    return glGetError() == GL_NO_ERROR;
}

Program::Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment)
    : name_(glCreateProgram()) {
    std::string log = attach(name_, GL_VERTEX_SHADER, vertex);
    log += attach(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        glDeleteProgram(name_);
        throw MachineError({}, fmt::format("OpenGL refused a shader ({})", log), "update the graphics driver");
    }
}

Program::~Program() {
    // Left in use, its name would be noted by ImGui and restored after it has ceased to exist.
    glUseProgram(0);
    glDeleteProgram(name_);
}

void Program::use() const {
    glUseProgram(name_);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, const glm::vec2& value) const {
    glUniform2fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    set(uniform, std::span(&value, 1));
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* uniform, std::span<const glm::vec3> values) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
}

void Program::set(const char* uniform, std::span<const glm::mat3> values) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), static_cast<GLsizei>(values.size()), GL_FALSE,
                       glm::value_ptr(values[0]));
}

ScreenPass::ScreenPass(std::initializer_list<const char*> fragment) : Program({texts::screen_vert}, fragment) {}

void ScreenPass::draw() const {
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace mipwright
