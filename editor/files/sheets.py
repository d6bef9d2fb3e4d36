"""The grid of a baked sheet, which it carries inside it so that it can be used as a sprite."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from ...engine.model.files import read_bytes
from ...engine.model.sprite import Flipbook

KEYWORD = "motefx sheet"
"""Of the PNG's text chunk that holds a `SheetGrid`, as JSON."""
_UNREADABLE = (
    *(OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
    *(RecursionError, Image.DecompressionBombError),
)


class SheetGrid(NamedTuple):
    width: int
    height: int
    """The whole sheet's, which tell whether it has been cropped since."""
    columns: int
    rows: int
    frames: int
    padding: int
    fps: float
    loop: bool

    def flipbook(self) -> Flipbook:
        """A loop plays at its own rate, and a one-shot once over each life."""
        return Flipbook(
            columns=self.columns,
            rows=self.rows,
            count=None if self.frames == self.columns * self.rows else self.frames,
            mode="rate" if self.loop else "life",
            fps=self.fps,
            loop=self.loop,
        )


def grid_of(file: str) -> SheetGrid | None:
    """The grid of a sheet that motefx baked, if it is one that a flipbook can have.

    An image optimizer removes the text chunk, so the atlas beside the sheet serves too.
    """
    if file.startswith("data:") or not Path(file).is_file():
        return None
    with suppress(*_UNREADABLE), Image.open(file) as image:
        if text := image.info.get(KEYWORD):
            grid = SheetGrid(**json.loads(text))
        else:
            grid = _from_atlas(json.loads(read_bytes(Path(file).with_suffix(".atlas.json"))))
        if grid and (grid.width, grid.height) == image.size and grid.flipbook():
            return grid
    return None


def _from_atlas(atlas: Any) -> SheetGrid | None:
    meta, frames = atlas["meta"], [each["frame"] for each in atlas["frames"].values()]
    if meta["app"] != "motefx":
        return None
    first, second = frames[:2]
    across, down = second["x"] - first["x"], second["y"] - first["y"]
    gap = across - first["w"] if across else down - first["h"]
    width, height = meta["size"]["w"], meta["size"]["h"]
    columns, rows = (width + gap) // (first["w"] + gap), (height + gap) // (first["h"] + gap)
    return SheetGrid(width, height, columns, rows, len(frames), gap, meta["fps"], meta["loop"])
