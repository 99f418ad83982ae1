#pragma once

#include "project/project.h"

#include <functional>
#include <string_view>
#include <vector>

namespace mipwright {

// Labelled snapshots and a cursor. Snapshots share their large parts.
class History {
public:
    // Edits of one drag share a gesture number, and make one step. 0 is no gesture.
    using Gesture = unsigned;

    explicit History(Project first = {}) : steps_{{std::move(first), {}}} {}

    [[nodiscard]] const Project& current() const { return steps_[cursor_].project; }

    // Drops what could be redone. A project that equals the current one makes no step.
    void record(Project project, std::string_view label, Gesture gesture = 0);

    // Empty when there is nothing to undo or redo.
    [[nodiscard]] std::string_view undo_label() const { return steps_[cursor_].label; }
    [[nodiscard]] std::string_view redo_label() const;
    void undo();
    void redo();

    // For a change that is true of the past too, such as a moved folder.
    void rewrite(const std::function<Project(Project)>& change);

private:
    struct Step {
        Project project;
        std::string_view label;
    };

    std::vector<Step> steps_;
    std::size_t cursor_ = 0;
    Gesture open_gesture_ = 0;
};

}  // namespace mipwright
