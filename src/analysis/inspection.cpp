#include "analysis/inspection.h"

#include "mips/chain.h"
#include "pipeline/mip_input.h"

#include <algorithm>

namespace mipwright {
namespace {

Inspection inspect_source(const Texture& source, const MipSettings& settings, const Image* normals,
                          Progress& progress) {
    const Texture plain = make_plain_mips(source, settings, progress, normals);
    Inspection inspection = inspect_chain(
        std::make_shared<const Texture>(compress_mips(plain, source, settings, progress)), plain, settings, progress);
    inspection.read_as = ChainPlan::of(source, settings).read_as;
    return inspection;
}

}  // namespace

Inspection inspect_image(const Texture& source, const MipSettings& settings, Progress& progress) {
    return inspect_source(source, settings, nullptr, progress);
}

Inspection inspect_file(const LooseTexture& texture, int layer, ImageCache& images, Progress& progress) {
    const MipInput input(texture, images, progress);
    const std::vector<Texture>& layers = input.stored()->layers;
    layer = std::clamp(layer, 0, static_cast<int>(layers.size()) - 1);
    const auto [source, settings] = input.layer(layer);

    Inspection inspection = inspect_source(source, settings, input.normals(), progress);
    inspection.layer = layer;
    inspection.layer_count = static_cast<int>(layers.size());
    inspection.cube = input.stored()->cube;
    inspection.role = input.role();
    inspection.warnings = input.warnings(*inspection.chain());
    if (input.has_own_mips()) {
        inspection.versions[Version::Stored] = std::make_shared<const Texture>(input.own_chain(layer));
        inspection.main = input.shows_own_mips() ? Version::Stored : Version::Made;
    }
    return inspection;
}

Inspection inspect_chain(const std::shared_ptr<const Texture>& chain, const Texture& plain, const MipSettings& settings,
                         Progress& progress) {
    return {.versions = {chain, nullptr,
                         is_compressed(chain->format()) ? std::make_shared<const Texture>(plain) : nullptr,
                         std::make_shared<const Texture>(make_naive_mips(plain, progress))},
            .alpha = alpha_kind(chain->format() == PixelFormat::Bc1 ? *chain : plain),
            .settings = settings,
            .shading = Shading::of(plain, settings.holds_normals()),
            .read_as = plain.colour_space};
}

}  // namespace mipwright
