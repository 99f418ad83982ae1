#include "base/text.h"
#include "mips_workspace/mip_panels.h"
#include "panels/subject_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr ImU32 leading_ink = colour::accent_bright;
constexpr ImU32 other_ink = colour::highlight;

// A dark area of the pane's width, as the last item.
ImRect plot_area(const char* name, float height) {
    ImGui::InvisibleButton(name, {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
    mark_last_item(name);
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, colour::canvas, 4);
    return area;
}

void draw_right_aligned(glm::vec2 top_right, std::string_view words, ImU32 ink) {
    const float width = text_width(words, Font::Small) + 1;
    draw_text(top_right - glm::vec2(width, 0), width, words, ink, Font::Small);
}

void plot_title(std::string_view title, std::string_view value) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    draw_right_aligned(corner + glm::vec2(ImGui::GetContentRegionAvail().x, 0), value, colour::text);
    text(title, colour::quiet_text, Font::Small);
    mark_last_item(fmt::format("{}/{}", title, value));
}

void draw_histogram(const Histogram& histogram, glm::bvec4 channels, const Texture& chain) {
    constexpr std::array<ImU32, 4> inks{IM_COL32(255, 96, 96, 255), IM_COL32(96, 220, 120, 255),
                                        IM_COL32(100, 150, 255, 255), colour::text};
    plot_title("Histogram", is_float(chain.format()) ? fmt::format("-{0} to +{0} stops", float_stops)
                                                     : fmt::format("0 to {}", max_code(chain.format())));
    const ImRect area = plot_area("histogram", 76);
    tooltip("How many texels of this level have each value, for the channels that are shown. Heights are square roots");
    // An opaque image's one tall bar of alpha would flatten the rest.
    const bool only_alpha = !channels.r && !channels.g && !channels.b;
    channels.a = channels.a && only_alpha;
    std::uint32_t tallest = 1;
    for (int plane = 0; plane < 4; ++plane) {
        tallest = std::max(tallest, channels[plane] ? std::ranges::max(histogram.at(plane)) : 0);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float bin_width = (area.GetWidth() - 8) / histogram_bins;
    for (int plane = 0; plane < 4; ++plane) {
        for (int bin = 0; channels[plane] && bin < histogram_bins; ++bin) {
            const float share = static_cast<float>(histogram.at(plane).at(bin)) / static_cast<float>(tallest);
            const float left = area.Min.x + 4 + bin_width * static_cast<float>(bin);
            const float top = area.Max.y - std::sqrt(share) * (area.GetHeight() - 6);
            list.AddRectFilled({left, top}, {left + bin_width, area.Max.y}, colour::with_alpha(inks.at(plane), 90));
            list.AddRectFilled({left, top}, {left + bin_width, std::min(top + 1.5F, area.Max.y)}, inks.at(plane));
        }
    }
}

// One measure for each level of the leading chain, and for the other's levels of the same sizes.
struct ChainPlot {
    const char* title;
    const char* tip;
    std::array<std::vector<std::optional<double>>, 2> percents;
    double least_span;
};

void draw_chain_plot(const ChainPlot& plot, const std::string& value, int& level) {
    constexpr float inset = 9;
    plot_title(plot.title, value);
    const ImRect area = plot_area(plot.title, 64);
    tooltip(plot.tip);
    const int last = static_cast<int>(plot.percents[0].size()) - 1;
    const float step = (area.GetWidth() - 2 * inset) / static_cast<float>(std::max(last, 1));
    if (ImGui::IsItemActive()) {
        level =
            std::clamp(static_cast<int>(std::lround((ImGui::GetMousePos().x - area.Min.x - inset) / step)), 0, last);
    }
    // Level 0 is the middle line, since what matters is how far the others stray from it.
    const double middle = plot.percents[0][0].value_or(0);
    double span = plot.least_span;
    for (const auto& series : plot.percents) {
        for (const std::optional<double> percent : series) {
            span = std::max(span, std::abs(percent.value_or(middle) - middle));
        }
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x_of = [&](int at) { return area.Min.x + inset + step * static_cast<float>(at); };
    list.AddLine({area.Min.x, area.GetCenter().y}, {area.Max.x, area.GetCenter().y}, colour::control);
    list.AddRectFilled({x_of(level) - 4, area.Min.y}, {x_of(level) + 4, area.Max.y}, colour::selected, 2);
    draw_text(vec(area.Min) + glm::vec2(16, 2), 80, fmt::format("±{:.0f}", span), colour::quiet_text, Font::Small);
    for (const int series : {1, 0}) {
        const ImU32 ink = series == 0 ? leading_ink : other_ink;
        std::vector<ImVec2> points;
        for (int at = 0; at < std::ssize(plot.percents.at(series)); ++at) {
            if (const std::optional<double> percent = plot.percents.at(series)[at]) {
                const auto rise = static_cast<float>((*percent - middle) / span) * (area.GetHeight() / 2 - 6);
                list.AddCircleFilled(points.emplace_back(x_of(at), area.GetCenter().y - rise), 2.5F, ink);
            }
        }
        list.AddPolyline(points.data(), static_cast<int>(points.size()), ink, 0, 1.5F);
    }
}

void draw_chain_plots(const Inspection& inspection, const Measures& measures, Version leading,
                      std::optional<Version> other, int& level) {
    ChainPlot brightness{
        "Brightness", "Each level's mean brightness, in percent of level 0's. Good mips keep it flat", {}, 5};
    ChainPlot coverage{"Alpha coverage", "The percent of texels that pass the alpha test in each level", {}, 5};
    const double top_brightness = measures[leading].front().brightness;
    for (const Image& image : inspection[leading]->levels) {
        for (int series = 0; series < (other ? 2 : 1); ++series) {
            const Version version = series == 0 ? leading : *other;
            std::optional<double>& light = brightness.percents.at(series).emplace_back();
            std::optional<double>& covered = coverage.percents.at(series).emplace_back();
            if (const std::optional<int> twin = level_of_size(*inspection[version], image.size())) {
                const LevelMeasures& measured = measures[version][*twin];
                light = top_brightness > 0 ? 100 * measured.brightness / top_brightness : 100;
                covered = 100 * measured.coverage;
            }
        }
    }
    for (const ChainPlot* plot : {&brightness, &coverage}) {
        draw_chain_plot(*plot, fmt::format("{:.1f}%", plot->percents[0][level].value_or(0)), level);
    }
    if (other) {
        text(label_of(leading), leading_ink, Font::Small);
        ImGui::SameLine();
        text(label_of(*other), other_ink, Font::Small);
    }
}

void draw_memory_table(Frame& frame, const Inspection& inspection) {
    constexpr float bar_row_height = 21;
    const Texture& made = *inspection[Version::Made];
    const auto bytes_as = [&](PixelFormat format) {
        std::size_t bytes = 0;
        for (const Image& level : made.levels) {
            bytes += image_bytes(level.size(), format) * inspection.layer_count;
        }
        return bytes;
    };
    std::vector<PixelFormat> formats;
    for (std::size_t index = 0; index < writable_format_names.size(); ++index) {
        formats.push_back(static_cast<PixelFormat>(index));
    }
    std::ranges::stable_sort(formats, {}, bytes_as);

    heading("Memory of the chain");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, list_row_gap});
    for (const PixelFormat format : formats) {
        const std::string size = byte_count(bytes_as(format));
        ImGui::PushID(static_cast<int>(format));
        if (list_row(fmt::format("memory/{}/{}", name_of(format), size), format == made.format(), bar_row_height)) {
            MipSettings settings = subject_mips(frame);
            settings.format = format;
            frame.edit(set_subject_mips(frame, settings));
        }
        tooltip("Click to use this format");
        ImGui::PopID();
        const glm::vec2 corner = vec(ImGui::GetItemRectMin());
        const float width = ImGui::GetItemRectSize().x;
        const float share = static_cast<float>(bytes_as(format)) / static_cast<float>(bytes_as(formats.back()));
        draw_text(corner + glm::vec2(6, 3), 64, name_of(format), colour::text, Font::Small);
        ImGui::GetWindowDrawList()->AddRectFilled(
            im(corner + glm::vec2(70, 7)), im(corner + glm::vec2(71 + share * (width - 150), 14)), colour::accent, 2);
        draw_right_aligned(corner + glm::vec2(width - 6, 3), size, colour::text);
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_measures(Frame& frame, const Inspection& inspection, Version leading, std::optional<Version> other,
                   glm::bvec4 channels, int& level) {
    frame.selection.wants_measures = true;
    if (const Measures* measures = frame.results.measures()) {
        draw_histogram((*measures)[leading][level].histogram, channels, *inspection[leading]);
        draw_chain_plots(inspection, *measures, leading, other, level);
    } else {
        // As tall as the plots, so that the table below does not jump from under the pointer.
        const float line = height_of(Font::Small) + ImGui::GetStyle().ItemSpacing.y;
        const ImRect area = plot_area("measuring", 76 + 2 * (64 + 6) + line * (other ? 4.0F : 3.0F));
        draw_plate(vec(area.GetCenter()), glm::vec2(0.5F),
                   frame.results.is_measuring() ? "Measuring…" : "Not measured. F5 tries again.", colour::quiet_text);
    }
    draw_memory_table(frame, inspection);
}

}  // namespace mipwright
