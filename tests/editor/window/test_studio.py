import numpy as np
import pytest
from pictures import flat, noise, save


def where(pixels, colour):
    return np.abs(pixels - colour).max(axis=2) <= 2


def test_a_tile_shows_each_time_that_a_painter_replaces_it(editor, folder):
    tile = save(folder / "tiles/paint.png", flat((200, 200, 200, 255)))
    with editor(folder / "tiles") as window:
        window.move("Export…")
        for colour in ((220, 20, 20), (20, 220, 20), (20, 20, 220)):
            tile.unlink()
            save(tile, flat((*colour, 255)))
            window.wait(lambda _, colour=colour: where(window.pixels("grid view"), colour).sum() > 3000)
        assert window.title == "tiles - mipwright"

        save(folder / "tiles/new.png", noise(16, 16))
        window.wait(lambda report: "Sync now" in report["landmarks"])
        window.click("Sync now")
        assert {"new", "paint"} <= set(window.named("block/"))


def test_an_animation_plays_without_input_until_it_is_paused(editor, folder):
    save(folder / "tiles/water.png", np.vstack([flat((20, 20, 220, 255)), flat((20, 220, 220, 255))]))
    (folder / "tiles/water.png.mcmeta").write_text('{"animation": {"frametime": 4}}')
    with editor(folder / "tiles") as window:
        window.move("Export…")
        for colour in ((20, 20, 220), (20, 220, 220)) * 2:
            window.wait(lambda _, colour=colour: where(window.pixels("grid view"), colour).sum() > 3000)
        window.key("p")
        paused = window.pixels("grid view")
        for _ in range(5):
            window.key("F12")
            assert np.array_equal(window.pixels("grid view"), paused)


def crispness(pixels):
    """The share of a text's ink that lies in nearly full pixels."""
    grey = pixels.mean(axis=2)
    ink = (grey - grey.min()) / (grey.max() - grey.min())
    return ink[ink > 0.75].sum() / ink.sum()


@pytest.mark.parametrize("scale", [1.25, 2])
def test_scaled_text_is_sharp_and_the_texel_under_the_cursor_is_picked(editor, folder, scaled_display, scale):
    y, x = np.mgrid[:100, :100]
    image = save(folder / "ramp.png", np.dstack([2 * x, 2 * y, 0 * x, 0 * x + 255]).astype(np.uint8))
    with editor(image) as window:
        plain = window.screenshot("File").convert("RGB")
    stretched = np.asarray(plain.resize([round(side * scale) for side in plain.size], resample=2))

    scaled_display(scale)
    with editor(image) as window:
        assert crispness(window.pixels("File")) > 1.15 * crispness(stretched)
        window.click("Texels")
        left, top, _, _ = window.area("mip view")
        for zoomed in (False, True):
            for step in range(14):
                place = (left + int(290 * scale) + step, top + int(120 * scale) + step)
                window.move(place)
                red, green, _ = window.screenshot().convert("RGB").getpixel(place)
                assert window.named("plate/x ")[0].split()[:3] == [str(red // 2), "y", str(green // 2)], zoomed
            window.click(place, button=5)
