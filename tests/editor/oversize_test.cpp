#include "desk.h"
#include "mips/chain.h"
#include "render/oversize.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// While it lives, the driver says that it takes 2048 texels a side, and refuses more.
class SmallDriver {
public:
    static constexpr int side = 2048;

    SmallDriver() {
        real_get = std::exchange(glad_glGetIntegerv, [](GLenum name, GLint* value) {
            real_get(name, value);
            *value = name == GL_MAX_TEXTURE_SIZE ? side : *value;
        });
        real_allocate = std::exchange(glad_glTexImage2D, [](GLenum target, GLint level, GLint internal, GLsizei width,
                                                            GLsizei height, GLint border, GLenum format, GLenum type,
                                                            const void* texels) {
            real_allocate(target, level, internal, width > side ? -1 : width, height, border, format, type, texels);
        });
    }
    SmallDriver(const SmallDriver&) = delete;
    SmallDriver& operator=(const SmallDriver&) = delete;
    ~SmallDriver() {
        glad_glGetIntegerv = real_get;
        glad_glTexImage2D = real_allocate;
    }

private:
    static inline PFNGLGETINTEGERVPROC real_get = nullptr;
    static inline PFNGLTEXIMAGE2DPROC real_allocate = nullptr;
};

}  // namespace

TEST_CASE("Excerpts of a texture show the texels that the whole of it would") {
    const GlWindow window = GlWindow::hidden();
    Random random(5);
    Progress progress;
    const Texture source = Texture::of(noise({40, 24}, random));
    const std::array chains{make_mips(source, {.format = PixelFormat::Bc3}, progress), make_mips(source, {}, progress)};
    GpuTexture first(std::make_shared<const Texture>(chains[0]), GpuTexture::Reading::Codes);
    GpuTexture second(std::make_shared<const Texture>(chains[1]), GpuTexture::Reading::Codes);
    first.upload_all();
    second.upload_all();
    const TexelRenderer renderer;
    RenderTarget whole;
    RenderTarget excerpt;
    for (int round = 0; round < 40; ++round) {
        const int level = random.between(0, 2);
        const std::array views{
            TexelView{level,
                      {0, 0, 64, 64},
                      {random.between(-200, 80), random.between(-120, 80)},
                      {160, 96},
                      {.grid = false, .checker = false, .tiled = round % 2 == 0, .wrap = static_cast<Wrap>(round % 3)},
                      0,
                      {1, level, round % 4 == 0 ? 4.0F : 0.0F}}};
        renderer.draw(std::array<const GpuTexture*, 2>{&first, &second}, views, {64, 64}, whole);
        draw_excerpts(renderer, chains, views, {64, 64}, excerpt);
        CAPTURE(round);
        CHECK((whole.read() == excerpt.read()));
    }
}

TEST_CASE("A texture larger than the driver's limit is still inspected") {
    Desk desk;
    const SmallDriver driver;
    write_png(desk.folder / "wide.png", painted({5000, 64}, [](int x, int /*y*/) { return x % 2 == 0 ? red : blue; }));
    desk.drop({desk.folder / "wide.png"});
    desk.click("1:1");
    const glm::vec2 middle = desk.point("mip view");
    CHECK(std::set{desk.colour_at(middle), desk.colour_at(middle + glm::vec2(1, 0))} == std::set{red, blue});
    CHECK(desk.shown("notice/") == "none");

    desk.key(SDLK_2);
    CHECK_THAT(desk.shown("notice/"), Catch::Contains("2048 texels a side"));
    CHECK(desk.shown("plate/Current") != "none");
}
