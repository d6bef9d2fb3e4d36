"""The one rectangle of the world that every frame shows."""

import math
from typing import NamedTuple

import numpy as np

from ...engine import EffectError
from ...engine.arrays import Array
from ...engine.model.bake import LARGEST_SIDE, Bake
from ...engine.render import Camera
from ..bounds import boxes, union
from .grid import Grid
from .plan import BakePlan, DrawList
from .progress import Progress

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

    def cuts_off(self, batches: DrawList, faintest: float = NOTICEABLE) -> bool:
        """Whether any one particle has `faintest` 255ths of opacity outside the frame."""
        found = boxes(batches, faintest) * self.zoom + np.tile(self.pivot, 2)
        return bool((found[:, :2] < -0.5).any() or (found[:, 2:] > np.add(self.size, 0.5)).any())

    def widened(self, margin: int) -> "Framing":
        (width, height), (x, y) = self.size, self.pivot
        size = width + 2 * margin, height + 2 * margin
        return Framing(size, (x + margin, y + margin), self.zoom)


def fixed_framing(settings: Bake) -> Framing | None:
    """The frame, if the settings alone decide it: they have a size, and no `fit`."""
    if settings.fit or not (size := settings.frame_size):
        return None
    zoom = settings.zoom or 1.0
    x, y = size[0] / 2 - settings.center_x * zoom, size[1] / 2 - settings.center_y * zoom
    x, y = round(x, 3), round(y, 3)  # or a center that is written short could lose a whole pixel
    return Framing(size, (math.floor(x), math.floor(y)) if settings.pixel_art else (x, y), zoom)


def choose_framings(plans: list[BakePlan], settings: Bake, progress: Progress) -> list[Framing]:
    """One for each plan. They share a zoom, so that a game can put them together again."""
    if size := settings.frame_size:
        check_size(size, max(plan.total for plan in plans), settings)
    if fixed := fixed_framing(settings):
        framings = [fixed] * len(plans)
    elif size:
        found = np.concatenate([_reach(plan, settings, progress) for plan in plans])
        framings = [_filling(_box(union(found)), size, settings)] * len(plans)
    else:
        found = [_box(_reach(plan, settings, progress)) for plan in plans]
        zoom = min(_zoom(box, t.total, settings) for box, t in zip(found, plans, strict=True))
        framings = [_around(box, zoom, settings) for box in found]
    pixels = 0
    for plan, framing in zip(plans, framings, strict=True):
        check_size(framing.size, plan.total, settings)
        pixels += plan.total * math.prod(framing.size)
    if pixels > LARGEST_SIDE**2:
        reason = f"the {len(plans)} groups are past the limit of {LARGEST_SIDE**2} pixels in all"
        raise EffectError(f"{reason}: lower the frames, size or zoom")
    return framings


def _zooms(settings: Bake) -> tuple[float, ...]:
    """Those that a frame with no size may have, from the best."""
    return (
        (1.0, *_ZOOMS)
        if settings.zoom is None and not settings.pixel_art
        else (settings.zoom or 1.0,)
    )


def _reach(plan: BakePlan, settings: Bake, progress: Progress) -> Array:
    """One row around all that shows in any frame, or no row."""
    found = np.empty((0, 4))
    for _, frame, batches in plan.draw_lists(plan.frames, "Measuring", progress):
        found = union(np.concatenate([found, boxes(batches, 0.5)]))
        # The box only grows, so one that is already too large need not be measured further.
        if not settings.size and len(found) and frame % _CHECK_EVERY == 0:
            least = _around(found[0], _zooms(settings)[-1], settings).size
            check_size(least, plan.total, settings, "{} frames of at least {}")
    return found


def _box(found: Array) -> Array:
    return found[0] if len(found) else np.array([-1.0, -1, 1, 1])


def _zoom(box: Array, frames: int, settings: Bake) -> float:
    *zooms, least = _zooms(settings)
    for zoom in zooms:
        sheet = Grid.of(frames, _around(box, zoom, settings).size, settings).size
        if max(sheet) <= _COMFORTABLE_SIDE:
            return zoom
    return least


def _margin(settings: Bake) -> int:
    return _MARGIN + settings.outline_room + settings.pixel_art  # snapping moves an edge a pixel


def _around(box: Array, zoom: float, settings: Bake) -> Framing:
    """The smallest frame around the box. Its pivot is on a whole pixel, to keep sprites sharp."""
    margin = _margin(settings)
    left, top = (math.floor(edge * zoom) - margin for edge in box[:2])
    right, bottom = (math.ceil(edge * zoom) + margin for edge in box[2:])
    return Framing((right - left, bottom - top), (-left, -top), zoom)


def _filling(box: Array, size: tuple[int, int], settings: Bake) -> Framing:
    margin = _margin(settings) + 0.5  # the pivot is rounded
    room = np.maximum(np.subtract(size, 2 * margin), 1)
    zoom = min(float((room / np.maximum(box[2:] - box[:2], 1e-3)).min()), 100)
    if settings.pixel_art and zoom > 1:
        zoom = math.floor(zoom)
    x, y = np.rint(np.divide(size, 2) - (box[:2] + box[2:]) / 2 * zoom).tolist()
    return Framing(size, (x, y), zoom)


def supersampling(framing: Framing, settings: Bake) -> int:
    """How many times larger to draw. Zoomed out, sparks thinner than a pixel would flicker."""
    wanted = min(math.ceil(1 / framing.zoom), 4, max(_COMFORTABLE_SIDE // max(framing.size), 1))
    return settings.supersample or wanted


def check_size(
    size: tuple[int, int], frames: int, settings: Bake, wording: str = "{} frames of {}"
) -> None:
    """Raises `EffectError` if that many frames of that size would pass a limit."""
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
