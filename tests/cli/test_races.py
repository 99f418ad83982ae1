"""Two commands at once, with a random head start, lose nobody's change."""

import json
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from pictures import contents, noise, save

RACES = int(os.environ.get("MIPWRIGHT_RACES", 10))


@pytest.fixture
def races(mipwright, folder):
    for seed in range(2):
        save(folder / f"tiles/t{seed}.png", noise(8, 8, seed))
    mipwright("atlas", "new", "-o", "start.mipwright", "--tiles", "tiles")
    save(folder / "tiles/new.png", noise(8, 8, 9))
    (folder / "ids.csv").write_text("id,name\n50,t0")

    def run(first, second):
        def late(command, seconds):
            time.sleep(max(seconds, 0))
            return mipwright.run(*command)

        def timed(command):
            shutil.copy(folder / "start.mipwright", folder / "p.mipwright")
            start = time.monotonic()
            mipwright(*command)
            return time.monotonic() - start

        # So that the two often reach their writes together.
        lead, chance = timed(first) - timed(second), random.Random(0)
        for _ in range(RACES):
            shutil.copy(folder / "start.mipwright", folder / "p.mipwright")
            shutil.rmtree(folder / "out", ignore_errors=True)
            delay = lead * chance.choice([1, chance.random()]) + chance.uniform(-0.003, 0.003)
            with ThreadPoolExecutor() as pool:
                yield list(pool.map(late, [first, second], [-delay, delay]))

    return run


IDS = ["atlas", "ids", "p.mipwright", "ids.csv"]


def saved(folder):
    project = json.loads((folder / "p.mipwright").read_text())
    return {block["name"]: block["id"] for block in project["blocks"]}, project


def test_sync_and_ids(folder, races):
    for results in races(["atlas", "sync", "p.mipwright"], IDS):
        ids, _ = saved(folder)
        assert [result.returncode for result in results] == [0, 0] and ids["t0"] == 50 and "new" in ids


def test_tune_and_ids(folder, races):
    for tune, order in races(["tune", "p.mipwright", "-o", "p.mipwright", "--aniso", 2], IDS):
        ids, project = saved(folder)
        assert order.returncode == 0 and ids["t0"] == 50
        assert (tune.returncode, project["settings"]["sampler"]["aniso"]) in [(0, 2), (2, 1)]
        assert tune.returncode == 0 or "meanwhile" in tune.stderr


def test_two_exports(mipwright, folder, races):
    options = [["--page-size", 16], ["--gutter", 1]]
    wholes = []
    for number, own in enumerate(options):
        mipwright("export", "start.mipwright", "-o", str(number), *own)
        wholes.append(contents(folder / str(number)))
    for results in races(*(["export", "p.mipwright", "-o", "out", *own] for own in options)):
        assert [result.returncode for result in results] == [0, 0] and contents(folder / "out") in wholes
