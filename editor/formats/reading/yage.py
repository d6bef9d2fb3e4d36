"""Emitter configs of @yagejs/particles, saved as JSON. Their angles are in radians."""

import math

from ..curves import Data, Span, around, middle, scaled, span
from .pictures import sprite_of
from .pixi import read_blend
from .pixi_lists import read_color
from .source import Fields, Source, life_span, note_silence, showing_time

_SHAPES = {
    "pixel": "pixel",
    "circle": "circle",
    "softCircle": "soft_circle",
    "diamond": "diamond",
    "softDiamond": "soft_diamond",
    "line": "line",
}
_DEGREES = 180 / math.pi


def read_yage(data: Data, source: Source) -> Data:
    config = Fields(data)
    lifetime = life_span(_range(config, "lifetime", None))
    most, rate = int(config.number("maxParticles", 100)), config.number("rate", 10)
    layer = {
        "name": source.name,
        "counters": [{"type": "rate", "per_second": rate}] if rate > 0 and most > 0 else [],
        "max_particles": max(most, 1),
        "space": config.choice("simulationSpace", ("world", "local"), "world"),
        "zone": _zone(config.child("spawnOffset")),
        "lifetime": lifetime,
        "speed": _range(config, "speed"),
        "angle": scaled(_range(config, "angle"), _DEGREES),
        "rotation": scaled(_range(config, "rotation"), _DEGREES),
        "spin": scaled(_range(config, "rotationSpeed"), _DEGREES),
        "radial_speed": _range(config, "radialSpeed"),
        "look": _look(config, source),
        "behaviors": [],
    }
    if most < 1:
        note_silence(source.notes, "maxParticles", "it is less than 1")
    elif rate <= 0:
        note_silence(source.notes, "rate", "it is 0, as for a game that calls burst(): add a burst")
    if any(layer["radial_speed"]) and layer["zone"] == {"type": "point", "x": 0, "y": 0}:
        raise config.refuse("radialSpeed", "given with a spawnOffset")
    x, y = (config.child("gravity").number(axis) for axis in "xy")
    if x or y:
        layer["behaviors"].append({"type": "gravity", "x": x, "y": y})
    if damping := config.number("damping"):
        if not 0 <= damping <= 1:
            raise config.refuse("damping", "from 0 to 1")
        layer["behaviors"].append({"type": "drag", "damping": damping})
    if config.text("layer") not in ("", "default"):
        source.notes.dropped("layer", "a game chooses the draw layer when it plays the effect")
    config.note_unknown(source.notes)
    return {"duration": showing_time(lifetime), "emitters": [layer]}


def _range(owner: Fields, key: str, default: float | None = 0.0) -> Span:
    return span(*_pair(owner, key, default))


def _pair(owner: Fields, key: str, default: float | None) -> tuple[float, float]:
    value = owner.get(key)
    if not isinstance(value, list):
        return around(owner.number(key, default), 0)
    if len(value) != 2:
        raise owner.refuse(key, "a number or [min, max]")
    first, second = (Fields({key: end}, owner.path).number(key, None) for end in value)
    return first, second


def _over_life(config: Fields, key: str) -> Span | Data:
    if not isinstance(config.get(key), dict):
        return _range(config, key, 1)
    return {end: _range(config.child(key), end, None) for end in ("start", "end")}


def _zone(offset: Fields) -> Data:
    if "radius" in offset:
        inner, outer = span(*map(abs, _range(offset, "radius")))
        start, end = scaled(_range(offset, "angle"), _DEGREES) if "angle" in offset else (0, 360)
        disc = {"type": "disc", "radius": outer, "inner_radius": inner, "start_angle": start}
        return disc | {"arc": min(end - start, 360), "center_bias": float(inner < outer)}
    x, y = _range(offset, "x"), _range(offset, "y")
    center = {"x": middle(x), "y": middle(y)}
    if x[0] == x[1] and y[0] == y[1]:
        return {"type": "point"} | center
    return {"type": "rect", "width": x[1] - x[0], "height": y[1] - y[0]} | center


def _look(config: Fields, source: Source) -> Data:
    return {
        "sprite": _sprite(config, source),
        "blend": read_blend(config, source.notes),
        "scale": _over_life(config, "scale"),
        "alpha": _over_life(config, "alpha"),
        "color": read_color(config, "tint") if "tint" in config else "#ffffff",
        "fade_in": min(max(config.number("alphaFadeIn"), 0), 1),
        "fade_out": min(max(config.number("alphaFadeOut"), 0), 1),
    }


def _sprite(config: Fields, source: Source) -> Data:
    config.ignore("shape", "textureKey")
    if name := config.text("texture") or config.text("textureKey"):
        return sprite_of(source.pictures.usable("texture", [source.pictures.find(name)]))
    if not isinstance(config.get("shape"), dict):
        return {"shape": _SHAPES[config.choice("shape", _SHAPES, "pixel")]}
    shape = config.child("shape")
    size = list(_pair(shape, "size", None)) if "size" in shape else None
    return {"shape": _SHAPES[shape.choice("type", _SHAPES)], "size": size}
