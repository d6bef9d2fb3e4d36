"""Gathers a Pixi emitter's behaviors by type, from the v5 list or from the keys of versions 1-4."""

from typing import Any

from ....engine.errors import path_text
from ..notes import Notes
from .source import Fields, misspelled

_TYPES = (
    "alpha alphaStatic color colorStatic scale scaleStatic blendMode "
    "moveSpeed moveSpeedStatic moveAcceleration movePath rotation rotationStatic noRotation "
    "textureSingle textureRandom textureOrdered animatedSingle animatedRandom "
    "spawnPoint spawnBurst spawnShape"
)
_LEGACY_KEYS = (
    "alpha scale color speed acceleration maxSpeed startRotation rotationSpeed noRotation "
    "rotationAcceleration blendMode spawnType spawnRect spawnCircle spawnPolygon particleSpacing "
    "angleStart extraData orderedArt minimumScaleMultiplier minimumSpeedMultiplier"
)
_VERSION_5 = "version 5 reads this differently from version 4, and is followed"


def read_behaviors(emitter: Fields, notes: Notes) -> dict[str, Fields]:
    emitter.ignore(*_LEGACY_KEYS.split())
    if "behaviors" not in emitter:
        return _upgraded(emitter, notes)
    known, behaviors = {kind.lower(): kind for kind in _TYPES.split()}, {}
    for entry in emitter.children("behaviors") if emitter.get("behaviors") != [] else ():
        kind = entry.text("type")
        entry.ignore("config")
        if kind in behaviors:
            notes.dropped(path_text(entry.path), f"a second {kind} behavior is not read")
        elif kind in known.values():
            behaviors[kind] = entry.child("config")
        else:
            notes.dropped(path_text(entry.path), misspelled("behavior", kind, known))
    return behaviors


def _upgraded(emitter: Fields, notes: Notes) -> dict[str, Fields]:
    """The behaviors that the runtime's own `upgradeConfig` makes."""
    configs: dict[str, Any] = {key: {key: emitter.get(key)} for key in ("alpha", "color", "scale")}
    configs = {kind: config for kind, config in configs.items() if kind in emitter}
    if "scale" in configs:
        configs["scale"] = _multiplied(emitter, "scale", notes)
    (start, spin) = (emitter.child(key).between() for key in ("startRotation", "rotationSpeed"))
    configs["rotation"] = {
        "minStart": start[0],
        "maxStart": start[1],
        "minSpeed": spin[0],
        "maxSpeed": spin[1],
        "accel": emitter.number("rotationAcceleration"),
    }
    if emitter.switch("noRotation"):
        configs["noRotation"] = {}
    configs["blendMode"] = {"blendMode": emitter.text("blendMode")}
    if "speed" in emitter:
        configs |= _movement(emitter, notes)
    if any(spin) and configs.get("moveAcceleration", {}).get("rotate"):
        notes.approximated("rotationSpeed", f"{_VERSION_5}: sprites face their motion")
    configs |= _spawning(emitter)
    if any(start) and configs.get("spawnBurst", {}).get("spacing"):
        notes.approximated("startRotation", f"{_VERSION_5}: it is added to a burst's angles")
    return {kind: Fields(config) for kind, config in configs.items()}


def _multiplied(emitter: Fields, key: str, notes: Notes) -> dict[str, Any]:
    values, name = Fields(emitter.get(key), (key,)), f"minimum{key.title()}Multiplier"
    least = (emitter if "list" in values else values).number(name, 1)
    if not least:
        notes.approximated(name, f"{_VERSION_5}: 0 means 0, not 1")
    return {key: {k: v for k, v in values.data.items() if k != name}, "minMult": least}


def _movement(emitter: Fields, notes: Notes) -> dict[str, Any]:
    config, pull = _multiplied(emitter, "speed", notes), emitter.child("acceleration")
    x, y = pull.number("x"), pull.number("y")
    if x or y:
        speed = Fields(config["speed"], ("speed",))
        start = (
            speed.children("list")[0].number("value") if "list" in speed else speed.number("start")
        )
        accelerated = {
            "minStart": start * config["minMult"],
            "maxStart": start,
            "accel": {"x": x, "y": y},
            "maxSpeed": emitter.number("maxSpeed"),
            "rotate": not emitter.switch("noRotation"),
        }
        return {"moveAcceleration": accelerated}
    path = emitter.child("extraData").text("path")
    return {"movePath": config | {"path": path}} if path else {"moveSpeed": config}


def _spawning(emitter: Fields) -> dict[str, Any]:
    kind = emitter.text("spawnType")
    if kind == "burst":
        start, spacing = emitter.number("angleStart"), emitter.number("particleSpacing")
        return {"spawnBurst": {"start": start, "spacing": spacing}}
    if kind in ("circle", "ring"):
        circle, is_ring = emitter.child("spawnCircle"), kind == "ring"
        data = {"x": circle.number("x"), "y": circle.number("y"), "radius": circle.number("r")}
        data |= {"innerRadius": circle.number("minR") * is_ring, "affectRotation": is_ring}
        return {"spawnShape": {"type": "torus", "data": data}}
    if key := {"rect": "spawnRect", "polygonalChain": "spawnPolygon"}.get(kind):
        return {"spawnShape": {"type": kind, "data": emitter.get(key)}}
    return {}
