"""Two branches of a real git repository, merged by our driver and by every textual means."""

import json
import os
import random
import re
import shutil
import subprocess

import pytest
from pictures import Export, load, noise, save

PROJECT = "game/world.mipwright"
ROUNDS = int(os.environ.get("MIPWRIGHT_ROUNDS", 12))


class Repository:
    """A tile's number stands in its first texel, so that an export shows which tile is on a face."""

    def __init__(self, mipwright):
        self.mipwright, self.folder = mipwright, mipwright.folder
        self.project = self.folder / PROJECT
        self.numbers = {}
        self.git("init", "-q", "-b", "main")
        for key, value in {"user.name": "test", "user.email": "test@example.invalid",
                           "merge.mipwright.driver": f'"{mipwright.path}" atlas merge %O %A %B'}.items():
            self.git("config", key, value)
        for number in range(1, 6):
            self.paint(f"tile{number}", number)
        mipwright("atlas", "new", "-o", PROJECT, "--tiles", "game/tiles")
        self.commit()

    def git(self, *arguments, check=True):
        return subprocess.run(["git", *arguments], cwd=self.folder, capture_output=True, text=True, check=check)

    def paint(self, name, number, folder="tiles"):
        texels = noise(16, 16, number, opaque=True)
        texels[0, 0, 0] = self.numbers[name] = number
        save(self.folder / f"game/{folder}/{name}.png", texels)

    def retouch(self, name):
        file = self.folder / f"game/tiles/{name}.png"
        texels = load(file).copy()
        texels[5:9, 5:9, :3] //= 2
        save(file, texels)

    def sync(self):
        self.mipwright("atlas", "sync", PROJECT)

    def order(self, block, number=None, **faces):
        number = self.ids()[block] if number is None else number
        table = f"id,name,{','.join(faces)}\n{number},{block},{','.join(faces.values())}"
        (self.folder.parent / "ids.csv").write_text(table)
        self.mipwright("atlas", "ids", PROJECT, "../ids.csv")

    def ids(self):
        return {block["name"]: block["id"] for block in json.loads(self.project.read_text())["blocks"]}

    def commit(self):
        self.git("add", "game")
        self.git("commit", "-q", "--allow-empty", "-m", "work")

    def branch(self, name, work):
        self.git("checkout", "-q", "-b", name, "main")
        work()
        self.commit()

    def merge(self, how):
        self.git("checkout", "-q", "-f", "--detach", "ours")
        driver = {"driver": "mipwright", "both": "union"}.get(how, "text")
        (self.folder / ".git/info/attributes").write_text(f"*.mipwright merge={driver}\n")
        strategy = ["-X", how] if how in ("ours", "theirs") else []
        return self.git("merge", "--no-edit", *strategy, "theirs", check=False)

    def export(self):
        shutil.rmtree(self.folder.parent / "out", ignore_errors=True)
        return self.mipwright.run("export", PROJECT, "-o", "../out")

    def shown(self):
        """The number of the tile on each face, and the IDs."""
        export = Export(self.folder.parent / "out")
        return {(block, face): export.texels(cell)[0, 0, 0] for block in export.blocks
                for face, cell in export.faces(block).items()}, export.ids()

    def state(self):
        self.sync()
        assert self.export().returncode == 0
        state = self.shown()
        self.git("checkout", "-q", "--", ".")
        return state


@pytest.fixture
def repository(mipwright):
    return Repository(mipwright)


def random_work(repository, chance, side):
    """Each side adds, renames and repaints tiles of its own, since two pictures cannot be merged."""
    def cells():
        return [cell["name"] for cell in json.loads(repository.project.read_text())["cells"] if not cell.get("gone")]

    def add_tile(step):
        name, number = chance.choice([(f"{'xy'[side]}{step}", 20 + 10 * side + step), ("shared", 50)])
        repository.paint(name, number)
        repository.sync()

    def add_source(step):
        repository.paint(f"{'vw'[side]}{step}", 60 + 10 * side + step, f"more{side}{step}")
        repository.mipwright("atlas", "add", PROJECT, "--tiles", f"game/more{side}{step}")

    def rename_tile(step):
        old = repository.folder / f"game/tiles/tile{1 + side}.png"
        if old.exists():
            old.rename(old.with_stem(f"renamed{side}"))
            repository.sync()

    def repaint_tile(step):
        repository.retouch(f"tile{3 + side}")
        repository.sync()

    def give_face(step):
        face = chance.choice(["top", "bottom", "side"])
        repository.order(chance.choice(list(repository.ids())), **{face: chance.choice(cells()[-3:])})

    def make_block(step):
        repository.order(f"made{side}{step}", max(repository.ids().values()) + 1, all=chance.choice(cells()))

    def renumber(step):
        repository.order(chance.choice(["tile4", "tile5"]), 100 + 10 * side + step + max(repository.ids().values()))

    for step in range(chance.randint(1, 5)):
        chance.choice([add_tile, add_tile, add_source, rename_tile, repaint_tile, give_face, give_face, give_face,
                       make_block, renumber])(step)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_no_merge_shows_a_tile_that_neither_author_chose(repository, seed):
    chance = random.Random(seed)
    base_faces, base_ids = repository.state()
    sides = []
    for side, name in enumerate(["ours", "theirs"]):
        repository.branch(name, lambda: random_work(repository, chance, side))
        sides.append(repository.state())
    (our_faces, our_ids), (their_faces, their_ids) = sides

    def changes(key, base, *authors):
        return {author[key] for author in authors if key in author and author[key] != base.get(key)}

    # A tile that both have added starts out on every face of its block.
    start = {**{face: 50 for face in our_faces if face[0] == "shared"}, **base_faces}
    clashing = {face[0] for face in our_faces if len(changes(face, start, our_faces, their_faces)) > 1}
    clashing |= {name for name in base_ids if len(changes(name, base_ids, our_ids, their_ids)) > 1}
    for how in ("driver", "ours", "theirs", "both"):
        merge = repository.merge(how)
        if how == "driver":
            said = set(re.findall(r'conflict: the block "(\w+)"', merge.stderr))
            assert said == clashing and (merge.returncode != 0) == ("conflict: " in merge.stderr), merge.stderr
        merged_text = repository.project.read_text()
        result = repository.export()
        if result.returncode != 0 and how != "driver":
            assert result.returncode == 2 and any(f'"{name}"' in result.stderr for name in our_ids | their_ids), how
            repository.mipwright.run("atlas", "sync", PROJECT)
            result = repository.export()
        if result.returncode != 0:
            assert how != "driver" or merge.returncode != 0, result.stderr
            continue
        faces, ids = repository.shown()
        for face, tile in faces.items():
            # Where a side's new block was dropped with its line, the sync has made a plain one of its tile.
            was_made_anew = f'"name":"{face[0]}","shape"' not in merged_text
            plain = [repository.numbers[face[0]]] if was_made_anew else []
            assert tile in (our_faces.get(face), their_faces.get(face), *plain), (how, face)
        for name in base_ids:
            assert ids[name] in (our_ids[name], their_ids[name]), (how, name)
        if how == "driver":
            assert faces.keys() == our_faces.keys() | their_faces.keys()
            assert all(changes(face, start, our_faces, their_faces) <= {tile} for face, tile in faces.items())
            assert all(changes(name, base_ids, our_ids, their_ids) <= {ids[name]} for name in base_ids)


@pytest.fixture
def two_new_tiles(repository):
    def add(name, number, block):
        repository.paint(name, number)
        repository.sync()
        repository.order(block, top=name)

    repository.branch("ours", lambda: add("amber", 20, "tile3"))
    repository.branch("theirs", lambda: add("zinc", 30, "tile1"))
    return repository


def test_the_driver_moves_their_new_block_and_says_so(two_new_tiles):
    merge = two_new_tiles.merge("driver")
    assert merge.returncode == 0 and '"zinc" moves from the ID 6 to 7' in merge.stderr
    assert two_new_tiles.export().stderr == ""
    faces, ids = two_new_tiles.shown()
    assert (ids["amber"], ids["zinc"], faces["tile3", "top"], faces["tile1", "top"]) == (6, 7, 20, 30)


def test_their_export_folder_does_not_take_the_moved_id_unasked(mipwright, two_new_tiles):
    mipwright("export", PROJECT, "-o", "../theirs")
    two_new_tiles.merge("driver")
    mipwright.refuses("export", PROJECT, "-o", "../theirs", saying=['"zinc" from 6 to 7'])


def test_a_sync_finds_the_tile_whose_line_a_merge_dropped(mipwright, two_new_tiles):
    two_new_tiles.merge("ours")
    mipwright.refuses("export", PROJECT, "-o", "../out", saying=['"tile1"', '"zinc"', "atlas sync"])
    faces, ids = two_new_tiles.state()
    assert (ids["amber"], ids["zinc"], faces["tile1", "top"]) == (6, 7, 30)


def test_keeping_both_sides_has_a_way_out(mipwright, two_new_tiles):
    two_new_tiles.merge("both")
    mipwright.refuses("export", PROJECT, "-o", "../out", saying=["both have the ID 6", "the free ID 7"])
    text = two_new_tiles.project.read_text()
    two_new_tiles.project.write_text(text.replace('"id":6,"name":"zinc"', '"id":7,"name":"zinc"'))
    assert two_new_tiles.state()[0]["tile1", "top"] == 30


def test_a_true_conflict_leaves_marks_round_its_block_alone(mipwright, repository):
    repository.branch("ours", lambda: (repository.order("tile1", top="tile2"), repository.order("tile2", top="tile3")))
    repository.branch("theirs", lambda: repository.order("tile1", top="tile3"))
    assert 'the block "tile1": ours has "top: tile2", and theirs "top: tile3"' in repository.merge("driver").stderr
    mipwright.refuses("export", PROJECT, "-o", "../out", saying=['conflict, over "tile1";'])
    for name in ("main", "ours", "theirs"):
        (repository.folder / name).write_text(repository.git("show", f"{name}:{PROJECT}").stdout)
    assert mipwright.run("atlas", "merge", "main", "ours", "theirs").returncode == 1


def test_branches_that_each_leave_version_1_agree_on_its_cells(mipwright, folder, root):
    shutil.copytree(root / "tests/data/version_1", folder, dirs_exist_ok=True)
    for side, row in (("ours", "2,grass,rock/stone,"), ("theirs", "2,grass,,grass_top")):
        shutil.copy(folder / "tiles.mipwright", folder / side)
        (folder / "ids.csv").write_text(f"id,name,top,side\n{row}")
        mipwright("atlas", "ids", side, "ids.csv")
    mipwright("atlas", "merge", "tiles.mipwright", "ours", "theirs")
    mipwright("export", "ours", "-o", "out")
    faces = Export(folder / "out").faces("grass")
    assert (faces["top"], faces["north"]) == ("rock/stone", "grass_top")


def test_a_tile_renamed_on_one_branch_and_retouched_on_the_other_keeps_its_id(repository):
    repository.retouch("tile2")
    (repository.folder / "game/tiles/tile2.png").rename(repository.folder / "game/tiles/slate.png")
    (repository.folder / "game/tiles/tile3.png").unlink()
    repository.paint("unlike", 40)
    changes = repository.mipwright.json("atlas", "sync", PROJECT)
    assert changes["renamed"] == [{"from": "tile2", "to": "slate"}] and changes["removed"] == ["tile3"]
    assert repository.export().returncode == 0
    assert Export(repository.folder.parent / "out").faces("tile2")["top"] == "slate"
