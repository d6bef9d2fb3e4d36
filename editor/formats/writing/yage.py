"""A config for @yagejs/particles."""

import math

import numpy as np

from ....engine import Zone
from ....engine.arrays import Array
from ....engine.model.colors import hex_color
from ....engine.model.files import format_json
from ....engine.zones import Disc
from ..curves import TIMES, Data, Span, middle, scaled, tidy
from .emission import WavePattern, note_first_particle, reduce_emission
from .images import SaveImage
from .layer import LayerExport
from .life_curves import LifeCurve
from .looks import Appearance, fading
from .motion import Forces, Launch, birthplace, spawn_box, steady_turning

_RADIANS = math.pi / 180
_LATER_KEYS = {
    "alphaFadeIn": ("look.alpha", "particles do not fade in"),
    "alphaFadeOut": ("look.alpha", "particles do not fade out"),
    "blendMode": ("look.blend", "it draws with the normal blend"),
    "radialSpeed": ("speed", "particles start at rest"),
    "simulationSpace": ("space", "particles do not follow the emitter"),
    "spawnOffset.radius": ("zone", "all particles start at the center"),
}
"""Keys that came after release 0.5.0, with our field and what happens without them."""


def write_yage(out: LayerExport, save_image: SaveImage) -> str:
    layer, waves, forces = out.layer, reduce_emission(out), Forces(out)
    look = Appearance(out, forces.pace)
    image, offset = look.one_image(), _spawn_offset(out, birthplace(out, waves.zone))
    launch = Launch.of(out, waves.zone)
    # The runtime's radial speed points away from the emitter, not from the zone's center.
    is_centered = bool(offset) and not (waves.zone.x or waves.zone.y or layer.x or layer.y)
    is_radial = launch.is_outward and is_centered and not any(launch.angle)
    launch = launch if is_radial else launch.fixed(out, waves.zone)
    speed, (x, y), drag = forces.fitted(launch.speed, with_drag=True)
    rotation, spin, _ = steady_turning(out)
    if look.shows_rotation and (layer.look.follows_motion or layer.look.align == "launch"):
        out.notes.approximated("look.align", "sprites keep the average direction of the launch")
        rotation = scaled(rotation, 1, middle(launch.angle))
    config = {
        "texture": save_image(image),
        "maxParticles": waves.most,
        "rate": _rate(out, waves),
        "lifetime": out.lifetime,
        "radialSpeed" if is_radial else "speed": speed,
        "angle": scaled(launch.angle, _RADIANS),
        "rotation": scaled(rotation, _RADIANS),
        "rotationSpeed": scaled(spin, _RADIANS),
        "scale": _over_life(out, look.width * (1 / image.shape[1]), "look.scale", look.alpha.mean),
        **_alpha(out, look.alpha),
        "tint": _tint(out, look),
    }
    out.kept.add("space")
    optional = {
        "gravity": (x or y) and {"x": x, "y": y},
        "damping": 1 - math.exp(-min(drag, 15)),
        "spawnOffset": offset,
        "blendMode": look.blend != "normal" and look.blend,
        "simulationSpace": layer.space == "local" and "local",
    }
    if drag > 15:
        out.notes.approximated(forces.slowing[0], "it is stronger than damping can be")
    config |= {key: value for key, value in optional.items() if value}
    _note_early_release(out, {*config, *(f"spawnOffset.{key}" for key in offset)})
    return format_json(tidy(config))


def _note_early_release(out: LayerExport, keys: set[str]) -> None:
    """Adds a note for each key that yage 0.5.0 ignores."""
    message = "yage 0.5.0 hangs sprites from their top left corner, and turns them about it"
    out.notes.about_effect("look.sprite", message)
    for key, (field, outcome) in _LATER_KEYS.items():
        if key in keys:
            out.notes.approximated(field, f"yage 0.5.0 ignores {key}, so {outcome}")


def _rate(out: LayerExport, waves: WavePattern) -> float:
    if waves.is_stream:
        note_first_particle(out, waves, at_once=False)
    if waves.is_stream and waves.number is not None:
        stop = f"call stop() after {waves.number * waves.interval:.3g} s"
        out.notes.approximated("loop", f"a config cannot end its own emission: {stop}")
    if not waves.is_stream:
        every = "" if waves.number == 1 else f" every {waves.interval:g} s"
        burst = f"for the real thing, call burst({waves.size}, x, y){every} in place of emit()"
        out.notes.approximated("counters", f"bursts become a steady rate: {burst}")
    return waves.size / out.life if waves.number == 1 else waves.rate


def _spawn_offset(out: LayerExport, zone: Zone) -> Data:
    layer = out.layer
    if type(zone) is Disc and zone.aspect == 1 and not (zone.x or zone.y or layer.x or layer.y):
        if zone.center_bias != 1 and zone.inner_radius < 0.7 * zone.radius:
            out.notes.approximated("zone", "births are denser toward the center of the disc")
        angle = scaled((zone.start_angle, zone.start_angle + zone.arc), _RADIANS)
        return {"radius": (zone.inner_radius, zone.radius), "angle": angle}
    x, y = spawn_box(out, zone)
    x, y = scaled(x, 1, layer.x), scaled(y, 1, layer.y)
    return {"x": x, "y": y} if any(x + y) else {}


def _over_life(
    out: LayerExport, curve: LifeCurve, field: str, weights: Array | None = None
) -> Span | Data:
    if curve.is_constant:
        return curve.span_at(0)
    start, end, is_exact = curve.as_ramp(1 if weights is None else np.inf, weights)
    if not is_exact:
        out.notes.approximated(field, "it becomes a straight line from birth to death")
    return {"start": start, "end": end}


def _alpha(out: LayerExport, alpha: LifeCurve) -> Data:
    """The keys for opacity. The runtime has the same fades, so they are taken out of the curve."""
    look = out.layer.look
    fades = {"alphaFadeIn": look.fade_in, "alphaFadeOut": look.fade_out}
    if out.layer.lifetime is not None and any(fades.values()):
        plain = LifeCurve.of(look.alpha, TIMES).clamped()
        if alpha.matches(plain * fading(look)):
            fades = {key: share for key, share in fades.items() if share}
            return {"alpha": _over_life(out, plain, "look.alpha")} | fades
    peak = int(alpha.mean.argmax())
    if not 0 < peak < len(TIMES) - 1 or alpha.mean[0] > 0.1 * alpha.mean[peak]:
        return {"alpha": _over_life(out, alpha, "look.alpha")}
    out.notes.approximated("look.alpha", "it becomes a fade in, then a straight line")
    end = alpha.span_at(-1)
    return {"alpha": {"start": alpha.span_at(peak), "end": end}, "alphaFadeIn": TIMES[peak]}


def _tint(out: LayerExport, look: Appearance) -> int:
    if not all(channel.is_constant and not channel.is_random for channel in look.channels):
        out.notes.approximated("look.color", "there can be only one tint: the average is kept")
    weights = look.alpha.mean + 0.01
    return int(hex_color([np.average(c.mean, weights=weights) for c in look.channels])[1:], 16)
