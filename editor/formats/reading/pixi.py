"""PixiJS emitters, played as @pixi/particle-emitter 5 plays them."""

import math
from copy import deepcopy
from typing import Any, get_args

from ....engine import limits
from ....engine.errors import brief
from ....engine.model.look import Blend
from ..curves import Data
from ..notes import Notes
from .pictures import sprite_of
from .pixi_behaviors import read_behaviors
from .pixi_lists import ValueList, read_color
from .pixi_motion import MotionReader
from .source import Fields, Source, life_span, note_silence, showing_time

_STREAM_INTERVAL = 0.02
"""Single particles this close together are a stream, and easier to edit as a rate."""
_MOST_ANIMATIONS = 16


def read_pixi(data: Data, source: Source) -> Data:
    emitter, notes = Fields(data), source.notes
    behaviors = read_behaviors(emitter, notes)
    if "lifetime" not in emitter:
        raise emitter.refuse("lifetime", "{min, max}")
    most = emitter.number("maxParticles")
    layer = {
        "name": source.name,
        "max_particles": math.ceil(most) if most > 0 else 1000,
        "x": emitter.child("pos").number("x"),
        "y": emitter.child("pos").number("y"),
        "lifetime": life_span(emitter.child("lifetime").between()),
        "look": _look(emitter, behaviors, notes),
        "behaviors": [],
    }
    timing = _add_emission(layer, emitter, notes)
    MotionReader(emitter, behaviors, notes).add_to(layer)
    layers = _dressed(layer, _sprites(behaviors, source), emitter.number("spawnChance"))
    emitter.ignore("emit", "autoUpdate", "ease")
    for fields in (emitter, *behaviors.values()):
        fields.note_unknown(notes)
    return timing | {"emitters": layers}


def _add_emission(layer: Data, emitter: Fields, notes: Notes) -> Data:
    interval = emitter.number("frequency")
    interval = max(interval, 1e-5) if interval > 0 else 1.0
    size, life = (
        max(math.ceil(emitter.number("particlesPerWave")), 1),
        emitter.number("emitterLifetime"),
    )
    if life > 0:
        waves = _count_waves(life, interval)
    else:
        waves = math.ceil(showing_time(layer["lifetime"]) / interval)
    if size == 1 and interval <= _STREAM_INTERVAL and waves > 20:
        first = {"type": "burst", "count": 1, "once": True}  # a rate waits one interval for its own
        layer["counters"] = [first, {"type": "rate", "per_second": 1 / interval}]
        return {"duration": (waves - 0.5 * (life > 0)) * interval, "loop": life <= 0}
    if not waves:
        note_silence(notes, "emitterLifetime", f"it must be longer than frequency, {interval:g} s")
    counter = {"type": "burst", "count": size, "repeat": waves, "interval": interval}
    layer["counters"] = [counter] if waves else []
    return {"duration": max(waves * interval, 0.001), "loop": life <= 0}


def _count_waves(life: float, interval: float) -> int:
    """The runtime counts its life down before each wave, and rounding decides the last one."""
    if life / interval > 1000:
        return math.ceil(life / interval) - 1
    waves = 0
    while (life := life - interval) > 0:
        waves += 1
    return waves


def _look(emitter: Fields, behaviors: dict[str, Fields], notes: Notes) -> Data:
    look: Data = {"on_top": "oldest" if emitter.switch("addAtBack") else "newest"}
    for kind, config in behaviors.items():
        match kind:
            case "alpha":
                look["alpha"] = ValueList.read(config.child(kind), emitter).value()
            case "alphaStatic":
                look["alpha"] = config.number("alpha", 1)
            case "scale":
                values = ValueList.read(config.child(kind), emitter)
                look["scale"] = values.value(config.number("minMult", 1))
            case "scaleStatic":
                look["scale"] = config.between()
            case "color":
                look["color"] = ValueList.read(config.child(kind), emitter, is_color=True).color()
            case "colorStatic":
                look["color"] = read_color(config, "color")
            case "blendMode":
                look["blend"] = read_blend(config, notes)
    return look


def read_blend(config: Fields, notes: Notes) -> str:
    name = config.text("blendMode").lower() or "normal"
    if (blend := name.removesuffix("_npm").removesuffix("-npm")) in get_args(Blend):
        return blend
    notes.approximated("blendMode", f"{brief(name)} is drawn as normal")
    return "normal"


def _sprites(behaviors: dict[str, Fields], source: Source) -> list[Data]:
    """One sprite, or one for each animation that particles choose between."""
    for kind, config in reversed(behaviors.items()):
        if kind == "textureSingle":
            return [_sprite(source, kind, [config.get("texture")], "random")]
        if kind in ("textureRandom", "textureOrdered"):
            mode = "random" if kind == "textureRandom" else "ordered"
            names = config.items("textures") if config.get("textures") else []
            return [_sprite(source, kind, names, mode)]
        if kind == "animatedSingle":
            return [_animation(source, kind, config.child("anim"))]
        if kind == "animatedRandom":
            animations = config.children("anims")
            if len(animations) > _MOST_ANIMATIONS:
                raise config.refuse("anims", f"at most {_MOST_ANIMATIONS} animations")
            sprites = [_animation(source, kind, animation) for animation in animations]
            frames = {frozenset(s.get("images") or [s.get("image")]) for s in sprites}
            if len(frames) > 1:
                return sprites
            if any(sprite != sprites[0] for sprite in sprites):
                source.notes.approximated(kind, "all particles play the frames in the first order")
            return sprites[:1]
    names = source.pictures.named_after(source.path.stem)
    if names:
        source.notes.approximated("texture", f"none is named, so {', '.join(names)} is used")
    return [_sprite(source, "texture", names, "random")]


def _animation(source: Source, kind: str, animation: Fields) -> Data:
    names = []
    for frame in animation.items("textures"):
        held = Fields(frame if isinstance(frame, dict) else {"texture": frame}, animation.path)
        names += [held.get("texture")] * min(max(int(held.number("count")), 1), limits.FRAMES)
    if len(names) > limits.FRAMES:
        source.notes.dropped(kind, f"frames past the limit of {limits.FRAMES} are left out")
    fps = -1 if animation.get("framerate") == "matchLife" else animation.number("framerate")
    sprite = _sprite(source, kind, names[: limits.FRAMES], "life")
    playing = {"mode": "rate", "fps": fps or 60, "loop": animation.switch("loop")}
    return sprite | {"flipbook": playing} if fps >= 0 and "flipbook" in sprite else sprite


def _sprite(source: Source, field: str, names: list[Any], mode: str) -> Data:
    found = [source.pictures.find(name) for name in names if isinstance(name, str) and name]
    return sprite_of(source.pictures.usable(field, found), {"mode": mode})


def _dressed(layer: Data, sprites: list[Data], chance: float) -> list[Data]:
    """A layer for each sprite, with its share of the births."""
    layers = []
    chance = (chance if 0 < chance < 1 else 1) / len(sprites)
    for number, sprite in enumerate(sprites, 1):
        layers.append(each := deepcopy(layer))
        each["look"]["sprite"] = sprite
        if chance < 1:
            each["behaviors"].insert(0, {"type": "at_birth", "chance": chance})
        if len(sprites) > 1:
            each["name"] = f"{layer['name'][:190]} {number}"
            each["max_particles"] = math.ceil(layer["max_particles"] / len(sprites))
    return layers
