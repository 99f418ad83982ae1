#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "mips/mip_settings.h"

#include <array>
#include <optional>
#include <vector>

namespace mipwright {

struct ImageInfo {
    Size size;
    int levels = 1;
    int layers = 1;
    PixelFormat format = PixelFormat::Rgba8;
    ColourSpace colour_space = ColourSpace::Srgb;
    std::array<double, 4> mean{};  // Of level 0, as stored.
};

[[nodiscard]] ImageInfo image_info(const Path& file);

// What an operation put on the disk.
struct Written {
    std::vector<Path> files;
    Warnings warnings;
};

enum class Container { Png, Ktx2 };

// Reads "png" or "ktx2". Throws InputError for anything else.
[[nodiscard]] Container parse_container(std::string_view name);

struct MipsRequest {
    std::vector<Path> inputs;
    Path output;                         // A file, whose extension chooses the container, or a folder.
    std::optional<Container> container;  // For a folder. Empty: PNG.
    MipSettings settings;
};

// Writes NAME.ktx2, or NAME_mipK.png for each level. If one input fails, nothing is written.
[[nodiscard]] Written write_mips(const MipsRequest& request, Progress& progress);

// The first file that `write_mips` writes for an output that names a file.
[[nodiscard]] Path first_mips_file(const Path& output);

}  // namespace mipwright
