#include "panels/gpu_textures.h"
#include "render/oversize.h"
#include <algorithm>
#include <fmt/format.h>

namespace mipwright {

void GpuTextures::begin_frame() {
    constexpr std::size_t bytes_per_frame = std::size_t{32} << 20U;
    // An unfinished copy keeps its original alive, so it goes as soon as nobody asks for it.
    std::erase_if(copies_, [](const auto& entry) {
        const Copy& copy = entry.second;
        return copy.truth.expired() || (!copy.wanted && copy.on_gpu && !copy.on_gpu->complete());
    });
    for (auto& entry : copies_) {
        entry.second.wanted = false;
    }
    budget_bytes_ = bytes_per_frame;
    uploading_ = false;
}

std::unique_ptr<GpuTexture> GpuTextures::upload(const PatchedTexture& truth, GpuTexture::Reading reading) {
    try {
        if (!is_oversize(truth.size())) {
            return std::make_unique<GpuTexture>(truth, reading);
        }
        TextureLayers smaller = truth.whole();
        std::ranges::transform(smaller.layers, smaller.layers.begin(), fitting_levels);
        notices_.post(warning({}, fmt::format("This driver takes {} texels a side, so 3D views show {} as "
                                              "{}. The Mips workspace, scores and exports use every texel.",
                                              largest_texture_side(), to_string(truth.size()),
                                              to_string(smaller.first().size()))));
        return std::make_unique<GpuTexture>(PatchedTexture(std::move(smaller)), reading);
    } catch (const MachineError& error) {
        notices_.post(diagnose(error));
        return nullptr;
    }
}

GpuTexture* GpuTextures::copy_of(const std::shared_ptr<const void>& identity, const PatchedTexture& truth,
                                 GpuTexture::Reading reading) {
    // An original that has gone in this frame may have left its address to another.
    if (const auto old = copies_.find({identity.get(), reading}); old != copies_.end() && old->second.truth.expired()) {
        copies_.erase(old);
    }
    const auto [entry, is_new] = copies_.try_emplace({identity.get(), reading}, Copy{identity});
    Copy& copy = entry->second;
    copy.wanted = true;
    if (is_new) {
        copy.on_gpu = upload(truth, reading);
    }
    if (!copy.on_gpu) {
        return nullptr;
    }
    copy.on_gpu->upload(budget_bytes_);
    uploading_ = uploading_ || !copy.on_gpu->complete();
    return copy.on_gpu->complete() ? copy.on_gpu.get() : nullptr;
}

const GpuTexture* GpuTextures::get(const std::shared_ptr<const Texture>& texture, GpuTexture::Reading reading) {
    return copy_of(texture, PatchedTexture(TextureLayers::of(*texture)), reading);
}

const GpuTexture* GpuTextures::get(const PatchedTexture& texture, GpuTexture::Reading reading) {
    // Patches do not fit a smaller copy, so that is made anew after each.
    if (is_oversize(texture.size()) && !texture.patches().empty()) {
        return copy_of(texture.patches().back(), texture, reading);
    }
    GpuTexture* copy = copy_of(texture.base(), texture, reading);
    if (copy != nullptr) {
        copy->follow(texture);
    }
    return copy;
}

}  // namespace mipwright
