#pragma once

#include "project/project.h"

#include <deque>
#include <functional>
#include <string_view>

namespace mipwright {

// Labelled steps and a cursor. A step holds only the stretch of each long list that it changed.
class History {
public:
    // Edits of one drag share a gesture number, and make one step. 0 is no gesture.
    using Gesture = unsigned;

    // Past this, the oldest steps are forgotten.
    static constexpr std::size_t usual_budget_bytes = std::size_t{256} << 20U;

    // Swaps a stretch of a list for what was there on the other side of the step.
    template <typename Item>
    struct Splice {
        std::size_t start = 0;
        std::size_t length = 0;
        std::vector<Item> other;
    };

    struct Step {
        std::string_view label;
        std::string detail;
        Project other;  // On the other side of the step, without its long lists.
        Splice<Cell> cells;
        Splice<Block> blocks;
        Splice<Instance> instances;
        std::size_t bytes = 0;
    };

    explicit History(Project first = {}, std::size_t budget_bytes = usual_budget_bytes)
        : current_(std::move(first)), steps_(1), budget_bytes_(budget_bytes) {}

    [[nodiscard]] const Project& current() const { return current_; }

    // Drops what could be redone. A project that equals the current one makes no step.
    void record(Project project, std::string_view label, Gesture gesture = 0);

    // Empty when there is nothing to undo or redo.
    [[nodiscard]] std::string_view undo_label() const { return steps_[cursor_].label; }
    [[nodiscard]] std::string_view redo_label() const;

    // The first stands for the oldest project that is remembered.
    [[nodiscard]] const std::deque<Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t cursor() const { return cursor_; }
    void go_to(std::size_t step);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] bool has_forgotten_steps() const { return has_forgotten_steps_; }

    // For a change that is true of the past too, such as a moved folder. It must leave the long lists alone.
    void rewrite(const std::function<Project(Project)>& change);

private:
    void cross(Step& step);

    Project current_;
    std::deque<Step> steps_;
    std::size_t cursor_ = 0;
    Gesture open_gesture_ = 0;
    std::size_t budget_bytes_;
    std::size_t bytes_ = 0;
    bool has_forgotten_steps_ = false;
};

}  // namespace mipwright
