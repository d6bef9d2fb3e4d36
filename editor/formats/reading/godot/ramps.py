"""Samples Godot's curves and gradients, and draws its gradient textures."""

import numpy as np

from .....engine import limits
from .....engine.arrays import Array
from ...curves import TIMES
from .resources import Resource, Unreadable, numbers_in

_CONSTANT, _CUBIC = 1, 2
_RADIAL, _SQUARE, _CONIC = 1, 2, 3
_REPEAT, _MIRROR = 1, 2
GRADIENT_TEXTURES = ("GradientTexture", "GradientTexture1D", "GradientTexture2D")


def curve_rows(resource: Resource) -> Array:
    """Samples a curve or a curve texture at `TIMES`, and returns rows for x, y and z."""
    if resource.kind == "Curve":
        return np.tile(_curve(resource), (3, 1))
    keys = {"CurveTexture": ["curve"] * 3, "CurveXYZTexture": ["curve_x", "curve_y", "curve_z"]}
    if resource.kind not in keys:
        raise Unreadable(f"motefx cannot read this {resource.kind} as a curve")
    curves = (resource.resource(key) for key in keys[resource.kind])
    return np.array([_curve(curve) if curve else np.ones_like(TIMES) for curve in curves])


def _curve(curve: Resource) -> Array:
    """Samples a `Curve`, whose segments are cubic Béziers, at `TIMES`.

    Each point is saved as five items: its position, its left and right slopes, and two modes.
    """
    data = curve.get("_data") or []
    try:
        points = zip(data[::5], data[1::5], data[2::5], strict=True)
        rows = [[*np.array(numbers_in(at)), left, right] for at, left, right in points]
        table = np.array(rows or [[0, 0, 0, 0]], float).reshape(len(rows) or 1, 4)
    except (TypeError, ValueError, KeyError):
        table = np.array(np.nan)
    if not (abs(table) <= 1e9).all():
        raise curve.refuse("_data", "points, each a Vector2 and four numbers")
    x, y, left, right = table[table[:, 0].argsort(kind="stable")].T
    before, after, t = _segments(x, TIMES)
    third = (x[after] - x[before]) / 3
    first, second = y[before] + right[before] * third, y[after] - left[after] * third
    u = 1 - t
    return u**3 * y[before] + 3 * u * u * t * first + 3 * u * t * t * second + t**3 * y[after]


def _segments(knots: Array, at: Array) -> tuple[Array, Array, Array]:
    """Returns the knots before and after each of `at`, and how far it is between them."""
    reached = knots.searchsorted(at, "right")
    before, after = (reached - 1).clip(min=0), reached.clip(max=len(knots) - 1)
    share = (at - knots[before]) / (knots[after] - knots[before]).clip(min=1e-9)
    return before, after, share.clip(0, 1)


def ramp_colors(resource: Resource) -> Array:
    """Samples a color ramp at `TIMES`, as RGBA. Godot reads a 2D texture along its diagonal."""
    if resource.kind == "Gradient":
        return _gradient(resource, TIMES)
    if resource.kind not in GRADIENT_TEXTURES:
        raise Unreadable(f"motefx cannot read this {resource.kind} as a gradient")
    colors = _fill(resource, TIMES, TIMES)
    return colors if resource.switch("use_hdr") else colors.clip(0, 1)


def gradient_picture(texture: Resource) -> Array:
    """Draws a gradient texture, as RGBA bytes."""
    width = {"GradientTexture": 2048, "GradientTexture1D": 256}.get(texture.kind, 64)
    width = int(texture.number("width", width))
    height = int(texture.number("height", 64 if texture.kind == "GradientTexture2D" else 1))
    if min(width, height) < 1 or width * height > limits.IMAGE_PIXELS // 4:
        raise Unreadable(f"a gradient of {width}×{height} is empty or too large")
    if max(width, height) > limits.IMAGE_SIDE:
        raise Unreadable(f"it is more than {limits.IMAGE_SIDE} pixels on a side")
    x, y = np.meshgrid(np.linspace(0, 1, width), np.linspace(0, 1, height))
    shades = np.rint(_own_gradient(texture, TIMES).clip(0, 1) * 255).astype(np.uint8)
    return shades[np.rint(_offsets(texture, x, y) * (len(TIMES) - 1)).astype(int)]


def _fill(texture: Resource, x: Array, y: Array) -> Array:
    """Returns a gradient texture's colors at these UV coordinates."""
    return _own_gradient(texture, _offsets(texture, x, y))


def _own_gradient(texture: Resource, at: Array) -> Array:
    """Samples the gradient that a texture holds, at these offsets."""
    if not (gradient := texture.resource("gradient")):
        raise Unreadable("it has no gradient")
    return _gradient(gradient, at)


def _offsets(texture: Resource, x: Array, y: Array) -> Array:
    """Returns the offset along a texture's gradient at each of these UV coordinates."""
    start = texture.numbers("fill_from", 0, 0)
    dx, dy = texture.numbers("fill_to", 1, 0) - start
    x, y, fill = x - start[0], y - start[1], texture.number("fill")
    if np.hypot(dx, dy) < 1e-6:
        return np.zeros_like(x)
    if fill == _RADIAL:
        offset = np.hypot(x, y) / np.hypot(dx, dy)
    elif fill == _SQUARE:
        offset = np.maximum(abs(x), abs(y)) / max(abs(dx), abs(dy))
    elif fill == _CONIC:
        offset = (np.arctan2(y, x) - np.arctan2(dy, dx)) / (2 * np.pi) % 1
    else:
        offset = (x * dx + y * dy) / (dx * dx + dy * dy)
    if (repeat := texture.number("repeat")) == _MIRROR:
        return 1 - abs(offset % 2 - 1)
    return offset % 1 if repeat == _REPEAT else offset.clip(0, 1)


def _gradient(gradient: Resource, at: Array) -> Array:
    """Samples a `Gradient` at these offsets, in its interpolation mode and color space."""
    offsets = gradient.numbers("offsets") if "offsets" in gradient else np.array([0.0, 1])
    given = gradient.numbers("colors") if "colors" in gradient else [0, 0, 0, 1, 1, 1, 1, 1]
    if len(given) % 4 or not len(given):
        raise gradient.refuse("colors", "four numbers for each color")
    colors = np.reshape(given, (-1, 4)).astype(float)
    # The colors decide the count, and an offset that is not listed is 0.
    offsets = np.concatenate([offsets, np.zeros(len(colors))])[: len(colors)]
    order = offsets.argsort(kind="stable")
    before, after, t = _segments(offsets[order], at)
    colors, t, mode = colors[order], t[:, None], gradient.number("interpolation_mode")
    if mode == _CONSTANT:
        return colors[before]
    space = gradient.number("interpolation_color_space")
    colors[:, :3] = _to_space(colors[:, :3], space)
    start, end = colors[before], colors[after]
    mixed = start + (end - start) * t
    if mode == _CUBIC:  # a Catmull-Rom spline
        earlier, later = (colors.take(k, axis=0, mode="clip") for k in (before - 1, after + 1))
        bend = (1 - t) * (2 * start - earlier - end) + t * (2 * end - start - later)
        mixed += t * (1 - t) * bend / 2
    mixed[:, :3] = _from_space(mixed[:, :3], space)
    return mixed


_LINEAR, _OKLAB = 1, 2
_RGB_TO_LMS = np.array(
    [[0.4122, 0.5363, 0.0515], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
)
"""Oklab's first step. Its last step is linear, so blending the cube roots of LMS is enough."""


def to_linear(rgb: Array) -> Array:
    """Converts sRGB to linear light."""
    return np.where(rgb < 0.04045, rgb / 12.92, ((abs(rgb) + 0.055) / 1.055) ** 2.4)


def _to_space(rgb: Array, space: float) -> Array:
    """Converts sRGB to the color space that a gradient blends in."""
    if space not in (_LINEAR, _OKLAB):
        return rgb
    linear = to_linear(rgb)
    return np.cbrt(np.einsum("ij,nj->ni", _RGB_TO_LMS, linear)) if space == _OKLAB else linear


def _from_space(values: Array, space: float) -> Array:
    """Converts from a gradient's color space back to sRGB."""
    if space not in (_LINEAR, _OKLAB):
        return values
    if space == _OKLAB:
        values = np.einsum("ij,nj->ni", np.linalg.inv(_RGB_TO_LMS), values**3)
    return np.where(values < 0.0031308, values * 12.92, 1.055 * abs(values) ** (1 / 2.4) - 0.055)
