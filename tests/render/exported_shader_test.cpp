#include "grid_studio.h"
#include "pipeline/baking.h"
#include "pipeline/export.h"
#include "pipeline/sync.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

TEST_CASE("the exported GLSL finds and turns a cell, though its index arrives as 2.99999") {
    const TempFolder folder;
    write_png(write_three_tiles(folder / "tiles") / "square.png", quadrants());
    ImageCache images;
    Progress progress;
    const Project project = edited(new_atlas({.path = folder / "tiles"}, {}, images, progress).project,
                                   ChangeFaces{.blocks = {4}, .face = "north", .turns = 1});
    static_cast<void>(export_project(project, {{folder / "out"}}, images, progress));

    const GlWindow window = GlWindow::hidden();
    const ScreenPass pass({text_of(folder / "out/blocks.glsl").c_str(), R"(
        in vec2 v_screen;
        out vec4 o_colour;
        uniform sampler2D u_lookup, u_page;
        void main() {
            vec3 place, tint;
            vec4 bounds;
            mw_lookup(u_lookup, 2.99999, 2.0, vec2(v_screen.x, 1.0 - v_screen.y), 0.0, place, bounds, tint);
            o_colour = mw_colour(mw_read(u_page, place, bounds, dFdx(place.xy), dFdy(place.xy)), tint);
        })"});
    RenderTarget picture;
    picture.begin({64, 64});
    pass.use();
    std::list<GpuTexture> textures;
    for (const auto& [uniform, file] : {std::pair("u_lookup", "out/lookup.ktx2"), {"u_page", "out/atlas.ktx2"}}) {
        const int unit = static_cast<int>(textures.size());
        glActiveTexture(GL_TEXTURE0 + unit);
        textures.emplace_back(std::make_shared<const Texture>(read_texture(folder / file)), GpuTexture::Reading::Codes)
            .upload_all();
        pass.set(uniform, unit);
    }
    pass.draw();
    CHECK(picture.read() == painted({64, 64}, [](int x, int y) {
              return std::array{blue, red, white, green}.at(x / 32 + y / 32 * 2);
          }));
}

TEST_CASE_METHOD(GridStudio, "the preview and an export drawn by its own shader agree on a floor") {
    const Settings settings =
        GENERATE(Settings{}, Settings{.sampler = {.sampling = Sampling::Linear, .reads = 0, .aniso = 16}},
                 Settings{.sampler = {.reads = 0}},
                 Settings{.sampler = {.reads = 16, .lod_bias = -0.5}, .layout = {.gutter = 2}});
    const TempFolder folder;
    Random random(5);
    for (int tile = 0; tile < 4; ++tile) {
        write_png(folder / "tiles" / (std::to_string(tile) + ".png"), painted({32, 32}, [&](int /*x*/, int /*y*/) {
                      return TexelCodes{random.between(0, 255), 80 * tile, random.between(0, 255), 255};
                  }));
    }
    ImageCache images;
    Progress progress;
    Project project = new_atlas({.path = folder / "tiles"}, {}, images, progress).project;
    project = edited(edited(project, SetSettings{settings}), ChangeFaces{.blocks = {2}, .face = "top", .turns = 1});
    project = edited(edited(project, ClearGrid{}), PaintInstances{GridBox{{-40, 0, -40}, {40, 0, 40}}.positions(), 2});
    static_cast<void>(export_project(project, {{folder / "out"}}, images, progress));
    constexpr Size size{192, 128};
    show(project, *bake_project(project, images, progress).atlas);
    shoot({.target = {0, 0.5F, 0}, .yaw_degrees = 20, .pitch_degrees = 14, .distance = 4, .field_of_view_degrees = 22},
          size);

    const std::string code = text_of(folder / "out/blocks.glsl");
    const Program game({code.c_str(), R"(
        uniform sampler2D u_lookup;
        uniform mat4 u_view_projection;
        out vec3 place, tint;
        flat out vec4 bounds;
        void main() {
            vec2 uv = vec2(gl_VertexID / 2, gl_VertexID % 2);
            mw_lookup(u_lookup, 1.0, 0.0, uv, 0.0, place, bounds, tint);
            vec2 ground = vec2(gl_InstanceID % 81, gl_InstanceID / 81) - 40.5 + uv;
            gl_Position = u_view_projection * vec4(ground.x, 0.5, ground.y, 1.0);
        })"},
                       {code.c_str(), R"(
        uniform sampler2D u_page;
        in vec3 place, tint;
        flat in vec4 bounds;
        out vec4 o_colour;
        void main() {
            vec3 rgb = mw_colour(mw_read(u_page, place, bounds, dFdx(place.xy), dFdy(place.xy)), tint).rgb;
            o_colour = vec4(mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThan(rgb, vec3(0.0031308))), 1.0);
        })"});
    RenderTarget theirs;
    theirs.begin(size);
    game.use();
    game.set("u_view_projection", camera.view_projection(size));
    const bool is_linear = settings.sampler.reads != 0 || settings.sampler.sampling == Sampling::Linear;
    for (const auto& [uniform, file] : {std::pair("u_lookup", "out/lookup.ktx2"), {"u_page", "out/atlas.ktx2"}}) {
        const int unit = static_cast<int>(textures.size());
        glActiveTexture(GL_TEXTURE0 + unit);
        textures.emplace_back(std::make_shared<const Texture>(read_texture(folder / file)), GpuTexture::Reading::Light)
            .upload_all();
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        is_linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_linear ? GL_LINEAR : GL_NEAREST);
        game.set(uniform, unit);
    }
    const GlObject no_vertices = GlObject::vertex_array();
    glBindVertexArray(no_vertices.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 81 * 81);

    const Image drawn = theirs.read();
    double squares = 0;
    for (std::size_t at = 0; at < drawn.bytes().size(); ++at) {
        squares += std::pow(drawn.bytes()[at] - picture.bytes()[at], 2);
    }
    CHECK(std::sqrt(squares / static_cast<double>(3 * size.area())) <= 2);
}
