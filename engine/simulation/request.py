"""An order for particles, from a counter, a parent particle or a call to `burst`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..arrays import Amount, Array

if TYPE_CHECKING:
    from ..model.emitter import Emitter
    from ..zones import Zone


@dataclass(slots=True)
class Request:
    """Several events, each of which makes some particles. Arrays have a column per event."""

    owner: Array
    count: Array
    key: Array
    """An event's kth particle takes all its chance from `key + k`."""
    remaining: Amount = 0.0
    """The fraction of the step still to come when the first is born."""
    gap: Amount = 0.0
    """The fraction of the step between one wave and the next."""
    wave: int = 1
    """How many are born at each instant."""
    even: bool = False
    one_per_copy: bool = False
    """Whether no copy has two events, which makes it simpler to share out the room."""
    zone: Zone | None = None
    phase: Amount = None
    """Where each copy would be in its cycle at the end of the step, in steps."""
    recipe: Emitter | None = None
    """Birth values in place of the copy's own."""
    position: Array | None = None
    velocity: Array | None = None
    tint: Array | None = None
    scale: Array | None = None
