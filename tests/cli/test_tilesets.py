import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from pictures import exported, flat, load, noise, save


def tileset(folder, body, attributes='tilewidth="8" tileheight="8"'):
    path = folder / "sets/set.tsx"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset name="t" {attributes}>{body}</tileset>', "utf-8")
    return path


def collection(folder, ids):
    for number in ids:
        save(folder / f"art/t{number}.png", noise(8, 8 + number, number))
    return tileset(
        folder, "".join(f'<tile id="{number}"><image source="../art/t{number}.png"/></tile>' for number in ids)
    )


def part_of(image, tile):
    return image[int(tile.get("y", 0)):, int(tile.get("x", 0)):][
        : int(tile.get("height", 9999)), :int(tile.get("width", 9999))
    ]


def tiles_as_tiled_cuts_them(path):
    root = ElementTree.parse(path).getroot()
    if root.find("image") is None:
        return {
            int(tile.get("id")): part_of(load(path.parent / tile.find("image").get("source")), tile)
            for tile in root.iter("tile")
        }
    sheet = load(path.parent / root.find("image").get("source")).copy()
    if key := root.find("image").get("trans"):
        sheet[(sheet[..., :3] == list(bytes.fromhex(key))).all(axis=2)] = 0
    width, height, margin, spacing = (
        int(root.get(name, 0)) for name in ("tilewidth", "tileheight", "margin", "spacing")
    )
    return dict(
        enumerate(
            sheet[y:y + height, x:x + width]
            for y in range(margin, sheet.shape[0] - height + 1, height + spacing)
            for x in range(margin, sheet.shape[1] - width + 1, width + spacing)
        )
    )


def seen(texels):
    return np.where(texels[..., 3:] > 0, texels, 0)


def test_every_public_tileset_gives_tileds_tiles_under_their_ids(mipwright, samples):
    paths = sorted((samples / "tiled").rglob("*.tsx"))
    assert len(paths) >= 5
    for path in paths:
        result = exported(mipwright, "--tileset", path)
        tiles = {
            number + 1: texels for number, texels in tiles_as_tiled_cuts_them(path).items() if texels[..., 3].any()
        }
        assert set(result.ids().values()) == set(tiles), path
        for name, number in result.ids().items():
            assert np.array_equal(seen(result.texels(result.faces(name)["top"])), seen(tiles[number])), (path, name)


def test_gaps_in_the_ids_stay_and_a_tile_that_fills_one_gets_its_own(mipwright, folder):
    assert exported(mipwright, "--tileset", collection(folder, [0, 2, 7])).ids() == {
        "art/t0": 1,
        "art/t2": 3,
        "art/t7": 8,
    }
    collection(folder, [0, 4, 7])
    result = mipwright.synced()
    assert result.ids() == {"art/t0": 1, "art/t2": 3, "art/t4": 5, "art/t7": 8}
    assert result.blocks["art/t2"]["missing"]


def test_margin_spacing_clear_colour_animation_and_properties(mipwright, folder):
    sheet = noise(21, 21, opaque=True)
    sheet[2:5, 2:10] = (255, 0, 255, 255)
    save(folder / "sets/sheet.png", sheet)
    result = exported(
        mipwright,
        "--tileset",
        tileset(
            folder,
            """<image source="sheet.png" trans="ff00ff"/>
        <tile id="1" class="lava"><properties><property name="hurts" type="bool" value="true"/>
          <property name="light" type="int" value="15"/><property name="code" value="007"/>
          <property name="note">a &amp; 草</property></properties>
          <animation><frame tileid="1" duration="100"/><frame tileid="3" duration="250"/></animation></tile>""",
            'tilewidth="8" tileheight="8" margin="2" spacing="1" columns="2"',
        ),
    )
    assert result.ids() == {"0_0": 1, "1_0": 2, "0_1": 3, "1_1": 4}
    assert np.array_equal(result.texels("1_1"), sheet[11:19, 11:19])
    assert not result.texels("0_0")[:3, :, 3].any() and result.blocks["0_0"]["alpha_mode"] == "cutout"
    assert result.blocks["1_0"]["properties"] == {
        "class": "lava",
        "hurts": True,
        "light": 15,
        "code": "007",
        "note": "a & 草",
    }
    assert result.frames("1_0") == [("1_0", 100), ("1_1", 250)]


@pytest.mark.parametrize(
    "body, saying",
    [
        ('<image source="gone.png"/>', ["gone.png", "does not exist"]),
        ('<tile id="1"/><tile id="1"/>', ["set.tsx", "two tiles have the ID 1"]),
        ('<tile id="x"/>', ["set.tsx", '"id"', "whole number"]),
        ("<tile", ["set.tsx", "XML"]),
        ("", ["set.tsx", "no tiles"]),
    ],
)
def test_a_bad_tileset_is_refused(mipwright, folder, body, saying):
    save(folder / "sets/sheet.png", flat((1, 2, 3, 255)))
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--tileset", tileset(folder, body), saying=saying)
    assert not (folder / "a.mipwright").exists()
