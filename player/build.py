"""Builds the player, the C library that motefx loads. It needs only packages from PyPI."""

import argparse
import hashlib
import importlib.util
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "player" / "core"
WEB = ROOT / "player" / "web"
ZIG = [sys.executable, "-m", "ziglang", "cc"]

# Each target, and the platform tags of its wheel. With no C library, one file suits every Linux.
TARGETS = {
    "x86_64-linux-gnu": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "aarch64-linux-gnu": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "x86_64-windows-gnu": "win_amd64",
    "aarch64-windows-gnu": "win_arm64",
    "x86_64-macos.11.0": "macosx_11_0_x86_64",
    "aarch64-macos.11.0": "macosx_11_0_arm64",
}

# Without fused multiply-add, every platform gets the same bits.
LANGUAGE = ["-std=c11", "-ffp-contract=off", "-fno-math-errno", "-DMFX_BUILDING"]
INCLUDES = [f"-I{CORE / 'include'}", f"-I{CORE / 'src'}"]
LIBRARY = ["-shared", "-fPIC", "-fvisibility=hidden"]
RELEASE = ["-O3", "-mcpu=baseline", "-ffreestanding", "-nostdlib", "-fno-stack-protector"]
WEB_RELEASE = [
    *("-Os", "-msimd128", "-ffreestanding", "-nostdlib", "-s"),
    *("-Wl,--no-entry", "-Wl,-z,stack-size=1048576"),
]
SANITIZED = [
    *("-O1", "-g", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all", "-Wno-psabi"),
    "-fsanitize=address,undefined,float-cast-overflow",
]
WARNINGS = [
    *("-Werror", "-Wall", "-Wextra", "-Wshadow", "-Wundef", "-Wvla", "-Wpointer-arith"),
    *("-Wstrict-prototypes", "-Wmissing-prototypes", "-Wimplicit-fallthrough"),
]


def sources() -> list[Path]:
    return sorted(CORE.glob("src/*.c"))


def headers() -> list[Path]:
    return sorted(CORE.glob("*/*.h"))


def host_target() -> str:
    """The target whose library the running Python can load."""
    # On Windows, a Python for x86-64 may be running on an ARM machine.
    machine = sysconfig.get_platform() if sys.platform == "win32" else platform.machine()
    processor = machine.removeprefix("win-").replace("amd64", "x86_64").replace("arm64", "aarch64")
    system = platform.system().replace("Darwin", "macos").lower()
    for target in TARGETS:
        if target.startswith(f"{processor}-{system}"):
            return target
    sys.exit(f"motefx has no build for {system} on {machine}, only for: {', '.join(TARGETS)}.")


def library_name(target: str) -> str:
    if "windows" in target:
        return "motefx.dll"
    return "libmotefx.dylib" if "macos" in target else "libmotefx.so"


def run(*command: object, cwd: Path | None = None) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=cwd):
        sys.exit(status)


def compile_library(files: Sequence[Path], output: Path, target: str, *flags: str) -> None:
    """Compiles and links `files`. zig works in parallel, and keeps the objects between runs."""
    output.parent.mkdir(parents=True, exist_ok=True)
    # The linker leaves other files beside its output, and a running program may have the old one.
    with TemporaryDirectory(dir=output.parent) as scratch:
        linked = Path(scratch) / output.name
        options = [*LANGUAGE, *INCLUDES, *LIBRARY, *RELEASE, *flags]
        linking = ["-s", "-Wl,-z,defs"]
        if "macos" in target:
            linking.append(f"-Wl,-install_name,@rpath/{output.name}")
        run(*ZIG, "-target", target, *options, *linking, *files, "-o", linked)
        linked.replace(output)


def compile_wasm(output: Path, *flags: str) -> None:
    """The player for browsers: motefx.h's functions and an allocator, without the rasterizer."""
    header = (CORE / "include" / "motefx.h").read_text("utf-8")
    names = re.findall(r"^MFX_API [^(]*\b(mfx_\w+)\(", header, re.MULTILINE)
    names += ["mfx_web_host", "mfx_web_allocate", "mfx_web_release"]
    files = [file for file in sources() if not file.name.startswith("raster")]
    options = [*LANGUAGE, *INCLUDES, *WEB_RELEASE, *flags, *(f"-Wl,--export={n}" for n in names)]
    output.parent.mkdir(parents=True, exist_ok=True)
    run(*ZIG, "-target", "wasm32-freestanding", *options, *files, WEB / "allocator.c", "-o", output)


def page_scripts() -> list[Path]:
    unused = {"global", "phaser", "pixi", "shader.d", "wasm.d"}
    return sorted(script for script in WEB.glob("src/*.ts") if script.stem not in unused)


def build_page_player(folder: Path) -> None:
    """What `motefx pack` puts in a web page: the .wasm, and the TypeScript without its types.

    Deno removes them, since its makers publish it on PyPI. It has no wheel for Windows on ARM.
    """
    compile_wasm(folder / "motefx.wasm")
    for old in folder.glob("*.js"):
        old.unlink()
    if importlib.util.find_spec("deno"):
        # While pip builds, the program is on PATH, where `python -m deno` does not look.
        deno = shutil.which("deno", path=sysconfig.get_path("scripts")) or "deno"
        options = ["--quiet", "--no-config", "--outdir", folder.resolve()]
        names = [script.name for script in page_scripts()]
        run(deno, "transpile", *options, *names, cwd=WEB / "src")


def build_if_changed(output: Path, inputs: Sequence[Path], build: Callable[[], None]) -> None:
    stamp = output.with_suffix(".built")
    contents = map(Path.read_bytes, [Path(__file__), *inputs])
    digest = hashlib.sha256(host_target().encode() + b"".join(contents)).digest()
    if not (output.exists() and stamp.exists() and stamp.read_bytes() == digest):
        build()
        stamp.write_bytes(digest)


def build_in_place() -> None:
    """Fills engine/native and editor/packs/web, unless they were built from the same files."""
    target, core = host_target(), [*sources(), *headers()]
    library = ROOT / "engine" / "native" / library_name(target)
    build_if_changed(library, core, lambda: compile_library(sources(), library, target))
    page, web = ROOT / "editor" / "packs" / "web", [WEB / "allocator.c", *page_scripts()]
    build_if_changed(page / "motefx.wasm", core + web, lambda: build_page_player(page))


def build_all(folder: Path) -> None:
    for target in TARGETS:
        compile_library(sources(), folder / target / library_name(target), target, *WARNINGS)


def build_sanitized(output: Path) -> None:
    run("gcc", *LANGUAGE, *INCLUDES, *LIBRARY, *SANITIZED, *sources(), "-o", output)


def check() -> None:
    tools = Path(sysconfig.get_path("scripts"))
    run(tools / "clang-format", "--dry-run", "-Werror", *sources(), *headers(), *WEB.glob("*.c"))
    with TemporaryDirectory() as scratch:
        target = host_target()
        compile_library(sources(), Path(scratch) / library_name(target), target, *WARNINGS)
    run(tools / "clang-tidy", "--quiet", *sources(), "--", *LANGUAGE, *INCLUDES, "-ffreestanding")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--check", action="store_true", help="check format, warnings and lint")
    choice.add_argument("--all", type=Path, metavar="FOLDER", help="build for every platform")
    choice.add_argument("--sanitized", type=Path, metavar="FILE", help="build with gcc's checks")
    arguments = parser.parse_args()
    if arguments.check:
        check()
    elif arguments.all:
        build_all(arguments.all)
    elif arguments.sanitized:
        build_sanitized(arguments.sanitized)
    else:
        build_in_place()


if __name__ == "__main__":
    main()
