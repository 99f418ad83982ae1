import zipfile

import numpy as np
import pytest
from packs import bounds, make_pack
from pictures import contents, exported, flat, load, noise, save

SIDES = ("north", "south", "east", "west")


def zipped(pack, path, wrapper=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents(pack).items():
            archive.writestr(f"{wrapper}{name}", data)
            archive.writestr(f"__MACOSX/{wrapper}{name.parent}/._{name.name}", b"litter")
        archive.writestr(f"{wrapper}.DS_Store", b"litter")
    return path


def box(**faces):
    return {"from": [0, 0, 0], "to": [16, 16, 16], "faces": faces}


def is_green(colour):
    return colour[1] > 1.15 * max(colour[0], colour[2])


def test_the_public_pack_is_the_same_from_a_folder_and_from_a_zip(mipwright, folder, samples):
    result = exported(mipwright, "--pack", samples / "pack")
    from_folder = contents(folder / "out")
    assert is_green(result.blocks["grass_block"]["face_options"]["top"]["tint"])
    assert is_green(result.texels(result.faces("grass_block")["north"])[0].mean(axis=0))
    assert result.faces("oak_log") == {"top": "oak_log_top", "bottom": "oak_log_top"} | dict.fromkeys(SIDES, "oak_log")
    assert result.blocks["oak_leaves"]["alpha_mode"] == "cutout"
    strip = load(samples / "pack/assets/minecraft/textures/block/water_still.png")
    frames = result.frames("water_still")
    assert len(frames) > 1 and np.array_equal(result.texels(frames[1][0]), strip[16:32])
    assert result.blocks["stone_brick_slab"]["shape"] == "slab"
    assert bounds(result.table, result.blocks["fern"]) == ([0.8, 0, 0.8], [15.2, 16, 15.2])
    assert "apple" not in " ".join(result.cells)
    for wrapper in ("", "My Pack 草/"):
        exported(mipwright, "--pack", zipped(samples / "pack", folder / "pack.zip", wrapper))
        assert contents(folder / "out") == from_folder


def test_parents_variables_and_weighted_variants(mipwright, folder):
    textures = {
        name: noise(16, 16, seed, True)
        for seed, name in enumerate(["bark", "rings", "wood/mossy", "spare_top", "spare_side"])
    }
    result = exported(
        mipwright,
        "--pack",
        make_pack(
            folder,
            textures,
            models={
                "base": {"parent": "minecraft:block/cube_column", "textures": {"end": "block/rings", "side": "#skin"}},
                "log": {"parent": "block/base", "textures": {"skin": "minecraft:block/bark"}},
                "old": {"parent": "block/base", "textures": {"skin": "block/wood/mossy"}},
            },
            states={"log": {"variants": {"": [{"model": "block/log", "weight": 5}, {"model": "block/old"}]}}},
        ),
    )
    assert result.faces("log") == {"top": "rings", "bottom": "rings"} | dict.fromkeys(SIDES, "bark")
    variants = result.blocks["log"]["variants"]
    assert [(variant["weight"], result.table["cells"][variant["faces"]["east"]]["name"]) for variant in variants] == [
        (5, "bark"),
        (1, "wood/mossy"),
    ]
    assert result.faces("spare")["top"] == "spare_top"
    assert set(result.blocks) == {"log", "spare"}


def test_grey_grass_is_tinted_and_its_overlay_is_laid_on_in_linear_light(mipwright, folder):
    overlay = flat((0, 0, 0, 0))
    overlay[:4] = 255
    pack = make_pack(
        folder,
        {"top": flat((150, 150, 150, 255)), "dirt": flat((120, 80, 40, 255)), "over": overlay},
        models={
            "grass_block": {
                "elements": [
                    box(
                        up={"texture": "block/top", "tintindex": 0},
                        down={"texture": "block/dirt", "rotation": 90},
                        **dict.fromkeys(SIDES, {"texture": "block/dirt"}),
                    ),
                    box(**dict.fromkeys(SIDES, {"texture": "block/over", "tintindex": 0})),
                ]
            }
        },
    )
    result = exported(mipwright, "--pack", pack)
    options = result.blocks["grass_block"]["face_options"]
    assert is_green(options["top"]["tint"]) and options["bottom"]["rotation"] == 90
    side = result.texels(result.faces("grass_block")["west"])
    assert np.allclose(side[0, 0, :3], np.multiply(options["top"]["tint"], 255), atol=0.6)
    assert tuple(side[4, 0]) == (120, 80, 40, 255)

    save(pack / "assets/minecraft/textures/colormap/grass.png", flat((10, 200, 30, 255), 256, 256))
    tint = exported(mipwright, "--pack", pack).blocks["grass_block"]["face_options"]["top"]["tint"]
    assert np.allclose(tint, np.divide((10, 200, 30), 255))


def test_a_strip_is_cut_into_frames_in_the_order_of_its_notes(mipwright, folder):
    strip = noise(8, 24, opaque=True)
    notes = {"water": {"animation": {"frametime": 2, "frames": [2, {"index": 0, "time": 7}, 1]}}}
    result = exported(mipwright, "--pack", make_pack(folder, {"water": strip}, notes=notes))
    assert [time for _, time in result.frames("water")] == [100, 350, 100]
    assert np.array_equal(
        np.vstack([result.texels(name) for name, _ in result.frames("water")]), strip[np.r_[16:24, 0:16]]
    )
    assert set(result.blocks) == {"water"}


def test_missing_models_fall_back_with_one_warning(mipwright, folder):
    odd = {"parent": "other:block/odd", "textures": {"side": "block/iron"}}
    pack = make_pack(
        folder,
        {"stone": noise(16, 16), "iron": noise(16, 16, 1)},
        models={"post": odd, "pole": odd},
        states={name: {"variants": {"": {"model": f"block/{name}"}}} for name in ("stone", "ghost")},
    )
    (warning,) = mipwright("atlas", "new", "-o", "a.mipwright", "--pack", pack).stderr.splitlines()
    assert all(words in warning for words in ("other:block/odd", "pole, post", "left out", "ghost", "--base"))
    result = exported(mipwright, "--pack", pack)
    assert set(result.faces("stone").values()) == {"stone"}
    assert result.blocks["post"]["shape"] == "cube" and set(result.faces("post").values()) == {"iron"}


@pytest.mark.parametrize("text", ['{"variants": {"": [{"model": "block/a", "weight": 3,}, {"model": "block/b"},]}}',
                                  '// a "note"\n{"variants": {"": [{"model": "block/a", "weight": "3"}, /* , */\n'
                                  '{"model": "block/b"}]}}'])
def test_json_as_people_type_it_gives_the_same_blocks(mipwright, folder, text):
    pack = make_pack(folder, {"a": noise(16, 16), "b": noise(16, 16, 1)})
    state = pack / "assets/minecraft/blockstates/mix.json"
    state.parent.mkdir(exist_ok=True)
    state.write_text(text)
    blocks = exported(mipwright, "--pack", pack).blocks
    assert list(blocks) == ["mix"] and [variant["weight"] for variant in blocks["mix"]["variants"]] == [3, 1]
    state.write_text('{"variants":\n{"": {model: 1}}}')
    mipwright.refuses("atlas", "sync", "world.mipwright", saying=["mix.json: line 2"])


def test_a_chain_of_parents_has_a_limit(mipwright, folder):
    models = {f"m{number}": {"parent": f"block/m{number + 1}"} for number in range(66)}
    pack = make_pack(folder, {"stone": noise(16, 16)}, models=models)
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--pack", pack, saying=["m0", "limit of 64 parents"])


def test_a_cycle_of_parents_is_an_error_that_names_them(mipwright, folder):
    pack = make_pack(
        folder, {"stone": noise(16, 16)}, models={"hen": {"parent": "block/egg"}, "egg": {"parent": "block/hen"}}
    )
    mipwright.refuses("atlas", "new", "-o", "a.mipwright", "--pack", pack, saying=["pack", "hen", "egg"])


@pytest.mark.parametrize(
    "name, size, saying",
    [
        ("../evil.png", 1, "outside"),
        ("/evil.png", 1, "outside"),
        ("assets\\..\\..\\evil.png", 1, "outside"),
        ("assets/minecraft/textures/block/huge.png", 257 << 20, "256.0 MiB"),
    ],
)
def test_a_zip_that_points_outside_or_swells_is_refused_and_changes_nothing(mipwright, folder, name, size, saying):
    path = zipped(make_pack(folder, {"stone": noise(16, 16)}), folder / "pack.zip")
    mipwright("atlas", "new", "-o", "world.mipwright", "--pack", path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(size))
    before = contents(folder.parent)
    for command in (["atlas", "sync", "world.mipwright"], ["export", "world.mipwright", "-o", "out"]):
        mipwright.refuses(*command, saying=["pack.zip", saying])
    assert contents(folder.parent) == before


def test_a_renamed_tile_keeps_its_block_while_a_model_still_has_the_old_name(mipwright, folder):
    def model(texture):
        return {"lamp": {"parent": "block/cube_all", "textures": {"all": f"block/{texture}"}}}

    first, second = noise(16, 16, 1, True), noise(16, 16, 2, True)
    tiles = make_pack(folder, {"old": first, "stone": flat((9, 9, 9, 255))}, models=model("old"))
    tiles /= "assets/minecraft/textures/block"
    ids = exported(mipwright, "--pack", "pack").ids()
    (tiles / "old.png").rename(tiles / "new.png")
    for texels, named in ((first, "old"), (second, "old"), (second, "new")):
        make_pack(folder, {"new": texels}, models=model(named))
        result = mipwright.synced()
        assert result.ids() == ids and set(result.cells) == {named, "stone"}
        assert np.array_equal(result.texels(result.faces("lamp")["top"]), texels)
