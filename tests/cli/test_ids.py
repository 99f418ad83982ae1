import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from pictures import exported, noise, save


def paint(folder, *names, seed=0):
    for name in names:
        save(folder / f"tiles/{name}.png", noise(16, 16, [seed, *name.encode()], True))


@pytest.fixture
def world(mipwright, folder):
    paint(folder, "dirt", "grass_side", "grass_top", "stone", "草")
    return exported(mipwright, "--tiles", "tiles")


def test_a_sync_follows_added_changed_renamed_and_removed_tiles(mipwright, folder, world):
    paint(folder, "apple")
    paint(folder, "grass_top", seed=1)
    (folder / "tiles/rock").mkdir()
    Image.open(folder / "tiles/stone.png").save(folder / "tiles/rock/granite.tga")
    (folder / "tiles/stone.png").unlink()
    (folder / "tiles/dirt.png").unlink()
    run = mipwright("atlas", "sync", "world.mipwright", "--json")
    assert json.loads(run.stdout) == {
        "added": ["apple"],
        "changed": ["grass_top"],
        "removed": ["dirt"],
        "renamed": [{"from": "stone", "to": "rock/granite"}],
        "new_blocks": [{"id": 5, "name": "apple"}],
    }
    assert "dirt" in run.stderr
    result = mipwright.synced()
    assert result.ids() == world.ids() | {"apple": 5}
    assert result.faces("stone")["top"] == "rock/granite"
    assert [name for name, block in result.blocks.items() if block.get("missing")] == ["dirt"]
    for name in ("grass_top", "草"):
        assert result.cells[name]["rect"] == world.cells[name]["rect"]

    paint(folder, "dirt", seed=2)
    result = mipwright.synced()
    assert result.ids()["dirt"] == 1 and "missing" not in result.blocks["dirt"]


def test_a_new_face_joins_its_block(mipwright, folder, world):
    paint(folder, "grass_bottom", "stone_top")
    result = mipwright.synced()
    assert result.ids() == world.ids()
    assert (result.faces("grass")["bottom"], result.faces("stone")["top"]) == ("grass_bottom", "stone_top")


@pytest.mark.parametrize("options", [[], ["--keep-layout"]])
def test_a_sheet_that_grows_keeps_its_ids(mipwright, folder, options):
    sheet = noise(48, 32, opaque=True)
    save(folder / "sheet.png", sheet[:, :32])
    before = exported(mipwright, "--sheet", "sheet.png", "--cell", "16x16", *options)
    save(folder / "sheet.png", sheet)
    result = mipwright.synced()
    assert result.ids() == before.ids() | {"2_0": 5, "2_1": 6}
    assert np.array_equal(result.texels("2_1"), sheet[16:, 32:])
    save(folder / "sheet.png", sheet[:16])
    result = mipwright.synced()
    assert len(result.blocks) == 6 and result.blocks["2_1"]["missing"]


def test_a_moved_project_syncs_to_the_same_file(mipwright, folder, world):
    before = (folder / "world.mipwright").read_bytes()
    (folder / "elsewhere").mkdir()
    for name in ("tiles", "world.mipwright"):
        shutil.move(folder / name, folder / "elsewhere")
    assert "nothing has changed" in mipwright("atlas", "sync", "elsewhere/world.mipwright").stdout
    assert (folder / "elsewhere/world.mipwright").read_bytes() == before


def test_changes_to_different_tiles_merge_in_git(mipwright, folder, world):
    project = folder / "world.mipwright"
    shutil.copy(project, folder / "base")
    paint(folder, "dirt", seed=1)
    mipwright.synced()
    shutil.move(project, folder / "theirs")
    shutil.copy(folder / "base", project)
    paint(folder, "dirt", "zinc")
    mipwright.synced()
    subprocess.run(
        ["diff3", "--merge", project, "base", "theirs"],
        cwd=folder,
        check=True,
        stdout=(folder / "merged.mipwright").open("w"),
    )
    paint(folder, "dirt", seed=1)
    assert "nothing has changed" in mipwright("atlas", "sync", "merged.mipwright").stdout


def test_a_second_source_keeps_the_first_ones_ids_and_names(mipwright, folder, world):
    save(folder / "mod/stone.png", noise(32, 32))
    mipwright("atlas", "add", "world.mipwright", "--tiles", "mod")
    assert mipwright.synced().ids() == world.ids() | {"mod/stone": 5}
    mipwright.refuses("atlas", "add", "world.mipwright", "--tiles", "mod/", saying=["mod", "already"])


PLAIN = 'id,name,all,top,side\n3,dirt,,,\n1,stone,,,\n40,草,,,\n7,"a,b;c",dirt,grass_top,\n'
SAVED = {
    "plain": PLAIN,
    "with a BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old Mac lines": PLAIN.replace("\n", "\r"),
    "semicolons": 'id;name;all;top\n3;dirt\n1;stone;;\n40;草;;\n7;"a,b;c";dirt;grass_top',
    "tabs": "id\tname\tall\ttop\n3\tdirt\t\t\n1\tstone\t\t\n40\t草\t\t\n7\ta,b;c\tdirt\tgrass_top\n",
    "another order and case": 'Top,Notes,NAME,All,Id\n,"two\nlines",dirt,,3\n'
                              ',,stone,,1\n,,草,,40\ngrass_top,,"a,b;c",dirt,7\n',
    "empty rows and spaces": '\n id , name ,all,top\n,,,\n 3 , dirt ,,\n'
                             '\n1,stone\n40,草 \n7, "a,b;c" , dirt , grass_top\n,,,\n',
    "a title": 'Block IDs, by name;;\n;;\nID;Name;All;Top\n3;dirt\n1;stone\n40;草\n7;"a,b;c";dirt;grass_top\n',
}


@pytest.mark.parametrize("way", SAVED)
def test_a_games_table_reads_the_same_however_it_is_saved(mipwright, folder, world, way):
    (folder / "ids.csv").write_bytes(SAVED[way].encode())
    mipwright("atlas", "ids", "world.mipwright", "ids.csv")
    paint(folder, "zinc")
    result = mipwright.synced()
    assert result.ids() == {"stone": 1, "grass": 2, "dirt": 3, "a,b;c": 7, "草": 40, "zinc": 41}
    assert (result.faces("a,b;c")["top"], result.faces("a,b;c")["east"]) == ("grass_top", "dirt")


@pytest.mark.parametrize(
    "rows, saying",
    [
        ("9,dirt\n\n9,stone", ["row 2", "row 4", "ID 9"]),
        ("8,dirt\n9,dirt", ["row 2", "row 3", "dirt"]),
        ("8,dirt\n2,stone", ["row 3", "grass"]),
        ("8,dirt\n9,marble", ["row 3", "marble"]),
        ("8,dirt\n1.5,stone", ["row 3", "1.5"]),
        ("8,dirt\n9,new,marble", ["row 3", "no cell", "marble"]),
    ],
)
def test_all_rows_apply_or_none(mipwright, folder, world, rows, saying):
    before = (folder / "world.mipwright").read_bytes()
    (folder / "ids.csv").write_text("id,name,all\n" + rows)
    mipwright.refuses("atlas", "ids", "world.mipwright", "ids.csv", saying=["ids.csv", *saying])
    assert (folder / "world.mipwright").read_bytes() == before


def test_blocks_that_a_table_leaves_out_move_aside_only_on_an_order(mipwright, folder, world):
    (folder / "ids.csv").write_text("id,name\n1,stone\n9,草\n")
    mipwright.refuses("atlas", "ids", "world.mipwright", "ids.csv", saying=["dirt", "--make-room"])
    assert '"dirt" from 1 to 10' in mipwright("atlas", "ids", "world.mipwright", "ids.csv", "--make-room").stderr
    assert mipwright.synced().ids() == {"stone": 1, "grass": 2, "草": 9, "dirt": 10}
    paint(folder, "apple")
    mipwright.synced()
    assert len(json.loads((folder / "world.mipwright").read_text())["instances"]) == 5
