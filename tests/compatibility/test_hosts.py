"""Games in other engines keep working. A line of `hosts.txt` is never changed or removed."""

import re
from pathlib import Path

PLAYER = Path(__file__).parents[2] / "player"
PROMISED = set(Path(__file__).with_name("hosts.txt").read_text("utf-8").splitlines())
DECLARATIONS = {
    "c": ("core/include/motefx.h", r"^MFX_API ([^;]+);"),
    "godot": (
        "godot/addon/motefx_[2p]*.gd",
        r"^(?:@export.*? )?((?:func|var|signal) [a-z]\w*)",
    ),
    "love": ("love/motefx/*.lua", r"^function ((?:[A-Z]\w+:|motefx\.)[a-z]\w*)"),
    "web": (
        "web/src/*.ts",
        r"^export (?:async )?(?:class|function) (\w+)|^  (?:get |readonly )?([a-z]\w*)[(:?]",
    ),
}
WEB_MODULES = {"copy", "index", "level", "pack", "phaser", "pixi", "webgl", "world"}


def offered():
    for host, (files, pattern) in DECLARATIONS.items():
        for file in PLAYER.glob(files):
            if host == "web" and file.stem not in WEB_MODULES:
                continue
            for found in re.finditer(pattern, file.read_text("utf-8"), re.MULTILINE):
                yield " ".join([host, file.stem, *found[found.lastindex].split()])


def test_everything_promised_is_still_declared():
    assert {line.split()[0] for line in PROMISED} == set(DECLARATIONS)
    assert sorted(PROMISED - set(offered())) == []


def test_every_function_of_the_c_header_is_promised():
    assert sorted({line for line in offered() if line.startswith("c ")} - PROMISED) == []
