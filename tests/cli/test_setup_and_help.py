import os
import re
import shlex
import shutil
import subprocess

import pytest
from pictures import noise, save

COMMANDS = (["info"], ["mips"], ["atlas", "new"], ["export"], ["check"], ["tune"], ["render"], ["record"])


def test_each_command_has_an_example_that_works(mipwright, folder):
    save(folder / "bricks.png", noise(8, 8))
    save(folder / "tiles/a.png", noise(8, 8))
    overview = mipwright("--help").stdout
    for command in COMMANDS:
        (example,) = re.findall(r"^  mipwright (.*)$", mipwright(*command, "--help").stdout, re.MULTILINE)
        assert example.startswith(" ".join(command)) and example in overview
        mipwright(*shlex.split(example))
    assert re.fullmatch(r"mipwright \d+\.\d+\.\d+\n", mipwright("--version").stdout)


def test_every_flag_is_in_the_manual_and_its_links_resolve(mipwright, root):
    manual = (root / "docs/command-line.md").read_text(encoding="utf-8")
    for command in COMMANDS:
        for flag in re.findall(r"--[a-z-]+", mipwright(*command, "--help").stdout):
            assert flag in manual
    for page in [root / "README.md", *(root / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


@pytest.fixture
def bare_machine(root, folder):
    """A checkout of only the scripts, and a PATH whose tools are stand-ins that log their arguments."""
    shutil.copytree(root / ".setup", folder / "checkout/.setup")
    shutil.copy(root / "run", folder / "checkout")
    (folder / "bin").mkdir()
    for tool in ("bash", "dirname", "readlink", "sed", "getconf", "env", "mkdir", "ln"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))

    def stand_in(name, script):
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o755)

    def run(*arguments):
        return subprocess.run([folder / "checkout/run", *arguments], cwd=folder, capture_output=True, text=True,
                              env={"PATH": str(folder / "bin")}, check=True)

    stand_in("program", 'echo "$PWD: $*"')
    stand_in("cmake", "echo building; mkdir -p checkout/build; ln -sf ../../bin/program checkout/build/mipwright")
    return stand_in, run


def test_run_lists_the_packages_where_there_is_no_apt_get(bare_machine, folder):
    result = bare_machine[1]("info", "a b.png")
    assert "no apt-get" in result.stderr and "libimgui-dev" in result.stderr
    assert result.stdout == f"{folder}: info a b.png\n"


def test_run_installs_only_what_is_missing(bare_machine):
    stand_in, run = bare_machine
    stand_in("dpkg-query", 'case "$4" in libstb-dev) exit 1;; libglm-dev) echo config-files;; *) echo installed;; esac')
    stand_in("apt-get", 'echo "apt-get $*"')
    stand_in("sudo", 'echo "as root"; exec "$@"')
    result = run()
    assert "--no-install-recommends libglm-dev libstb-dev\n" in result.stderr
    assert ("as root" in result.stderr) == (os.geteuid() != 0)
