#pragma once

#include "analysis/tune.h"

namespace mipwright {

// Gives the scores after an edit.
using EditCheck = std::function<Checked(const ApplyTuning&)>;

// Scores each remedy alone, and ranks those that help.
[[nodiscard]] std::vector<Cure> ranked_cures(const Tuned& tuned, const EditCheck& check);

}  // namespace mipwright
