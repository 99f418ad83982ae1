import numpy as np
from driver import xdotool
from pictures import load, moire_patterns, save
from PIL import Image


def test_tune_cancel_tune_again_and_undo(editor, folder):
    save(folder / "checker.png", np.tile(moire_patterns()["checker"], (8, 8, 1)))
    with editor("checker.png", "--threads", 2) as window:
        window.key("2")
        before, picture = window.named("score/Current/Error/"), window.pixels("distance view")

        window.move("Tune")
        xdotool("click", 1)
        window.wait(lambda report: "tuning" in report["landmarks"], settled=False)
        window.move("Cancel", settled=False)
        window.send(1, "click", 1)
        assert window.title == "Untitled - mipwright" and window.named("score/Current/Error/") == before

        window.click("Tune")
        assert window.title == "Untitled* - mipwright" and window.named("score/Before tuning/Error/") == before
        assert float(*window.named("score/Current/Error/")) < 0.9 * float(*before)
        right = np.s_[50:, picture.shape[1] // 2 + 5:]
        assert not np.array_equal(window.pixels("distance view")[right], picture[right])

        window.key("ctrl+z")
        assert window.title == "Untitled - mipwright" and window.named("score/Current/Error/") == before
        assert np.argwhere(window.pixels("distance view")[right] != picture[right]).tolist() == []


def test_the_heat_map_the_magnifier_and_the_saved_view(editor, folder):
    with editor(save(folder / "checker.png", moire_patterns()["checker"])) as window:
        window.key("2")
        window.click("Heat")
        hot = window.pixels("distance view")[50:-50]
        window.click("left side")
        window.click("left side/Current")
        assert hot.mean() > 60 and window.pixels("distance view")[50:-50].max() < 20

        window.click("One")
        window.click("Save the view…")
        window.enter("view")
        view = load(folder / "view.png")[..., :3]
        window.click("Dismiss")
        assert np.array_equal(view[50:], window.pixels("distance view")[50:])

        window.click("Magnifier")
        left, top, _, _ = window.area("distance view")
        window.move((left + 300, top + 330))
        assert np.array_equal(window.pixels("magnifier")[3::7, 3::7], view[319:342, 289:312])


def test_the_replay_plays_in_the_scene_and_is_saved_as_a_gif(editor, folder):
    with editor(save(folder / "checker.png", moire_patterns()["checker"])) as window:
        window.key("2")
        window.click("One")
        window.move("Replay")
        xdotool("click", 1)
        window.wait(lambda report: "replay/80 of 80" in report["landmarks"], settled=False)
        left, top, _, _ = window.area("distance view")
        window.move((left + 100, top + 100), settled=False)
        window.send(1, "click", 1)
        assert window.named("Play") == [""]

        last = window.pixels("distance view")
        window.click(window.point("Scrub", 0.01))
        assert window.named("replay/") == ["1 of 80"]
        first = window.pixels("distance view")
        panel = np.s_[50:212, 14:302]
        assert not np.array_equal(first[panel], last[panel]) and np.array_equal(first[:, 320:], last[:, 320:])

        window.click("Save the replay…")
        window.enter("glide")
    with Image.open(folder / "glide.gif") as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((288, 162), 80, 50)
        assert np.abs(np.asarray(gif.convert("RGB")) - first[panel]).mean() < 2
