import json

import numpy as np
import pytest
from pictures import flat, load, moire_patterns, save, scenery
from PIL import Image, ImageSequence


def frames_of(path):
    with Image.open(path) as gif:
        assert (gif.info["duration"], gif.info["loop"]) == (50, 0)
        return np.array([np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)], dtype=int)


def test_a_recording_shows_the_shimmer_that_mips_remove(mipwright, folder):
    save(folder / "a.png", moire_patterns()["checker"])
    flicker = []
    for options in ([], ["--no-mips"]):
        mipwright("record", "a.png", "-o", "a.gif", "--size", "161x90", "--frames", 7, *options)
        frames = frames_of(folder / "a.gif")
        assert frames.shape == (7, 90, 161, 3)
        flicker.append(np.abs(np.diff(frames[:, 36:46, 120:], axis=0)).mean())
    assert flicker[0] < 1 and flicker[1] > 30


@pytest.mark.parametrize("frames", [1, 3])
def test_a_scene_that_does_not_change_keeps_its_frames_and_colours(mipwright, folder, frames):
    mipwright("record", save(folder / "a.png", flat((200, 30, 90, 255))), "-o", "a.gif", "--frames", frames)
    recorded = frames_of(folder / "a.gif")
    assert recorded.shape == (frames, 270, 480, 3) and recorded[-1, -1, -1].tolist() == [200, 30, 90]


def test_a_project_is_recorded_and_bad_requests_are_refused(mipwright, folder):
    save(folder / "tiles/a.png", scenery(16, 16, opaque=True))
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")
    mipwright("record", "a.mipwright", "-o", "a.gif", "--size", "64x48", "--frames", 12)
    frames = frames_of(folder / "a.gif")
    assert len(frames) == 12 and not np.array_equal(frames[0], frames[-1])
    mipwright.refuses("record", "a.mipwright", "-o", "a.png", saying=["GIF"])
    mipwright.refuses("record", "a.mipwright", "-o", "a.gif", "--frames", 0, saying=["--frames"])
    mipwright.refuses("record", "a.mipwright", "-o", "a.gif", "--size", "16384x16384", saying=["2 GiB"])


def test_stereo_shifts_near_things_between_the_eyes_and_has_one_crosshair(mipwright, folder):
    save(folder / "tiles/a.png", flat((0, 255, 0, 255)))
    mipwright("atlas", "new", "-o", "a.mipwright", "--tiles", "tiles")

    def eyes(*options):
        result = mipwright("render", "a.mipwright", "-o", "a.png", "--size", "400x200", "--stereo", "--json", *options)
        assert json.loads(result.stdout)["picked"]["name"] == "a"
        return np.split(load(folder / "a.png")[..., :3].astype(int), 2, axis=1)

    def top_face_x(picture):
        return np.argwhere((picture == (0, 255, 0)).all(axis=2))[:, 1].mean()

    left, right = eyes("--eye-distance", 0)
    rows, columns = np.nonzero((left != right).any(axis=2))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (87, 112, 87, 112)
    shifts = [top_face_x(left) - top_face_x(right) for left, right in (eyes(), eyes("--tile-size", 0.25))]
    assert shifts[0] > 3 and shifts[1] == pytest.approx(4 * shifts[0], rel=0.1)
