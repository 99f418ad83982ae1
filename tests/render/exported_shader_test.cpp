#include "grid_studio.h"
#include "pipeline/export.h"
#include "pipeline/sync.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

TEST_CASE("the exported GLSL finds and turns a cell, though its index arrives a hair short") {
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
    picture.begin({16, 16});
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
    CHECK(picture.read() == painted({16, 16}, [](int x, int y) {
              return std::array{blue, red, white, green}.at(x / 8 + y / 8 * 2);
          }));
}
