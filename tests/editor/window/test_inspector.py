import numpy as np
import pytest
from containers import save_dds, save_ktx2
from driver import xdotool
from pictures import flat, save, scenery
from reference import to_coded


def middle(window):
    pixels = window.pixels("mip view")
    return pixels[len(pixels) // 2 + 3, pixels.shape[1] // 2 + 3]


def test_exposure_brings_bright_light_into_view(editor, folder):
    with editor(save_ktx2(folder / "sun.ktx2", np.full((64, 64, 3), (32, 8, 2), "f2"), "rgb16f")) as window:
        window.click("Texels")
        assert middle(window).tolist() == [255, 255, 255]
        window.move("slider/Exposure")
        window.send(2, "keydown", "ctrl", "click", 1, "keyup", "ctrl")
        window.enter(-6)
        assert middle(window) == pytest.approx(to_coded(np.array([32, 8, 2]) / 64) * 255, abs=1)


def test_the_lit_view_brightens_what_faces_the_lamp(editor, folder):
    texels = flat((128, 204, 230, 255), 64, 64)
    texels[32:, :, 1] = 51
    with editor(save(folder / "ridge.png", texels)) as window:
        window.click("Lit")
        pixels = window.pixels("mip view")
        up, down = (pixels[len(pixels) // 2 + offset, pixels.shape[1] // 2 + 3] for offset in (-42, 42))
        assert len(set(up)) == len(set(down)) == 1 and up[0] > down[0] + 50


def test_the_difference_is_amplified(editor, folder):
    levels = flat((100, 100, 100, 255), 2, 2).tobytes() + bytes([110, 100, 97, 255])
    with editor(save_dds(folder / "a.dds", 2, 2, levels, levels=2)) as window:
        for name in ("level/1", "Compare", "Compare/Stored", "Difference"):
            window.click(name)
        assert middle(window).tolist() == [80, 0, 24]


def test_a_huge_texture_refilters_with_progress_while_the_window_answers(editor, folder):
    save_dds(folder / "huge.dds", 8192, 8192, np.tile(scenery(512, 512), (16, 16, 1)).tobytes(), dxgi=29)
    with editor("huge.dds", "--threads", 2) as window:
        assert window.named("plate/Level") == [" 0   8192×8192"]
        window.click("Make mips")
        picture = window.pixels("strip")
        window.click("Format")
        window.move("Format/bc7")
        xdotool("click", 1)

        def is_compressing(report):
            return "progress/Making the mips of huge.dds: compressing" in report["landmarks"]

        window.wait(is_compressing, settled=False)
        window.key("Right", settled=False)
        window.wait(lambda report: "plate/Level 1   4096×4096" in report["landmarks"] and is_compressing(report), False)
        window.move("Stop", settled=False)
        window.send(1, "click", 1)
        assert window.named("plate/Out of date") and not window.named("progress/")
        window.key("Left")
        assert np.array_equal(window.pixels("strip"), picture)

        window.key("ctrl+z")
        window.click("Filter")
        window.click("Filter/kaiser")
        assert not window.named("plate/Out of date") and not np.array_equal(window.pixels("strip"), picture)
