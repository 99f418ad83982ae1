#pragma once

#include "project/project.h"

namespace mipwright {

// Two versions of a project, and the one that both came from if that is known.
struct MergeSides {
    std::optional<Project> base;
    Project ours;
    Project theirs;

    // The sides of a text that has conflict marks or doubled blocks. Throws InputError if one cannot be read.
    [[nodiscard]] static MergeSides in(std::string_view text, const Path& file);
};

// Something that the two sides have changed in different ways.
struct MergeConflict {
    std::string subject;  // The block "stone".
    std::string ours;     // "top: granite"
    std::string theirs;
};

struct MergedProject {
    Project project;
    std::vector<MergeConflict> conflicts;
    Diagnostics notes;  // What had to give way, such as an ID that both sides gave out.
};

// Merges by meaning. A conflict goes our way, unless its subject is one of `theirs_win`.
[[nodiscard]] MergedProject merge_projects(MergeSides sides, const std::set<std::string>& theirs_win = {});

// The text of a project with marks round each line in which the two differ.
[[nodiscard]] std::string conflict_text(const Project& ours, const Project& theirs);

}  // namespace mipwright
