#include "project/history.h"

#include "change_text.h"

#include <algorithm>

namespace mipwright {

void History::record(Project project, std::string_view label, Gesture gesture) {
    if (project == current()) {
        return;
    }
    if (gesture != 0 && gesture == open_gesture_) {
        --cursor_;
    }
    steps_.resize(cursor_ + 1);
    // A drag that comes back to its start leaves no step.
    open_gesture_ = 0;
    if (project != current()) {
        std::string detail = change_text(current(), project);
        steps_.push_back({std::move(project), label, std::move(detail)});
        ++cursor_;
        open_gesture_ = gesture;
    }
}

std::string_view History::redo_label() const {
    return cursor_ + 1 < steps_.size() ? steps_[cursor_ + 1].label : std::string_view();
}

void History::go_to(std::size_t step) {
    open_gesture_ = 0;
    cursor_ = std::min(step, steps_.size() - 1);
}

void History::rewrite(const std::function<Project(Project)>& change) {
    for (Step& step : steps_) {
        step.project = change(step.project);
    }
}

}  // namespace mipwright
