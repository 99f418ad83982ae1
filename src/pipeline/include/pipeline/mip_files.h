#pragma once

#include "codecs/codecs.h"
#include "mips/roles.h"
#include "pipeline/image_cache.h"
#include "project/loose_texture.h"

namespace mipwright {

// What an operation put on the disk.
struct OutputFiles {
    std::vector<Path> files;
    Diagnostics warnings;
    std::vector<std::pair<Path, Diagnostic>> failures;  // Inputs that were left out, each with its error.
    Diagnostics notes;                                  // What was decided for the user.

    void add(const OutputFiles& other);
};

// Reads one of `container_names`. Throws InputError for anything else.
[[nodiscard]] Container parse_container(std::string_view name);

struct MipsRequest {
    std::vector<LooseTexture> inputs;
    Path output;                         // A file, whose extension chooses the container, or a folder.
    std::optional<Container> container;  // For a folder. Empty: PNG, or EXR for floats.
    bool array = false;                  // The inputs are the layers of one file.
    bool zstd = false;
};

// Writes NAME.dds or NAME.ktx2, or NAME_mipK.png or .exr for each level: all of an input's files, or none.
// Among several inputs that go to a folder, a bad one is reported and the others go on.
[[nodiscard]] OutputFiles write_mips(const MipsRequest& request, ImageCache& images, Progress& progress);

// For each input, the first file that `write_mips` would write. Floats may go to EXR instead of PNG.
[[nodiscard]] std::vector<Path> first_mips_files(const MipsRequest& request);

}  // namespace mipwright
