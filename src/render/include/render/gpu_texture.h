#pragma once

#include "atlas/bake.h"
#include "render/gl_objects.h"

#include <memory>

namespace mipwright {

// Our chain on the GPU. The driver never makes mips.
class GpuTexture {
public:
    enum class Reading {
        Light,  // sRGB texels are decoded before they are filtered, as in a game.
        Codes,  // Texels come as they are stored, for showing them.
    };

    // These upload nothing yet. They throw MachineError for a texture that the driver cannot hold.
    GpuTexture(const std::shared_ptr<const Texture>& texture, Reading reading);
    GpuTexture(const PatchedTexture& texture, Reading reading);

    // Uploads rows until all are there or `budget_bytes` is spent, and takes what it used from the budget.
    void upload(std::size_t& budget_bytes);
    void upload_all();
    // Takes the patches that a later state of the same base has gained.
    void follow(const PatchedTexture& texture);

    [[nodiscard]] bool complete() const { return pending_ == nullptr; }
    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] GLenum target() const { return target_; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int level_count() const { return level_count_; }
    [[nodiscard]] bool is_srgb() const { return is_srgb_; }
    // Floats always do.
    [[nodiscard]] bool reads_linear() const { return reads_linear_; }
    [[nodiscard]] bool premultiplied() const { return premultiplied_; }

private:
    void write(const ImageView& texels, int layer, int level, int x, int y) const;
    void write_patches();

    GlObject texture_ = GlObject::texture();
    GLenum target_;
    Size size_;
    int level_count_;
    bool is_srgb_;
    bool reads_linear_;
    bool premultiplied_;
    std::shared_ptr<const TextureLayers> pending_;
    PatchedTexture::Patches pending_patches_;
    std::size_t patches_seen_ = 0;
    int next_layer_ = 0;
    int next_level_ = 0;
    int next_row_ = 0;
};

// What blocks are drawn and lit with. All read light, and the maps may be null.
struct GpuPage {
    const GpuTexture* colour = nullptr;
    const GpuTexture* normal = nullptr;
    const GpuTexture* roughness = nullptr;
    const GpuTexture* emissive = nullptr;

    // `copy_of` gives the GPU's copy of a plane.
    template <typename CopyOf>
    [[nodiscard]] static GpuPage of(const BakedPage& page, const CopyOf& copy_of) {
        const auto map = [&](MapRole role) {
            const auto found = page.maps.find(role);
            return found != page.maps.end() ? copy_of(found->second.stored) : nullptr;
        };
        return {copy_of(page.colour.stored), map(MapRole::Normal), map(MapRole::Roughness), map(MapRole::Emissive)};
    }
    bool operator==(const GpuPage&) const = default;
};

}  // namespace mipwright
