"""Fills ribbons' triangles in numpy, by the same rules as OpenGL. Blits cannot bend or taper."""

from itertools import pairwise

import numpy as np
import pygame

from ..arrays import Array, cross, expand
from ..drawing.batch import Ribbons
from .base import Camera, strip_mesh

_PIXELS_AT_ONCE = 2**17


def draw_ribbons(surface: pygame.Surface, ribbons: Ribbons, camera: Camera) -> None:
    """The surface must have 32 bits to a pixel."""
    corners, colors, glow, triangles = strip_mesh(ribbons)
    clip = surface.get_clip()
    # Less half a pixel, so that pixel centers are at whole numbers.
    points = (corners.T - np.array([[camera.x], [camera.y]])) * camera.zoom - 0.5
    triangles = triangles.T
    x, y = points.take(triangles, axis=1)
    first = np.ceil(y.min(axis=0)).clip(clip.top, clip.bottom)
    rows = np.ceil(y.max(axis=0)).clip(clip.top, clip.bottom) - first
    columns = np.ceil(x.max(axis=0)).clip(clip.left, clip.right)
    columns -= np.ceil(x.min(axis=0)).clip(clip.left, clip.right)
    area = cross(*(np.stack([x[k] - x[0], y[k] - y[0]]) for k in (1, 2)))
    is_visible = colors[:, 3].take(triangles).any(axis=0)
    shown = np.flatnonzero((rows * columns > 0) & (np.abs(area) > 1e-6) & is_visible)
    if not len(shown):
        return

    # What varies over a triangle: premultiplied color in the surface's order, and the way across.
    values = np.empty((5, len(colors)), np.float32)
    values[3], values[4] = colors[:, 3], np.arange(len(colors)) % 2
    values[:3] = (colors.T[:3] if surface.get_shifts()[0] == 0 else colors.T[2::-1]) * values[3]
    values[:3] /= 255
    values[3] *= 1 - glow
    work = (rows + np.minimum(rows * columns, np.abs(area)))[shown].cumsum()
    cuts = work.searchsorted(np.arange(_PIXELS_AT_ONCE, work[-1], _PIXELS_AT_ONCE))
    for start, end in pairwise([0, *cuts.tolist(), len(shown)]):
        part = shown[start:end]
        spans = _spans(x[:, part], y[:, part], first[part], rows[part], clip)
        corner_values = values.take(triangles[:, part], axis=1)
        _fill(surface, ribbons, x[:, part], y[:, part], area[part], corner_values, *spans)


def _spans(x: Array, y: Array, first: Array, rows: Array, clip: pygame.Rect) -> tuple[Array, ...]:
    """For each row of pixels in each triangle: the triangle, the row, its start and its length."""
    order = y.argsort(axis=0)
    (x0, x1, x2), (y0, y1, y2) = (np.take_along_axis(axis, order, 0) for axis in (x, y))
    slopes = [(x2 - x0, y2 - y0), (x1 - x0, y1 - y0), (x2 - x1, y2 - y1)]
    edges = np.stack([first, x0, y0, x1, y1, *(dx / np.maximum(dy, 1e-9) for dx, dy in slopes)])
    triangle, offset = expand(rows.astype(np.intp))
    first, x0, y0, x1, y1, long, upper, lower = edges.take(triangle, axis=1)
    row = first + offset
    one = x0 + long * (row - y0)
    other = np.where(row < y1, x0 + upper * (row - y0), x1 + lower * (row - y1))
    start, end = np.ceil([np.minimum(one, other), np.maximum(one, other)]).clip(
        clip.left, clip.right
    )
    kept = np.flatnonzero(end > start)
    return triangle[kept], *(a[kept].astype(np.intp) for a in (row, start, end - start))


def _fill(
    surface: pygame.Surface,
    ribbons: Ribbons,
    x: Array,
    y: Array,
    area: Array,
    values: Array,
    *spans: Array,
) -> None:
    triangle, row, start, length = spans
    if not len(triangle):
        return
    (dx1, dx2), (dy1, dy2) = (x[1:] - x[0]) / area, (y[1:] - y[0]) / area
    rise1, rise2 = values[:, 1] - values[:, 0], values[:, 2] - values[:, 0]
    per_x, per_y = (
        slope.astype(np.float32).take(triangle, axis=1)
        for slope in (rise1 * dy2 - rise2 * dy1, rise2 * dx1 - rise1 * dx2)
    )
    at_start = values[:, 0].take(triangle, axis=1)
    at_start += per_x * (start - x[0, triangle]).astype(np.float32)
    at_start += per_y * (row - y[0, triangle]).astype(np.float32)

    span, offset = expand(length)
    place = (row * (surface.get_pitch() // 4) + start).take(span) + offset
    # By pixel, and within a pixel in the order drawn.
    order = np.sort(place << 32 | np.arange(len(place)))
    place, order = order >> 32, order & 0xFFFFFFFF
    span, offset = span.take(order), offset.take(order).astype(np.float32)
    fragments = per_x.take(span, axis=1)
    fragments *= offset
    fragments += at_start.take(span, axis=1)
    source = fragments[:4].clip(0, 255)
    if ribbons.soft:
        # As with mipmaps, the fade flattens out in a ribbon that is too thin to show it.
        contrast = np.maximum(0.5 - 2 * (per_x[4] ** 2 + per_y[4] ** 2), 0).take(span)
        source *= 0.5 - contrast * np.cos(fragments[4] * np.float32(2 * np.pi))
    _blend(surface, place, source, ribbons.blend)


def _blend(surface: pygame.Surface, place: Array, source: Array, blend: str) -> None:
    """Each fragment scales its pixel and adds to it. `place` is sorted, and may repeat."""
    is_first = np.diff(place, prepend=-1) > 0
    starts, pixel = np.flatnonzero(is_first), is_first.cumsum() - 1
    kept = 1 - source[3:] / 255
    if blend in ("add", "screen"):
        source[3] = 0
    if blend == "screen":
        kept = 1 - source / 255
    if blend == "multiply":
        kept = np.vstack([kept + source[:3] / 255, kept])
        source[:3] = 0

    pixels = np.frombuffer(surface.get_buffer(), np.uint32)  # pyright: ignore[reportCallIssue, reportArgumentType]
    place = place.take(starts)
    under = pixels.take(place).view(np.uint8).reshape(-1, 4)
    result = under.T.astype(np.float32, order="C")
    if blend != "add":
        # Sums of logarithms give the product of all later scalings, with no loop over depth.
        logs = np.log(np.maximum(kept, 1e-4))
        running = logs.cumsum(axis=1, dtype=np.float64)
        at_end = running.take(np.append(starts[1:], len(pixel)) - 1, axis=1)
        source *= np.exp((at_end.take(pixel, axis=1) - running).astype(np.float32))
        result *= np.exp(np.diff(at_end, prepend=0).astype(np.float32))
    for channel, added, total in zip(under.T, source, result, strict=True):
        total += np.bincount(pixel, added)
        channel[:] = np.minimum(total + 0.5, 255)
    pixels[place] = under.view(np.uint32)[:, 0]
