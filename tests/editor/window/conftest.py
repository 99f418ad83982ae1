import os
import subprocess

import pytest
from driver import Editor


@pytest.fixture
def editor(mipwright, folder):
    return lambda *arguments: Editor(mipwright.path, folder, *arguments)


@pytest.fixture
def scaled_display(monkeypatch):
    """Moves to a screen of its own, which is as many times larger."""
    servers = []

    def start(scale, screen=None):
        reading, writing = os.pipe()
        screen = f"{screen}x24" if screen else f"{round(1280 * scale)}x{round(720 * scale)}x24"
        servers.append(subprocess.Popen(["Xvfb", "-displayfd", str(writing), "-screen", "0", screen, "-noreset"],
                                        pass_fds=[writing]))
        os.close(writing)
        with os.fdopen(reading) as number:
            monkeypatch.setenv("DISPLAY", ":" + number.readline().strip())
        monkeypatch.setenv("MIPWRIGHT_SCALE", str(scale))

    yield start
    for server in servers:
        server.terminate()
        server.wait()
