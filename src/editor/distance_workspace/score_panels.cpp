#include "score_panels.h"

#include "base/text.h"
#include "panels/panes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mipwright {
namespace {

constexpr ImU32 aliasing_ink = colour::highlight;
constexpr ImU32 blur_ink = colour::accent_bright;
constexpr float score_table_width = 312;

struct ScoreRow {
    std::string_view name;
    double Scores::*score;
    ImU32 ink;
    std::string_view tip;
};

constexpr std::array<ScoreRow, 5> score_rows{{
    {"Error", &Scores::error, colour::text,
     "How far the picture is from the reference, in 8-bit steps. Below 2 is clean, and above 15 strong"},
    {"Aliasing", &Scores::aliasing, aliasing_ink, "Patterns and jagged edges that the reference does not have: moiré"},
    {"Blur", &Scores::blur, blur_ink, "Detail that the reference has and the picture lacks"},
    {"Shimmer", &Scores::shimmer, colour::text, "How much the error flickers as the camera moves"},
    {"Brightness", &Scores::brightness_shift, colour::text, "How much lighter or darker the picture is on average"},
}};

// Null where there is none.
const DetailedScores* scores_for(const Frame& frame, Method method) {
    const Tuning* tuning = frame.lab.tuning();
    const Checked* scores = frame.lab.scores();
    if (method == Method::BeforeTuning || method == Method::Tuned) {
        return tuning == nullptr
                   ? nullptr
                   : &frame.lab.scores_in(method == Method::Tuned ? tuning->report.after : tuning->report.before);
    }
    if (scores == nullptr || method == Method::Reference) {
        return nullptr;
    }
    return method == Method::Current ? &scores->worst().scores
                                     : &scores->baselines.at(static_cast<std::size_t>(method));
}

void draw_score_table(const Frame& frame, std::span<const Method> sides) {
    constexpr float line = 19;
    constexpr float column = 104;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const bool is_current = frame.lab.scores_freshness() == Freshness::Current;
    const auto draw_cell = [&](std::size_t side, std::size_t row, const std::string& words, ImU32 ink, Font face) {
        const float width = text_width(words, face) + 1;
        draw_text(corner +
                      glm::vec2(score_table_width - 12 - column * static_cast<float>(sides.size() - 1 - side) - width,
                                line * static_cast<float>(row)),
                  width, words, ink, face);
    };
    for (std::size_t side = 0; side < sides.size(); ++side) {
        draw_cell(side, 0, std::string(name_in(method_names, sides[side])), colour::quiet_text, Font::Small);
    }
    for (std::size_t row = 0; row < score_rows.size(); ++row) {
        const ScoreRow& entry = score_rows.at(row);
        const glm::vec2 start = corner + glm::vec2(0, line * static_cast<float>(row + 1));
        ImGui::SetCursorScreenPos(im(start));
        ImGui::Dummy({score_table_width, line});
        tooltip(entry.tip);
        draw_text(start, column, entry.name, entry.ink, row == 0 ? Font::Heading : Font::Text);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const DetailedScores* scores = scores_for(frame, sides[side]);
            const std::string figure =
                scores != nullptr ? fmt::format("{:.1f}", std::round(scores->*entry.score * 10) / 10 + 0.0) : "…";
            draw_cell(side, row + 1, figure, is_current ? colour::text : colour::quiet_text,
                      row == 0 ? Font::Heading : Font::Text);
            mark_last_item(fmt::format("score/{}/{}/{}", name_in(method_names, sides[side]), entry.name, figure));
        }
    }
}

// Distances run from the middle of the first band to that of the last, evenly in their logarithm.
class DistancePlot {
public:
    DistancePlot(ImRect area, const Viewing& viewing) : area_(area), viewing_(viewing) {}

    [[nodiscard]] float x_of(double band) const {
        return area_.Min.x + area_.GetWidth() * static_cast<float>((band + 0.5) / distance_bands);
    }
    [[nodiscard]] double metres_at(float x) const {
        return viewing_.metres_at(std::exp2((x - area_.Min.x) / area_.GetWidth() * distance_bands));
    }

    void draw_axes(double top, double camera_metres) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(area_.Min, area_.Max, colour::canvas, 4);
        for (int band = 0; band < distance_bands; ++band) {
            const std::string label = metres_text(viewing_.metres_at(texels_per_pixel(band)));
            draw_text({x_of(band) - text_width(label, Font::Small) / 2, area_.Max.y + 3}, 70, label, colour::quiet_text,
                      Font::Small);
        }
        for (int x = static_cast<int>(area_.Min.x); x < static_cast<int>(area_.Max.x); ++x) {
            if (const auto left = static_cast<float>(x);
                metres_at(left) <= camera_metres && camera_metres < metres_at(left + 1)) {
                list.AddRectFilled({left - 3, area_.Min.y}, {left + 4, area_.Max.y}, colour::selected, 2);
            }
        }
        draw_text(vec(area_.Min) + glm::vec2(5, 2), 60, fmt::format("{:g}", top), colour::quiet_text, Font::Small);
    }

    void draw_line(const DetailedScores& scores, double Scores::*score, double top, ImU32 ink, float thickness) const {
        std::vector<ImVec2> points;
        for (int band = 0; band < distance_bands; ++band) {
            if (scores.is_seen.at(band)) {
                points.emplace_back(x_of(band), area_.Max.y - 4 -
                                                    (area_.GetHeight() - 12) *
                                                        static_cast<float>(scores.by_distance.at(band).*score / top));
            }
        }
        ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()), ink, 0, thickness);
        if (points.size() == 1) {
            ImGui::GetWindowDrawList()->AddCircleFilled(points.front(), 2 * thickness, ink);
        }
    }

private:
    ImRect area_;
    Viewing viewing_;
};

}  // namespace

Viewing viewing_now(const Frame& frame, const PartCheck& part, double focal_pixels) {
    const Checked* checked = frame.lab.scores();
    return {checked != nullptr && checked->on_model
                ? part.viewing.texels_per_metre
                : part.texels_across / sampler_settings(frame.project, frame.selection.subject).tile_size,
            focal_pixels};
}

std::optional<double> draw_scores(Frame& frame, std::span<const Method> sides, double focal_pixels,
                                  double camera_metres) {
    constexpr float labels_height = 18;
    frame.selection.wants_scores = true;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 room = vec(ImGui::GetContentRegionAvail());
    draw_score_table(frame, sides);

    ImGui::SetCursorScreenPos(im(corner + glm::vec2(score_table_width, 0)));
    ImGui::InvisibleButton("plot",
                           {std::max(room.x - score_table_width, 1.0F), std::max(room.y - labels_height, 1.0F)});
    mark_last_item("distance plot");
    tooltip("Aliasing and blur along a floor, seen from eye height. The left side's are faint. Click to move the "
            "camera there");
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const Checked* checked = frame.lab.scores();
    std::optional<double> clicked;
    if (checked != nullptr) {
        double top = 5;
        for (const Method side : sides) {
            const DetailedScores* scores = scores_for(frame, side);
            for (int band = 0; scores != nullptr && band < distance_bands; ++band) {
                top = std::max(top, 5 * std::ceil(std::max(scores->by_distance.at(band).aliasing,
                                                           scores->by_distance.at(band).blur) /
                                                  5));
            }
        }
        const DistancePlot plot(area, viewing_now(frame, checked->worst(), focal_pixels));
        plot.draw_axes(top, camera_metres);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const bool is_main = side + 1 == sides.size();
            for (const ScoreRow& row : std::span(score_rows).subspan(1, 2)) {
                if (const DetailedScores* scores = scores_for(frame, sides[side])) {
                    plot.draw_line(*scores, row.score, top, colour::with_alpha(row.ink, is_main ? 255 : 95),
                                   is_main ? 2.5F : 1.5F);
                }
            }
        }
        if (ImGui::IsItemActive()) {
            clicked = plot.metres_at(std::clamp(ImGui::GetMousePos().x, area.Min.x, area.Max.x - 1));
        }
    }
    const Freshness freshness = frame.lab.scores_freshness();
    if (freshness != Freshness::Current) {
        draw_plate({area.Max.x - 4, area.Min.y + 4}, {1, 0},
                   freshness == Freshness::Updating ? "Scoring…" : "Not scored. F5 tries again.", colour::quiet_text);
    } else if (checked != nullptr && checked->is_atlas) {
        draw_plate({area.Max.x - 4, area.Min.y + 4}, {1, 0},
                   fmt::format("{} {}", checked->parts.size() > 1 ? "Worst cell:" : "Cell:", checked->worst().name),
                   colour::quiet_text);
    } else if (checked != nullptr && frame.selection.is_on_model) {
        draw_plate({area.Max.x - 4, area.Min.y + 4}, {1, 0},
                   checked->on_model
                       ? fmt::format("{:.0f} texels a metre, read from {}", checked->on_model->sight->density,
                                     to_string(checked->on_model->finest_size))
                       : "Not on this model: scored on the ground",
                   colour::quiet_text);
    }
    return clicked;
}

}  // namespace mipwright
