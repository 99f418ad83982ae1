#include "distance_workspace/lab_picture.h"

#include <fmt/core.h>

#include <chrono>

namespace mipwright {

Look look_for(const Frame& frame, Method method) {
    if (method != Method::BeforeTuning && method != Method::Tuned) {
        return frame.lab.look(frame.project);
    }
    const Tuning* tuning = frame.lab.tuning();
    return tuning == nullptr ? Look() : (method == Method::Tuned ? tuning->after : tuning->before);
}

std::optional<DistanceScene> scene_with(Frame& frame, DistanceScene scene, Method method) {
    const Look look = look_for(frame, method);
    if (!look.inspected || (scene.stage == Stage::Blocks && look.inspected->subject.kind != Subject::Kind::Page)) {
        return std::nullopt;
    }
    const auto surface = [&](const Inspection& image) {
        const std::shared_ptr<const Texture>& chain = method == Method::NaiveBox ? image[Version::Naive]
                                                      : method == Method::Reference && image[Version::Uncompressed]
                                                          ? image[Version::Uncompressed]
                                                          : image.chain();
        return DistanceSurface{frame.gpu.get(chain, GpuTexture::Reading::Light),
                               image.shading.with(alpha_mode_for(image.alpha, look.alpha_mode, image.settings))};
    };
    scene.ground = surface(look.inspected->ground);
    scene.wall = surface(look.inspected->wall);
    for (const Inspected::Page& page :
         std::span(look.inspected->pages).first(scene.stage == Stage::Blocks ? look.inspected->pages.size() : 0)) {
        const PatchedTexture& chain =
            method == Method::NaiveBox ? page.naive : (method == Method::Reference ? page.uncompressed : page.made);
        scene.pages.push_back({frame.gpu.get(chain, GpuTexture::Reading::Light)});
    }
    scene.wrap = look.inspected->ground.settings.tiling();
    // The first two stand for what games do without us.
    scene.sampler = method <= Method::NaiveBox ? look.sampler.without_our_filter() : look.sampler;
    if (method == Method::NoMips) {
        scene.sampler.max_lod = 0;
    } else if (method == Method::Reference) {
        // It reads level 0 alone, so a change to the rest of the sampler need not start it again.
        scene.sampler = {.sampling = look.sampler.sampling, .alpha_cutoff = look.sampler.alpha_cutoff};
    }
    const bool has_pages = std::ranges::count(scene.pages, nullptr, &GpuPage::colour) == 0;
    return scene.ground.chain != nullptr && scene.wall.chain != nullptr && has_pages ? std::optional(scene)
                                                                                     : std::nullopt;
}

bool LabPicture::update(Frame& frame, LabRenderer& renderer, const DistanceScene& stage, Method method, Size size) {
    const std::optional<DistanceScene> scene = scene_with(frame, stage, method);
    if (!scene) {
        return false;
    }
    const std::shared_ptr<const Inspected> source = look_for(frame, method).inspected;
    const bool is_new =
        *scene != drawn_ || method != method_ || source != drawn_from_.lock() || size != picture_.size();
    drawn_ = *scene;
    method_ = method;
    drawn_from_ = source;
    if (method != Method::Reference) {
        if (is_new) {
            renderer.draw(*scene, size, picture_);
        }
        return is_new;
    }

    if (is_new) {
        reference_.restart();
    }
    if (reference_.passes() == ProgressiveReference::full_passes) {
        return false;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(is_new ? 10 : 50);
    do {
        reference_.add_pass(renderer, *scene, size);
        glFinish();
    } while (reference_.passes() < ProgressiveReference::full_passes && std::chrono::steady_clock::now() < deadline);
    reference_.show_in(picture_);
    frame.animating = true;
    return true;
}

std::string LabPicture::caption() const {
    const std::shared_ptr<const Inspected> source = drawn_from_.lock();
    std::string words(name_in(method_names, method_));
    if (method_ == Method::Reference && reference_.passes() < ProgressiveReference::full_passes) {
        return fmt::format("{}, refining: {}%", words, 100 * reference_.passes() / ProgressiveReference::full_passes);
    }
    if (!source || method_ == Method::Reference || method_ == Method::NoMips) {
        return words;
    }
    if (method_ != Method::NaiveBox && source->ground.main == Version::Stored) {
        words += ", as stored in the file";
    }
    if (drawn_.sampler.max_lod <
        std::max(source->ground.chain()->level_count(), source->wall.chain()->level_count()) - 1) {
        words += fmt::format(", up to level {}", drawn_.sampler.max_lod);
    }
    return words;
}

}  // namespace mipwright
