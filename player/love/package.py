"""Builds the folder that a LÖVE game requires, and an example game that has a copy of it."""

import re
import runpy
import shutil
from pathlib import Path

from motefx import presets
from motefx.editor.packs.shader import HOST_SHADER
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load

HERE = Path(__file__).parent
EXAMPLE_PRESETS = ["campfire", "rain", "magic_projectile", "slime_splat", "coins_to_hud"]
player = runpy.run_path(str(HERE.parent / "build.py"))


def platform_name(target: str) -> str:
    """As `library.lua` puts it together from LuaJIT's `ffi.os` and `ffi.arch`."""
    processor, system = re.split("[-.]", target)[:2]
    return f"{system.replace('macos', 'osx')}-{'x64' if processor == 'x86_64' else 'arm64'}"


def declarations() -> str:
    """The header as LuaJIT's FFI can read it, which is without the preprocessor."""
    text = (player["CORE"] / "include" / "motefx.h").read_text("utf-8")
    text = re.sub(r"#ifdef __cplusplus.*?#endif|/\*.*?\*/", "", text, flags=re.DOTALL)
    lines = [line.removeprefix("MFX_API ").rstrip() for line in text.splitlines()]
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("#"))


def write_text_module(path: Path, purpose: str, text: str) -> None:
    path.write_text(f"--- {purpose}\nreturn [==[\n{text}]==]\n", "utf-8", newline="\n")


def package(folder: Path, targets: list[str]) -> None:
    module, example = folder / "motefx", folder / "example"
    shutil.copytree(HERE / "motefx", module)
    write_text_module(module / "header.lua", "Generated from motefx.h.", declarations())
    write_text_module(module / "pixel.lua", "Generated from motefx's shader.", HOST_SHADER)
    for target in targets:
        library = module / "lib" / platform_name(target) / player["library_name"](target)
        player["compile_library"](player["sources"](), library, target)

    shutil.copytree(HERE / "example", example)
    shutil.copytree(module, example / "motefx")
    effects = {name: load(presets.path(name)) for name in EXAMPLE_PRESETS}
    (example / "effects.mfx").write_bytes(pack_bytes(effects))
