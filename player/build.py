"""Builds the player, the C library that motefx loads. It needs only `ziglang` from PyPI."""

import argparse
import hashlib
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "player" / "core"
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


def run(*command: object) -> None:
    if status := subprocess.call([str(word) for word in command]):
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


def build_in_place() -> None:
    """Puts the library in engine/native, unless the one there was built from the same files."""
    target = host_target()
    library = ROOT / "engine" / "native" / library_name(target)
    stamp = library.with_suffix(".built")
    inputs = [Path(__file__), *sources(), *headers()]
    digest = hashlib.sha256(target.encode() + b"".join(map(Path.read_bytes, inputs))).digest()
    if not (library.exists() and stamp.exists() and stamp.read_bytes() == digest):
        compile_library(sources(), library, target)
        stamp.write_bytes(digest)


def build_all(folder: Path) -> None:
    for target in TARGETS:
        compile_library(sources(), folder / target / library_name(target), target, *WARNINGS)


def build_sanitized(output: Path) -> None:
    run("gcc", *LANGUAGE, *INCLUDES, *LIBRARY, *SANITIZED, *sources(), "-o", output)


def check() -> None:
    tools = Path(sysconfig.get_path("scripts"))
    run(tools / "clang-format", "--dry-run", "-Werror", *sources(), *headers())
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
