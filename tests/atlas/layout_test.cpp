#include "atlas/layout.h"

#include "atlas/remedies.h"
#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;

namespace {

void add_cell(Project& project, Size size) {
    const CellId id{static_cast<int>(project.cells->size())};
    project.cells.own().push_back(
        {.id = id, .name = std::to_string(project.cells->size()), .art = {.rect = {0, 0, size.width, size.height}}});
}

bool is_sound(const Layout& layout, int longest_side) {
    for (const Placement& one : layout.cells) {
        const Size page = layout.pages[one.page];
        const auto meets = [&](const Placement& other) {
            return &other != &one && other.page == one.page && one.slot.overlap(other.slot).size().area() > 0;
        };
        if (!one.slot.fits_in(page) || !one.slot.contains(one.rect) ||
            std::max(page.width, page.height) > longest_side || std::ranges::any_of(layout.cells, meets)) {
            return false;
        }
    }
    return true;
}

}  // namespace

TEST_CASE("as tiles and blocks are added no cell moves or overlaps and blocks stay on one page") {
    Random random(GENERATE(1U, 2U, 3U));
    Project project = project_of(30);
    project.settings.layout = {.gutter = GENERATE(std::optional<int>(), std::optional(1)), .page_size = 256};
    project = with_places(project);
    for (int step = 0; step < 120; ++step) {
        const Layout before = planned_layout(project);
        add_cell(project,
                 random.between(0, 1) == 0 ? Size{16, 16} : Size{random.between(1, 60), random.between(1, 60)});
        project = edited(project, AddBlock{project.cells->back().id});
        project =
            with_places(edited(project, assign_face(project.blocks->back().id, 0, random.one_of(*project.cells).id)));
        const Layout after = planned_layout(project);
        REQUIRE(is_sound(after, 256));
        REQUIRE(with_places(project) == project);
        for (const Placement& old : std::span(before.cells).first(project.cells->size() - 1)) {
            REQUIRE(std::ranges::count(after.cells, old) == 1);
        }
    }

    BakeInput input;
    for (const Cell& cell : *project.cells) {
        input.cells.push_back({CellImage::of(Texture::of(flat(cell.art.rect.size(), red)))});
    }
    Progress progress;
    const BlockTable table = make_block_table(project, bake(project, input, progress));
    CHECK(table.pages.size() > 1);
    for (const TableBlock& block : table.blocks) {
        for (const Face& face : block.appearance->look().faces) {
            CHECK(table.cells[block.index_of(face.cell)].page == block.page);
            CHECK(table.cells[block.index_of(face.cell)].id == face.cell);
        }
    }
}

TEST_CASE("the gutter follows a new usual size only when most tiles have it") {
    Project project = with_places(project_of(2));
    for (int large = 1; large <= 5; ++large) {
        add_cell(project, {64, 64});
        project = with_places(project);
        CHECK(project.packing.unit == (large < 5 ? 16 : 64));
    }
}

TEST_CASE("places that a merge has made clash are laid out anew") {
    Project project = with_places(project_of(4));
    std::vector<Cell>& cells = project.cells.own();
    cells[3].places = cells[1].places;
    cells[2].places = {{0, 16380, 7}};
    CHECK(is_sound(planned_layout(project), 128));
}

TEST_CASE("a page grows past the usual size only for a block that needs it") {
    Project project = project_of(0);
    for (int cell = 0; cell < 6; ++cell) {
        add_cell(project, {2048, 2048});
    }
    CHECK(planned_layout(project).pages == std::vector(6, Size{4096, 4096}));
    project = edited(edited(project, AddBlock{CellId{0}}), assign_face(1, 0, CellId{1}));
    CHECK(planned_layout(project).pages.front() == Size{8192, 8192});
    add_cell(project, {16384, 16});
    CHECK_THAT(input_error_of([&] { static_cast<void>(planned_layout(project)); }),
               Catch::Contains("16384x16384") && Catch::Contains("smaller gutter") && Catch::Contains("\"6\""));
}

TEST_CASE("each remedy has the memory and the safe levels that it promises") {
    const std::vector<Image> cells(7, flat({16, 16}, red));
    const PixelFormat format = GENERATE(PixelFormat::Rgba8, PixelFormat::Bc1);
    const Baked tight = baked(cells, {.mips = {.format = format}, .sampler = {.aniso = 8}, .layout = {.gutter = 0}});
    const std::vector<Remedy> remedies = bleed_remedies(tight.project, tight.atlas);
    CHECK(remedies.size() == 5);
    for (const Remedy& remedy : remedies) {
        const Baked cured = baked(cells, {.mips = {.format = format}, .layout = remedy.layout});
        CHECK(cured.table.pages[0].byte_size() == remedy.bytes);
        CHECK(cured.table.pages[0].safe_levels == remedy.safe_levels);
    }
}
