#include "strips.h"

#include "base/text.h"
#include "image/float_rows.h"
#include "image/statistics.h"
#include "pack/pack_json.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

constexpr int most_frames = 4096;

struct Strip {
    Size frame;
    int columns = 1;
    std::vector<std::pair<int, int>> steps;  // A frame's index, and its milliseconds.
    bool blends = false;

    [[nodiscard]] Rect rect(int index) const {
        return {index % columns * frame.width, index / columns * frame.height, frame.width, frame.height};
    }
};

int milliseconds_of(double ticks) {
    constexpr double tick = 50;
    return static_cast<int>(std::clamp<double>(ticks * tick, 1, longest_frame_milliseconds));
}

Strip strip_of(const Json& animation, Size image) {
    const bool is_sized = animation.contains("width") || animation.contains("height");
    const int square = std::min(image.width, image.height);
    Strip strip{{integer_of(animation.value("width", Json(is_sized ? image.width : square))),
                 integer_of(animation.value("height", Json(is_sized ? image.height : square)))}};
    if (std::min(strip.frame.width, strip.frame.height) < 1 || !strip.rect(0).fits_in(image)) {
        throw InputError(fmt::format("its frames of {} do not fit the image", to_string(strip.frame)));
    }
    strip.blends = animation.value("interpolate", false);
    strip.columns = image.width / strip.frame.width;
    const int count = strip.columns * (image.height / strip.frame.height);
    const double ticks = animation.value("frametime", 1.0);
    for (const Json& step : animation.value("frames", Json::array())) {
        const int index = integer_of(step.is_object() ? step.at("index") : step);
        if (index >= 0 && index < count) {
            strip.steps.emplace_back(index, milliseconds_of(step.is_object() ? step.value("time", ticks) : ticks));
        }
    }
    for (int index = strip.steps.empty() ? 0 : count; index < std::min(count, most_frames + 1); ++index) {
        strip.steps.emplace_back(index, milliseconds_of(ticks));
    }
    if (strip.steps.size() > most_frames) {
        throw InputError(fmt::format("it is over the limit of {} frames", most_frames));
    }
    return strip;
}

void cut_into_frames(CellId strip, const Strip& cut, ImportResult& import_result) {
    Cell first = import_result[strip];
    first.art.is_part = cut.rect(0) != first.art.rect;
    first.art.rect = cut.rect(0);
    std::map<std::string, CellId> cells{{"#0", strip}};
    const auto cell_for = [&](int index, int next, int percent) {
        const auto [known, is_new] =
            cells.try_emplace(percent > 0 ? fmt::format("#{}-{}@{}", index, next, percent) : fmt::format("#{}", index));
        if (is_new) {
            Cell frame = first;
            frame.name += known->first;
            frame.art.rect = cut.rect(index);
            frame.art.blend =
                percent > 0 ? std::optional(FrameBlend{cut.rect(next).x, cut.rect(next).y, percent}) : std::nullopt;
            known->second = import_result.add(std::move(frame));
        }
        return known->second;
    };
    // The game blends anew in every tick. Each blend costs us a cell, so a slow or long animation gets fewer.
    const int most_blends = cut.blends ? std::clamp(128 / static_cast<int>(cut.steps.size()), 1, 8) : 1;
    std::vector<AnimationFrame> frames;
    for (std::size_t step = 0; step < cut.steps.size(); ++step) {
        const auto [index, milliseconds] = cut.steps[step];
        const int next = cut.steps[(step + 1) % cut.steps.size()].first;
        const int blends = next != index ? std::clamp(milliseconds / milliseconds_of(1), 1, most_blends) : 1;
        for (int blend = 0; blend < blends; ++blend) {
            frames.push_back({cell_for(index, next, (100 * blend + blends / 2) / blends),
                              milliseconds * (blend + 1) / blends - milliseconds * blend / blends});
        }
    }
    if (cells.size() > 1) {
        first.frames = std::move(frames);
    }
    import_result.cells[static_cast<std::size_t>(strip)] = std::move(first);
}

bool is_called_animated(const Path& file) {
    std::string words = " " + lower_case(file.stem().string()) + " ";
    std::ranges::replace_if(
        words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    return words.find(" anim ") != std::string::npos || words.find(" animated ") != std::string::npos;
}

// Frames have about one colour. A tall texture's parts have too, but its details lie elsewhere in each. Those of pixel
// art may as well, as noise on water does.
bool has_frames_alike(const Image& strip) {
    const Image image = converted(strip.view(), PixelFormat::Rgba8);
    const int side = image.size().width;
    const auto shown = [&, view = image.view()](int x, int y) {
        const TexelCodes codes = view.texel(x, y % view.size.height);
        return glm::dvec4(glm::dvec3(codes[0], codes[1], codes[2]) * (codes[3] / 255.0), codes[3]);
    };
    const int stride = side / 32 | 1;
    const double samples = std::pow((side + stride - 1) / stride, 2);
    double next_frame = 0;
    double elsewhere = 0;
    for (int top = 0; top + side < image.size().height; top += side) {
        glm::dvec4 shift(0);
        for (int y = top; y < top + side; y += stride) {
            for (int x = 0; x < side; x += stride) {
                shift += (shown(x, y + side) - shown(x, y)) / samples;
                next_frame += glm::distance(shown(x, y + side), shown(x, y));
                elsewhere += glm::distance(shown((x + side / 3) % side, y + side + side / 3), shown(x, y));
            }
        }
        constexpr double greatest_shift = 40;
        if (glm::length(shift) > greatest_shift) {
            return false;
        }
    }
    return elsewhere > 0 && (side <= pixel_art_side || next_frame < 0.7 * elsewhere);
}

}  // namespace

void cut_strip(CellId strip, const Json& animation, ImportResult& import_result) {
    cut_into_frames(strip, strip_of(animation, import_result[strip].art.rect.size()), import_result);
}

void cut_strip(CellId strip, const Path& notes, SourceFiles& files, ImportResult& import_result) {
    read_pack_json(notes, files, import_result.warnings, [&](const Json& json) {
        if (json.contains("animation")) {
            cut_strip(strip, json["animation"], import_result);
        }
    });
}

void cut_unmarked_strip(CellId strip, const Source& source, const SourceReader& reader, ImportResult& import_result) {
    constexpr int least_unnamed_frames = 4;
    constexpr int least_unnamed_side = 8;
    constexpr int ticks_of_a_frame = 2;
    const Path file = import_result[strip].art.file;
    const Size size = import_result[strip].art.rect.size();
    const auto [side, length] = std::minmax(size.width, size.height);
    const int frames = length % side == 0 ? length / side : 0;
    if (frames < 2 || reader.known.whole.contains(file) || source.cell_size == size) {
        return;
    }
    if (reader.known.cut.contains(file) || is_called_animated(file) ||
        (size.height / size.width >= least_unnamed_frames && side >= least_unnamed_side &&
         has_frames_alike(reader.load(source.locate(file))->top()))) {
        const Json animation{{"frametime", ticks_of_a_frame}};
        cut_into_frames(strip, naming_file(source.locate(file), [&] { return strip_of(animation, size); }),
                        import_result);
    }
}

}  // namespace mipwright
