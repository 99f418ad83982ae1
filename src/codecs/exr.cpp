#include "byte_fields.h"
#include "codecs/codecs.h"
#include "colour_profile.h"
#include "image/patched_texture.h"
#include "stored_texels.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTiledInputPart.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <set>

namespace mipwright {
namespace {

// Whole blocks of rows in every compression scheme.
constexpr int exr_rows_at_once = 256;

class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(ByteSpan contents) : IStream("EXR"), contents_(contents) {}

    bool read(char* to, int count) override {
        if (at_ > contents_.size() || static_cast<std::size_t>(count) > contents_.size() - at_) {
            ran_out = true;
            throw Iex::InputExc("the file is cut off");
        }
        std::memcpy(to, contents_.data() + at_, count);
        at_ += count;
        return at_ < contents_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t place) override { at_ = place; }

    bool ran_out = false;

private:
    ByteSpan contents_;
    std::uint64_t at_ = 0;
};

// The file's names for the channels of `format`.
struct ExrChannels {
    PixelFormat format = PixelFormat::Rgba16f;
    std::vector<std::string> names;
};

InputError unsupported_exr(const std::string& what) {
    return unsupported("EXR files with " + what, "save it as flat RGB or RGBA");
}

// Renderers put even the main picture in a named layer, so the first layer with colour serves if the top has none.
std::vector<std::string> picture_channels(const Imf::ChannelList& list) {
    std::set<std::string> layers{""};
    for (auto channel = list.begin(); channel != list.end(); ++channel) {
        const std::string name = channel.name();
        layers.insert(name.substr(0, name.rfind('.') + 1));
    }
    std::vector<std::string> ordered(layers.begin(), layers.end());
    std::stable_partition(ordered.begin(), ordered.end(),
                          [](const std::string& layer) { return layer.empty() || layer.ends_with("Combined."); });
    for (const std::string& layer : ordered) {
        const auto has = [&](const char* name) { return list.findChannel(layer + name) != nullptr; };
        if (has("RY") || has("BY")) {
            throw unsupported_exr("luminance and chroma");
        }
        const bool is_colour = has("G") || has("B");
        if (is_colour || has("R") || has("Y")) {
            const std::string first = layer + (is_colour || has("R") ? "R" : "Y");
            std::vector names =
                is_colour ? std::vector{first, layer + "G", layer + "B"} : std::vector(has("A") ? 3 : 1, first);
            if (has("A")) {
                names.push_back(layer + "A");
            }
            return names;
        }
    }
    if (list.begin() == list.end() || ++list.begin() != list.end()) {
        throw unsupported_exr("no R, G, B or Y channel");
    }
    return {list.begin().name()};
}

ExrChannels channels_of(const Imf::Header& header) {
    std::vector<std::string> names = picture_channels(header.channels());
    const bool halves = std::ranges::all_of(names, [&](const std::string& name) {
        const Imf::Channel* channel = header.channels().findChannel(name);
        return channel == nullptr || channel->type == Imf::HALF;
    });
    return {plain_format(std::string_view("rgba").substr(0, names.size()), halves ? Component::Half : Component::Float),
            std::move(names)};
}

Imf::PixelType exr_type(PixelFormat format) {
    return info_of(format).component == Component::Half ? Imf::HALF : Imf::FLOAT;
}

// A name that is given again keeps its first place.
Imf::FrameBuffer frame_buffer(const ImageView& image, std::span<const std::string> names, const Imath::Box2i& window) {
    Imf::FrameBuffer buffer;
    for (std::size_t index = names.size(); index-- > 0;) {
        const std::uint8_t* first = image.bytes.data() + index * bytes_of(info_of(image.format).component);
        buffer.insert(names[index], Imf::Slice::Make(exr_type(image.format), first, window,
                                                     bytes_per_texel(image.format), image.row_stride));
    }
    return buffer;
}

// The library allocates by a header's sizes as it opens the file, so each is looked at first.
void check_exr_headers(ByteSpan contents) {
    constexpr std::uint32_t several_parts = 0x1000;
    const auto text_at = [&](std::size_t at) {
        const std::string_view rest = as_text(contents.subspan(at));
        return as_text(slice(contents, at, std::min(rest.find('\0'), rest.size()) + 1));
    };
    const bool has_parts = (field<std::uint32_t>(contents, 4) & several_parts) != 0;
    for (std::size_t at = 8; field<char>(contents, at) != 0 || (has_parts && field<char>(contents, ++at) != 0);) {
        const std::string_view name = text_at(at);
        at += name.size();
        at += text_at(at).size();
        const ByteSpan value = slice(contents, at + 4, field<std::uint32_t>(contents, at));
        at += 4 + value.size();
        if (const std::string_view key = name.substr(0, name.size() - 1);
            key == "dataWindow" || key == "displayWindow") {
            const auto side = [&](std::size_t axis) {
                return static_cast<int>(std::clamp<std::int64_t>(
                    std::int64_t{field<std::int32_t>(value, 8 + 4 * axis)} - field<std::int32_t>(value, 4 * axis) + 1,
                    0, std::numeric_limits<int>::max()));
            };
            require_valid_size({side(0), side(1)}, "the image");
        }
    }
}

// The lossy schemes shrink their data before they deflate it.
std::uint64_t best_ratio(Imf::Compression scheme) {
    return scheme == Imf::NO_COMPRESSION ? 1 : (scheme <= Imf::PIZ_COMPRESSION ? deflate_ratio : 128 * deflate_ratio);
}

Texture read_exr_part(Imf::MultiPartInputFile& file, ByteSpan contents, Progress& progress) {
    const Imf::Header& header = file.header(0);
    if (header.hasType() && Imf::isDeepData(header.type())) {
        throw unsupported_exr("deep data");
    }
    const Imath::Box2i window = header.dataWindow();
    const Size size{window.size().x + 1, window.size().y + 1};
    const ExrChannels channels = channels_of(header);
    // A file may store only some of the channels.
    require_plausible(image_bytes(size, channels.format), contents, 4 * best_ratio(header.compression()));
    Texture texture = Texture::of(Image::unwritten(size, channels.format), ColourSpace::Linear);
    progress.begin("reading", size.height);

    // Levels that were rounded up do not have the sizes that a GPU takes.
    if (header.hasTileDescription() && header.tileDescription().mode == Imf::MIPMAP_LEVELS &&
        (header.tileDescription().roundingMode == Imf::ROUND_DOWN || std::has_single_bit(size.area()))) {
        Imf::TiledInputPart part(file, 0);
        for (int level = 0; level < part.numLevels(); ++level) {
            texture.levels.resize(level + 1, Image::unwritten(level_size(size, level), channels.format));
            part.setFrameBuffer(
                frame_buffer(texture.levels[level].view(), channels.names, part.dataWindowForLevel(level)));
            part.readTiles(0, part.numXTiles(level) - 1, 0, part.numYTiles(level) - 1, level);
        }
    } else {
        Imf::InputPart part(file, 0);
        part.setFrameBuffer(frame_buffer(texture.top().view(), channels.names, window));
        for (int y = 0; y < size.height; y += exr_rows_at_once, progress.advance(exr_rows_at_once)) {
            part.readPixels(window.min.y + y, window.min.y + std::min(y + exr_rows_at_once, size.height) - 1);
        }
    }
    if (channels.names.size() == 4 && channels.names[0] == channels.names[1]) {
        const StoredLayout grey = components(channels.format, 4, {1, 1, 1, 4});
        for (Image& level : texture.levels) {
            level = grey.read(level.bytes(), level.size());
        }
    }
    texture.premultiplied = has_alpha(channels.format);
    return texture;
}

// The picture is the display window. The stored texels may cover less of it, or reach beyond.
Texture in_display_window(const Texture& stored, const Imf::Header& header) {
    const Imath::Box2i& data = header.dataWindow();
    const Imath::Box2i& display = header.displayWindow();
    if (data == display) {
        return stored;
    }
    Image picture({display.size().x + 1, display.size().y + 1}, stored.format());
    if (data.intersects(display)) {
        const Imath::V2i corner(std::max(data.min.x, display.min.x), std::max(data.min.y, display.min.y));
        const Rect shared{corner.x - data.min.x, corner.y - data.min.y,
                          std::min(data.max.x, display.max.x) - corner.x + 1,
                          std::min(data.max.y, display.max.y) - corner.y + 1};
        paste(stored.top().view().region(shared), corner.x - display.min.x, corner.y - display.min.y, picture);
    }
    return stored.with_levels({picture});
}

TextureLayers with_chromaticities(TextureLayers texture, const Imf::Header& header) {
    if (!Imf::hasChromaticities(header)) {
        return texture;
    }
    const Imf::Chromaticities& named = Imf::chromaticities(header);
    const auto point = [](const Imath::V2f& xy) { return glm::dvec2(xy.x, xy.y); };
    return with_profile(
        std::move(texture),
        {.primaries = {point(named.red), point(named.green), point(named.blue), point(named.white)}, .gamma = 1});
}

}  // namespace

TextureLayers decode_exr(ByteSpan contents, Progress& progress) {
    check_exr_headers(contents);
    ExrBytes bytes(contents);
    try {
        Imf::MultiPartInputFile file(bytes, 0, false);
        const Texture picture = in_display_window(read_exr_part(file, contents, progress), file.header(0));
        return with_chromaticities(TextureLayers::of(picture), file.header(0));
    } catch (const Iex::BaseExc& error) {
        throw bytes.ran_out ? cut_off() : damaged(error.what());
    }
}

Bytes encode_exr(const ImageView& image, Progress& progress) {
    const std::size_t count = info_of(image.format).channels.size();
    const std::vector<std::string> all_names{count == 1 ? "Y" : "R", "G", "B", "A"};
    const std::span names = std::span(all_names).first(count);
    Imf::Header header(image.size.width, image.size.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const std::string& name : names) {
        header.channels().insert(name, Imf::Channel(exr_type(image.format)));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header, 0);
        file.setFrameBuffer(frame_buffer(image, names, header.dataWindow()));
        progress.begin("writing EXR", image.size.height);
        for (int y = 0; y < image.size.height; y += exr_rows_at_once, progress.advance(exr_rows_at_once)) {
            file.writePixels(std::min(exr_rows_at_once, image.size.height - y));
        }
    }
    const std::string contents = stream.str();
    return {contents.begin(), contents.end()};
}

}  // namespace mipwright
