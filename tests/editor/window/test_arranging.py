"""Drags and right-click menus in the Atlas workspace."""

import json
import os

import numpy as np
import pytest
from pictures import flat, save

COLOURS = {"a": (200, 0, 0), "b": (0, 200, 0), "c": (0, 0, 200), "d": (200, 200, 0), "e": (0, 200, 200)}


@pytest.fixture
def world(mipwright, folder):
    for name, colour in COLOURS.items():
        save(folder / f"tiles/{name}.png", flat((*colour, 255)))
    save(folder / "more/water.png", np.vstack([flat((0, 0, 90, 255)), flat((0, 90, 90, 255))]))
    mipwright("atlas", "new", "-o", "world.mipwright", "--tiles", "tiles")
    return folder / "world.mipwright"


def saved(window, world):
    window.key("ctrl+s")
    project = json.loads(world.read_text())
    return ({cell["name"]: cell for cell in project["cells"]}, {block["name"]: block for block in project["blocks"]})


def choose(window, place, item):
    window.click(place, button=3)
    window.click(f"menu/{item}")


def row(window, name):
    return window.point(f"block/{name}", 0.85, 0.2)


def test_cells_are_swapped_selected_moved_pinned_and_repacked(editor, world):
    with editor(world) as window:
        small = window.area("cell/a")
        window.key("w")
        assert window.area("cell/a")[2] - window.area("cell/a")[0] > 1.5 * (small[2] - small[0])
        first = {name: window.point(f"cell/{name}") for name in COLOURS}
        window.drag("cell/a", "cell/c")
        assert tuple(window.screenshot().getpixel(first["a"])[:3]) == COLOURS["c"]

        window.drag(window.point("page view", 0.9, 0.1), first["c"])
        window.drag(first["c"], (first["c"][0], first["e"][1]))
        assert window.point("cell/d") == (first["d"][0], first["e"][1])
        choose(window, "cell/d", "Pin or unpin")
        assert sorted(window.named("pinned/")) == ["a", "d"]
        choose(window, window.point("page view", 0.5, 0.05), "Repack by name")
        cells, blocks = saved(window, world)
    assert {name: cell["places"][0][1:] for name, cell in cells.items()} == {
        "a": [64, 32], "d": [96, 32], "b": [0, 0], "c": [32, 0], "e": [64, 0]}
    assert {name: block["id"] for name, block in blocks.items()} == {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5}


def test_blocks_are_made_grouped_and_copied(editor, world):
    with editor(world) as window:
        choose(window, row(window, "b"), "New group…")
        window.type("rock")
        window.click("Group IDs")
        window.enter("10-19")
        choose(window, "group/rock", "Number into its IDs…")
        window.click("Change IDs")
        window.key("i")
        window.drag("cell/e", "id/15")
        choose(window, row(window, "a"), "Copy blocks")
        choose(window, row(window, "c"), "Paste faces")
        choose(window, row(window, "c"), "Paste blocks")
        _, blocks = saved(window, world)
    assert [(blocks[name]["id"], blocks[name].get("group")) for name in ("b", "e_2", "a_2")] == [
        (10, "rock"), (15, "rock"), (20, None)]
    assert blocks["c"]["faces"] == blocks["a"]["faces"]


def test_cells_and_sources_are_cut_layered_and_removed(editor, mipwright, world):
    mipwright("atlas", "add", world, "--tiles", "more")
    with editor(world) as window:
        choose(window, "cell/water", "Cut…")
        window.click("Cut")
        choose(window, "cell/a", "Lay over a cell…")
        window.enter("b")
        choose(window, "cell/e", "Delete")
        assert '"e"' in window.named("question/")[0]
        window.click("Remove")
        cells, blocks = saved(window, world)
        assert len(cells["water"]["frames"]) == 2 and "e" not in blocks
        assert set(blocks["a"]["faces"].values()) == {cells["b+a"]["id"]}

        window.click("Sources")
        choose(window, "source/tiles", "Bring back removed cells")
        choose(window, "source/more", "Remove source…")
        window.click("Remove")
        assert set(saved(window, world)[1]) == set(COLOURS)


def test_a_cell_goes_to_the_systems_programs(editor, world, folder, monkeypatch):
    opener = folder / "bin/xdg-open"
    opener.parent.mkdir()
    opener.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    opener.chmod(0o755)
    (folder / "opened").touch()
    monkeypatch.setenv("PATH", f"{opener.parent}{os.pathsep}{os.environ['PATH']}")
    with editor(world) as window:
        for item, path in (("Open in painter", folder / "tiles/b.png"), ("Show in folder", folder / "tiles")):
            choose(window, "cell/b", item)
            window.wait(lambda _, path=path: str(path.resolve()) in (folder / "opened").read_text().splitlines())
