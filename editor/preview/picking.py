"""Which layer the user sees at a point. The layers are drawn, so that only what shows counts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ...engine import Batch, Ribbons
from ...engine.render.base import Camera, open_renderer
from ..worker import Checkpoint

_PATCH = (9, 9)
"""Screen pixels round the point, so that a small spark can be hit."""
_FAINTEST = 8
"""Out of 255. A layer that is fainter than this cannot be picked."""
_SHARE_OF_STRONGEST = 0.5


def layer_at(
    batches: Sequence[Batch | Ribbons], point: complex, zoom: float, checkpoint: Checkpoint
) -> str | None:
    """The name of the frontmost layer at a point. One far fainter than another is skipped."""
    camera = Camera.centered(_PATCH, point.real, point.imag, zoom)
    strengths: list[tuple[str, int]] = []
    with open_renderer("software") as renderer:
        for name, layer in groupby(batches, lambda batch: batch.emitter):
            checkpoint()
            # Multiplying leaves no mark on a clear picture.
            drawn = [replace(b, blend="normal") if b.blend == "multiply" else b for b in layer]
            strengths.append((name, int(renderer.render(drawn, _PATCH, camera).max())))
    strongest = max((strength for _, strength in strengths), default=0)
    least = max(strongest * _SHARE_OF_STRONGEST, _FAINTEST)
    return next((name for name, strength in reversed(strengths) if strength >= least), None)
