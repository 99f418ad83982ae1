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

    struct Step {
        Project project;
        std::string_view label;
        std::string detail;
    };

    explicit History(Project first = {}) : steps_{{std::move(first), {}}} {}

    [[nodiscard]] const Project& current() const { return steps_[cursor_].project; }

    // Drops what could be redone. A project that equals the current one makes no step.
    void record(Project project, std::string_view label, Gesture gesture = 0);

    // Empty when there is nothing to undo or redo.
    [[nodiscard]] std::string_view undo_label() const { return steps_[cursor_].label; }
    [[nodiscard]] std::string_view redo_label() const;

    // The first is the project as it was opened.
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t cursor() const { return cursor_; }
    void go_to(std::size_t step);

    // For a change that is true of the past too, such as a moved folder.
    void rewrite(const std::function<Project(Project)>& change);

private:
    std::vector<Step> steps_;
    std::size_t cursor_ = 0;
    Gesture open_gesture_ = 0;
};

}  // namespace mipwright
