#include "project/history.h"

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
        steps_.push_back({std::move(project), label});
        ++cursor_;
        open_gesture_ = gesture;
    }
}

std::string_view History::redo_label() const {
    return cursor_ + 1 < steps_.size() ? steps_[cursor_ + 1].label : std::string_view();
}

void History::undo() {
    open_gesture_ = 0;
    if (cursor_ > 0) {
        --cursor_;
    }
}

void History::redo() {
    open_gesture_ = 0;
    if (cursor_ + 1 < steps_.size()) {
        ++cursor_;
    }
}

void History::rewrite(const std::function<Project(Project)>& change) {
    for (Step& step : steps_) {
        step.project = change(step.project);
    }
}

}  // namespace mipwright
