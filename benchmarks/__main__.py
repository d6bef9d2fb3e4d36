"""Measures motefx beside its last release and LÖVE, and prints Markdown tables."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase

import numpy as np

from . import release
from .cases import TABLES
from .rows import HEADER, Case
from .sides import measure

PAGE = release.ROOT / "docs" / "performance.md"
EDITOR = "editor"
UNPUBLISHED = {"love", "looks", "control"}
"""Tables that only check targets, and have no place in the page."""


def choose(patterns: list[str]) -> dict[str, dict[str, Case]]:
    """The cases that the patterns name, by table. The editor's table has none to choose among."""
    chosen: dict[str, dict[str, Case]] = {}
    for pattern in patterns:
        found = {EDITOR: {}} if fnmatchcase(EDITOR, pattern) else {}
        for table, cases in TABLES.items():
            for name, case in cases.items():
                if pattern == table or fnmatchcase(name, pattern):
                    found.setdefault(table, {})[name] = case
        if not found:
            sys.exit(f"No benchmark is named {pattern}. Choose from:\n{names()}")
        for table, cases in found.items():
            chosen.setdefault(table, {}).update(cases)
    return {table: chosen[table] for table in (*TABLES, EDITOR) if table in chosen}


def names() -> str:
    return "\n".join([*(f"  {table}: {' '.join(TABLES[table])}" for table in TABLES), "  editor"])


def with_block(page: str, name: str, text: str) -> str:
    """The page with new text between `<!-- NAME -->` and the next `<!-- end -->`."""
    marked = re.compile(f"(<!-- {name} -->).*?(<!-- end -->)", re.DOTALL)
    page, count = marked.subn(lambda marks: f"{marks[1]}\n\n{text}\n\n{marks[2]}", page)
    if count != 1:
        sys.exit(f"{PAGE} needs one place marked for the table {name}.")
    return page


def machine() -> str:
    system = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    return f"Measured with {system}, Python {platform.python_version()}, numpy {np.__version__}."


def compared(cases: dict[str, Case], missed: list[str]) -> Iterator[str]:
    """A table's lines, as they are measured. Adds the cases that miss a target to `missed`."""
    release.install()
    yield HEADER
    for name, case in cases.items():
        rows = case.compare(measure(case.sides, case.turns))
        yield from (line for line, _ in rows)
        if not all(holds for _, holds in rows):
            missed.append(name)


def editor() -> list[str]:
    """Times the editor in a real window, which is Xvfb's where Linux has no display."""
    is_headless = sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    xvfb = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"] * is_headless
    command = [*xvfb, sys.executable, "-m", "benchmarks.editor_speed"]
    return subprocess.check_output(command, cwd=release.ROOT, text=True).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog=f"tables and their cases:\n{names()}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", help="tables, cases or patterns such as 'level*'")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE.name}")
    arguments = parser.parse_args()
    chosen = choose(arguments.names or ["*"])
    if arguments.write and any(cases != TABLES.get(table, {}) for table, cases in chosen.items()):
        parser.error("--write takes whole tables")
    needs = {"love": "love", "love-host": "love", "godot": "godot", "web": "chromium"}
    for table, program in needs.items():
        if table in chosen and not shutil.which(program):
            print(f"Skipping the table {table}: `{program}` is not on the path.", file=sys.stderr)
            del chosen[table]

    print(machine())
    missed: list[str] = []
    for table, cases in chosen.items():
        print(f"\n## {table}\n", flush=True)
        lines = []
        for line in editor() if table == EDITOR else compared(cases, missed):
            print(line, flush=True)
            lines.append(line)
        if arguments.write and table not in UNPUBLISHED:
            page = with_block(PAGE.read_text(encoding="utf-8"), table, "\n".join(lines))
            PAGE.write_text(with_block(page, "machine", machine()), "utf-8", newline="\n")
    if missed:
        sys.exit(f"\nTargets are missed in: {' '.join(missed)}")


if __name__ == "__main__":
    main()
