#include "document/document.h"
#include "support.h"

#include <catch2/catch.hpp>

using namespace mipwright;
using namespace mipwright::testing;
using Catch::Contains;

namespace {

// A document on three tiles, whose watcher looks only when the test says so.
struct Watched {
    Watched() {
        document.open({write_three_tiles(folder / "tiles")});
        look(2);
    }

    void settle() {
        do {
            document.update();
        } while (!document.jobs().running().empty());
    }

    void look(int times) {
        settle();
        for (; times > 0; --times) {
            document.watcher().poll();
            settle();
        }
    }

    [[nodiscard]] TexelCodes shown(int cell) const {
        const BlockTable& table = *document.results().table();
        return table.pages[0].colour.stored.layer().top().view().texel(table.cells[cell].rect.x,
                                                                       table.cells[cell].rect.y);
    }

    TempFolder folder;
    Path tile = folder / "tiles/green.png";
    Document document{[](const std::function<void()>& task) { task(); }};
};

}  // namespace

TEST_CASE_METHOD(Watched, "a painter that deletes and recreates the file is followed each time") {
    document.apply(RenameBlock{2, "mine"});
    document.selection().select_block(2, 3);
    const Project before = document.project();
    // The file is gone for no look, for one, and for long enough to be missed.
    for (const int looks : {0, 1, 3}) {
        std::filesystem::remove(tile);
        look(looks);
        CHECK(document.results().table()->blocks[1].missing == (looks == 3));
        const TexelCodes colour{looks, 7, 9, 255};
        write_png(tile, flat({16, 16}, colour));
        look(2);
        CHECK(shown(1) == colour);
        CHECK(document.notices().all().empty());
        CHECK(document.waiting_changes().empty());
    }
    CHECK(document.project() == before);
    CHECK(document.selection().block == 2);
    CHECK(document.selection().face == 3);
    CHECK(document.history().undo_label() == "Rename block");
}

TEST_CASE_METHOD(Watched, "a file that is still being written is left alone") {
    const std::string whole = text_of(folder / "tiles/red.png");
    for (const std::size_t length : {std::size_t{10}, std::size_t{40}, whole.size()}) {
        write_text(tile, whole.substr(0, length));
        look(1);
        CHECK(shown(1) == green);
    }
    look(1);
    CHECK(shown(1) == red);
}

TEST_CASE_METHOD(Watched, "a repainted texture is inspected again") {
    document.open({write_three_tiles(folder / "loose") / "red.png"});
    look(1);
    write_png(folder / "loose/red.png", flat({4, 4}, white));
    look(2);
    CHECK(document.results().inspected()->main.chain()->top() == flat({4, 4}, white));
}

TEST_CASE_METHOD(Watched, "a tile that is repainted and then renamed keeps its block") {
    write_png(tile, flat({16, 16}, white));
    look(2);
    std::filesystem::rename(tile, folder / "tiles/snow.png");
    write_png(folder / "tiles/coal.png", flat({16, 16}, black));
    look(2);
    CHECK(document.waiting_changes() == "1 cell added, 1 renamed, 1 new block");
    CHECK_FALSE(document.has_unsaved_work());

    document.sync();
    settle();
    CHECK(document.project().find_cell(faces_of(document.project(), 2)[0])->name == "snow");
    CHECK(document.selection().block == 4);
    CHECK(shown(3) == black);
    CHECK(document.waiting_changes().empty());

    document.undo();
    settle();
    CHECK(document.results().table()->cells.size() == 3);
    CHECK_THAT(document.waiting_changes(), Contains("added"));
}

TEST_CASE_METHOD(Watched, "an edit made while a sync runs is kept") {
    write_png(folder / "tiles/coal.png", flat({16, 16}, black));
    document.sync();
    document.apply(AddBlock{CellId{0}});
    settle();
    CHECK(document.project().find_block(4)->name == "blue_2");
    CHECK(document.project().find_block(5)->name == "coal");
}
