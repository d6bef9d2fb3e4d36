"""Builds the npm package, with its example game beside the files that npm packs. It needs Node."""

import json
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from motefx import presets
from motefx.editor.packs.page import generated_modules
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TOOLS = HERE / "node_modules"
ENTRY_POINTS = {".": "index", "./webgl": "webgl", "./pixi": "pixi", "./phaser": "phaser"}
DECLARED = {*ENTRY_POINTS.values(), "copy", "level", "pack", "values", "world"}
EXAMPLE_EFFECTS = "torch", "spell", "coins_to_hud", "fireflies"


def package(folder: Path, targets: list[str]) -> None:
    """WebAssembly runs everywhere, so the targets make no difference."""
    if not TOOLS.is_dir():
        _run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        runpy.run_path(str(HERE.parent / "build.py"))["compile_wasm"](scratch / "motefx.wasm")
        for module, text in generated_modules((scratch / "motefx.wasm").read_bytes()).items():
            (folder / module).write_text(text, "utf-8", newline="\n")
        declaring = "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"
        _run("node", TOOLS / "typescript" / "bin" / "tsc", *declaring, "--outDir", scratch)
        for module in DECLARED:
            shutil.copy(scratch / f"{module}.d.ts", folder)
    _run("node", "bundle.js", folder.resolve())
    (folder / "package.json").write_text(json.dumps(_manifest(), indent=2) + "\n", "utf-8")
    shutil.copy(HERE / "README.md", folder)
    shutil.copytree(HERE / "example", folder / "example")
    effects = {name: load(presets.path(name)) for name in EXAMPLE_EFFECTS}
    (folder / "example" / "effects.mfx").write_bytes(pack_bytes(effects))


def _manifest() -> dict[str, object]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    engines = {"phaser": ">=3.60", "pixi.js": "^8.7"}
    exports = {
        entry: {"types": f"./{module}.d.ts", "default": f"./{module}.js"}
        for entry, module in ENTRY_POINTS.items()
    }
    return {
        "name": "motefx",
        "version": project["version"],
        "description": "Plays motefx particle effects in WebGL 2, PixiJS 8 and Phaser.",
        "type": "module",
        "types": "./index.d.ts",
        "exports": exports | {"./package.json": "./package.json"},
        "files": ["/*.js", "/*.d.ts"],
        "sideEffects": False,
        "engines": {"node": ">=20.16"},
        "peerDependencies": engines,
        "peerDependenciesMeta": {name: {"optional": True} for name in engines},
    }


def _run(program: str, *arguments: object) -> None:
    path = shutil.which(program) or sys.exit(f"The npm package needs Node's `{program}` to build.")
    # What it prints goes to standard error, since a benchmark's figures are on standard output.
    subprocess.run([path, *map(str, arguments)], cwd=HERE, check=True, stdout=2)
