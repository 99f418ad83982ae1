"""An export that would do harm exits 2 and changes nothing, unless it is forced."""

import json
import os
import shutil

import pytest
from pictures import Export, contents, exported, noise, save

EXPORT = ("export", "world.mipwright", "-o", "out")
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 812\n"


@pytest.fixture(autouse=True)
def world(mipwright, folder):
    for seed, name in enumerate(["stone", "zinc", "zinc_n"]):
        save(folder / f"tiles/{name}.png", noise(16, 16, seed, opaque=True))
    exported(mipwright, "--tiles", "tiles")


@pytest.fixture
def refused(mipwright, folder):
    def check(*words):
        before = contents(folder / "out")
        mipwright.refuses(*EXPORT, saying=[*words, "--force"])
        assert contents(folder / "out") == before
        mipwright(*EXPORT, "--force")
        assert contents(folder / "out") != before

    return check


def order(mipwright, rows):
    (mipwright.folder / "ids.csv").write_text("id,name\n" + rows)
    mipwright("atlas", "ids", "world.mipwright", "ids.csv", "--make-room")


def test_an_id_that_would_move(mipwright, folder, refused):
    save(folder / "tiles/amber.png", noise(16, 16))
    mipwright("atlas", "new", "-o", "world.mipwright", "--force", "--tiles", "tiles")
    refused('"stone" from 1 to 2', '"zinc" from 2 to 3')


def test_an_id_that_would_mean_another_block(mipwright, folder, refused):
    (folder / "tiles/zinc.png").rename(folder / "tiles/tin.png")
    mipwright("atlas", "new", "-o", "world.mipwright", "--force", "--tiles", "tiles")
    refused('2 was "zinc" and becomes "tin"')


def test_what_the_user_ordered_goes_ahead(mipwright, folder):
    order(mipwright, "9,stone")
    order(mipwright, "2,stone")
    assert '"stone" from 1 to 2' in mipwright(*EXPORT).stderr
    project = folder / "world.mipwright"
    project.write_text(project.read_text().replace('"name":"stone","shape"', '"name":"rock","shape"'))
    mipwright(*EXPORT)
    assert Export(folder / "out").ids() == {"rock": 2, "zinc": 10}


@pytest.mark.parametrize("tile", ["stone", "zinc_n"])
def test_a_git_lfs_pointer(mipwright, folder, refused, tile):
    (folder / f"tiles/{tile}.png").write_text(LFS_POINTER)
    mipwright("atlas", "sync", "world.mipwright")
    for command in ("check", "tune"):
        mipwright.refuses(command, "world.mipwright", saying=[f"{tile}.png", "Git LFS"])
    refused(f"{tile}.png", "Git LFS", "git lfs pull")


def test_a_pack_or_a_project_that_is_a_git_lfs_pointer(mipwright, folder):
    for name in ("pack.zip", "a.mipwright"):
        (folder / name).write_text(LFS_POINTER)
    mipwright.refuses("atlas", "new", "-o", "b.mipwright", "--pack", "pack.zip", saying=["pack.zip", "Git LFS"])
    mipwright.refuses("check", "a.mipwright", saying=["a.mipwright", "Git LFS"])


def test_an_emptied_folder_until_a_sync_records_it(mipwright, folder, refused):
    for file in (folder / "tiles").iterdir():
        file.unlink()
    refused('"stone", "zinc"', "missing")
    assert mipwright.synced().blocks["stone"]["missing"]


@pytest.mark.parametrize("name", ["blocks.csv", "blocks.h", "atlas.png", "README.md", "blocks.json"])
def test_a_file_that_was_edited(folder, refused, name):
    with open(folder / "out" / name, "ab") as file:
        file.write(b" ")
    refused(name)


def test_a_file_that_we_never_wrote(folder, refused):
    shutil.rmtree(folder / "out")
    (folder / "out").mkdir()
    (folder / "out/blocks.h").write_text("// mine")
    refused("blocks.h")


def test_line_ends_that_git_converted_are_no_edit(mipwright, folder):
    for name in ("blocks.csv", "blocks.h", "blocks.json", ".mipwright-export"):
        file = folder / "out" / name
        file.write_bytes(file.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    order(mipwright, "9,stone")
    mipwright(*EXPORT)
    assert not list((folder / "out").glob("*.bak"))


def test_a_folder_with_no_record_keeps_each_text_that_differs_once(mipwright, folder):
    (folder / "out/.mipwright-export").unlink()
    (folder / "out/blocks.csv").write_text("my notes")
    (folder / "tiles/zinc_n.png").unlink()
    mipwright.synced()
    order(mipwright, "9,stone")
    mipwright(*EXPORT)
    assert {file.name for file in (folder / "out").glob("*.bak")} == {"blocks.csv.bak", "blocks.json.bak"}
    assert (folder / "out/blocks.csv.bak").read_text() == "my notes" and not list((folder / "out").glob("*normal*"))


def test_old_pages_and_abandoned_parts_go_and_nothing_else(mipwright, folder):
    fresh = contents(folder / "out")
    mipwright(*EXPORT, "--page-size", 32)
    assert (folder / "out/atlas_1_normal.ktx2").exists()
    others = ["atlas_7.png", "notes.part", f".mipwright-12345678.{os.getpid()}.part"]
    for name in [*others, ".mipwright-0badf00d.part", ".mipwright-12345678.2147483646.part"]:
        (folder / "out" / name).write_text("x")
    mipwright(*EXPORT)
    assert {name: data for name, data in contents(folder / "out").items() if str(name) not in others} == fresh
    assert all((folder / "out" / name).exists() for name in others)


def test_an_export_that_was_killed_among_its_renames_blocks_no_other(mipwright, folder):
    old_record = (folder / "out/.mipwright-export").read_text()
    order(mipwright, "9,stone")
    mipwright(*EXPORT)
    (folder / "out/.mipwright-export").rename(folder / "out/.mipwright-export-next")
    (folder / "out/.mipwright-export").write_text(old_record)
    order(mipwright, "8,stone")
    mipwright(*EXPORT)
    assert not (folder / "out/.mipwright-export-next").exists()


def test_tiles_that_are_not_synced_are_warned_of(mipwright, folder):
    assert mipwright(*EXPORT).stderr == ""
    save(folder / "tiles/amber.png", noise(16, 16, 9))
    assert "not synced yet: 1 cell added, 1 new block (amber)" in mipwright(*EXPORT).stderr


@pytest.mark.parametrize("name, command", [
    ("out/blocks.csv", [*EXPORT, "--force"]), ("world.mipwright", ["atlas", "sync", "world.mipwright"]),
    ("out/atlas.ktx2", ["mips", "tiles/zinc.png", "-o", "out/atlas.ktx2"])])
def test_a_read_only_file_is_a_lock(mipwright, folder, name, command):
    order(mipwright, "9,stone")
    save(folder / "tiles/amber.png", noise(16, 16, 9))
    (folder / name).chmod(0o444)
    before = contents(folder)
    result = mipwright.run(*command)
    assert result.returncode == 3 and f"{name}: the file is read-only" in result.stderr
    assert contents(folder) == before


def test_tune_replaces_only_an_earlier_state_of_its_project(mipwright, folder):
    save(folder / "props/crate.png", noise(16, 16))
    mipwright("atlas", "new", "-o", "other.mipwright", "--tiles", "props")
    mipwright.refuses("tune", "world.mipwright", "-o", "other.mipwright", saying=["other.mipwright", "--force"])
    mipwright("tune", "world.mipwright", "-o", "other.mipwright", "--force")
    order(mipwright, "9,stone")
    mipwright("tune", "world.mipwright", "-o", "other.mipwright")


@pytest.mark.parametrize("version", [1, 2])
def test_a_sync_keeps_a_face_that_was_edited_in_the_file(mipwright, folder, version):
    project = json.loads((folder / "world.mipwright").read_text())
    stone, zinc = project["blocks"]
    stone["faces"]["bottom"] = zinc["faces"]["top"]
    if version == 1:
        del stone["origin"]["shape"], stone["origin"]["faces"]
    (folder / "world.mipwright").write_text(json.dumps(project))
    assert mipwright.synced().faces("stone")["bottom"] == "zinc"
    save(folder / "tiles/stone_side.png", noise(16, 16, 9))
    assert mipwright.json("atlas", "sync", "world.mipwright")["changed_blocks"] == [{"id": 1, "name": "stone"}]
    assert [mipwright.synced().faces("stone")[face] for face in ("bottom", "north")] == ["zinc", "stone_side"]
