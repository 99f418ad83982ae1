#pragma once

#include "platform/files.h"

#include <unordered_map>

namespace mipwright {

// Guards many inputs against many outputs, asking the disk once for each and not once for each pair.
class InputFiles {
public:
    explicit InputFiles(std::span<const Path> inputs);

    [[nodiscard]] bool has(const Path& file) const;
    // As `require_not_an_input`.
    void require_safe_from(const Path& output) const;

private:
    // Files on different disks may share a node.
    [[nodiscard]] std::span<const Path> with_node_of(const Path& file) const;

    std::unordered_map<std::uint64_t, std::vector<Path>> by_node_;
};

}  // namespace mipwright
