"""Whether a texture is colour, normals or data is decided from the file, with no flags."""

import numpy as np
import pytest
from containers import Dds, save_dds
from pictures import bumps, columns, exported, flat, load, made, magick, save, scenery

RIBS = columns((47, 128, 227, 255), (208, 128, 227, 255))
ROUGHNESS = columns((32, 32, 32, 255), (224, 224, 224, 255))
ORM = columns((255, 32, 0, 255), (255, 224, 255, 255))
PAINT = scenery(64, 64, opaque=True)
GREY = PAINT[..., [0, 0, 0, 3]]


def role(mipwright, name, texels):
    return mipwright.json("info", save(mipwright.folder / name, texels))["role"]


@pytest.fixture
def wall(folder):
    for name, texels in {"albedo": scenery(16, 16, True), "normal": RIBS, "orm": ORM, "roughness": ROUGHNESS}.items():
        save(folder / f"set/wall_{name}.png", texels)


def test_a_set_of_maps_is_filtered_and_marked_by_role(mipwright, wall):
    for name, texels, mean in (("normal", RIBS, [128, 128, 255]), ("roughness", ROUGHNESS, [128] * 3),
                               ("orm", ORM, [255, 128, 128])):
        levels = made(mipwright, f"set/wall_{name}.png")
        assert np.array_equal(levels[0], texels)
        assert all((level[..., :3] == mean).all() for level in levels[1:]), name
        assert not mipwright.json("info", "out.ktx2")["srgb"]


@pytest.mark.parametrize("command", [["mips", "-o", "a.dds"], ["check"], ["tune"], ["render", "-o", "a.png"]])
def test_every_command_says_what_it_decided_unless_that_is_colour(mipwright, wall, command):
    said = mipwright(command[0], "set/wall_normal.png", *command[1:]).stderr
    assert said.count('wall_normal.png: taken as normals, since its name ends in "normal"') == 1
    assert "taken as" not in mipwright(command[0], "set/wall_albedo.png", *command[1:]).stderr


@pytest.mark.parametrize("flags, mean", [(["--role", "colour"], 155), (["--srgb"], 155), (["--role", "data"], 128),
                                         (["--role", "colour", "--normal"], 128)])
def test_flags_win(mipwright, wall, flags, mean):
    texel = made(mipwright, "set/wall_normal.png", *flags)[1][0, 0]
    assert texel[0] == pytest.approx(mean, abs=0.5) and texel[2] == (255 if "--normal" in flags else 227)


@pytest.mark.parametrize("name", ["a_normal", "A-Normals", "a.NormalGL", "a normaldx", "a_nor_gl_1k", "a_nor_dx_4K",
                                  "a_nrm", "a_norm", "a_n", "a_nm", "a_normal_2048"])
def test_a_name_of_normals_needs_texels_that_are(mipwright, name):
    assert role(mipwright, f"{name}.png", RIBS) == "normal"
    assert role(mipwright, f"{name}.png", columns((200, 180, 130, 255), (220, 205, 160, 255))) == "colour"


def test_damaged_and_steep_normals_need_no_name(mipwright, folder):
    for slope in (0.15, 1.0):
        save(folder / "wall.jpg", bumps(32, slope).repeat(4, 0).repeat(4, 1), quality=70)
        assert mipwright.json("info", "wall.jpg")["role"] == "normal"
    assert role(mipwright, "wall_albedo.png", bumps(64, 0.3)) == "colour"


def test_a_blue_sky_is_colour_though_it_is_the_north_one(mipwright):
    cloud = np.linspace(0, 1, 64)[:, None, None].repeat(64, 1)
    sky = ((1 - cloud) * (90, 140, 235, 255) + cloud * (190, 210, 250, 255)).astype(np.uint8)
    assert role(mipwright, "sky_n.png", sky) == role(mipwright, "ice.png", flat((128, 128, 255, 255))) == "colour"


def test_the_words_of_data(mipwright):
    for word in ("roughness", "Metallic", "metalness", "occlusion", "AO", "displacement", "orm", "rma", "mra", "arm_1k",
                 "OcclusionRoughnessMetallic", "metallicRoughness"):
        assert role(mipwright, f"a_{word}.png", PAINT) == "data", word
    for name in ("robot_arm", "storm", "cacao", "roughness_chart"):
        assert role(mipwright, f"{name}.png", GREY) == "colour", name


@pytest.mark.parametrize("word", ["rough", "metal", "gloss", "height", "disp", "mask"])
def test_an_english_word_needs_grey_a_size_and_company(mipwright, folder, word):
    assert role(mipwright, f"door_{word}.png", GREY) == "colour"
    assert role(mipwright, f"door_{word}_2k.png", GREY) == "data"
    save(folder / "door_normal.png", RIBS)
    assert role(mipwright, f"door_{word}.png", GREY) == "data"
    assert role(mipwright, f"door_{word}.png", GREY[:32, :32]) == role(mipwright, f"door_{word}.png", PAINT) == "colour"


def test_alpha_weights_neither_normals_nor_data(mipwright, folder):
    save(folder / "a.png", columns((47, 128, 227, 255), (208, 128, 227, 0)))
    assert made(mipwright, "a.png", "--normal")[1][0, 0].tolist() == [128, 128, 255, 128]
    assert made(mipwright, "a.png", "--role", "data")[1][0, 0].tolist() == [128, 128, 227, 128]


def test_normals_with_x_in_alpha(mipwright, folder):
    block = bytes([200, 200, 0, 0, 0, 0, 0, 0]) + (31 << 11 | 32 << 5).to_bytes(2, "little") * 2 + bytes(4)
    save_dds(folder / "wall_n.dds", 16, 16, block * 16, four_cc=b"DXT5")
    for level in made(mipwright, "wall_n.dds", "--normal", "--format", "rgba8"):
        assert level[0, 0, :3] == pytest.approx([200, 130, 232], abs=1)
    # A role leaves level 0 alone, so the other levels keep its coding.
    for level in made(mipwright, "wall_n.dds", "--format", "rgba8"):
        assert level[0, 0] == pytest.approx([255, 130, 0, 200], abs=1)


def test_roughness_is_widened_in_its_own_channel_of_a_packed_map(mipwright, folder, wall):
    plain = made(mipwright, "set/wall_orm.png")[1][0, 0]
    for name, order in (("wall_orm", [0, 1, 2, 3]), ("wall_rma", [1, 2, 0, 3]), ("packed", [0, 1, 2, 3])):
        save(folder / f"{name}.png", ORM[..., order])
        change = made(mipwright, f"{name}.png", "--roughness-from", "set/wall_normal.png")[1][0, 0] != plain[order]
        assert change.tolist() == [channel == 1 for channel in order], name


def test_data_keeps_its_mark_through_every_container(mipwright, folder, wall):
    mipwright("mips", "set/wall_roughness.png", "-o", "a.dds", "--format", "bc1")
    assert Dds(folder / "a.dds").dxgi == 71
    mipwright("mips", "set/wall_roughness.png", "-o", "a.png")
    assert made(mipwright, "a_mip0.png")[1][0, 0, 0] == 128
    assert np.array_equal(load(folder / "a_mip0.png"), ROUGHNESS)
    assert magick(folder / "a_mip0.png", "rgba:-") == ROUGHNESS.tobytes()


def map_of(export, kind, cell):
    x, y, width, height = export.cells[cell]["rect"]
    return load(export.texture.with_name(f"atlas_{kind}.png"))[y:y + height, x:x + width]


def test_a_packed_map_beside_a_tile_gives_it_three_maps(mipwright, folder, wall):
    (folder / "set/wall_roughness.png").unlink()
    export = exported(mipwright, "--tiles", "set")
    (name,) = export.cells
    assert len(export.blocks) == 1
    for channel, kind in enumerate(["occlusion", "roughness", "metallic"]):
        assert np.array_equal(map_of(export, kind, name)[..., 0], ORM[..., channel])


def test_a_map_of_its_own_wins_over_a_packed_one(mipwright, folder, wall):
    save(folder / "set/wall_roughness.png", flat((9, 9, 9, 255)))
    export = exported(mipwright, "--tiles", "set")
    (name,) = export.cells
    assert (map_of(export, "roughness", name)[..., 0] == 9).all()


def test_direct3d_normals_are_turned_over_in_an_atlas(mipwright, folder):
    save(folder / "set/wall_diff_1k.png", scenery(16, 16, True))
    normals = load(save(folder / "set/wall_nor_dx_1k.png", bumps(16, 0.3)))
    export = exported(mipwright, "--tiles", "set")
    assert np.array_equal(map_of(export, "normal", "wall_diff_1k")[..., 1], 255 - normals[..., 1])


def test_a_painted_tile_that_is_named_like_a_map_is_a_block(mipwright, folder):
    for name in ("sandstone", "sandstone_normal", "sandstone_rough"):
        save(folder / f"tiles/{name}.png", columns((200, 180, 130, 255), (220, 205, 160, 255)))
    assert len(exported(mipwright, "--tiles", "tiles").blocks) == 3


def test_an_atlas_of_nothing_but_normals_is_one_of_normals(mipwright, folder):
    save(folder / "tiles/a_normal.png", RIBS)
    assert exported(mipwright, "--tiles", "tiles").texels("a_normal", 1)[0, 0].tolist() == [128, 128, 255, 255]
