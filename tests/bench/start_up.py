"""Times the editor's start against a bare window's, and watches it idle. Needs a display of 1920×1080."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROUNDS = 15
IDLE_SECONDS = 20
Report = dict[str, Any]


class Window:
    def __init__(self, program: Path, folder: Path) -> None:
        self.report_file = folder / "report.json"
        environment = {**os.environ, "MIPWRIGHT_UI_REPORT": str(self.report_file), "XDG_DATA_HOME": str(folder)}
        self.start = time.perf_counter()
        self.process = subprocess.Popen([program], env=environment)

    def report(self) -> Report:
        return dict(json.loads(self.report_file.read_bytes())) if self.report_file.exists() else {}

    def seconds_until(self, condition: Callable[[Report], bool]) -> float:
        while not (report := self.report()) or not condition(report):
            if self.process.poll() is not None:
                raise SystemExit(f"{self.process.args!r} ended with {self.process.returncode}")
            time.sleep(0.002)
        return time.perf_counter() - self.start

    def processor_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def opened(program: Path) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        window = Window(program, Path(folder))
        try:
            yield window
        finally:
            window.process.kill()
            window.process.wait()


def shows_the_sample(report: Report) -> bool:
    return "grid view" in report["landmarks"] and not any(
        name.startswith(("progress/", "plate/Updating")) for name in report["landmarks"])


def main(build: Path) -> None:
    bare, sample = [], []
    for _ in range(ROUNDS):
        with opened(build / "tests/bench_bare_window") as window:
            bare.append(window.seconds_until(bool))
        with opened(build / "mipwright") as window:
            sample.append(window.seconds_until(shows_the_sample))
    print(f"| from start to the first frame that shows the sample | {1000 * min(sample):.0f} ms "
          f"| a bare SDL and ImGui window: {1000 * min(bare):.0f} ms | {min(sample) / min(bare):.2f}× the time |")

    with opened(build / "mipwright") as window:
        window.seconds_until(lambda report: bool(report["settled"]))
        time.sleep(2)
        frames, seconds = window.report()["frames"], window.processor_seconds()
        time.sleep(IDLE_SECONDS)
        frames, seconds = window.report()["frames"] - frames, window.processor_seconds() - seconds
    print(f"| {IDLE_SECONDS} s at rest | {frames} frames, {1000 * seconds:.0f} ms of processor time "
          f"| one core | {seconds / IDLE_SECONDS:.2%} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
