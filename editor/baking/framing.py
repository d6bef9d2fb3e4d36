"""The one rectangle of the world that every frame shows."""

import math
from typing import NamedTuple

import numpy as np

from ...engine import EffectError
from ...engine.arrays import Array
from ...engine.model.bake import LARGEST_SIDE, Bake
from ...engine.render import Camera
from .bounds import boxes, union
from .progress import Progress
from .sheet import Grid
from .take import DrawList, Take

_COMFORTABLE_SIDE = 4096
"""Every current phone can load a texture this large."""
NOTICEABLE = 8
"""In 255ths of opacity. Cutting off anything fainter is not worth a warning."""
_MARGIN = 1
"""Clear pixels round a fitted frame, so that filtering never picks up its neighbor."""
_ZOOMS = (0.75, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05, 0.02, 0.01)
_CHECK_EVERY = 8


class Framing(NamedTuple):
    size: tuple[int, int]
    pivot: tuple[float, float]
    zoom: float

    def camera(self, supersample: int = 1) -> Camera:
        x, y = self.pivot
        return Camera(-x / self.zoom, -y / self.zoom, self.zoom * supersample)

    def clips(self, batches: DrawList, faintest: float = NOTICEABLE) -> bool:
        """Whether any one particle has `faintest` 255ths of opacity outside the frame."""
        found = boxes(batches, faintest) * self.zoom + np.tile(self.pivot, 2)
        return bool((found[:, :2] < -0.5).any() or (found[:, 2:] > np.add(self.size, 0.5)).any())

    def widened(self, margin: int) -> "Framing":
        (width, height), (x, y) = self.size, self.pivot
        size = width + 2 * margin, height + 2 * margin
        return Framing(size, (x + margin, y + margin), self.zoom)


def placed_framing(size: tuple[int, int], settings: Bake) -> Framing:
    """A frame of this size, round the settings' center and at their zoom."""
    zoom = settings.zoom or 1.0
    x, y = size[0] / 2 - settings.center_x * zoom, size[1] / 2 - settings.center_y * zoom
    x, y = round(x, 3), round(y, 3)  # or a center that is written short could lose a whole pixel
    return Framing(size, (math.floor(x), math.floor(y)) if settings.pixel_art else (x, y), zoom)


def frame_take(take: Take, settings: Bake, progress: Progress) -> Framing:
    size = settings.frame_size
    if size:
        check_size(size, take.frames, settings)
    if size and not settings.fit:
        return placed_framing(size, settings)

    shrinks = settings.zoom is None and not settings.pixel_art
    least_zoom = _ZOOMS[-1] if shrinks else settings.zoom or 1.0
    found = np.empty((0, 4))
    for index, batches in enumerate(take.draw_lists(take.frames, "Measuring", progress)):
        found = union(np.concatenate([found, boxes(batches, 0.5)]))
        # The box only grows, so one that is already too large need not be measured further.
        if not size and len(found) and index % _CHECK_EVERY == 0:
            least = _around(found[0], least_zoom, settings).size
            check_size(least, take.frames, settings, "{} frames of at least {}")
    box = found[0] if len(found) else np.array([-1.0, -1, 1, 1])
    if size:
        return _filling(box, size, settings)
    framing = _around(box, settings.zoom or 1.0, settings)
    if shrinks:
        framing = _shrunk(box, framing, take.frames, settings)
    check_size(framing.size, take.frames, settings)
    return framing


def _around(box: Array, zoom: float, settings: Bake) -> Framing:
    """The pivot is on a whole pixel, so that sprites drawn at their own size stay sharp."""
    margin = _MARGIN + settings.pixel_art  # snapping moves an edge by up to a pixel
    left, top = (math.floor(edge * zoom) - margin for edge in box[:2])
    right, bottom = (math.ceil(edge * zoom) + margin for edge in box[2:])
    return Framing((right - left, bottom - top), (-left, -top), zoom)


def _filling(box: Array, size: tuple[int, int], settings: Bake) -> Framing:
    margin = _MARGIN + settings.pixel_art + 0.5  # the pivot is rounded
    room = np.maximum(np.subtract(size, 2 * margin), 1)
    zoom = min(float((room / np.maximum(box[2:] - box[:2], 1e-3)).min()), 100)
    if settings.pixel_art and zoom > 1:
        zoom = math.floor(zoom)
    x, y = np.rint(np.divide(size, 2) - (box[:2] + box[2:]) / 2 * zoom).tolist()
    return Framing(size, (x, y), zoom)


def _shrunk(box: Array, framing: Framing, frames: int, settings: Bake) -> Framing:
    for zoom in _ZOOMS:
        if max(Grid.of(frames, framing.size, settings).size) <= _COMFORTABLE_SIDE:
            break
        framing = _around(box, zoom, settings)
    return framing


def supersampling(framing: Framing, settings: Bake) -> int:
    """Zoomed out, sparks are thinner than a pixel, and would flicker if drawn at that size."""
    wanted = min(math.ceil(1 / framing.zoom), 4, max(_COMFORTABLE_SIDE // max(framing.size), 1))
    return settings.supersample or wanted


def check_size(
    size: tuple[int, int], frames: int, settings: Bake, wording: str = "{} frames of {}"
) -> None:
    width, height = size
    what, side = wording.format(frames, f"{width}x{height}"), LARGEST_SIDE
    sheet = Grid.of(frames, size, settings).size
    if settings.format == "sheet" and max(sheet) > side:
        reason = f"{what} make a sheet of {sheet[0]}x{sheet[1]}, and the limit is {side}x{side}"
        raise EffectError(f"{reason}: lower the frames, size or zoom, or change the columns")
    if frames * width * height > side**2:
        reason = f"{what} are past the limit of {side**2} pixels in all"
        raise EffectError(f"{reason}: lower the frames, size or zoom")
    if max(size) * (settings.supersample or 1) > side:
        reason = f"a frame of {width}x{height}, supersampled {settings.supersample} times,"
        raise EffectError(f"{reason} is past the limit of {side} pixels on a side")
