#include "render/grid_renderer.h"

#include "atlas/texts.h"
#include "base/templates.h"
#include "render/texts.h"
#include "uniforms.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr int first_map_unit = 1;
constexpr int first_table_unit = 4;

void bind_maps(const Program& program, const GpuPage& page, const Sampler& sampler, Wrap wrap) {
    int unit = first_map_unit;
    for (const auto& [name, map] :
         {std::pair("normal", page.normal), {"roughness", page.roughness}, {"emissive", page.emissive}}) {
        program.set(fmt::format("u_has_{}_map", name).c_str(), map != nullptr);
        program.set(fmt::format("u_{}_map", name).c_str(), map != nullptr ? unit : 0);
        if (map != nullptr) {
            bind_with_sampler(*map, unit++, sampler, wrap);
        }
    }
    program.set("u_emission_needs_decoding", page.emissive != nullptr && !page.emissive->reads_linear());
}

bool is_plain(const GpuPage& page) {
    return page.normal == nullptr && page.roughness == nullptr && page.emissive == nullptr &&
           (page.colour->reads_linear() || !page.colour->is_srgb());
}

}  // namespace

GridRenderer::GridRenderer() : backdrop_({texts::camera_glsl, texts::backdrop_frag}) {}

const Program& GridRenderer::program_for(const ShadingVariant& variant) {
    std::optional<Program>& program = programs_[variant];
    if (!program) {
        using Parts = std::initializer_list<const char*>;
        const std::string lookup = filled(texts::lookup_glsl, {"faces_per_row", "faces_per_row"});
        const std::string constants = fmt::format("const int faces_per_row = {};\n", patches_per_row);
        program.emplace(Parts{constants.c_str(), lookup.c_str(), texts::grid_vert},
                        Parts{shading_source(variant).c_str(), texts::grid_frag});
        std::array<glm::mat3, orientation_count> rotations{};
        for (int orientation = 0; orientation < orientation_count; ++orientation) {
            rotations.at(orientation) = rotation_of(orientation);
        }
        program->use();
        program->set("u_rotations", rotations);
    }
    return *program;
}

bool GridRenderer::set_contents(const Project& project, const std::shared_ptr<const BlockTable>& table,
                                std::size_t most_instances) {
    const bool is_new = table != table_ || !project.instances.is(instances_);
    table_ = table;
    instances_ = project.instances;
    contents_.set(instances_, table);
    return contents_.catch_up(most_instances) || is_new;
}

int GridRenderer::draw(const GridScene& scene, std::span<const GpuPage> pages, Size size, RenderTarget& picture) {
    Sampler sampler = scene.sampler.value_or(table_->sampler);
    if (scene.plain_sampler && sampler.reads > 0) {
        sampler = sampler.without_our_filter();
        sampler.max_lod = table_->plain_sampler.max_lod;
    }
    buffer_.begin(size, picture, sampler.multisample);
    backdrop_.use();
    set_camera(backdrop_, scene.camera, size);
    backdrop_.set("u_floor_centre", scene.camera.target);
    backdrop_.set("u_floor_radius", std::max(scene.camera.distance * 0.7F, 8.0F));
    backdrop_.set("u_chosen", scene.background ? glm::vec4(colour_of(*scene.background), 1) : glm::vec4(0));
    backdrop_.draw();

    ShadingVariant variant = ShadingVariant::of(sampler, pages.front().colour->premultiplied());
    variant.cells = !scene.plain_sampler;
    variant.array = pages.front().colour->target() == GL_TEXTURE_2D_ARRAY;
    variant.has_options = (sampler.aniso > 1 && !variant.own_filter) || scene.tint_by_level || scene.shading.normal ||
                          !std::ranges::all_of(pages, is_plain);
    const Program& blocks = program_for(variant);
    blocks.use();
    blocks.set("u_view_projection", scene.camera.view_projection(size));
    blocks.set("u_eye", scene.camera.eye());
    blocks.set("u_shaded", scene.shaded);
    blocks.set("u_lit_block", scene.lit_block.value_or(-1));
    blocks.set("u_lit_cell", static_cast<int>(scene.lit_cell.value_or(CellId{-1})));
    contents_.lookup.bind(blocks, first_table_unit);
    contents_.shapes->bind(blocks, first_table_unit + 2);
    glEnable(GL_DEPTH_TEST);
    // A model may lay one face exactly over another.
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);

    int draw_calls = 0;
    for (auto& [key, batch] : contents_.batches) {
        if (batch.empty() || key.page >= std::ssize(pages)) {
            continue;
        }
        // With one sample, as in a pass of the reference, blending gives what coverage would.
        const bool covers = covers_samples(sampler, key.alpha_mode);
        const bool blended = key.alpha_mode >= AlphaMode::Blend && !covers;

        (blended ? glEnable : glDisable)(GL_BLEND);
        (covers ? glEnable : glDisable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
        glDepthMask(blended ? GL_FALSE : GL_TRUE);
        bind_maps(blocks, pages[key.page], sampler, table_->wrap);
        bind_chain(blocks, *pages[key.page].colour, sampler, table_->wrap);
        set_shading(blocks, scene.shading.with(key.alpha_mode), variant.premultiplied, scene.tint_by_level);
        batch.draw(blended ? std::optional(glm::ivec3(glm::round(scene.camera.eye()))) : std::nullopt);
        ++draw_calls;
    }
    glDepthFunc(GL_LESS);
    buffer_.show_in(picture);
    return draw_calls;
}

}  // namespace mipwright
