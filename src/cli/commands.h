#pragma once

#include "atlas/arrangement.h"
#include "pipeline/mip_files.h"
#include "project/project.h"
#include "project/setting_table.h"

namespace mipwright {

inline constexpr Size rendering_size{1280, 720};
inline constexpr Size recording_size{480, 270};

// What the command line said. Each command reads the fields that it has options for.
struct Arguments {
    std::vector<Path> inputs;
    Path output;
    Overrides overrides;
    Source source;
    Path table;
    Path user_template;
    Path depfile;
    LooseTexture other_images;  // What every input of `mips` takes from other files.
    std::optional<Container> container;
    bool array = false;
    bool zstd = false;
    bool compares = false;
    std::optional<double> min_psnr;
    std::optional<std::string> camera;
    Path report;
    Path baseline;
    std::optional<double> max_error;
    std::optional<Size> picture_size;
    int frames = 40;
    bool stereo = false;
    bool unlit = false;
    std::optional<double> eye_distance;
    bool uses_driver = false;
    bool json = false;
    bool force = false;
    bool makes_room = false;
    bool is_dry_run = false;
    std::string name;  // Of a cell or a group.
    Path path;
    Path new_path;
    std::vector<std::string> names;
    std::vector<std::string> blocks;
    bool unused = false;
    std::optional<Size> grid;
    bool animates = false;
    std::optional<IdRange> ids;
    PackOrder order = PackOrder::Name;
    int threads = 0;
};

// The work was done, and what it found should stop a build: a limit that was passed, a difference, or a conflict.
class LimitExceeded : public Error {
public:
    using Error::Error;
};

// Each calls an operation and prints its report.
void run_info(const Arguments& arguments);
void run_mips(const Arguments& arguments);
void run_atlas_new(const Arguments& arguments);
void run_atlas_add(const Arguments& arguments);
void run_atlas_sync(const Arguments& arguments);
void run_atlas_ids(const Arguments& arguments);
void run_atlas_merge(const Arguments& arguments);
void run_atlas_remove(const Arguments& arguments);
void run_atlas_repoint(const Arguments& arguments);
void run_atlas_replace(const Arguments& arguments);
void run_atlas_cut(const Arguments& arguments);
void run_atlas_layer(const Arguments& arguments);
void run_atlas_group(const Arguments& arguments);
void run_atlas_repack(const Arguments& arguments);

void run_export(const Arguments& arguments);
void run_cook(const Arguments& arguments);
void run_check(const Arguments& arguments);
void run_diff(const Arguments& arguments);
void run_tune(const Arguments& arguments);
void run_shader(const Arguments& arguments);
void run_render(const Arguments& arguments);
void run_record(const Arguments& arguments);

}  // namespace mipwright
