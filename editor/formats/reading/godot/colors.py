"""Converts a node's color, ramps, hue variation and modulate to a look's color and alpha."""

import numpy as np

from .....engine.arrays import Array
from .....engine.model.colors import hex_color
from ...curves import TIMES, Data, corners
from .ramps import to_linear
from .settings import Settings, value_of

_WHITE = (1, 1, 1, 1)
_LUMA = np.tile([0.299, 0.587, 0.114], (3, 1))
_QUARTER_TURN = np.array([[0.168, 0.33, -0.497], [-0.328, 0.035, 0.292], [1.25, -1.05, -0.203]])
"""Godot's matrix for rotating hue in YIQ space. Godot applies it transposed, and so do we."""
_SAMPLES = 25
"""How many values of a particle's random number are tried."""
_VISIBLE = 1.5 / 255
"""The smallest difference in a channel that counts."""


def paint(settings: Settings, is_subtracted: bool = False) -> Data:
    """Returns a look's `color` and `alpha`, in the simplest form that matches Godot's colors.

    That is one color, a gradient over life, a random point on a gradient, or a random blend of two
    gradients. `is_subtracted` inverts the colors, for a multiply blend to imitate subtraction.
    """
    colors = _colors(settings)
    if (colors[..., :3] > 1.2).any():
        settings.notes.approximated("color", "channels above 1 (overbright) are clamped to 1")
    colors = colors.clip(0, 1)
    if is_subtracted:
        colors[..., :3] = 1 - colors[..., :3]
    if np.ptp(colors, axis=0).max() < _VISIBLE:
        return {"color": _shade(colors[0])}
    rgb, alphas = colors[..., :3], colors[..., 3]
    alpha = value_of(_even_band(alphas).clip(0, 1))
    if np.ptp(rgb, axis=0).max() < _VISIBLE:
        return {"color": _shade(rgb[0]), "alpha": alpha}
    if np.ptp(rgb, axis=1).max() < _VISIBLE:
        by_random = _colors(settings, over_life=False)[:, 0, :3].clip(0, 1)
        shade = _shade(1 - by_random if is_subtracted else by_random)
        return {
            "color": shade | {"by": "random"} if isinstance(shade, dict) else shade,
            "alpha": alpha,
        }
    ends = _even_band(rgb)
    blends = ends[0] + (ends[1] - ends[0]) * np.linspace(0, 1, len(rgb))[:, None, None]
    if abs(blends - rgb).mean() > 0.03:
        key = "color_initial_ramp" if "color_initial_ramp" in settings.process else "hue_variation"
        settings.notes.approximated(key, "with a color ramp, it becomes a blend of two gradients")
    return {"color": {"between": [_shade(end.clip(0, 1)) for end in ends]}, "alpha": alpha}


def _colors(settings: Settings, over_life: bool = True) -> Array:
    """Returns the colors that Godot gives particles, indexed by random number, age and channel.

    Without `over_life`, the only age is birth, and the random number is sampled more finely.
    """
    process, node = settings.process, settings.node
    samples = np.linspace(0, len(TIMES) - 1, _SAMPLES if over_life else len(TIMES)).astype(int)
    moments = slice(None if over_life else 1)
    own = settings.ramp("color_ramp") * _base_color(settings)
    if (alpha := settings.curve("alpha_curve")) is not None:
        own[:, 3] *= alpha
    if (emission := settings.curve("emission_curve")) is not None:
        own[:, :3] *= 1 + emission[:, None]
    low, high = settings.band("hue_variation")[:, moments]
    if settings.is_cpu and not settings.is_godot_3 and "hue_variation_curve" not in process:
        low, high = low * 0, high * 0  # Godot 4 takes a missing curve for 0 here
    start = settings.ramp("color_initial_ramp")[samples, None]
    shares = TIMES[samples]
    if np.ptp(start, axis=0).any() and (high != low).any():
        settings.notes.approximated(
            "hue_variation", "it shares its random number with the initial ramp"
        )
    angle = 2 * np.pi * (low + np.outer(shares, high - low))
    if settings.is_cpu:
        colors = _hue_turned(own[moments] * np.ones_like(start), angle) * start
    else:
        colors = _hue_turned(own[moments] * start, angle)
    return colors * node.modulate * node.fields.numbers("self_modulate", *_WHITE)


def _base_color(settings: Settings) -> Array:
    """Returns the `color` property as the project's renderer shows it."""
    color = settings.process.numbers("color", *_WHITE)
    if settings.is_cpu or settings.is_godot_3 or not settings.fields.file.project.darkens_colors:
        return color
    return np.append(to_linear(color[:3]), color[3])


def _hue_turned(colors: Array, angle: Array) -> Array:
    """Rotates the hue of colors by `angle`, in radians."""
    rgb, angle = colors[..., :3], angle[..., None]
    gray, aside = (np.einsum("dti,ij->dtj", rgb, matrix) for matrix in (_LUMA, _QUARTER_TURN))
    turned = gray + (rgb - gray) * np.cos(angle) + aside * np.sin(angle)
    return np.concatenate([turned, colors[..., 3:]], axis=-1)


def _even_band(values: Array) -> Array:
    """Fits a straight line along the first axis, by least squares, and returns its two ends."""
    place = np.linspace(-1, 1, len(values))
    slope = np.einsum("d,d...->...", place, values) / np.square(place).sum()
    return np.array([values.mean(axis=0) - slope, values.mean(axis=0) + slope])


def _shade(colors: Array) -> str | Data:
    """Converts a color for each of `TIMES` to a gradient, or to one color if they are all alike."""
    if np.ptp(colors, axis=0).max() < _VISIBLE:
        return hex_color(colors[0])
    return {"stops": [{"t": TIMES[k], "color": hex_color(colors[k])} for k in corners(colors.T)]}
