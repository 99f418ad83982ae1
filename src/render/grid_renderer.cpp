#include "render/grid_renderer.h"

#include "project/orientation.h"
#include "shader_sources.h"
#include "uniforms.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mipwright {
namespace {

struct Placed {
    InstanceTransform transform;
    int block_index = 0;
};

bool fills_its_place(const Shape& shape) {
    return std::ranges::all_of(shape.faces, [](const ShapeFace& face) { return face.covers.has_value(); });
}

// A face is hidden by a solid neighbour, and inside a body of one blended block, such as water.
int hidden_faces(const Instance& instance, const TableBlock& block, const Project& project, const BlockTable& table) {
    int hidden = 0;
    for (std::size_t face = 0; face < block.faces.size(); ++face) {
        const std::optional<glm::ivec3> side = block.shape->faces[face].covers;
        const Instance* neighbour =
            side ? project.find_instance(instance.position +
                                         glm::ivec3(rotation_of(instance.orientation) * glm::vec3(*side)))
                 : nullptr;
        if (neighbour == nullptr) {
            continue;
        }
        const TableBlock& other = table.blocks[table.index_of(neighbour->block).value()];
        const bool same_body = other.id == block.id && block.alpha_mode == AlphaMode::Blend;
        if (fills_its_place(*other.shape) && (other.alpha_mode == AlphaMode::Opaque || same_body)) {
            hidden |= 1 << face;
        }
    }
    return hidden;
}

// Instances that stay where they are only change their index.
void fill_batch(InstanceBatch& batch, const std::vector<Placed>& wanted) {
    int kept = 0;
    for (; kept < std::min<int>(batch.size(), static_cast<int>(wanted.size())) &&
           batch.transform(kept) == wanted[kept].transform;
         ++kept) {
        batch.set_block_index(kept, wanted[kept].block_index, InstanceBatch::Refresh::Later);
    }
    batch.truncate(kept);
    for (const Placed& placed : std::span(wanted).subspan(kept)) {
        batch.add(placed.transform, placed.block_index);
    }
    batch.refresh();
}

void sort_far_to_near(InstanceBatch& batch, glm::vec3 eye) {
    std::vector<Placed> placed(batch.size());
    for (int instance = 0; instance < batch.size(); ++instance) {
        placed[instance] = {batch.transform(instance), batch.block_index(instance)};
    }
    std::ranges::stable_sort(placed, std::greater<>(),
                             [&](const Placed& one) { return glm::distance(glm::vec3(one.transform.position), eye); });
    fill_batch(batch, placed);
}

}  // namespace

Camera overview_camera(const Project& project, Size viewport) {
    Camera camera{.yaw_degrees = 32, .pitch_degrees = 32, .field_of_view_degrees = 35};
    std::vector<glm::vec3> centres;
    for (const Instance& instance : *project.instances) {
        centres.emplace_back(instance.position);
    }
    constexpr float block_radius = 0.87F;
    constexpr float bare_floor_radius = 4;
    camera.frame(centres, centres.empty() ? bare_floor_radius : block_radius, viewport);
    return camera;
}

void GridRenderer::LookupTable::upload(std::span<const std::byte> bytes, GLenum format) const {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer.name());
    glBufferData(GL_TEXTURE_BUFFER, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, texture.name());
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
}

void GridRenderer::LookupTable::bind(const Program& program, const char* uniform, int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture.name());
    glActiveTexture(GL_TEXTURE0);
    program.set(uniform, unit);
}

GridRenderer::GridRenderer()
    : backdrop_({shaders::camera_glsl, shaders::backdrop_frag}),
      blocks_({shaders::grid_vert}, {shaders::srgb_glsl, shaders::sampler_glsl, shaders::grid_frag}) {
    for (const Shape& shape : all_shapes()) {
        faces_per_block_ = std::max(faces_per_block_, static_cast<int>(shape.faces.size()));
    }
    std::array<glm::mat3, orientation_count> rotations{};
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        rotations.at(orientation) = rotation_of(orientation);
    }
    blocks_.use();
    blocks_.set("u_rotations", rotations);
    blocks_.set("u_faces_per_block", faces_per_block_);
}

void GridRenderer::upload_tables(const BlockTable& table) {
    std::vector<int> face_cells(table.blocks.size() * faces_per_block_);
    for (std::size_t block = 0; block < table.blocks.size(); ++block) {
        std::ranges::copy(table.blocks[block].faces, &face_cells[block * faces_per_block_]);
    }
    std::vector<glm::vec4> cell_uvs;
    for (const TableCell& cell : table.cells) {
        cell_uvs.emplace_back(cell.uv.u_min, cell.uv.v_min, cell.uv.u_max, cell.uv.v_max);
    }
    face_cells_.upload(std::as_bytes(std::span(face_cells)), GL_R32I);
    cell_uvs_.upload(std::as_bytes(std::span(cell_uvs)), GL_RGBA32F);
    sampler_ = table.sampler;
}

void GridRenderer::set_contents(const Project& project, const BlockTable& table) {
    upload_tables(table);
    std::map<BatchKey, std::vector<Placed>> groups;
    for (const Instance& instance : *project.instances) {
        const int index = table.index_of(instance.block).value();
        const TableBlock& block = table.blocks[index];
        groups[{block.alpha_mode, block.page, block.shape}].push_back(
            {{instance.position, instance.orientation, hidden_faces(instance, block, project, table)}, index});
    }
    std::erase_if(batches_, [&](const auto& batch) { return !groups.contains(batch.first); });
    for (const auto& [key, placed] : groups) {
        fill_batch(batches_.try_emplace(key, *key.shape).first->second, placed);
    }
}

int GridRenderer::draw(const GridScene& scene, std::span<const GpuTexture* const> pages, Size size,
                       RenderTarget& picture) {
    const Sampler sampler = scene.sampler.value_or(sampler_);
    buffer_.begin(size, picture, sampler.multisample);
    backdrop_.use();
    set_camera(backdrop_, scene.camera, size);
    backdrop_.set("u_floor_centre", scene.camera.target);
    backdrop_.set("u_floor_radius", std::max(scene.camera.distance * 0.7F, 8.0F));
    backdrop_.draw();

    blocks_.use();
    blocks_.set("u_view_projection", scene.camera.view_projection(size));
    blocks_.set("u_multisampled", sampler.multisample);
    blocks_.set("u_shaded", scene.shaded);
    blocks_.set("u_lit_block", scene.lit_block);
    blocks_.set("u_lit_cell", scene.lit_cell);
    face_cells_.bind(blocks_, "u_face_cells", 1);
    cell_uvs_.bind(blocks_, "u_cell_uvs", 2);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    int draw_calls = 0;
    for (auto& [key, batch] : batches_) {
        // With one sample, as in a pass of the reference, blending gives what coverage would.
        const bool covers = key.alpha_mode == AlphaMode::Coverage && sampler.multisample;
        const bool blended = key.alpha_mode >= AlphaMode::Blend && !covers;
        if (blended) {
            sort_far_to_near(batch, scene.camera.eye());
        }
        (blended ? glEnable : glDisable)(GL_BLEND);
        (covers ? glEnable : glDisable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
        glDepthMask(blended ? GL_FALSE : GL_TRUE);
        bind_chain(blocks_, *pages[key.page], sampler, Wrap::Clamp);
        set_shading(blocks_, scene.shading.with(key.alpha_mode), scene.tint_by_level);
        batch.draw();
        ++draw_calls;
    }
    buffer_.show_in(picture);
    return draw_calls;
}

}  // namespace mipwright
