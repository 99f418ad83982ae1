import json
import shlex
import subprocess
import time

import numpy as np
import pytest
from pictures import exported, flat, noise, save


@pytest.fixture(params=[1.25, 2])
def scale(request, scaled_display):
    scaled_display(request.param)
    return request.param


def settings_file(folder):
    (folder.parent / "home/mipwright").mkdir(parents=True, exist_ok=True)
    return folder.parent / "home/mipwright/settings.json"


def close(window):
    window.key("ctrl+q")
    assert window.process.wait(60) == 0


def geometry():
    return subprocess.check_output(["xdotool", "search", "--name", " - mipwright", "getwindowgeometry", "--shell"],
                                   text=True).split()[1:5]


def copied_command(window):
    window.key("ctrl+shift+c")
    return shlex.split(subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], text=True, timeout=60))


def test_an_editor_at_rest_draws_no_frames(editor):
    with editor() as window:
        window.move("grid view")
        deadline, frames = time.monotonic() + 60, None
        # A tooltip may still be due.
        while frames != (frames := window.report()["frames"]):
            assert time.monotonic() < deadline
            time.sleep(2)
        window.key("F12")
        assert window.report()["frames"] > frames


def test_recent_files_and_panes_come_back(editor, folder, scale):
    save(folder / "tiles/stone.png", noise(16, 16))
    with editor("tiles") as window:
        x, y = window.point("left splitter")
        window.drag("left splitter", (x + 40, y))
        moved = window.point("left splitter")
        assert abs(moved[0] - x - 40) <= 2
        close(window)
    with editor() as window:
        assert window.point("left splitter") == moved
        for landmark in ("File", "File/Open recent", "recent/tiles"):
            window.click(landmark)
        assert window.named("block/stone") and window.title == "tiles - mipwright"


def test_the_window_and_its_scale_come_back(editor, folder, scaled_display, monkeypatch):
    scaled_display(2)
    monkeypatch.delenv("MIPWRIGHT_SCALE")
    settings_file(folder).write_text('{"format": "mipwright-settings", "version": 1, "window": [0, 0, 1200, 700]}')
    with editor() as window:
        assert geometry() == ["X=0", "Y=0", "WIDTH=1200", "HEIGHT=700"]
        for landmark in ("View", "View/Display scale", "scale/125%"):
            window.click(landmark)
        window.wait(lambda report: report["scale"] == 1.25)
        window.move("grid view")
        rescaled = window.pixels("File")
        subprocess.run(["xdotool", "search", "--name", " - mipwright", "windowmove", "--sync", "30", "20",
                        "windowsize", "--sync", "1500", "900"], check=True)
        close(window)
    with editor() as window:
        assert window.report()["scale"] == 1.25 and geometry() == ["X=30", "Y=20", "WIDTH=1500", "HEIGHT=900"]
        left, top, right, bottom = window.area("File")
        fresh = np.asarray(window.screenshot().convert("RGB").crop((left + 30, top + 20, right + 30, bottom + 20)))
    assert np.array_equal(rescaled, fresh) and fresh.max() > 200


@pytest.mark.parametrize("scale, stored", [(1, [200, 150, 1920, 1080]), (1, None), (1.5, None)])
def test_the_window_fits_the_screen(editor, folder, scaled_display, scale, stored):
    scaled_display(scale, "1600x900")
    settings = {"format": "mipwright-settings", "version": 1, **({"window": stored} if stored else {})}
    settings_file(folder).write_text(json.dumps(settings))
    with editor():
        assert geometry() == ["X=0", "Y=0", "WIDTH=1600", "HEIGHT=900"]


def test_damaged_settings_are_set_aside_with_a_warning(editor, folder, scale):
    file = settings_file(folder)
    file.write_text('{"format": "mipwright-settings", "recent": [')
    with editor() as window:
        window.wait(lambda _: any("settings.damaged.json" in text for text in window.named("notice/")))
        close(window)
    assert file.with_name("settings.damaged.json").read_text().endswith("[")
    assert json.loads(file.read_text())["version"] == 1


def test_history_warnings_shortcuts_and_thumbnails(editor, mipwright, folder, scale):
    for name in ("a", "b", "c"):
        save(folder / f"tiles/{name}.png", noise(16, 16))
    save(folder / "red.png", flat((220, 20, 20, 255)))
    exported(mipwright, "--tiles", "tiles")
    (folder / "tiles/c.png").write_text("not a picture")
    with editor("world.mipwright") as window:
        window.click("Dismiss")
        for name in ("one", "two"):
            window.click("Name")
            window.enter(name)
        window.key("ctrl+h")
        steps = window.named("step/")
        assert len(steps) == 3 and "two" in steps[2]
        window.click("step/" + steps[1])
        assert "one" in window.named("block/") and "two" not in window.named("block/")
        window.key("ctrl+h")

        window.key("ctrl+l")
        (warning,) = window.named("log/")
        window.click("log/" + warning)
        window.key("ctrl+l")
        window.click("Name")
        window.enter("found")
        assert "c.png" in warning and {"found", "one", "b"} <= set(window.named("block/"))

        window.key("F1")
        assert window.named("shortcut/Ctrl+H/") == ["History"]
        window.key("Escape")
        window.key("ctrl+o")
        window.wait(lambda _: any("16" in facts for facts in window.named("thumbnail/red.png/")))
        assert (np.abs(window.pixels("file/red.png") - (220, 20, 20)).max(axis=2) <= 2).sum() > 1000


def test_a_copied_command_writes_what_the_editor_does(editor, mipwright, folder):
    image = save(folder / "it's $HOME.png", noise(32, 32))
    with editor(image) as window:
        for landmark in ("Filter", "Filter/kaiser", "Export mips…", "Export format", "Export format/bc7", "Export"):
            window.click(landmark)
        (written,) = folder.rglob("*.ktx2")
        from_the_editor = written.read_bytes()
        written.unlink()
        program, *arguments = copied_command(window)
    mipwright(*arguments)
    assert program == "mipwright" and {"kaiser", "bc7"} <= set(arguments) and written.read_bytes() == from_the_editor


def test_names_in_other_scripts_have_letters_of_their_own(editor, folder):
    """A missing letter would be the same box, or question mark, in both names of a pair."""
    pairs = [("草地", "石头"), ("잔디", "바위"), ("عشب", "حجر"), ("אבן", "דשא"), ("घर", "जल"), ("ดง", "ลม")]
    save(folder / "tiles/a.png", flat((90, 90, 90, 255)))

    def row_named(name):
        subprocess.run(["xclip", "-selection", "clipboard"], input=name.encode(), check=True)
        for keys in ("F2", "ctrl+v", "Return"):
            window.key(keys)
        return window.pixels("block/" + name)

    with editor("tiles") as window:
        for first, second in pairs:
            assert (np.abs(row_named(first) - row_named(second)).max(axis=2) > 100).sum() > 20, first
