"""Makes the other selected layers follow a drag of the current layer's position."""

from collections.abc import Iterable
from dataclasses import replace

from ...engine import Effect
from ...engine.errors import FieldPath
from ..layers.shared_fields import shared_paths
from .base import Handle
from .layer import tween_ends


def moved_together(before: Effect, after: Effect, handle: Handle, layers: Iterable[int]) -> Effect:
    """`after`, with the same position or tween end moved as far in each of the other `layers`.

    A layer without counters stays, since its particles are born wherever another layer's are.
    """
    if handle.role != "layer":
        return after
    start, end = _position(before, handle.path), _position(after, handle.path)
    if start is None or end is None or start == end:
        return after
    for path in shared_paths(before, handle.path, layers)[1:]:
        point = _position(before, path)
        if point is not None and before.emitters[int(path[1])].counters:
            point += end - start
            changes = {"x": round(point.real, 6), "y": round(point.imag, 6)}
            after = replace(handle, path=path).applied(after, changes)
    return after


def _position(effect: Effect, path: FieldPath) -> complex | None:
    layer = effect.emitters[int(path[1])]
    return tween_ends(layer).get(int(path[3])) if path[2] == "tweens" else complex(layer.x, layer.y)
