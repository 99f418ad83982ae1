"""Drives the real editor with a real pointer and keyboard, and reads the real screen."""

import json
import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab

PATIENCE_SECONDS = int(os.environ.get("MIPWRIGHT_PATIENCE", 120))


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


class Editor:
    """The editor reports where its widgets are and when it has drawn all input, so nothing here guesses a delay."""

    def __init__(self, program, folder, *arguments):
        self.report_file = folder / ".ui.json"
        self.report_file.unlink(missing_ok=True)
        self.home = folder.parent / "home"
        environment = {**os.environ, "MIPWRIGHT_UI_REPORT": str(self.report_file), "XDG_DATA_HOME": str(self.home)}
        # Left where the last editor had it, the pointer could raise a tooltip over what is compared.
        xdotool("mousemove", 600, 4)
        self.process = subprocess.Popen([program, *map(str, arguments)], cwd=folder, env=environment)

    def __enter__(self):
        try:
            self.wait()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def report(self):
        return json.loads(self.report_file.read_text(encoding="utf-8")) if self.report_file.exists() else {}

    def wait(self, condition=lambda report: True, settled=True):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            report = self.report()
            if self.process.poll() == 0 or (report and (report["settled"] or not settled) and condition(report)):
                return report
            assert self.process.poll() is None, f"the editor ended with {self.process.returncode}"
            time.sleep(0.01)
        raise AssertionError(f"the editor did not get there: {self.report()}")

    def send(self, presses, *arguments, settled=True):
        before = self.report()["presses"]
        xdotool(*arguments)
        self.wait(lambda report: report["presses"] >= before + presses, settled)

    @property
    def title(self):
        return self.report()["title"]

    def named(self, prefix):
        return [name[len(prefix):] for name in self.report()["landmarks"] if name.startswith(prefix)]

    def area(self, name):
        return [round(edge) for edge in self.report()["landmarks"][name]]

    def point(self, name, across=0.5, down=0.5):
        left, top, right, bottom = self.area(name)
        return round(left + (right - left) * across), round(top + (bottom - top) * down)

    def move(self, place, settled=True):
        x, y = self.point(place) if isinstance(place, str) else place
        xdotool("mousemove", x, y)
        self.wait(lambda report: report["pointer"] == [x, y], settled)

    def click(self, place, button=1):
        self.move(place)
        self.send(1, "click", button)

    def drag(self, start, end, button=1):
        self.move(start)
        x, y = self.report()["pointer"]
        self.send(1, "mousedown", button)
        self.move((int(x) + 9, int(y)))
        self.move(end)
        # A release is not counted, so a key that does nothing follows it.
        self.send(1, "mouseup", button, "key", "F12")

    def key(self, keys, settled=True):
        self.send(keys.count("+") + 1, "key", keys, settled=settled)

    def type(self, text):
        xdotool("type", "--delay", 5, "--", str(text))
        self.wait()

    def enter(self, text):
        self.type(text)
        self.key("Return")

    def screenshot(self, name=None):
        screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        return screen.crop(self.area(name)) if name else screen

    def pixels(self, name):
        return np.asarray(self.screenshot(name).convert("RGB")).astype(int)
