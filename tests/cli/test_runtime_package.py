import re
import shutil
import subprocess

from containers import ktx2_levels
from pictures import noise, save


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, **options)
    assert result.returncode == 0, (result.stdout + result.stderr).decode()
    return result.stdout


def test_the_example_builds_against_the_installed_package_and_gives_our_texels(mipwright, folder):
    run("cmake", "--install", mipwright.path.parent, "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved")
    shutil.copytree(prefix / "share/doc/mipwright/example", folder / "game")
    # A library that was built with a sanitizer needs a program that is too.
    (flags,) = re.findall(r"^CMAKE_CXX_FLAGS:.*", (mipwright.path.parent / "CMakeCache.txt").read_text(), re.MULTILINE)
    run("cmake", "-S", folder / "game", "-B", folder / "game/build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-D{flags}")
    run("cmake", "--build", folder / "game/build")
    example = folder / "game/build/raw_mips"

    texels = noise(75, 40)
    mipwright("mips", save(folder / "a.png", texels), "-o", "a.ktx2", "--filter", "mitchell", "--wrap", "repeat")
    levels = b"".join(level.tobytes() for level in ktx2_levels(folder / "a.ktx2"))
    assert run(example, 75, 40, input=texels.tobytes()) == levels

    short = subprocess.run([example, "75", "41"], input=texels.tobytes(), capture_output=True)
    assert short.returncode == 2 and b"12300" in short.stderr

    assert [path.name for path in (prefix / "include").rglob("*.h")] == ["mips.h"]
    libraries = run("ldd", example).decode()
    assert "libmipwright_mips" in libraries
    assert not any(name in libraries for name in ("SDL", "GL", "X11", "png", "tiff", "webp", "EXR", "zstd", "deflate"))
    (library,) = prefix.glob("lib*/libmipwright_mips.so")
    imports = run("nm", "--dynamic", "--undefined-only", "--demangle", library).decode()
    assert not any(name in imports for name in ("fopen", "filesystem::status", "fsync"))
