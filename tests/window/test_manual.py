import re
import shlex
import shutil

import pytest
from pictures import noise, save

COMMANDS = {"info", "mips", "atlas", "export", "check", "tune", "render", "record"}


def commands_on(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    return [words[1:] for words in lines if words[0] in ("mipwright", "./run")]


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_commands_of_a_page_run_in_their_order(editor, mipwright, folder, root, page):
    shutil.copytree(root / "assets/sample", folder, dirs_exist_ok=True)
    save(folder / "bricks.png", noise(32, 32))
    for table in re.findall(r"^```csv\n(.*?)^```", (root / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
        (folder / "ids.csv").write_text(table)
    commands = commands_on(root / page)
    assert len(commands) > 5
    for arguments in commands:
        if COMMANDS.intersection(arguments[:1]):
            mipwright(*arguments)
        else:
            with editor(*arguments) as window:
                assert "grid view" in window.report()["landmarks"] and window.named("notice/") == []


def test_no_other_page_has_commands(root):
    assert [page.name for page in (root / "docs").rglob("*.md") if commands_on(page)] == ["tutorial.md"]
