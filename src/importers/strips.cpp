#include "strips.h"

#include "pack_json.h"

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

constexpr int most_frames = 4096;

struct Strip {
    Size frame;
    int columns = 1;
    std::vector<std::pair<int, int>> steps;  // A frame's index, and its milliseconds.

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
    Strip strip{{animation.value("width", is_sized ? image.width : square),
                 animation.value("height", is_sized ? image.height : square)}};
    if (std::min(strip.frame.width, strip.frame.height) < 1 || !strip.rect(0).fits_in(image)) {
        throw InputError(fmt::format("its frames of {} do not fit the image", to_string(strip.frame)));
    }
    strip.columns = image.width / strip.frame.width;
    const int count = strip.columns * (image.height / strip.frame.height);
    const double ticks = animation.value("frametime", 1.0);
    for (const Json& step : animation.value("frames", Json::array())) {
        const int index = step.is_object() ? step.at("index").get<int>() : step.get<int>();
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

}  // namespace

void cut_strip(CellId strip, const Path& notes, SourceFiles& files, Offer& offer) {
    read_pack_json(notes, files, offer.warnings, [&](const Json& json) {
        if (!json.contains("animation")) {
            return;
        }
        Cell first = offer[strip];
        const Strip cut = strip_of(json["animation"], first.art.rect.size());
        first.art.is_part = cut.rect(0) != first.art.rect;
        first.art.rect = cut.rect(0);
        std::map<int, CellId> cells{{0, strip}};
        std::vector<AnimationFrame> frames;
        for (const auto& [index, milliseconds] : cut.steps) {
            if (!cells.contains(index)) {
                Cell frame = first;
                frame.name += fmt::format("#{}", index);
                frame.art.rect = cut.rect(index);
                cells[index] = offer.add(std::move(frame));
            }
            frames.push_back({cells[index], milliseconds});
        }
        if (cells.size() > 1) {
            first.frames = std::move(frames);
        }
        offer.cells[static_cast<std::size_t>(strip)] = std::move(first);
    });
}

}  // namespace mipwright
