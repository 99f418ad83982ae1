import json
import os
import random
import resource
import signal
import subprocess
import time

import pytest
from pictures import contents, exported, noise, save


@pytest.fixture
def world(mipwright, folder):
    for seed in range(4):
        save(folder / f"tiles/{seed}.png", noise(64, 64, seed))
    exported(mipwright, "--tiles", "tiles")
    return folder / "world.mipwright"


def start_writing(mipwright, folder, *command):
    """Returns as soon as the command has begun to write."""
    process = subprocess.Popen([mipwright.path, *command], cwd=mipwright.folder, stdout=subprocess.DEVNULL)
    while process.poll() is None and not list(folder.glob("*.part")):
        pass
    return process


def test_a_kill_at_any_moment_leaves_each_file_old_or_new(mipwright, folder, world):
    commands = [["export", "world.mipwright", "-o", "out", "--gutter", "3"],
                ["atlas", "new", "-o", "out/world.mipwright", "--force", "--tiles", "tiles", "--gutter", "3"]]
    mipwright(*commands[1][:-2])
    old = contents(folder / "out")
    for command in commands:
        mipwright(*command)
    new = contents(folder / "out")
    chance = random.Random(1)
    killed = 0
    for attempt in range(2000):
        for name, data in old.items():
            (folder / "out" / name).write_bytes(data)
        process = start_writing(mipwright, folder / "out", *commands[attempt % 2])
        time.sleep(chance.random() ** 3 * 0.01)
        process.kill()
        killed += process.wait() == -signal.SIGKILL
        for name in old:
            assert (folder / "out" / name).read_bytes() in (old[name], new[name])
        for litter in (folder / "out").glob("*.part"):
            litter.unlink()
        if killed == 100:
            break
    assert killed == 100


def test_ctrl_c_leaves_no_litter(mipwright, folder, world):
    before = set(contents(folder))
    endings = set()
    for _ in range(5):
        mipwright("export", "world.mipwright", "-o", "out")
        process = start_writing(mipwright, folder / "out", "export", "world.mipwright", "-o", "out", "--gutter", "400")
        process.send_signal(signal.SIGTERM if signal.getsignal(signal.SIGINT) == signal.SIG_IGN else signal.SIGINT)
        endings.add(process.wait())
        assert set(contents(folder)) == before
    assert min(endings) < 0


def test_a_write_that_fails_exits_with_3_and_the_old_files_stay(mipwright, folder, world):
    before = contents(folder)
    for command in (["export", "world.mipwright", "-o", "out", "--gutter", 3],
                    ["atlas", "new", "-o", "world.mipwright", "--force", "--tiles", "tiles"]):
        result = mipwright.run(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
        assert result.returncode == 3 and "cannot be written: file too large" in result.stderr
    assert contents(folder) == before


def test_a_read_only_folder_exits_with_3_and_the_old_files_stay(mipwright, folder, world):
    before = contents(folder)
    # Root writes anywhere, unless it gives that right up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for place in (folder, folder / "out"):
        place.chmod(0o555)
    results = [subprocess.run([*unprivileged, mipwright.path, *command.split()], cwd=folder,
                              capture_output=True, text=True)
               for command in ("export world.mipwright -o out --gutter 3", "export world.mipwright -o new",
                               "atlas new -o world.mipwright --force --tiles tiles")]
    for place in (folder, folder / "out"):
        place.chmod(0o755)
    for result in results:
        assert result.returncode == 3 and "permission denied" in result.stderr
    assert contents(folder) == before


def test_keys_that_we_do_not_know_survive_a_save(mipwright, folder, world):
    project = json.loads(world.read_text())
    owners = [lambda p: p, lambda p: p["settings"]["mips"], lambda p: p["sources"][0], lambda p: p["cells"][2],
              lambda p: next(block for block in p["blocks"] if block["name"] == "1")]
    for number, owner in enumerate(owners):
        owner(project)["studio/~note"] = {"by": ["草", number]}
    world.write_text(json.dumps(project))
    (folder / "ids.csv").write_text("id,name\n50,1")
    mipwright("atlas", "ids", world, "ids.csv")
    save(folder / "tiles/new.png", noise(64, 64, 9))
    mipwright.synced()
    assert [owner(json.loads(world.read_text()))["studio/~note"]["by"][1] for owner in owners] == [0, 1, 2, 3, 4]


def test_a_merge_conflict_is_named_with_its_line(mipwright, world):
    lines = world.read_text().splitlines()
    world.write_text("\n".join([*lines[:5], "<<<<<<< HEAD", lines[5], "=======", ">>>>>>> theirs", *lines[6:]]))
    mipwright.refuses("atlas", "sync", world, saying=["world.mipwright", "line 6", "merge conflict"])


def test_json_and_xml_that_nest_too_deep_are_refused(mipwright, folder, world):
    world.write_text(world.read_text().replace("{", '{"deep": ' + "[" * 200000 + "]" * 200000 + ",", 1))
    mipwright.refuses("atlas", "sync", world, saying=["world.mipwright", "64 levels"])
    nest = '<properties><property name="a" type="class">' * 50000 + "</property></properties>" * 50000
    (folder / "a.tsx").write_text(f'<tileset><tile id="0"><image source="tiles/0.png"/>{nest}</tile></tileset>')
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--tileset", "a.tsx", saying=["a.tsx", "64 levels"])
