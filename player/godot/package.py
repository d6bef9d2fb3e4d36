"""Builds the Godot add-on, and an example project that has it."""

import runpy
import shutil
from pathlib import Path

from motefx import presets
from motefx.editor.packs.shader import HOST_SHADER
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load

HERE = Path(__file__).resolve().parent
BUILD = runpy.run_path(str(HERE.parent / "build.py"))
EXAMPLE_EFFECTS = ["torch", "spell", "debris", "coins_to_hud"]
# Every method has the same parameters, whichever of them it needs.
WARNINGS = [*BUILD["WARNINGS"], "-Wno-unused-parameter"]
# Godot sets a texture's filter in the shader. atlas.gd defines `FILTER` and `has_material`.
DECLARATIONS = {
    "uniform sampler2D image;": "uniform sampler2D image : FILTER, repeat_disable;",
    "uniform sampler2D lookups;": "uniform sampler2D lookups : filter_nearest;",
    "uniform bool has_material;": "",
}


def pixel_shader() -> str:
    """The shader that all hosts share, in Godot's language."""
    code = HOST_SHADER
    for theirs, ours in DECLARATIONS.items():
        if theirs not in code:
            raise ValueError(f"The shader no longer has: {theirs}")
        code = code.replace(theirs, ours)
    return code


def build_library(addon: Path, target: str) -> str:
    """Gives the library's line in motefx.gdextension."""
    processor, system = target.replace("aarch64", "arm64").replace(".", "-").split("-")[:2]
    # An exported game has its libraries in one folder, so their names must differ.
    name = BUILD["library_name"](target).replace(".", f".{system}.{processor}.")
    files = [*BUILD["sources"](), *sorted(HERE.glob("src/*.c"))]
    BUILD["compile_library"](files, addon / "bin" / name, target, *WARNINGS)
    return f'{system}.{processor} = "bin/{name}"\n'


def package(folder: Path, targets: list[str]) -> None:
    addon = folder / "addons" / "motefx"
    shutil.copytree(HERE / "addon", addon)
    (addon / "pixel.gdshaderinc").write_text(pixel_shader(), "utf-8", newline="\n")
    with (addon / "motefx.gdextension").open("a", encoding="utf-8", newline="\n") as manifest:
        manifest.writelines(build_library(addon, target) for target in targets)

    example = folder / "example"
    shutil.copytree(HERE / "example", example)
    shutil.copytree(addon, example / "addons" / "motefx")
    effects = {name: load(presets.path(name)) for name in EXAMPLE_EFFECTS}
    (example / "effects.mfx").write_bytes(pack_bytes(effects))
