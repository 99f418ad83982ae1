#include "model_file.h"

#include "codecs/codecs.h"
#include "mesh_reading.h"
#include "model_folder.h"
#include "project/block_edits.h"
#include "source_importers.h"
#include "tiles/strips.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

// Modellers put a block's middle, the middle of its floor or its corner at the origin.
void place_in_block(ReadModel& model, const Path& file, Diagnostics& warnings) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const auto& mesh : model.triangles) {
        for (const Corner& corner : mesh.second) {
            low = glm::min(low, corner.position);
            high = glm::max(high, corner.position);
        }
    }
    const auto overhang = [&](glm::vec3 middle) {
        constexpr float tolerance = 1e-3F;
        const glm::vec3 beyond =
            glm::max(high - middle - 0.5F - tolerance, 0.0F) + glm::max(middle - low - 0.5F - tolerance, 0.0F);
        // One that stands on the origin's level is meant to stand on the floor.
        return std::pair(beyond.x + beyond.y + beyond.z, std::abs(low.y) < tolerance && middle.y == 0);
    };
    glm::vec3 middle = std::ranges::min(std::array{glm::vec3(0), glm::vec3(0, 0.5F, 0), glm::vec3(0.5F)}, {}, overhang);
    constexpr float most_blocks_across = 3;
    const float size = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    const float scale = size > most_blocks_across ? 1 / size : 1;
    if (scale != 1 || overhang(middle).first > most_blocks_across) {
        middle = {(low.x + high.x) / 2, low.y + 0.5F / scale, (low.z + high.z) / 2};
        warnings.push_back(warning(file,
                                   fmt::format("the model is {:g} units across, and is {} into one block", size,
                                               scale != 1 ? "shrunk" : "moved"),
                                   "model it at the origin, with one unit to a block"));
    }
    for (auto& mesh : model.triangles) {
        for (Corner& corner : mesh.second) {
            corner.position = (corner.position - middle) * scale;
        }
    }
}

ReadModel read_model_by_format(const Path& file, SourceFiles& files) {
    if (!has_model_extension(file)) {
        throw InputError(file, "this is no model that we read",
                         "save it as .bbmodel, .gltf, .glb, .obj or Minecraft's .json");
    }
    ReadModel model =
        naming_file(file, [&] { return (has_mesh_extension(file) ? read_mesh_as_block : read_bbmodel)(file, files); });
    for (auto& [name, face] : model.faces) {
        if (face.picture.file.empty()) {
            face.picture.file = Path(embedded_folder) / white_image;
        }
    }
    return model;
}

// Whether or not it is there: a cell keeps the name, and reads whatever comes to have it, in a ZIP too.
void require_within_reach(const Path& model, const Path& picture) {
    if (picture.empty() || picture.parent_path() == embedded_folder) {
        return;
    }
    if (is_remote(picture)) {
        throw InputError(remote_file_warning(model, picture));
    }
    if (!is_within_reach(model, file_named_by(model, picture))) {
        throw InputError(Diagnostic{
            Severity::Error,
            model,
            fmt::format("it names {}, which lies outside its folder", picture.string()),
            "keep its pictures in its folder or embed them, or if you trust it, press Allow or add --allow-outside",
            {Topic::Kind::Outside}});
    }
}

// By the paths of their pictures.
std::map<Path, CellId> add_model_cells(const Source& source, const ReadModel& model, const SourceReader& reader,
                                       ImportResult& import_result, Progress& progress) {
    std::map<Path, CellId> cells;
    std::map<CellId, const Json*> strips;
    std::set<std::string> names;
    for (const auto& face : model.faces) {
        const ReadModel::Picture& picture = face.second.picture;
        require_within_reach(source.path, picture.file);
        require_within_reach(source.path, picture.normal_map);
        if (cells.contains(picture.file)) {
            continue;
        }
        Cell cell{.name = unique_name(source.path.stem().string() + '/' + picture.file.stem().string(), names),
                  .art = {.file = picture.file, .gone = !reader.files.stamp(source.locate(picture.file)).exists}};
        if (!picture.normal_map.empty()) {
            cell.art.maps[MapRole::Normal] = picture.normal_map;
        }
        strips[cells[picture.file] = import_result.add(std::move(cell))] = &picture.animation;
    }
    read_tiles(source, reader, import_result, progress);
    for (const auto& [cell, animation] : strips) {
        if (!animation->is_null() && import_result[cell].fingerprint) {
            cut_strip(cell, *animation, import_result);
        }
    }
    return cells;
}

}  // namespace

bool has_model_extension(const Path& file) {
    return std::ranges::count(model_extensions, lower_case_extension(file)) > 0;
}

std::map<std::string, Bytes> images_embedded_in(const Path& model, SourceFiles& files) {
    MeshReading reading(model, files, 0);
    if (lower_case_extension(model) == ".bbmodel") {
        reading.embedded = read_model_by_format(model, files).embedded;
    } else if (lower_case_extension(model) != ".obj") {
        naming_file(model, [&] { reading.read(); });
    }
    Image white({16, 16}, PixelFormat::Rgba8);
    white.fill({0, 0, 16, 16}, {255, 255, 255, 255});
    Progress progress;
    reading.embedded[white_image] = encode_png(white.view(), progress);
    return std::move(reading.embedded);
}

ImportResult import_model(const Source& source, const SourceReader& reader, Progress& progress) {
    ReadModel model = read_model_by_format(source.path, reader.files);
    ImportResult import_result{.warnings = model.warnings};
    if (model.needs_placing) {
        place_in_block(model, source.path, import_result.warnings);
    }
    std::vector<ModelMesh> meshes;
    for (auto& [face, corners] : model.triangles) {
        meshes.push_back({face, std::move(corners)});
    }
    Variant look{.shape = Shape::of({{Model::of(model.boxes, std::move(meshes))}})};
    if (look.shape->patches.empty()) {
        throw InputError(source.path, "the model has no faces");
    }
    const std::map<Path, CellId> cells = add_model_cells(source, model, reader, import_result, progress);
    for (const ShapeFace& face : look.shape->faces) {
        const ReadModel::Surface& surface = model.faces.at(face.name);
        look.faces.push_back({.cell = cells.at(surface.picture.file), .tint = surface.tint, .shaded = surface.shaded});
    }
    Appearance appearance = Appearance::of(std::move(look));
    appearance.alpha_mode = model.alpha_mode;
    const std::string name = source.path.stem().string();
    import_result.blocks.push_back({.key = name, .name = name, .appearance = std::move(appearance), .described = true});
    return import_result;
}

}  // namespace mipwright
