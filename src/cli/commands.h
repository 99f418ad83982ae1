#pragma once

#include "ops/image_ops.h"
#include "project/project.h"
#include "project/setting_table.h"

namespace mipwright {

// Nothing says that an image given to `mips` tiles.
inline const Settings mips_defaults{.mips = {.wrap = Wrap::Clamp}};

// What the command line said. Each command reads the fields that it has options for.
struct Arguments {
    std::vector<Path> inputs;
    Path output;
    Overrides overrides;
    Source source;
    LooseTexture recipe;  // For every input of `mips`.
    std::optional<Container> container;
    bool array = false;
    bool zstd = false;
    Size picture_size{1280, 720};
    bool json = false;
    bool force = false;
    int threads = 0;
};

// Each calls an operation and prints its report.
void run_info(const Arguments& arguments);
void run_mips(const Arguments& arguments);
void run_atlas_new(const Arguments& arguments);
void run_export(const Arguments& arguments);
void run_render(const Arguments& arguments);

}  // namespace mipwright
