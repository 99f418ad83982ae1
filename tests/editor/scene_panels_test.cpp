#include "desk.h"
#include "platform/files.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

// Two quads side by side, each with an island of its own in `skin.png`.
class SceneDesk : public Desk {
public:
    void open_model(const std::string& image) {
        write_text(folder / "m/m.mtl", "newmtl skin\nmap_Kd " + image + "\n");
        write_text(folder / "m/m.obj",
                   "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\n"
                   "vt .1 .1\nvt .32 .1\nvt .32 .9\nvt .1 .9\nvt .36 .1\nvt .9 .1\nvt .9 .9\nvt .36 .9\n"
                   "f 1/1 2/2 3/3 4/4\nf 2/5 5/6 6/7 3/8\n");
        key(SDLK_1);
        drop_and_be_asked({folder / "m/m.obj"});
    }

    void notice_changes() {
        document.watcher().poll();
        document.watcher().poll();
        move({5, 300});
    }

    [[nodiscard]] TexelCodes colour_on_model() { return colour_at(point("distance view", {0.75F, 0.5F})); }
    [[nodiscard]] const LooseTexture& texture() const { return project().textures->front(); }
};

}  // namespace

TEST_CASE_METHOD(SceneDesk,
                 "a model opens in the lab with its textures, which are scored on it and follow their files") {
    write_png(folder / "m/skin.png", flat({64, 64}, red));
    open_model("skin.png");
    CHECK(texture().mips.role == Role::Colour);
    CHECK(colour_on_model()[0] > 150);
    CHECK(colour_on_model()[1] == 0);
    CHECK(document.lab().scores()->on_model.value().islands == 2);

    write_png(folder / "m/skin.png", flat({32, 32}, green));
    notice_changes();
    CHECK(colour_on_model()[0] == 0);
    write_png(folder / "m/other.png", flat({8, 8}, red));
    write_text(folder / "m/m.mtl", "newmtl skin\nmap_Kd other.png\n");
    notice_changes();
    CHECK(project().textures->size() == 2);
    CHECK(colour_on_model()[1] == 0);

    click("Scene");
    click("Scene/Ground");
    CHECK(!document.lab().scores()->on_model);
}

TEST_CASE_METHOD(SceneDesk, "a block's model takes a picture from outside its folder only once it is allowed") {
    write_png(folder / "private.png", flat({16, 16}, white));
    open_model("../private.png");
    key(SDLK_z, KMOD_LCTRL);
    key(SDLK_3);
    const auto add = [&] {
        drop_and_be_asked({folder / "m/m.obj"});
        click("Add");
    };
    add();
    CHECK(project().blocks->size() == 3);
    click("Allow");
    add();
    CHECK(project().blocks->size() == 4);
}

TEST_CASE_METHOD(SceneDesk, "a model keeps its background, whichever texture is selected") {
    write_png(folder / "m/skin.png", flat({8, 8}, red));
    write_png(folder / "m/glow.png", flat({8, 8}, green));
    open_model("skin.png\nmap_Ke glow.png");
    click("Camera");
    click("Background");
    click("Background/magenta");
    REQUIRE(project().textures->size() == 2);
    for (const LooseTexture& one : *project().textures) {
        CHECK(one.sampler.background == Background::Magenta);
    }
}

TEST_CASE_METHOD(SceneDesk, "the advice mends a model's islands, and the Mips workspace marks them") {
    write_png(folder / "m/skin.png", flat({64, 64}, green));
    open_model("skin.png");
    click("Advice");
    click("Mend the islands");
    CHECK(texture().islands_from == folder / "m/m.obj");
    CHECK(shown("finding/Its 2 UV islands") == "none");
    key(SDLK_1);
    click("Compare");
    click("Compare/Island bleeding");
    click("level/6");
    CHECK(colour_at(point("mip view", {0.4F, 0.5F})) == TexelCodes{255, 0, 255, 255});
}

TEST_CASE_METHOD(SceneDesk, "a model's texture outside its folder is read only once that is allowed") {
    write_png(folder / "far.png", flat({8, 8}, red));
    open_model("../far.png");
    CHECK(project().textures->empty());
    click("Allow");
    CHECK(texture().path == folder / "far.png");
    CHECK(colour_on_model()[1] == 0);
}

TEST_CASE_METHOD(SceneDesk, "a file that is dropped on a level is painted there, if it fits") {
    write_png(folder / "a.png", flat({16, 16}, red));
    write_png(folder / "p.png", flat({4, 4}, green));
    key(SDLK_1);
    drop_and_be_asked({folder / "a.png"});
    move(point("level/1"));
    drop_and_be_asked({folder / "p.png"});
    CHECK(texture().painted.empty());
    click("level/2");
    drop_and_be_asked({folder / "p.png"});
    CHECK(shown("painted/") == "2");
    CHECK(colour_at(point("mip view", {0.45F, 0.45F})) == green);
    key(SDLK_z, KMOD_CTRL);
    CHECK(shown("painted/") == "none");
}

TEST_CASE_METHOD(SceneDesk, "two files of different sizes are compared") {
    write_png(folder / "old.png", flat({8, 8}, red));
    write_png(folder / "new.png", flat({32, 32}, green));
    app.files().compare(folder / "new.png", folder / "old.png");
    move({5, 300});
    CHECK(colour_at(point("mip view", {0.41F, 0.47F})) == red);
    CHECK(colour_at(point("mip view", {0.59F, 0.47F})) == green);
    CHECK(shown("plate/PSNR ") == "1.8 dB");
    click("Compare");
    click("Compare/Off");
    CHECK(colour_at(point("mip view", {0.41F, 0.47F})) == green);
}

TEST_CASE_METHOD(SceneDesk, "six images become a cube map, which shows as a cross and as a sky") {
    std::vector<Path> faces;
    for (const std::string name : {"px", "nx", "py", "ny", "pz", "nz"}) {
        write_png(faces.emplace_back(folder / ("sky_" + name + ".png")), flat({6, 6}, name == "pz" ? green : red));
    }
    key(SDLK_1);
    drop_and_be_asked({faces.front()});
    click("Channels");
    click("Make it from six images");
    CHECK(texture().other_faces == std::vector(faces.begin() + 1, faces.end()));
    click("Texels");
    CHECK(colour_at(point("mip view", {0.42F, 0.5F})) == green);
    CHECK(colour_at(point("mip view", {0.58F, 0.5F})) == red);
    click("Sky");
    CHECK(colour_at(point("mip view", {0.58F, 0.5F})) == green);
    drag(point("mip view", {0.9F, 0.5F}), point("mip view", {0.1F, 0.5F}));
    CHECK(colour_at(point("mip view")) == red);
}
