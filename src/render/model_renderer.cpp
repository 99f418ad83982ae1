#include "render/model_renderer.h"

#include "render/texts.h"
#include "uniforms.h"

#include <cstddef>

namespace mipwright {
namespace {

std::shared_ptr<const Texture> one_white_texel() {
    Image texel({1, 1}, PixelFormat::Rgba8);
    texel.set_texel(0, 0, {255, 255, 255, 255});
    return std::make_shared<const Texture>(Texture::of(texel));
}

// OpenGL takes a place in a buffer as a pointer.
const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

bool is_blended(const ModelTexture& texture) {
    return texture.surface.shading.alpha_mode >= AlphaMode::Blend &&
           !covers_samples(texture.sampler, texture.surface.shading.alpha_mode);
}

}  // namespace

ModelRenderer::ModelRenderer()
    : sky_({texts::camera_glsl, texts::sky_frag}), white_(one_white_texel(), GpuTexture::Reading::Light) {
    white_.upload_all();
}

void ModelRenderer::upload(const std::shared_ptr<const IndexedMesh>& model) {
    std::vector<glm::uvec3> corners;
    corners.reserve(model->triangles.size());
    for (const IndexedMesh::Part& part : model->parts) {
        for (const std::uint32_t triangle : part.triangles) {
            corners.push_back(model->triangles[triangle].corners);
        }
    }
    const auto fill = [](GLenum target, const GlObject& buffer, std::span<const std::byte> bytes) {
        glBindBuffer(target, buffer.name());
        glBufferData(target, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    };
    fill(GL_ARRAY_BUFFER, vertices_, std::as_bytes(std::span(model->vertices)));
    fill(GL_ELEMENT_ARRAY_BUFFER, indices_, std::as_bytes(std::span(corners)));
    const auto describe = [](GLuint attribute, int count, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, count, type, GL_TRUE, sizeof(Mesh::Vertex), buffer_offset(offset));
    };
    describe(0, 3, GL_FLOAT, offsetof(Mesh::Vertex, position));
    describe(1, 3, GL_FLOAT, offsetof(Mesh::Vertex, normal));
    describe(2, 4, GL_FLOAT, offsetof(Mesh::Vertex, uvs));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(Mesh::Vertex, colour));
    uploaded_ = model;
}

ModelTexture ModelRenderer::texture_for(const DistanceScene& scene, const Material& material) const {
    const MaterialMap* map = material.shown_map(scene.focus);
    if (map == nullptr || scene.textures[map->texture].surface.chain == nullptr) {
        return {{&white_, {.alpha_mode = material.alpha_mode.value_or(AlphaMode::Opaque)}}};
    }
    ModelTexture texture = scene.textures[map->texture];
    AlphaMode& mode = texture.surface.shading.alpha_mode;
    // Leaves and their trunk often share a texture.
    mode = material.alpha_mode == AlphaMode::Opaque || map->use != MaterialMap::Use::Colour ? AlphaMode::Opaque : mode;
    texture.sampler.multisample = texture.sampler.multisample && scene.sampler.multisample;
    return texture;
}

void ModelRenderer::use_material(const DistanceScene& scene, const Material& material, const Camera& camera,
                                 Size size) {
    const ModelTexture texture = texture_for(scene, material);
    const GpuTexture& chain = *texture.surface.chain;
    const MaterialMap map = &chain == &white_ ? MaterialMap() : *material.shown_map(scene.focus);
    const Edges edges = texture.wrap ? Edges::all(*texture.wrap) : map.edges;
    ShadingVariant variant = ShadingVariant::of(texture.sampler, chain.premultiplied());
    variant.driver_taps = scene.driver_taps && !variant.own_filter;
    std::optional<Program>& known = programs_[variant];
    const Program& program =
        known ? *known
              : known.emplace(std::initializer_list<const char*>{texts::model_vert},
                              std::initializer_list<const char*>{shading_source(variant).c_str(), texts::model_frag});
    program.use();
    program.set("u_view_projection", camera.view_projection(size));
    program.set("u_lamp", glm::normalize(0.6F * camera.up() - 0.4F * camera.right() - camera.forward()));
    program.set("u_to_uv", std::array{glm::mat3(map.transform)});
    program.set("u_second_uvs", map.uv_set == 1);
    program.set("u_is_painted", map.use == MaterialMap::Use::Colour && !scene.tint_by_level);
    program.set("u_colour", material.colour);
    program.set("u_is_lit", material.is_lit);
    bind_chain(program, chain, texture.sampler, Wrap::Repeat);
    set_sampler(GL_TEXTURE_2D, texture.sampler, edges);
    bind_for_the_driver(program, chain.name(), drivers_sampler_, texture.sampler, edges);
    set_shading(program, texture.surface.shading, variant.premultiplied, scene.tint_by_level && &chain != &white_);
    (material.is_double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    (is_blended(texture) ? glEnable : glDisable)(GL_BLEND);
    (covers_samples(texture.sampler, texture.surface.shading.alpha_mode) ? glEnable
                                                                         : glDisable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glDepthMask(is_blended(texture) ? GL_FALSE : GL_TRUE);
}

int ModelRenderer::draw(const DistanceScene& scene, const Camera& camera, Size size, RenderTarget& picture) {
    buffer_.begin(size, picture, scene.sampler.multisample);
    draw_sky(sky_, camera, size, scene.background);
    glBindVertexArray(layout_.name());
    if (uploaded_.lock() != scene.model) {
        upload(scene.model);
    }
    glEnable(GL_DEPTH_TEST);
    const IndexedMesh& model = *scene.model;
    for (const bool blends : {false, true}) {
        std::size_t first = 0;
        for (std::size_t index = 0; index < model.materials.size(); first += model.parts[index++].triangles.size()) {
            if (is_blended(texture_for(scene, model.materials[index])) == blends) {
                use_material(scene, model.materials[index], camera, size);
                glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * model.parts[index].triangles.size()),
                               GL_UNSIGNED_INT, buffer_offset(first * sizeof(glm::uvec3)));
            }
        }
    }
    buffer_.show_in(picture);
    return static_cast<int>(model.materials.size());
}

}  // namespace mipwright
