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
    """Each column with the rows that it takes up, counting from `first`."""
    for column in columns:
        stop = first + math.prod(column.shape)
        yield column, slice(first, stop)
        first = stop


_OPTIONAL_COLUMNS = [OwnColumn(name, shape) for name, (_, shape, _) in OPTIONAL.items()]
OPTIONAL_ROWS = {str(column.name): span for column, span in _numbered(_OPTIONAL_COLUMNS, CORE_ROWS)}
"""The player's rows for each optional column."""


def row_count(own: list[OwnColumn]) -> int:
    return api.COLUMNS + sum(math.prod(column.shape) for column in own)


def to_storage(table: Array, present: int, own: list[OwnColumn]) -> Storage:
    """Builds a `Storage` from the table that `mfx_slot_export` has filled.

    `present` has a bit for each of the table's rows that is in use.
    """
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
    """The table for `mfx_slot_import`, and a bit for each row that is in use.

    The storage must have no spare capacity.
    """
    table, present = np.zeros((row_count(own), storage.count), np.float32), 0
    table[:CORE_ROWS] = storage.core[:CORE_ROWS]
    for name, span in OPTIONAL_ROWS.items():
        if (column := storage.extras.get(name)) is not None:
            table[span] = column.view(np.float32) if column.dtype == np.int32 else column
            present |= 2**span.stop - 2**span.start  # one bit for each of its rows
    for (name, shape), span in _numbered(own, api.COLUMNS):
        if (column := storage.extras.get(name)) is not None and column.shape[:-1] == shape:
            table[span] = column.reshape(-1, storage.count)
    return table, present
