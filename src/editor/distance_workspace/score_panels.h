#pragma once

#include "distance_workspace/lab_picture.h"

namespace mipwright {

// The scores were made for no particular screen or size.
[[nodiscard]] Viewing viewing_now(const Frame& frame, const PartCheck& part, double focal_pixels);

// The two sides' scores, and a plot of them over distance. Returns the metres that were clicked.
// `camera_metres` is marked in the plot.
[[nodiscard]] std::optional<double> draw_scores(Frame& frame, std::span<const Method> sides, double focal_pixels,
                                                double camera_metres);

}  // namespace mipwright
