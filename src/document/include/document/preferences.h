#pragma once

#include "base/error.h"
#include "base/geometry.h"

#include <array>
#include <chrono>
#include <map>
#include <optional>

namespace mipwright {

inline constexpr double greatest_scale = 4;

// What the editor remembers from one run to the next.
struct Preferences {
    std::vector<Path> recent;    // The newest comes first.
    std::optional<Rect> window;  // In pixels, when it is not maximised.
    bool maximised = false;
    std::optional<double> scale;                      // Empty: what the screen calls for.
    std::map<std::string, std::array<int, 2>> panes;  // For each workspace, the widths of the left and the right one.

    void remember(const Path& path);

    bool operator==(const Preferences&) const = default;
};

class PreferenceFile {
public:
    // A damaged file is set aside, with a warning.
    explicit PreferenceFile(Path file);

    // Writes what has changed, though not more than once a second unless `at_once`. Returns whether a change waits.
    bool keep(bool at_once = false);

    Preferences values;
    Diagnostics warnings;  // For the caller to take.

private:
    void read();
    void write();

    Path file_;
    Preferences written_;
    std::string text_ = "{}";  // As it was read, for the keys that we do not know.
    std::chrono::steady_clock::time_point last_write_;
    bool has_failed_ = false;
};

}  // namespace mipwright
