"""A grid of solid tiles, as a world's level."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from .. import limits
from ..arrays import Array, dot, expand
from ..errors import EffectError, brief
from .outline import Outline, Touch

_EMPTY_CHARACTERS = " .0"
_SIDES = np.array(
    [[0, -1, 0, 0, 1, 0], [0, 1, 0, 1, 1, 1], [-1, 0, 0, 0, 0, 1], [1, 0, 1, 0, 1, 1]]
).T
"""For a cell's top, bottom, left and right: the way to the neighbor there, and the side's ends."""
_AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]).T


class Tiles:
    """Square tiles, with the top left corner of the first at (x, y). Truthy cells are solid.

    A row may also be text, in which a space, a dot and a zero are empty. Short rows end in empty
    cells. `tiles[row, column]` reads or changes a cell, or with slices many, at any time.
    """

    def __init__(self, rows: Any, size: float = 32, x: float = 0, y: float = 0) -> None:
        self._cells = _solid_cells(rows)
        self._size = _number("size", size, 1)
        self._corner = np.array(
            [[_number("x", x, -limits.PIXELS)], [_number("y", y, -limits.PIXELS)]]
        )

    @property
    def size(self) -> float:
        """The side of a tile, in pixels."""
        return self._size

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, and columns."""
        return len(self._cells), self._cells.shape[1]

    def __getitem__(self, place: Any) -> Any:
        found = self._cells[place]
        return found if np.ndim(found) else bool(found)

    def __setitem__(self, place: Any, solid: Any) -> None:
        self._cells[place] = solid

    def __deepcopy__(self, memo: object) -> Self:
        return self  # a copy of a world is in the same level


def _number(name: str, value: Any, least: float) -> float:
    if isinstance(value, int | float | np.number) and least <= value <= limits.PIXELS:
        return float(value)
    reason = f"it should be a number from {least} to {limits.PIXELS}"
    raise EffectError(f"{brief(value)} is not allowed: {reason}", (name,))


def _solid_cells(rows: Any) -> Array:
    lines = rows.strip("\r\n").splitlines() if isinstance(rows, str) else rows
    try:
        shape = len(lines), max(map(len, lines), default=0)
        if shape[0] * shape[1] > limits.TILES:
            raise EffectError(
                f"{shape[0]} by {shape[1]} tiles are not allowed: the most is {limits.TILES}"
            )
        cells = np.zeros(shape, bool)
        for cells_in_row, line in zip(cells, lines, strict=True):
            cells_in_row[: len(line)] = _solid_row(line)
    except EffectError:
        raise
    except (TypeError, ValueError):
        reason = f"{brief(rows)} is not allowed: it should be a list of rows of cells"
        raise EffectError(reason, ("rows",)) from None
    return cells


def _solid_row(line: Sequence[Any]) -> Any:
    if isinstance(line, str):
        return [character not in _EMPTY_CHARACTERS for character in line]
    return line if isinstance(line, np.ndarray) else list(map(bool, line))


class TileSolids:
    """Tiles as an obstacle: a zone and its outline in one. It looks only at cells near each path.

    Only a side that faces an empty cell is a wall, so there are no seams to catch on.
    """

    has_inner_edges = False

    def __init__(self, tiles: Tiles) -> None:
        self.cells, self.size, self.corner = tiles._cells, tiles._size, tiles._corner
        self._extent = np.array(self.cells.shape[::-1])[:, None]
        self.bounds = self.corner[:, 0], (self.corner + self._extent * self.size)[:, 0]

    def contains(self, points: Array) -> Array:
        return self._is_solid(self._cell_at(points))

    encloses = contains

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """For points in solid cells: the closest spot in an empty neighbor, or else the point."""
        best, least = points.astype(float), np.full(points.shape[1], np.inf)
        for step in _AROUND.T:
            cell = self._cell_at(points) + step[:, None]
            low = self.corner + cell * self.size
            spot = points.clip(low, low + self.size)
            squared = np.where(self._is_solid(cell), np.inf, dot(spot - points, spot - points))
            np.copyto(best, spot, where=squared < least)
            np.minimum(least, squared, out=least)
        return best, np.sqrt(dot(best - points, best - points))

    def touches(self, origin: Array, path: Array, radius: Array) -> Iterator[Touch]:
        query, cell = self._swept_cells(
            (origin - self.corner) / self.size, path / self.size, radius / self.size
        )
        is_solid = self._is_solid(cell)
        query, cell = query[is_solid], cell[:, is_solid]
        faces_out = ~self._is_solid(cell[..., None] + _SIDES[:2, None])
        pair, side = faces_out.nonzero()
        starts, ends = (
            self.corner + (cell[:, pair] + _SIDES[k : k + 2, side]) * self.size for k in (2, 4)
        )
        who = query[pair]
        swept = origin[:, who], path[:, who], radius[who]
        for touch in Outline(starts, ends).touch_segments(np.arange(len(who)), *swept):
            yield touch._replace(who=who[touch.who])

    def _swept_cells(self, start: Array, path: Array, radius: Array) -> tuple[Array, Array]:
        """Pairs of a disc's index and a cell that it may reach. All lengths are in tiles."""
        ends = start[1], start[1] + path[1]
        query, row = _spans(np.minimum(*ends) - radius, np.maximum(*ends) + radius, len(self.cells))
        start, path, radius = start[:, query], path[:, query], radius[query]
        # The part of the path that is within reach of the row.
        climb = np.where(abs(path[1]) < 1e-12, 1e-12, path[1])
        edges = row - radius, row + 1 + radius
        ends = [start[0] + path[0] * ((edge - start[1]) / climb).clip(0, 1) for edge in edges]
        columns = self.cells.shape[1]
        pair, column = _spans(np.minimum(*ends) - radius, np.maximum(*ends) + radius, columns)
        return query[pair], np.stack([column, row[pair]])

    def _cell_at(self, points: Array) -> Array:
        cell = np.floor((points - self.corner) / self.size)
        return np.fmin(np.fmax(cell, -2), self._extent + 1).astype(np.intp)

    def _is_solid(self, cell: Array) -> Array:
        x, y = cell
        found = (x >= 0) & (x < self.cells.shape[1]) & (y >= 0) & (y < len(self.cells))
        found[found] = self.cells[y[found], x[found]]
        return found


def _spans(low: Array, high: Array, count: int) -> tuple[Array, Array]:
    """For ranges from `low` to `high`: pairs of a range's index and a cell below `count` in it."""
    first, stop = (
        np.fmin(np.fmax(np.floor(end), 0), count).astype(np.intp) for end in (low, high + 1)
    )
    span, place = expand(np.maximum(stop - first, 0))
    return span, first[span] + place
