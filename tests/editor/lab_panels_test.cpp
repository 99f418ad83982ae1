#include "desk.h"
#include "platform/files.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

struct LabDesk : Desk {
    LabDesk() {
        write_png(folder / "checker.png", moire_patterns()[0]);
        key(SDLK_2);
        drop({folder / "checker.png"});
    }

    void choose(const std::string& combo, const std::string& option) {
        click(combo);
        click(combo + "/" + option);
    }

    [[nodiscard]] double score(const std::string& name) const { return std::stod(shown("score/" + name + "/")); }
};

}  // namespace

TEST_CASE_METHOD(LabDesk, "the scores follow the sides and the texture's own sampler") {
    CHECK(score("No mips/Aliasing") > 3 * score("Current/Aliasing"));
    choose("left side", "Naive box");
    CHECK(score("Naive box/Brightness") < -15);
    const double blur = score("Current/Blur");
    choose("Anisotropy", "8×");
    CHECK(score("Current/Blur") < blur / 2);
    CHECK(project().textures->at(0).sampler.aniso == 8);
    CHECK(project().settings == Settings());
    click("Advice");
    CHECK(shown("finding/Moiré") != "none");
}

TEST_CASE_METHOD(LabDesk, "a click in the plot moves the camera to metres that follow the screen") {
    click("Camera");
    choose("Screen", "1080p");
    // Halfway, a footprint is 16 texels long: the root of 16 / 256 m x 935 x 1.7 m.
    click("distance plot");
    CHECK(shown("camera at/") == "10 m");
    choose("Screen", "4k");
    click("distance plot");
    CHECK(shown("camera at/") == "14 m");
}

TEST_CASE_METHOD(LabDesk, "tuning with the bias held changes only the mips and can be compared after an undo") {
    click("Lock bias");
    click("Tune");
    CHECK(project().textures->at(0).sampler.lod_bias == 0);
    CHECK(project().textures->at(0).mips != MipSettings());
    const double tuned = score("Current/Error");
    CHECK(tuned < score("Before tuning/Error"));
    key(SDLK_z, KMOD_LCTRL);
    choose("left side", "Tuned");
    CHECK(score("Tuned/Error") == tuned);
    CHECK(score("Current/Error") > tuned);
    CHECK(shown("tuning left").empty());
    click("subject/red");
    CHECK(shown("plate/No mips").empty());
}

TEST_CASE_METHOD(LabDesk, "a remedy takes the place of the tuning and shows beside the reference") {
    const double plain = score("Current/Error");
    click("Tune");
    click("remedy/Our shader, 8 reads");
    CHECK(project().textures->at(0).sampler == SamplerSettings{.reads = 8});
    CHECK(project().textures->at(0).mips == MipSettings());
    CHECK(score("Current/Error") < plain / 3);
    CHECK(shown("plate/Reference") != "none");
}

TEST_CASE_METHOD(LabDesk, "the shader is saved in the language that its name ends in") {
    click("File");
    click("File/Save the shader…");
    enter((folder / "filter.hlsl").string());
    CHECK_THAT(text_of(folder / "filter.hlsl"), Catch::Contains("float4 mw_sample(Texture2D page"));
    CHECK(project().textures->at(0).sampler.reads == 8);
}

TEST_CASE_METHOD(LabDesk, "the lab scores on this computer's driver when asked") {
    choose("Anisotropy", "16×");
    const double model = score("Current/Error");
    click("This driver");
    CHECK(document.lab().scores()->driver == reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    CHECK(score("Current/Error") != model);
    click("This driver");
    CHECK(score("Current/Error") == model);
}

TEST_CASE_METHOD(LabDesk, "tuned cells can be given the project's filter again") {
    std::filesystem::create_directory(folder / "patterns");
    write_png(folder / "patterns/grid.png", Image(moire_patterns()[1].view().region({0, 0, 32, 32})));
    drop({folder / "patterns"});
    click("Discard changes");
    key(SDLK_2);
    click("Tune the atlas");
    CHECK(project().cells->front().filtering.has_value());
    click("Texture");
    click("Forget tuning");
    CHECK_FALSE(project().cells->front().filtering.has_value());
}

TEST_CASE_METHOD(LabDesk, "the crosshair of the right eye picks a face") {
    click("Stereo");
    CHECK_THAT(shown("plate/Crosshair: "), Catch::StartsWith("The ground, 7."));
    document.apply(ClearGrid{});
    document.apply(PaintInstances{{{0, 0, 0}}, 2});
    choose("Scene", "Block grid");
    CHECK(shown("plate/Crosshair: ") == "green   ID 2   south face");
    click("distance view");
    CHECK(document.selection().block == 2);
    CHECK(document.selection().subject.kind == Subject::Kind::Block);
}

TEST_CASE_METHOD(Desk, "a fence that alpha to coverage cures gets the shader and the reminder for it") {
    write_png(folder / "fence.png",
              painted({64, 64}, [](int x, int y) { return x % 8 == 0 || y % 8 == 0 ? white : TexelCodes{}; }));
    key(SDLK_o, KMOD_LCTRL);
    enter((folder / "fence.png").string());
    click("Distance");
    click("Tune");
    click("remedy/Alpha to coverage");
    click("Save the shader…");
    enter((folder / "fence.glsl").string());
    CHECK_THAT(text_of(folder / "fence.glsl"), Catch::Contains("float samples = 4.0;"));
    CHECK(shown("Open fold") == "er");
    click("Export mips…");
    CHECK_THAT(shown("to set/"), Catch::Contains("our shader") && Catch::Contains("4× MSAA with alpha to coverage"));
}

TEST_CASE_METHOD(Desk, "a folder's textures are ranked by shimmer and the export says what the engine must set") {
    write_png(folder / "more/a_flat.png", flat({32, 32}, red));
    write_png(folder / "more/b_checker.png", moire_patterns().front());
    key(SDLK_o, KMOD_LCTRL);
    enter((folder / "more").string());
    click("Open all 2 images");
    click("Distance");
    CHECK(point("texture/a_flat.png").y < point("texture/b_checker.png").y);
    click("Order");
    click("Order/Worst shimmer first");
    CHECK(point("texture/a_flat.png").y > point("texture/b_checker.png").y);
    click("Alpha mode");
    click("Alpha mode/coverage");
    click("Export mips…");
    CHECK(shown("to set/") == "4× MSAA with alpha to coverage");
}
