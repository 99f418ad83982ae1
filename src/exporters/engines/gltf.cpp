#include "block_rows.h"
#include "blocks/orientation.h"
#include "glb_builder.h"
#include "image/float_rows.h"
#include "project/grid.h"

#include <glm/gtc/quaternion.hpp>

namespace mipwright {
namespace {

class GltfScene {
public:
    explicit GltfScene(ExportJob& job) : job_(job) {}

    ByteParts build() {
        Json grid{{"name", "grid"}};
        for (const DemoInstance& instance : demo_instances(job_)) {
            for (const Piece& piece : instance.standing.pieces()) {
                add_node(grid, instance, job_.table.blocks[instance.index], piece);
            }
        }
        Json palette{{"name", "blocks"}};
        const std::vector<Instance> places = one_of_each(*job_.project.blocks);
        for (int index = 0; index < std::ssize(places); ++index) {
            const TableBlock& block = job_.table.blocks[index];
            for (int look = 0; look < std::ssize(block.looks); ++look) {
                add_node(palette, {places[index].position + glm::ivec3(0, 2 * look, 0)}, block,
                         {&*block.looks[look].variant->shape, look});
            }
        }
        glb_.json["scenes"] = grid.contains("nodes") ? Json::array({grid, palette}) : Json::array({palette});
        return glb_.finish();
    }

private:
    Json texture(ByteSpan png) {
        constexpr int clamp_to_edge = 33071;
        const Sampler& sampler = job_.table.plain_sampler;
        // Without mips, with them, and each as nearest, then linear.
        const int within = sampler.sampling == Sampling::Nearest ? 0 : 1;
        glb_.json["samplers"][0] = {{"magFilter", 9728 + within},
                                    {"minFilter", (sampler.max_lod == 0 ? 9728 : 9986) + within},
                                    {"wrapS", clamp_to_edge},
                                    {"wrapT", clamp_to_edge}};
        const int image = glb_.push("images", {{"bufferView", glb_.view(png)}, {"mimeType", "image/png"}});
        return {{"index", glb_.push("textures", {{"sampler", 0}, {"source", image}})}};
    }

    // glTF wants roughness in green and metal in blue.
    Bytes roughness_and_metal(const TablePage& page) const {
        const auto picture = [&](MapRole role) { return job_.has_map(role) ? page.maps.at(role).picture() : Image(); };
        const Image roughness = picture(MapRole::Roughness);
        const Image metal = picture(MapRole::Metallic);
        const auto pack = [&](FloatRow& row, int y) {
            FloatRow rough(row.width());
            std::ranges::fill(rough[0], 1.0F);
            if (job_.has_map(MapRole::Roughness)) {
                decode_row(roughness.view(), y, ColourSpace::Linear, rough);
            }
            std::ranges::copy(row[0], row[2].begin());
            std::ranges::copy(rough[0], row[1].begin());
        };
        return encode_png(converted(metal.view(), PixelFormat::Rgba8, {.change = pack}).view(), job_.progress);
    }

    Json page_material(int page) {
        Json material;
        Json surface{{"baseColorTexture", texture(job_.picture(page))},
                     {"metallicFactor", job_.has_map(MapRole::Metallic) ? 1 : 0}};
        if (job_.has_map(MapRole::Metallic)) {
            surface["metallicRoughnessTexture"] = texture(roughness_and_metal(job_.table.pages[page]));
        } else if (job_.has_map(MapRole::Roughness)) {
            surface["metallicRoughnessTexture"] = texture(job_.picture(page, MapRole::Roughness));
        }
        material["pbrMetallicRoughness"] = surface;
        for (const auto& [role, key] : {std::pair(MapRole::Normal, "normalTexture"),
                                        {MapRole::Occlusion, "occlusionTexture"},
                                        {MapRole::Emissive, "emissiveTexture"}}) {
            if (job_.has_map(role)) {
                material[key] = texture(job_.picture(page, role));
            }
        }
        if (job_.has_map(MapRole::Emissive)) {
            material["emissiveFactor"] = {1, 1, 1};
        }
        return material;
    }

    int material(const TableBlock& block) {
        const AlphaMode mode = block.alpha_mode == AlphaMode::Coverage ? AlphaMode::Cutout : block.alpha_mode;
        const auto [known, is_new] = materials_.try_emplace({block.page, mode});
        if (is_new) {
            Json& shared = page_materials_[block.page];
            Json made = shared = shared.is_null() ? page_material(block.page) : shared;
            made["alphaMode"] = std::array{"OPAQUE", "MASK", "BLEND"}.at(static_cast<std::size_t>(mode));
            if (mode == AlphaMode::Cutout) {
                made["alphaCutoff"] = job_.table.sampler.alpha_cutoff;
            }
            known->second = glb_.push("materials", made);
        }
        return known->second;
    }

    static Json extras_of(const TableBlock& block, int look) {
        if (look >= block.first_tile_look()) {
            return {{"id", block.id}, {"joined_tile", look - block.first_tile_look()}};
        }
        const auto own = std::ranges::upper_bound(block.states, look, {}, &TableState::first_look) - 1;
        const BlockState& state = block.appearance->states[own - block.states.begin()];
        Json extras{{"id", block.id}, {"variant", look - own->first_look}};
        for (std::size_t name = 0; name < state.values.size(); ++name) {
            extras["state"] = state.number;
            extras["values"][block.appearance->state_names[name]] = state.values[name];
        }
        return extras;
    }

    // -1 for a shape with nothing in it.
    int mesh(const TableBlock& block, const Piece& piece) {
        const Variant& look = *block.looks[piece.look].variant;
        std::vector<glm::vec2> uvs;
        std::vector<glm::vec3> tints;
        for (const ShapeCorner& corner : corners_of(*piece.shape)) {
            const Face& face = look.faces[look.shape->patches[corner.patch].face];
            const UvRect& uv = job_.table.cells[block.index_of(face.cell)].uv;
            uvs.push_back(glm::mix(glm::vec2(uv.u_min, uv.v_min), glm::vec2(uv.u_max, uv.v_max),
                                   glm::clamp(face.cell_point(corner.uv), 0.0F, 1.0F)));
            tints.push_back(linear_rgb_of(face.tint));
        }
        if (uvs.empty()) {
            return -1;
        }
        Json attributes = glb_.shape_attributes(*piece.shape);
        attributes["TEXCOORD_0"] = glb_.accessor(uvs);
        if (std::ranges::count(look.faces, no_tint, &Face::tint) < std::ssize(look.faces)) {
            attributes["COLOR_0"] = glb_.accessor(tints);
        }
        Json extras = extras_of(block, piece.look);
        if (!job_.icons.empty()) {
            const Rect icon = job_.icons[&block - job_.table.blocks.data()];
            extras["icon"] = {icon.x, icon.y, icon.width, icon.height};
        }
        for (const auto& [name, value] : block.appearance->properties) {
            extras["properties"][name] = std::visit([](const auto& held) { return Json(held); }, value);
        }
        return glb_.push("meshes",
                         {{"name", block.name},
                          {"primitives", Json::array({{{"attributes", attributes}, {"material", material(block)}}})},
                          {"extras", extras}});
    }

    void add_node(Json& scene, const Instance& instance, const TableBlock& block, const Piece& piece) {
        const auto [known, is_new] = meshes_.try_emplace({block.looks[piece.look].row, job_.number_of(*piece.shape)});
        if (is_new) {
            known->second = mesh(block, piece);
        }
        if (known->second < 0) {
            return;
        }
        Json made{{"mesh", known->second},
                  {"translation", {instance.position.x, instance.position.y, instance.position.z}}};
        if (instance.orientation != 0) {
            const glm::quat turn = glm::quat_cast(rotation_of(instance.orientation));
            made["rotation"] = {turn.x, turn.y, turn.z, turn.w};
        }
        scene["nodes"].push_back(glb_.push("nodes", std::move(made)));
    }

    ExportJob& job_;
    GlbBuilder glb_;
    std::map<int, Json> page_materials_;
    std::map<std::pair<int, AlphaMode>, int> materials_;
    std::map<std::pair<int, int>, int> meshes_;
};

void export_gltf(ExportJob& job) {
    job.warn("it cannot carry our mips, the LOD bias or max_lod; a viewer makes its own mips, which may bleed");
    warn_of_coverage_as_cutout(job);
    if (std::ranges::any_of(job.table.cells, [](const TableCell& cell) { return !cell.frames.empty(); })) {
        job.warn("animated cells stand still");
    }
    job.result.files.push_back({"blocks.glb", GltfScene(job).build()});
}

}  // namespace

Exporter gltf_exporter() {
    return {
        .add_files = export_gltf, .readme = texts::gltf_md, .formats = {}, .array_layers = 0, .has_our_shader = false};
}

}  // namespace mipwright
