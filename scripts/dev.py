"""Sets motefx up in a virtual environment, then runs the editor, an example, tests or checks.

    python scripts/dev.py run [FILE or PRESET]
    python scripts/dev.py example NAME
    python scripts/dev.py test [pytest options]
    python scripts/dev.py check
    python scripts/dev.py dist [HOST ...]
    python scripts/dev.py test-hosts [pytest options]

It needs only the standard library.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
BUILD = ROOT / "player" / "build.py"
USUAL_TESTS = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", "-m", "not slow"]

# What Qt's X11 and Wayland support and Mesa's OpenGL need, beyond a minimal Debian or Ubuntu.
SYSTEM_PACKAGES = """
    fontconfig fonts-dejavu-core libdbus-1-3 libegl-mesa0 libegl1 libgl1 libgl1-mesa-dri
    libglib2.0-0 libwayland-client0 libwayland-cursor0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4
    libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xfixes0
    libxcb-xkb1 libxkbcommon-x11-0 libxkbcommon0
"""


def call(*command: object, **environment: str) -> None:
    words = [str(word) for word in command]
    if status := subprocess.call(words, env=os.environ | environment):
        sys.exit(status)


def missing_system_packages(wanted: list[str]) -> list[str]:
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return []
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]
    listing = subprocess.run(query, capture_output=True, text=True, check=False).stdout
    installed = {line.split()[1] for line in listing.splitlines() if line.startswith("installed")}
    # Newer releases renamed some libraries with a t64 suffix.
    return [name for name in wanted if not {name, f"{name}t64"} & installed]


def install_system_packages() -> None:
    wanted: list[str] = [*SYSTEM_PACKAGES.split()]
    if sys.base_prefix == "/usr":  # Debian's own Python comes without venv's pip
        wanted.append(f"python3.{sys.version_info.minor}-venv")
    if not (missing := missing_system_packages(wanted)):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() == 0:
        call("apt-get", "update")
        call(*install, DEBIAN_FRONTEND="noninteractive")
    else:
        line = f"sudo apt-get update && sudo {' '.join(install)}"
        print(f"Some system libraries are missing. To install them, run:\n\n    {line}\n")


def install_project(for_development: bool) -> None:
    """Does nothing when the environment already matches pyproject.toml."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    wanted = [recipe, "dev"] if for_development else [recipe]
    if stamp.exists() and stamp.read_text(encoding="ascii").split()[: len(wanted)] == wanted:
        return
    if not shutil.which("pip", path=TOOLS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    print("Installing motefx and what it needs. This happens once.", flush=True)
    project = f"{ROOT}[dev]" if for_development else f"{ROOT}[build]"
    call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", project)
    stamp.write_text(" ".join(wanted), encoding="ascii")


def find_example(name: str) -> Path:
    folders = [path.parent for path in (ROOT / "examples").glob("*/__main__.py")]
    examples = {path.stem: path for path in [*(ROOT / "examples").glob("*.py"), *folders]}
    return examples.get(Path(name).stem) or sys.exit(f"Choose from: {', '.join(sorted(examples))}")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("motefx needs Python 3.11 or later.")
    command, *arguments = sys.argv[1:] or [""]
    if command not in ("run", "example", "test", "check", "dist", "test-hosts"):
        sys.exit(__doc__)
    example = find_example(arguments.pop(0) if arguments else "") if command == "example" else None
    install_system_packages()
    install_project(for_development=command not in ("run", "example"))
    call(PYTHON, BUILD)
    if example:
        call(PYTHON, example, *arguments)
        return
    if command == "run":
        call(PYTHON, "-m", "motefx.ui.cli", *arguments)
        return
    os.chdir(ROOT)
    if command == "test":
        call(PYTHON, "-m", "pytest", *(arguments or USUAL_TESTS))
    elif command == "test-hosts":
        call(PYTHON, "-m", "pytest", "tests/hosts", *arguments)
    elif command == "dist":
        call(PYTHON, ROOT / "scripts" / "dist.py", *arguments)
    else:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "pyright")
        call(TOOLS / "lint-imports")
        call(PYTHON, BUILD, "--check")


if __name__ == "__main__":
    main()
