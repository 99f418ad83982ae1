#include "mip_input.h"

#include "base/parallel.h"
#include "base/text.h"
#include "image/float_rows.h"
#include "image/statistics.h"
#include "losses.h"
#include "mips/chain.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

int plane_named(char channel) {
    return static_cast<int>(ChannelSource::choices.find(channel));
}

// Without loss, where the container has anything that wide.
PixelFormat widened_for(Container container, PixelFormat format) {
    const Component component = info_of(format).component;
    if (container == Container::Exr && !is_float(format)) {
        return plain_format(info_of(format).channels == "r" ? "r" : "rgba",
                            component == Component::Unorm8 ? Component::Half : Component::Float);
    }
    return can_hold(container, plain_format(format)) ? plain_format(format) : rgba_format(component);
}

InputError cannot_hold(Container container, PixelFormat format, const Path& file) {
    constexpr std::array<std::string_view, container_names.size()> remedies{
        "choose the format rgba8, rgba16, r8 or r16, or write EXR, DDS or KTX2",
        "choose a format of floats, or write PNG, DDS or KTX2", "choose the format rgba16f, or write KTX2"};
    const auto index = static_cast<std::size_t>(container);
    return {file, fmt::format("a .{} file cannot hold {}", container_names.at(index), name_of(format)),
            remedies.at(index)};
}

}  // namespace

MipInput::MipInput(const LooseTexture& texture, ImageCache& images, Progress& progress)
    : texture_(texture), settings_(texture.mips), stored_(images.load_layers(texture.path, progress)),
      source_format_(stored_->first().format()) {
    load_packed_images(images, progress);
    // Masks from other files are no colour, and a roughness is no opacity.
    const bool packs_data = packed_images_[0] || packed_images_[1] || packed_images_[2];
    const bool has_roughness = !texture.roughness_from.empty();
    const bool rough_alpha = has_roughness && settings_.roughness_channel == RoughnessChannel::A;
    if (!settings_.colour_space && (packs_data || (has_roughness && !rough_alpha))) {
        settings_.colour_space = ColourSpace::Linear;
    }
    settings_.alpha_is_data = settings_.alpha_is_data || packs_data || rough_alpha;
    if (has_roughness) {
        normals_ = images.load(texture.roughness_from, progress);
    }
    // A face's far edge is not its neighbour.
    if (stored_->cube) {
        settings_.wrap = Wrap::Clamp;
    }
}

void MipInput::load_packed_images(ImageCache& images, Progress& progress) {
    const Size size = stored_->first().size();
    for (std::size_t channel = 0; channel < packed_images_.size(); ++channel) {
        const std::optional<ChannelSource>& source = texture_.packed[channel];
        if (source) {
            source_format_ = rgba_format(info_of(source_format_).component);
        }
        if (!source || source->file.empty() || source->is_constant()) {
            continue;
        }
        Texture image = *images.load(source->file, progress);
        if (image.size() != size) {
            scalings_.push_back(message(source->file, fmt::format("it is {}, and was scaled to {} to be packed",
                                                                  to_string(image.size()), to_string(size))));
            const MipSettings scaling{.filter = Filter::Triangle,
                                      .colour_space = ColourSpace::Linear,
                                      .wrap = settings_.wrap,
                                      .alpha_is_data = true};
            image = filter_to_sizes(image, std::array{size}, scaling, progress);
        }
        source_format_ = rgba_format(std::max(info_of(source_format_).component, info_of(image.format()).component));
        packed_images_[channel] = image.top();
    }
}

PixelFormat MipInput::format() const {
    return settings_.format.value_or(writable_format(source_format_));
}

Texture MipInput::source(std::size_t layer) const {
    const Texture stored = straightens_ ? straight_top(stored_->layers.at(layer)) : stored_->layers.at(layer);
    if (texture_.packed == LooseTexture().packed) {
        return stored.with_levels({stored.top()});
    }
    const auto pack = [&](FloatRow& row, int y) {
        FloatRow own(row.width());
        FloatRow other(row.width());
        own.copy_from(row);
        for (int plane = 0; plane < 4; ++plane) {
            const std::optional<ChannelSource>& from = texture_.packed[plane];
            if (packed_images_[plane]) {
                decode_row(packed_images_[plane]->view(), y, ColourSpace::Linear, other);
            }
            if (from && from->is_constant()) {
                std::ranges::fill(row[plane], from->channel == '1' ? 1.0F : 0.0F);
            } else if (from) {
                std::ranges::copy((packed_images_[plane] ? other : own)[plane_named(from->channel)],
                                  row[plane].begin());
            }
        }
    };
    return stored.with_levels({converted(stored.top().view(), source_format_, {.change = pack})});
}

void MipInput::fit_to(Container container) {
    // A PNG cannot be marked as premultiplied.
    straightens_ = container == Container::Png && stored_->first().premultiplied && !settings_.premultiply;
    if (!settings_.format && !can_hold(container, format())) {
        const PixelFormat wider = widened_for(container, format());
        settings_.format = can_hold(container, wider) ? wider : format();
    }
    if (!can_hold(container, format())) {
        throw cannot_hold(container, format(), texture_.path);
    }
}

TextureLayers MipInput::make_all_mips(Progress& progress) const {
    TextureLayers result = *stored_;
    parallel_for_parts("filtering layers", result.layers.size(), progress, [&](std::size_t layer, Progress& part) {
        result.layers[layer] = make_mips(source(layer), settings_, part, normals());
    });
    return result;
}

Warnings MipInput::warnings(const Texture& made) const {
    Warnings found = scalings_;
    const Image& top = stored_->first().top();
    for (const Texture& layer : stored_->layers) {
        if (const Warnings bad = not_finite_warnings(layer.top(), texture_.path); !bad.empty()) {
            append(found, bad);
            break;
        }
    }
    append(found, loss_warnings(made.format() == PixelFormat::Bc1 ? source(0).top().view() : top.view(), made.format(),
                                settings_, texture_.path));
    append(found, added_light_warnings(made, settings_, texture_.path));
    const auto rough = static_cast<std::size_t>(settings_.roughness_channel);
    if (normals_ && info_of(made.format()).channels.find("rgbar"[rough]) == std::string_view::npos) {
        found.push_back(message(texture_.path,
                                fmt::format("{} lacks the channel that holds the roughness", name_of(made.format())),
                                "pack that channel into red"));
    }
    if (is_compressed(made.format()) && (made.size().width % block_side != 0 || made.size().height % block_side != 0)) {
        found.push_back(
            message(texture_.path,
                    fmt::format("Direct3D 11 and WebGL refuse a compressed texture of {}", to_string(made.size())),
                    "make both sides multiples of 4"));
    }
    return found;
}

}  // namespace mipwright
