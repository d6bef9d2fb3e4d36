"""Builds the player for every engine and platform, from any one machine, into dist/."""

import argparse
import runpy
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOSTS = sorted(path.parent.name for path in (ROOT / "player").glob("*/package.py"))
"""Each has a `package(folder, targets)` that fills an empty folder."""


def build(host: str, folder: Path, here_only: bool = False) -> Path:
    """Replaces the host's own folder within `folder`, and gives it."""
    player = runpy.run_path(str(ROOT / "player" / "build.py"))
    targets = [player["host_target"]()] if here_only else list(player["TARGETS"])
    output = folder / host
    if output.exists():
        shutil.rmtree(output)
    output.mkdir(parents=True)
    runpy.run_path(str(ROOT / "player" / host / "package.py"))["package"](output, targets)
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hosts", nargs="*", metavar="HOST", help=f"any of: {', '.join(HOSTS)}")
    parser.add_argument("--here-only", action="store_true", help="for this machine's platform only")
    arguments = parser.parse_args()
    if unknown := set(arguments.hosts) - set(HOSTS):
        parser.error(f"{min(unknown)} is not one of: {', '.join(HOSTS)}")
    for host in arguments.hosts or HOSTS:
        print(f"Built {build(host, ROOT / 'dist', arguments.here_only)}", flush=True)


if __name__ == "__main__":
    main()
