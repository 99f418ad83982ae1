#pragma once

#include "analysis/tune.h"

namespace mipwright {

// Whether a change makes shimmer clearly worse, by more than twice the share of the error that it takes away.
[[nodiscard]] bool shimmers_for_little(const Scores& before, const Scores& after);
// The same for the worst error and the worst shimmer of any part.
[[nodiscard]] bool shimmers_for_little(const Checked& before, const Checked& after);

// Gives the scores after an edit.
using EditCheck = std::function<Checked(const ApplyTuning&)>;

// Scores each remedy alone, and ranks those that help.
[[nodiscard]] std::vector<Cure> ranked_cures(const Tuned& tuned, const EditCheck& check);

}  // namespace mipwright
