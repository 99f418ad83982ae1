import json
import shutil

from pictures import exported, noise, save


def make_world(mipwright, folder):
    save(folder / "tiles/stone.png", noise(16, 16))
    exported(mipwright, "--tiles", "tiles")
    return folder / "world.mipwright"


def name_in(project):
    return json.loads(project.read_text())["blocks"][0]["name"]


def test_a_killed_editor_offers_its_unsaved_edits_once(editor, mipwright, folder):
    project = make_world(mipwright, folder)
    with editor(project) as window:
        window.click("Name")
        window.enter("granite")
        window.wait(lambda _: list(window.home.rglob("*.mipwright")))
    with editor() as window:
        assert window.named("dialog/") == ["Recover unsaved work"]
        window.click("Recover")
        assert window.title == "world* - mipwright" and name_in(project) == "stone"
        window.key("ctrl+s")
        assert name_in(project) == "granite"
        window.key("ctrl+q")
        assert window.process.wait(60) == 0
    with editor() as window:
        assert window.named("dialog/") == []


def test_a_project_that_changed_on_disk_is_overwritten_only_on_an_order(editor, mipwright, folder):
    project = make_world(mipwright, folder)
    with editor(project) as window:
        window.click("Name")
        window.enter("mine")
        project.write_text(project.read_text().replace('"name":"stone","shape"', '"name":"theirs","shape"'))
        window.wait(lambda report: "Reload" in report["landmarks"])
        window.key("ctrl+s")
        assert window.named("dialog/") == ["The project has changed on disk"] and name_in(project) == "theirs"
        window.click("Overwrite")
        assert name_in(project) == "mine" and "Reload" not in window.report()["landmarks"]


def test_images_that_have_moved_are_relinked(editor, mipwright, folder):
    project = make_world(mipwright, folder)
    shutil.move(folder / "tiles", folder / "art")
    with editor(project) as window:
        window.click("Relink…")
        window.click("file/art")
        window.click("Relink")
        assert window.named("notice/") == [] and "Relink…" not in window.report()["landmarks"]
        window.key("ctrl+s")
    assert mipwright("export", project, "-o", "out").stderr == ""
