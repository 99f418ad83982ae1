#include "render/replay.h"

#include "platform/memory.h"
#include "render/texts.h"
#include "uniforms.h"

#include <glm/geometric.hpp>

namespace mipwright {

Recording::Recording(Size size, int capacity)
    : size_(size), capacity_(capacity), ring_(allocate_bulk(image_bytes(size, PixelFormat::Rgba8) * capacity)) {}

std::span<std::uint8_t> Recording::slot(int number) const {
    const std::size_t bytes = image_bytes(size_, PixelFormat::Rgba8);
    return {ring_.get() + number % capacity_ * bytes, bytes};
}

void Recording::add_frame(LabRenderer& renderer, DistanceScene scene) {
    constexpr float aside_degrees = 6;
    constexpr float above_degrees = 3;
    scene.camera.orbit(aside_degrees, above_degrees);
    renderer.draw(scene, size_, picture_);
    picture_.read_into(slot(added_++));
}

ImageView Recording::frame(int index) const {
    return ImageView::packed(slot(added_ - frame_count() + index), size_, PixelFormat::Rgba8);
}

std::vector<ImageView> Recording::frames() const {
    std::vector<ImageView> all(frame_count());
    for (int index = 0; index < frame_count(); ++index) {
        all[index] = frame(index);
    }
    return all;
}

ReplayPanel::ReplayPanel() : pass_({texts::camera_glsl, texts::panel_frag}) {}

void ReplayPanel::place(const Camera& camera, Size viewport, Size frame) {
    constexpr glm::vec2 margin{14, 50};
    const auto point_at = [&](glm::vec2 pixel) {
        return camera.eye() + camera.ray_through(margin + pixel, viewport).direction * (0.6F * camera.distance);
    };
    corner_ = point_at({0, 0});
    across_ = point_at({frame.width, 0}) - corner_;
    down_ = point_at({0, frame.height}) - corner_;
}

// A point is inside the projected quad when it lies on the same side of every edge.
bool ReplayPanel::is_under(glm::vec2 pixel, const Camera& camera, Size viewport) const {
    const std::array corners{corner_, corner_ + across_, corner_ + across_ + down_, corner_ + down_};
    int sides = 0;
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
        const std::optional<glm::vec2> from = camera.pixel_of(corners.at(edge), viewport);
        const std::optional<glm::vec2> to = camera.pixel_of(corners.at((edge + 1) % corners.size()), viewport);
        if (from && to) {
            sides += glm::cross(glm::vec3(*to - *from, 0), glm::vec3(pixel - *from, 0)).z > 0 ? 1 : -1;
        }
    }
    return std::abs(sides) == std::ssize(corners);
}

void ReplayPanel::draw(const ImageView& frame, float played, bool paused, const Camera& camera, Rect part,
                       RenderTarget& picture) const {
    picture.begin(picture.size());
    picture.set_viewport(part);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, frame.size.width, frame.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 frame.bytes.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    pass_.use();
    set_camera(pass_, camera, part.size());
    pass_.set("u_corner", corner_);
    pass_.set("u_across", across_);
    pass_.set("u_down", down_);
    pass_.set("u_played", played);
    pass_.set("u_paused", paused);
    pass_.draw();
}

}  // namespace mipwright
