"""Converts particles between the Python engine's named arrays and the player's numbered rows."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..particles import storage as rows
from ..particles.storage import OPTIONAL, Storage
from . import api
from .effect import OwnColumn

CORE_ROWS = rows.OWNER
"""The player has the core's rows but the last, since each of its pools belongs to one copy."""


def _numbered(columns: list[OwnColumn], first: int) -> Iterator[tuple[OwnColumn, slice]]:
    for column in columns:
        first += math.prod(column.shape)
        yield column, slice(first - math.prod(column.shape), first)


OPTIONAL_ROWS = {
    str(column.name): span
    for column, span in _numbered([OwnColumn(n, c[1]) for n, c in OPTIONAL.items()], CORE_ROWS)
}


def row_count(own: list[OwnColumn]) -> int:
    return api.COLUMNS + sum(math.prod(column.shape) for column in own)


def to_storage(table: Array, present: int, own: list[OwnColumn]) -> Storage:
    """`table` and `present` are what `mfx_slot_export` gave."""
    count = table.shape[1]
    storage = Storage(count)
    storage.count = count
    storage.core[:CORE_ROWS], storage.core[rows.OWNER] = table[:CORE_ROWS], 0
    for name, span in OPTIONAL_ROWS.items():
        if present >> span.start & 1:
            column = storage.optional(name)
            values = table[span].view(np.int32) if column.dtype == np.int32 else table[span]
            column[:] = values.reshape(column.shape)
    for (name, shape), span in _numbered(own, api.COLUMNS):
        storage.extras.ensure(name, 0, shape)[:] = table[span].reshape(*shape, count)
    return storage


def to_table(storage: Storage, own: list[OwnColumn]) -> tuple[Array, int]:
    """The table and the bits of its columns, for `mfx_slot_import`. `storage` must be full."""
    table, present = np.zeros((row_count(own), storage.count), np.float32), 0
    table[:CORE_ROWS] = storage.core[:CORE_ROWS]
    for name, span in OPTIONAL_ROWS.items():
        if (column := storage.extras.get(name)) is not None:
            table[span] = column.view(np.float32) if column.dtype == np.int32 else column
            present |= 2**span.stop - 2**span.start
    for (name, shape), span in _numbered(own, api.COLUMNS):
        if (column := storage.extras.get(name)) is not None and column.shape[:-1] == shape:
            table[span] = column.reshape(-1, storage.count)
    return table, present
