import os
import pty
import subprocess

from pictures import contents, noise, save


def test_threads_change_no_byte(mipwright, folder):
    save(folder / "a.png", noise(1100, 700))
    save(folder / "b.v2.png", noise(33, 70))
    for threads in (1, 2, 7):
        for options in (["ktx2", "--alpha-coverage", 0.6, "--zstd"], ["dds", "--format", "bc7", "--max-size", 600],
                        ["png", "--max-size", 600], ["exr", "--max-size", 300]):
            mipwright("mips", "a.png", "b.v2.png", "-o", threads, "--threads", threads, "--container", *options)
    assert {"a.ktx2", "b.v2.dds", "a_mip9.png", "b.v2_mip0.exr"} <= set(map(str, contents(folder / "1")))
    assert contents(folder / "1") == contents(folder / "2") == contents(folder / "7")


def test_one_bad_file_does_not_stop_the_others(mipwright, folder):
    for name in "abc":
        save(folder / f"{name}.png", noise(16, 16))
    (folder / "b.png").write_bytes((folder / "b.png").read_bytes()[:200])
    (folder / "out").mkdir()
    (folder / "out/b.dds").write_text("the last good one")
    result = mipwright.run("mips", "a.png", "b.png", "gone.png", "c.png", "-o", "out/", "--container", "dds")
    assert result.returncode == 2
    assert "b.png: the file is cut off" in result.stderr
    assert all(words in result.stderr.splitlines()[-1] for words in ("2 of 4", "b.png", "gone.png"))
    assert sorted(map(str, contents(folder / "out"))) == ["a.dds", "b.dds", "c.dds"]
    assert (folder / "out/b.dds").read_text() == "the last good one"


def test_only_a_terminal_gets_a_progress_bar(mipwright, folder):
    save(folder / "a.png", noise(1024, 1024))
    command = ["mips", "a.png", "-o", "a.dds", "--format", "bc7", "--quality", "best", "--threads", "1"]
    screen, terminal = pty.openpty()
    with subprocess.Popen([mipwright.path, *command], cwd=folder, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += os.read(screen, 4096)
        process.kill()
    assert shown.startswith(b"\r")
    assert mipwright(*command[:4]).stderr == ""


def test_a_batch_keeps_an_input_that_an_output_would_replace_under_another_name(mipwright, folder):
    for seed, name in enumerate("ab"):
        save(folder / f"{name}.png", noise(4, 4, seed))
    (folder / "out").mkdir()
    (folder / "out/a_mip1.png").symlink_to("../b.png")
    before = (folder / "b.png").read_bytes()
    result = mipwright.run("mips", "a.png", "b.png", "-o", "out/")
    assert result.returncode == 2 and "a_mip1.png: this output would overwrite an input" in result.stderr
    assert (folder / "b.png").read_bytes() == before and (folder / "out/b_mip2.png").exists()
