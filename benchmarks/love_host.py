"""Times updating and drawing inside LÖVE, with motefx's library or with its own particles."""

import json
import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from motefx.editor.packs.writing import pack_bytes

from .release import ROOT
from .sides import Side, love
from .timing import Turns
from .workloads import fountain


def frames(is_motefx: bool, count: int, variants: int = 1) -> Turns:
    side = love(count, variants=variants)
    settings = side.environment | {"DRAW": "1", "GALLIUM_NOOP": "1"}
    with TemporaryDirectory() as scratch:
        if is_motefx:
            build = runpy.run_path(str(ROOT / "scripts" / "dist.py"))["build"]
            folder = build("love", Path(scratch), here_only=True)
            effects = {str(number): fountain(count, variant=number) for number in range(variants)}
            (folder / "fountains.mfx").write_bytes(pack_bytes(effects))
            settings["PACKAGE"] = str(folder)
        with Side(side.command, settings).start() as game:
            assert game.stdout
            while True:
                print(file=game.stdin, flush=True)
                yield json.loads(game.stdout.readline()) | {"stated": count * variants}
