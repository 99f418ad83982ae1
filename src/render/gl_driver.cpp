#include "render/gl_driver.h"

#include "base/templates.h"
#include "render/gl_window.h"
#include "render/render_target.h"
#include "render/texts.h"
#include "uniforms.h"

#include <SDL_video.h>
#include <glm/common.hpp>

#include <future>
#include <map>
#include <mutex>

namespace mipwright {
namespace {

// Puts back the thread's own context, or none, when it ends.
class ContextGuard {
public:
    ContextGuard() = default;
    ContextGuard(const ContextGuard&) = delete;
    ContextGuard& operator=(const ContextGuard&) = delete;
    ~ContextGuard() { SDL_GL_MakeCurrent(window_, context_); }

private:
    SDL_Window* window_ = SDL_GL_GetCurrentWindow();
    SDL_GLContext context_ = SDL_GL_GetCurrentContext();
};

class ProbeRenderer {
public:
    std::vector<glm::vec4> filtered(const Surface& surface, std::span<const Probe> probes) {
        const Size size{2 * probes_in_a_row, 2 * static_cast<int>(probes.size() / probes_in_a_row + 1)};
        target_.begin(size);
        ShadingVariant variant = ShadingVariant::of(surface.sampler, false);
        variant.cells = surface.window.has_value();
        // In an atlas, our shader takes the plain sampler's taps itself.
        variant.driver_taps = !variant.own_filter && !variant.cells;
        const ScreenPass& pass = pass_for(variant);
        const UvWindow window = surface.window.value_or(UvWindow());
        pass.use();
        pass.set("u_probes", 1);
        pass.set("u_bounds", glm::vec4(window.origin, window.origin + window.extent));
        set_shading(pass, surface.shading, surface.shading.premultiplied, false);
        upload_probes(surface, probes, size);
        upload_levels(surface);
        const auto level_count = static_cast<int>(surface.levels.size());
        set_sampler(GL_TEXTURE_2D, surface.sampler, surface.levels.front()->edges);
        bind_for_the_driver(pass, chain_.name(), drivers_sampler_, surface.sampler, surface.levels.front()->edges);
        set_sampler_uniforms(pass, surface.sampler, level_count);
        pass.draw();

        std::vector<glm::vec4> pixels(size.area());
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, pixels.data());
        std::vector<glm::vec4> texels(probes.size());
        for (std::size_t at = 0; at < texels.size(); ++at) {
            texels[at] = pixels[at / probes_in_a_row * 2 * size.width + at % probes_in_a_row * 2];
        }
        return texels;
    }

private:
    static constexpr int probes_in_a_row = 128;

    const ScreenPass& pass_for(const ShadingVariant& variant) {
        std::optional<ScreenPass>& pass = passes_[variant];
        return pass ? *pass
                    : pass.emplace(std::initializer_list<const char*>{
                          shading_source(variant).c_str(),
                          filled(texts::probes_frag, {"driver_taps", variant.driver_taps}).c_str()});
    }

    void upload_probes(const Surface& surface, std::span<const Probe> probes, Size size) const {
        const UvWindow window = surface.window.value_or(UvWindow());
        std::vector<glm::vec4> texels;
        for (const Probe& probe : probes) {
            const glm::vec2 uv = surface.window ? window.origin + window.extent * glm::fract(probe.uv) : probe.uv;
            texels.emplace_back(uv, seamless_flags(window.edges), 0);
            texels.emplace_back(probe.dx * window.extent, probe.dy * window.extent);
        }
        texels.resize(size.area() / 2);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, probes_.name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, size.width, size.height / 2, 0, GL_RGBA, GL_FLOAT, texels.data());
    }

    // A search changes one level at a time, and the cells of a page share theirs.
    void upload_levels(const Surface& surface) {
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, chain_.name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<int>(surface.levels.size()) - 1);
        uploaded_.resize(surface.levels.size());
        for (int index = 0; index < std::ssize(surface.levels); ++index) {
            if (std::exchange(uploaded_[index], surface.levels[index]) == surface.levels[index]) {
                continue;
            }
            const SampledLevel& level = *surface.levels[index];
            std::vector<glm::vec4> texels;
            texels.reserve(level.size.area());
            for (int y = 0; y < level.size.height; ++y) {
                for (int x = 0; x < level.size.width; ++x) {
                    texels.push_back(level.at(x, y));
                }
            }
            if (!succeeds([&] {
                    glTexImage2D(GL_TEXTURE_2D, index, GL_RGBA16F, level.size.width, level.size.height, 0, GL_RGBA,
                                 GL_FLOAT, texels.data());
                })) {
                uploaded_.clear();
                throw MachineError({}, "OpenGL cannot hold a texture of " + to_string(level.size),
                                   "score it without the driver");
            }
        }
    }

    RenderTarget target_{RenderTarget::Kind::Sum};
    GlObject chain_ = GlObject::texture();
    GlObject drivers_sampler_ = GlObject::sampler();
    GlObject probes_ = GlObject::texture();
    std::vector<std::shared_ptr<const SampledLevel>> uploaded_;
    std::map<ShadingVariant, std::optional<ScreenPass>> passes_;
};

class GlDriver : public Driver {
public:
    GlDriver() = default;
    GlDriver(const GlDriver&) = delete;
    GlDriver& operator=(const GlDriver&) = delete;
    ~GlDriver() override {
        const ContextGuard guard;
        SDL_GL_MakeCurrent(window_.handle(), window_.context());
        renderer_.reset();
    }

    [[nodiscard]] std::string name() const override { return name_; }

    std::vector<glm::vec4> filtered(const Surface& surface, std::span<const Probe> probes) override {
        const std::lock_guard lock(mutex_);
        // A thread that has used OpenGL must end before the driver is unloaded, which those of the pool do not.
        return std::async(std::launch::async,
                          [&] {
                              const ContextGuard guard;
                              if (SDL_GL_MakeCurrent(window_.handle(), window_.context()) != 0) {
                                  throw MachineError({},
                                                     std::string("OpenGL is not available (") + SDL_GetError() + ")");
                              }
                              return renderer_->filtered(surface, probes);
                          })
            .get();
    }

private:
    GlWindow window_ = GlWindow::hidden();
    std::string name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    std::unique_ptr<ProbeRenderer> renderer_ = std::make_unique<ProbeRenderer>();
    std::mutex mutex_;
};

}  // namespace

std::shared_ptr<Driver> open_gl_driver() {
    const ContextGuard guard;
    return std::make_shared<GlDriver>();
}

}  // namespace mipwright
