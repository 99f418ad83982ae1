import resource
import signal
import struct

import pytest
from pictures import contents, exported, flat, magick, noise, png_bytes, save
from PIL import Image


def every_reader_refuses(mipwright, name, cause):
    for command in (["info", name, "--json"], ["mips", name, "-o", "out/"], ["render", name, "-o", "out/a.png"],
                    ["atlas", "new", "-o", "out/a.mipwright", "--sheet", name, "--cell", "1x1"]):
        mipwright.refuses(*command, saying=[name, cause])
    assert not (mipwright.folder / "out").exists()


def test_a_missing_file(mipwright):
    every_reader_refuses(mipwright, "gone.png", "does not exist")
    mipwright.refuses("export", "gone.mipwright", "-o", "out", saying=["gone.mipwright", "does not exist"])


def test_an_empty_file(mipwright, folder):
    for name in ("empty.png", "empty.mipwright"):
        (folder / name).touch()
    every_reader_refuses(mipwright, "empty.png", "is empty")
    mipwright.refuses("export", "empty.mipwright", "-o", "out", saying=["empty.mipwright", "is empty"])


@pytest.mark.parametrize("name, options", [
    ("a.png", {}), ("a.jpg", {}), ("a.jpg", {"progressive": True}), ("a.bmp", {}), ("a.tga", {}),
    ("a.tga", {"rle": True}), ("a.webp", {}), ("a.tiff", {}), ("a.ktx2", None), ("a.dds", None), ("a.exr", None),
    ("a.psd", "magick"), ("a.hdr", "magick"),
])
def test_a_file_cut_off_anywhere(mipwright, folder, name, options):
    if options is None:
        mipwright("mips", save(folder / "source.png", noise(8, 6)), "-o", name)
        name = name.replace(".exr", "_mip0.exr")
    elif options == "magick":
        magick(save(folder / "source.png", noise(8, 6)), "-alpha", "off", folder / name)
    else:
        Image.fromarray(noise(8, 6)).convert("RGB").save(folder / name, **options)
    whole = (folder / name).read_bytes()
    if name == "a.tga":
        whole = whole[:-26]  # The footer is optional.
    for length in [*range(12, len(whole), max(3, len(whole) // 40)), len(whole) - 1]:
        (folder / name).write_bytes(whole[:length])
        mipwright.refuses("info", name, saying=[name, "cut off"])
    every_reader_refuses(mipwright, name, "cut off")


def test_a_png_with_a_flipped_bit(mipwright, folder):
    data = bytearray(save(folder / "a.png", noise(32, 32)).read_bytes())
    data[len(data) // 2] ^= 4
    (folder / "a.png").write_bytes(data)
    every_reader_refuses(mipwright, "a.png", "damaged")


def test_an_unsupported_format_is_refused_by_name(mipwright, folder):
    save(folder / "a.gif", noise(4, 4))
    every_reader_refuses(mipwright, "a.gif", "GIF files are not supported")


def test_a_file_that_is_no_image(mipwright, folder):
    (folder / "a.png").write_text("version 1 of a pointer to a large file\n")
    every_reader_refuses(mipwright, "a.png", "not an image")


def headers(width, height):
    return {
        "a.png": png_bytes(width, height, 8, 6, []),
        "a.tga": struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, width, height, 32, 8),
        "a.bmp": struct.pack("<2sI4xIIiiHH24x", b"BM", 54, 54, 40, width, height, 1, 24),
        "a.jpg": b"\xff\xd8" + struct.pack(">HHBHHB3xH", 0xFFC0, 11, 8, height, width, 1, 0xFFD9),
    }


@pytest.mark.parametrize("size, cause", [((0, 4), "zero"), ((4, 0), "zero"), ((60000, 60000), "limit of 16384")])
def test_a_zero_size_and_a_huge_one(mipwright, folder, size, cause):
    for name, data in headers(*size).items():
        (folder / name).write_bytes(data)
        every_reader_refuses(mipwright, name, cause)


def test_a_cell_that_does_not_fit_its_sheet(mipwright, folder):
    save(folder / "sheet.png", noise(32, 16))
    new = ["atlas", "new", "-o", "a.mipwright", "--sheet", "sheet.png"]
    mipwright.refuses(*new, "--cell", "64x16", saying=["sheet.png", "32 texels wide", "one cell is 64"])
    mipwright.refuses(*new, "--cell", "16x16", "--margin", 1, saying=["sheet.png", "16 texels high", "margin of 1"])
    mipwright.refuses(*new, "--cell", "0x16", saying=["--cell", "zero"])
    mipwright.refuses(*new, saying=["sheet.png", "--cell"])
    mipwright.refuses(*new, "--cell", "8x8", "--keep-layout", "--gutter", 2, saying=["sheet.png", "inset"])
    mipwright.refuses(*new, "--cell", "8x8", "--first-id", 16777215, saying=["sheet.png", "first ID"])
    assert not (folder / "a.mipwright").exists()
    assert "the last 2 are in no cell" in mipwright(*new, "--cell", "10x8").stderr


def test_a_folder_without_usable_images(mipwright, folder):
    new = ["atlas", "new", "-o", "a.mipwright", "--tiles", "tiles"]
    mipwright.refuses(*new, saying=["tiles", "does not exist"])
    (folder / "tiles").mkdir()
    (folder / "tiles/notes.txt").write_text("no pictures")
    mipwright.refuses(*new, saying=["tiles", "no images"])
    save(folder / "tiles/stone.png", noise(4, 4))
    save(folder / "tiles/stone.tga", noise(4, 4))
    mipwright.refuses(*new, saying=["stone.png", "stone.tga"])
    (folder / "tiles/stone.tga").rename(folder / "tiles/caf\udce9.tga")
    mipwright.refuses(*new, saying=["caf", "UTF-8"])
    assert not (folder / "a.mipwright").exists()


def test_failures_leave_old_outputs_whole(mipwright, folder):
    sheet = ("--sheet", "tiles/b.png", "--cell", "8x8")
    save(folder / "tiles/b.png", noise(16, 16))
    exported(mipwright, *sheet)
    mipwright("mips", "tiles/b.png", "-o", "out/")
    (folder / "tiles/b.png").write_bytes((folder / "tiles/b.png").read_bytes()[:200])
    before = contents(folder)

    for command in (["export", "world.mipwright", "-o", "out"], ["mips", "tiles/b.png", "-o", "out/"],
                    ["atlas", "new", "-o", "world.mipwright", "--force", *sheet], ["atlas", "sync", "world.mipwright"],
                    ["render", "world.mipwright", "-o", "out/atlas.png"]):
        mipwright.refuses(*command, saying=["b.png", "cut off"])
    assert contents(folder) == before


def test_a_source_that_is_gone_or_shrunk_stops_an_export(mipwright, folder):
    save(folder / "sheet.png", noise(32, 32))
    exported(mipwright, "--sheet", "sheet.png", "--cell", "16x16")
    save(folder / "sheet.png", noise(32, 20))
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["sheet.png", "32x20", "need 32x32"])
    (folder / "sheet.png").unlink()
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["sheet.png", "does not exist"])

    save(folder / "tiles/a.png", noise(4, 4))
    exported(mipwright, "--tiles", "tiles")
    (folder / "tiles").rename(folder / "elsewhere")
    mipwright.refuses("export", "world.mipwright", "-o", "out", saying=["tiles", "does not exist"])


def test_a_write_that_fails_half_way_exits_3_and_leaves_the_old_export(mipwright, folder):
    save(folder / "tiles/a.png", flat((1, 2, 3, 255), 64, 64))
    exported(mipwright, "--tiles", "tiles")
    before = contents(folder / "out")
    save(folder / "tiles/a.png", flat((9, 9, 9, 255), 64, 64))

    def allow_only_small_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    result = mipwright.run("export", "world.mipwright", "-o", "out", preexec_fn=allow_only_small_files)
    assert result.returncode == 3 and "atlas.ktx2: the file cannot be written" in result.stderr
    assert contents(folder / "out") == before


def test_no_output_overwrites_an_input(mipwright, folder):
    save(folder / "atlas.png", noise(16, 16))
    mipwright("atlas", "new", "-o", "a.mipwright", "--sheet", "atlas.png", "--cell", "8x8")
    before = contents(folder)
    for command in (["export", "a.mipwright", "-o", "."], ["render", "atlas.png", "-o", "./atlas.png"],
                    ["render", "a.mipwright", "-o", "atlas.png"],
                    ["atlas", "new", "-o", "atlas.png", "--force", "--sheet", "atlas.png", "--cell", "8x8"]):
        mipwright.refuses(*command, saying=["atlas.png", "would overwrite an input"])
    assert contents(folder) == before


@pytest.mark.parametrize("arguments, saying", [
    ("mips a.png", "--output"),
    ("mips a.png -o a.xyz", "xyz"),
    ("mips a.png b.png -o a.ktx2", "2 images"),
    ("mips a.png sub/a.png -o out/", "same name"),
    ("mips a.png -o a.png/", "needs a folder"),
    ("mips a.png -o out/ --levels 0", "--levels"),
    ("mips a.png -o out/ --srgb --linear", "--linear"),
    ("mips a.png -o out/ --alpha-coverage nan", "--alpha-coverage"),
    ("mips a.png -o out/ --filter-width nan", "--filter-width"),
    ("mips a.png -o out/ --sharpen 1,nan,1", "--sharpen"),
    ("mips a.png -o out/ --threads -1", "--threads"),
    ("render a.png -o a.jpg", "PNG"),
    ("render a.png -o out.png --size 100", "WIDTHxHEIGHT"),
    ("render a.png -o out.png --size 0x0", "zero"),
    ("render a.png -o out.png --aniso 3", "power of two"),
    ("info a.png b.png", "b.png"),
    ("info .", "folder"),
    ("atlas", "required"),
    ("atlas new -o a.mipwright", "--tiles"),
    ("atlas new -o a.mipwright --tiles . --test-pattern", "excludes"),
    ("atlas new -o a.mipwright --tiles . --keep-layout", "--sheet"),
    ("atlas new -o a.mipwright --test-pattern --inset 0.5", "--inset"),
    ("atlas new -o a.png --test-pattern --force", ".mipwright"),
    ("export a.png -o out", "not a project"),
    ("infos a.png", "infos: there is no such command"),
    ("--frobnicate", "--frobnicate"),
])
def test_bad_usage(mipwright, folder, arguments, saying):
    save(folder / "a.png", noise(4, 4))
    mipwright.refuses(*arguments.split(), saying=[saying])
    assert [path.name for path in folder.iterdir()] == ["a.png"]


def test_without_a_display_or_opengl_the_exit_code_is_3(mipwright, folder):
    editor = mipwright.run()
    assert editor.returncode == 3 and "no display" in editor.stderr
    save(folder / "a.png", noise(4, 4))
    render = mipwright.run("render", "a.png", "-o", "b.png", env={"SDL_VIDEODRIVER": "dummy"})
    assert render.returncode == 3 and "OpenGL 3.3" in render.stderr


def test_a_tile_whose_path_leaves_no_name_gives_a_project_that_opens(mipwright, folder):
    save(folder / "pack/assets/minecraft/textures/block/a.png", noise(4, 4))
    (folder / "pack/assets/minecraft/models/block").mkdir(parents=True)
    (folder / "pack/assets/minecraft/models/block/b.json").write_text(
        '{"parent": "block/cube_all", "textures": {"all": "block/"}}')
    (folder / "a.tsx").write_text('<tileset><tile id="7"><image source="..."/></tile></tileset>')
    assert exported(mipwright, "--pack", "pack").faces("b")["top"] == "unnamed"
    assert exported(mipwright, "--tileset", "a.tsx").ids() == {"unnamed": 8}
    assert mipwright.synced().ids() == {"unnamed": 8}
