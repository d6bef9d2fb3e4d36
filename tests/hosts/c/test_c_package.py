"""The built folder, compiled and run as its manual says."""

import os
import re
import runpy
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import host_cases
import numpy as np
import pytest
from host_cases import BACKGROUND, EFFECTS, PLACE, SEED, SIZE

from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "c.md").read_text("utf-8")
FLAGS = re.search(r"\ncc (-std=c11 .*) -Iinclude -c src/\*\.c", MANUAL)[1].split()
STRICT = "-Wall", "-Wextra", "-Werror"
PLAYER = runpy.run_path(str(ROOT / "player" / "build.py"))


def need(*programs):
    if sys.platform != "linux" or not all(map(shutil.which, programs)):
        stop = pytest.fail if os.environ.get("MOTEFX_NEEDS_HOSTS") else pytest.skip
        stop(f"This needs {', '.join(programs)} on Linux, which .ci/hosts/c installs.")


def run(folder, *command, **variables):
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"} | variables
    words = [str(word) for word in command]
    return subprocess.check_output(words, cwd=folder, env=environment, text=True, timeout=600)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    need("gcc")
    folder = tmp_path_factory.mktemp("c")
    targets = [PLAYER["host_target"](), "x86_64-windows-gnu"]
    runpy.run_path(str(ROOT / "player" / "c" / "package.py"))["package"](folder, targets)
    return folder


def linking(package):
    [folder] = package.glob("lib/*-linux")
    return f"-I{package / 'include'}", f"-L{folder}", f"-Wl,-rpath,{folder}", "-lmotefx"


def every_case():
    return [(host_cases.pack(name), host_cases.case(name).moves) for name in EFFECTS]


def play(folder, cases, *command, **variables):
    """Runs a program that includes cases.h, and gives the blocks that it wrote."""
    with (folder / "cases.bin").open("wb") as file:
        for pack, moves in cases:
            for block in pack, np.array([SEED, *PLACE, *np.ravel(moves)], float).tobytes():
                file.write(struct.pack("<i", len(block)) + block)
    run(folder, *command, **variables)
    with (folder / "results.bin").open("rb") as file:
        return [file.read(*struct.unpack("<i", size)) for size in iter(lambda: file.read(4), b"")]


@pytest.fixture(scope="module")
def positions_program(package):
    run(package, "gcc", *STRICT, HERE / "positions.c", *linking(package), "-o", "positions")
    return package / "positions"


@pytest.fixture(scope="module")
def prebuilt(package, positions_program):
    return play(package, every_case(), positions_program)


def test_the_library_has_pythons_positions(prebuilt):
    blocks = iter(prebuilt)
    for name in EFFECTS:
        emitters = host_cases.case(name).emitters
        found = {emitter: np.frombuffer(next(blocks), np.float32) for emitter in emitters}
        host_cases.assert_same_positions(name, found)
        assert next(blocks), "it has vertices"


def test_a_bad_pack_is_refused_with_its_cause(positions_program, tmp_path):
    bad = host_cases.bad_packs().values()
    said = play(tmp_path, [(data, []) for data, _ in bad], positions_program)
    for (_, words), message in zip(bad, said, strict=True):
        assert words in message.decode()


@pytest.mark.parametrize(("compiler", "for_cpp"), [("gcc", "g++"), ("clang", "clang++")])
@pytest.mark.parametrize("has_c_library", [True, False])
def test_the_sources_give_the_same_bits_in_a_cpp_program(
    package, prebuilt, tmp_path, compiler, for_cpp, has_c_library
):
    need(compiler, for_cpp)
    flags = [*FLAGS, f"-I{package / 'include'}"]
    sources = sorted(package.glob("src/*.c"))
    if has_c_library:  # -march=native offers fused multiply-add, which the flags must turn down
        run(tmp_path, compiler, *flags, "-march=native", "-c", *sources)
        objects = sorted(tmp_path.glob("*.o"))
    else:
        objects = [tmp_path / "libmotefx.so"]
        alone = "-ffreestanding", "-nostdlib", "-fno-stack-protector", "-Wl,-z,defs"
        hidden = "-shared", "-fPIC", "-fvisibility=hidden", "-DMFX_BUILDING"
        run(tmp_path, compiler, *flags, *alone, *hidden, *sources, "-o", *objects)
    main = "-x", "c++", HERE / "positions.c", "-x", "none"
    run(tmp_path, for_cpp, *STRICT, "-pedantic", flags[-1], *main, *objects, "-o", "positions")
    assert play(tmp_path, every_case(), "./positions") == prebuilt


def test_the_windows_library_gives_the_same_bits_under_wine(package, prebuilt, tmp_path):
    need("wine", "wineserver")
    library = package / "lib" / "x86_64-windows"
    shutil.copy(library / "motefx.dll", tmp_path)
    # Building MinGW's C library takes zig minutes, so the program calls Windows' own directly.
    exports = "\n".join(["fopen", "fread", "fwrite", "fclose", "malloc", "free", "exit"])
    (tmp_path / "crt.def").write_text(f"LIBRARY msvcrt.dll\nEXPORTS\n{exports}\n")
    (tmp_path / "start.c").write_text("int _fltused; void __main(void) {}")
    zig = PLAYER["ZIG"][:-1]
    run(tmp_path, *zig, "dlltool", "-m", "i386:x86-64", "-d", "crt.def", "-l", "crt.lib")
    flags = "-O1", "-ffreestanding", "-nostdlib", "-fno-stack-protector", "-Wl,--entry=main"
    files = HERE / "positions.c", "start.c", "crt.lib", library / "motefx.lib"
    target = "-target", "x86_64-windows-gnu", f"-I{package / 'include'}"
    run(tmp_path, *zig, "cc", *target, *flags, *files, "-o", "positions.exe")
    wine = {"WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all"}
    wine["WINEDLLOVERRIDES"] = "mscoree,mshtml,winedbg.exe="
    try:
        assert play(tmp_path, every_case(), "wine", "positions.exe", **wine) == prebuilt
    finally:
        run(tmp_path, "wineserver", "--wait", **wine)
        shutil.rmtree(wine["WINEPREFIX"])


def sdl_flags():
    need("pkg-config", "sdl2-config")
    return run(ROOT, "pkg-config", "--cflags", "--libs", "sdl2", "libpng", "gl").split()


def as_picture(block, size=SIZE):
    return np.frombuffer(block, np.uint8).reshape(*size[::-1], 4)[::-1]


@pytest.fixture(scope="module")
def pictures_program(package):
    files = HERE / "pictures.c", "opengl/motefx_gl.c", "-Iopengl", *linking(package)
    run(package, "gcc", *STRICT, *files, *sdl_flags(), "-lm", "-o", "pictures")
    return package / "pictures", package / "motefx.glsl"


def test_the_back_end_draws_every_preset(pictures_program, tmp_path):
    for name, block in zip(EFFECTS, play(tmp_path, every_case(), *pictures_program), strict=True):
        assert host_cases.picture_difference(name, as_picture(block)) <= 3, name


def test_the_back_end_follows_a_turned_and_zoomed_camera(pictures_program, tmp_path):
    camera, names = Camera(170, 90, zoom=2.5, rotation=20), ["slime_splat", "fixture_stylized"]
    cosine, sine = np.cos(np.radians(camera.rotation)), np.sin(np.radians(camera.rotation))
    turn = np.array([[cosine, sine], [sine, -cosine]]) * camera.zoom / 200
    matrix = np.identity(4)
    matrix[:2, :2], matrix[:2, 3] = turn, (-1, 1) - turn @ (camera.x, camera.y)
    cases = [(host_cases.pack(name), [PLACE] * 15) for name in names]
    blocks = play(tmp_path, cases, *pictures_program, *matrix.T.ravel())
    for name, block in zip(names, blocks, strict=True):
        world = World()
        world.play(load(EFFECTS[name]), *PLACE, seed=SEED)
        world.skip(0.25)
        wanted = open_renderer().render(world.batches(), SIZE, camera, BACKGROUND)[..., :3]
        found = as_picture(block)[..., :3].astype(int)
        covered = (found != (32, 32, 48)).any(2) | (wanted != (32, 32, 48)).any(2)
        assert covered.sum() > 300 and abs(found - wanted)[covered].mean() <= 3, name


def test_the_manuals_code_for_sdls_renderer_draws_plain_effects(package, tmp_path):
    code = re.search(r"```c\n(void draw_plain.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "from_the_manual.h").write_text(code, "utf-8")
    files = HERE / "sdl_renderer.c", "-I.", *linking(package), *sdl_flags()
    run(tmp_path, "gcc", *STRICT, *files, "-o", "plain")
    names = ["fire", "smoke", "pixel_torch"]
    cases = [(host_cases.pack(name), host_cases.case(name).moves) for name in names]
    for name, block in zip(names, play(tmp_path, cases, "./plain"), strict=True):
        assert host_cases.picture_difference(name, as_picture(block)[::-1]) <= 3, name


def test_the_example_builds_and_plays(package):
    need("make", "pkg-config", "sdl2-config")
    folder = package / "example"
    player = f"{HERE / 'player.c'} -Wl,--wrap=SDL_GetTicks64,--wrap=SDL_GL_SwapWindow"
    run(folder, "make", "CFLAGS=-Wall -Wextra -Werror", f"LDFLAGS={player}")
    assert re.fullmatch(r"Bricks: [1-9]\n", run(folder, "./bricks", FRAMES="30"))
    frame = as_picture((folder / "frame.bin").read_bytes(), (960, 560)).astype(int)
    assert (frame[..., 0] > frame[..., 2] + 100).sum() > 1000, "an explosion is in the blue scene"
