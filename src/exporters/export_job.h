#pragma once

#include "atlas/standing.h"
#include "base/json_text.h"
#include "base/templates.h"
#include "codecs/codecs.h"
#include "exporters/exporters.h"
#include "exporters/texts.h"
#include "sampling/shader_source.h"

#include <nlohmann/json.hpp>

namespace mipwright {

struct ExportJob;

// What an engine needs.
struct Exporter {
    void (*add_files)(ExportJob&);
    const char* readme;  // A template.
    UvOrigin own_origin = UvOrigin::TopLeft;
    Container container = Container::Ktx2;
    std::vector<PixelFormat> formats{PixelFormat::Rgba8, PixelFormat::Bc1, PixelFormat::Bc3,
                                     PixelFormat::Bc7};  // Empty: any.
    bool bc1_has_alpha = true;
    int array_layers = 256;  // What WebGL 2 and OpenGL 3.3 guarantee. 0: it has no arrays.
    bool takes_short_chains = true;
    bool green_is_down = false;
    bool takes_only_bgra8 = false;  // Even the lookup's floats then go as bytes.
    int least_array_layers = 1;
    bool uses_folder_name = false;
    bool has_our_shader = true;
    bool lights_blocks = true;  // With the maps that a usual material has.
};

// An export while it is being made.
struct ExportJob {
    const Project& project;
    BlockTable table;
    UvOrigin origin;
    const Exporter& exporter;
    std::string folder_name;
    Progress& progress;
    Export result;
    TemplateData data;  // What every built-in template may use.
    std::map<std::string_view, int> shape_numbers;
    std::vector<const Shape*> shapes;  // The five plain ones and those in use, each once.

    std::vector<Rect> icons;  // For each block, or none.
    Image icon_sheet;

    void list_shapes();
    [[nodiscard]] int number_of(const Shape& shape) const { return shape_numbers.at(shape.name); }
    void add(std::string name, std::string_view text);
    void add_texture(std::string name, TextureLayers texture);
    // `source` is one of `texts`, which holds the files in `templates`.
    void render(std::string name, const char* source) { add(std::move(name), filled(source, data)); }
    // The look-up and the sampler, which every engine's shader calls.
    // With `may_decode`, each read takes a flag after the page, for whether the sampler leaves its texels in sRGB.
    [[nodiscard]] std::string shader(ShaderLanguage language, bool may_decode = false) const;
    void warn(const std::string& words);

    [[nodiscard]] std::string texture_name(std::string_view stem) const;
    [[nodiscard]] ByteSpan picture(int page, std::optional<MapRole> role = {}) const;
    [[nodiscard]] bool has_map(MapRole role) const { return table.pages.front().maps.contains(role); }
};

// "atlas", "atlas_1", "atlas_normal".
[[nodiscard]] std::string plane_stem(int page, std::optional<MapRole> role = {});

// Every export holds these.
void add_pages(ExportJob& job);
[[nodiscard]] Json blocks_json(const ExportJob& job);
// Draws each block on one sheet, without OpenGL.
void add_icons(ExportJob& job, int side);

// Adds the texture in which shaders find each face's cell.
void add_lookup(ExportJob& job);
[[nodiscard]] TemplateData template_data(const ExportJob& job);
void add_user_template(ExportJob& job, const Json& table, const Path& file);

// An instance of the project's grid, in the state that joining gives it.
struct DemoInstance : Instance {
    int index = 0;  // Its block's, in the table.
    Standing standing;
};
[[nodiscard]] std::vector<DemoInstance> demo_instances(const ExportJob& job);
// Gives templates `grid`, with six numbers for each instance: x, y, z, the block's ID, the orientation, and a bit for
// each hidden face, or 0 where the helper finds those. `grid_states` has each one's state, or nothing if all are 0.
void set_demo_data(ExportJob& job, bool with_hidden_faces);

// A cell as a face shows it, for engines whose tiles have no turn, flip or tint.
[[nodiscard]] Image face_picture(ImageView cell, const Face& face, Size size);

#define ENGINE(name, title) [[nodiscard]] Exporter name##_exporter();
#include "project/engines.inc"
#undef ENGINE

}  // namespace mipwright
