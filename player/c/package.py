"""Builds the folder for C: the header, sources, libraries and shader, a back end and an example."""

import runpy
import shutil
from pathlib import Path

from motefx import presets
from motefx.editor.packs.shader import HOST_SHADER
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load

HERE = Path(__file__).parent
EXAMPLE_PRESETS = [
    *("magic_projectile", "toon_explosion", "slime_splat", "coin_burst", "pixel_explosion"),
    *("thinning_shockwave", "debris", "confetti", "lightning_bolt", "explosion"),
]
SHADER_NOTE = """\
// motefx's fragment shader, in GLSL 3.30 and GLSL ES 3.00. Put a #version line before it, and after
// it a main that calls motefx_pixel, as opengl/motefx_gl.c does.
"""
player = runpy.run_path(str(HERE.parent / "build.py"))


def package(folder: Path, targets: list[str]) -> None:
    shutil.copytree(player["CORE"] / "include", folder / "include")
    # Only Python draws in software, and nothing in the header leads to those files.
    rasterizer = shutil.ignore_patterns("raster*", "cpu.*")
    shutil.copytree(player["CORE"] / "src", folder / "src", ignore=rasterizer)
    sources = [path for path in player["sources"]() if (folder / "src" / path.name).exists()]
    for target in targets:
        place = folder / "lib" / target.removesuffix("-gnu").partition(".")[0]
        flags = [f"-Wl,--out-implib,{place / 'motefx.lib'}"] if "windows" in target else []
        player["compile_library"](sources, place / player["library_name"](target), target, *flags)
    (folder / "motefx.glsl").write_text(SHADER_NOTE + HOST_SHADER, "utf-8", newline="\n")

    for part in ("opengl", "example"):
        shutil.copytree(HERE / part, folder / part)
    effects = {name: load(presets.path(name)) for name in EXAMPLE_PRESETS}
    (folder / "example" / "effects.mfx").write_bytes(pack_bytes(effects))
