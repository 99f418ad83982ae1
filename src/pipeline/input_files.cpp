#include "input_files.h"

#include <algorithm>

namespace mipwright {

InputFiles::InputFiles(std::span<const Path> inputs) {
    for (const Path& input : inputs) {
        if (const FileStamp stamp = stamp_of(input); stamp.exists) {
            by_node_[stamp.node].push_back(input);
        }
    }
}

bool InputFiles::has(const Path& file) const {
    return std::ranges::any_of(with_node_of(file), [&](const Path& input) { return is_same_file(input, file); });
}

void InputFiles::require_safe_from(const Path& output) const {
    require_not_an_input(output, with_node_of(output));
}

std::span<const Path> InputFiles::with_node_of(const Path& file) const {
    const auto found = by_node_.find(stamp_of(file).node);
    return found != by_node_.end() ? std::span<const Path>(found->second) : std::span<const Path>();
}

}  // namespace mipwright
