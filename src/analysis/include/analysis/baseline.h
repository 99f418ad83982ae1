#pragma once

#include "analysis/audit.h"

#include <set>

namespace mipwright {

// What an earlier `check --json` found, so that an old game fails only for what is new.
class Baseline {
public:
    // Throws InputError for any other file.
    explicit Baseline(const Path& file);

    // One for each file that is worse. Under `max_error`, a score may rise.
    [[nodiscard]] Diagnostics regressions(const Audit& audit, std::optional<double> max_error) const;
    [[nodiscard]] bool has_failed_before(const Path& file) const;

private:
    struct Known {
        std::string file;
        double error = 0;
        std::optional<std::size_t> gpu_bytes;
        std::set<std::string, std::less<>> kinds;
    };

    void read(const Json& json);
    // For each, what it was before. Null for one that is new.
    [[nodiscard]] std::vector<const Known*> entries_for(std::span<const Checked* const> subjects) const;
    [[nodiscard]] static std::vector<std::string> faults_of(const Checked& checked, const Known* known,
                                                            std::optional<double> max_error);

    Path file_;
    std::string target_;
    std::set<std::string> failures_;
    std::vector<Known> known_;
    std::multimap<std::string, std::size_t> by_file_;
    std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace mipwright
