"""A config for @pixi/particle-emitter 5."""

import math
from itertools import groupby

import numpy as np

from ....engine import Zone
from ....engine.arrays import Array, direction, vector
from ....engine.behaviors import AtBirth, SpeedLimit, Wave
from ....engine.model.colors import hex_color
from ....engine.model.files import format_json
from ....engine.zones import Disc, Line, Point, Polygon, Union
from ..curves import TIMES, Data, Span, corners, middle, tidy
from .emission import WavePattern, note_first_particle, reduce_emission
from .images import SaveImage
from .layer import LayerExport
from .life_curves import LifeCurve
from .looks import Appearance
from .motion import Forces, Launch, birthplace, spawn_box, steady_turning

_LEAST_SPEED = 1e-3
"""A particle that has stood still has lost its direction, and never moves again."""
_THIN_RING = 0.7
_MOST_TINTS = 12


def write_pixi(out: LayerExport, save_image: SaveImage) -> str:
    layer, waves, forces = out.layer, reduce_emission(out), Forces(out)
    look = Appearance(out, forces.pace, _MOST_TINTS)
    spawning, launch = _spawning(out, waves)
    behaviors = _look(out, look, save_image) | _movement(out, launch, forces) | spawning
    behaviors |= _turning(out, launch, look, behaviors)
    chance = 1.0
    for path, birth in out.take(AtBirth, "chance"):
        chance *= out.number(birth.chance, f"{path}.chance")
    note_first_particle(out, waves, at_once=True)
    out.kept.add("look.on_top")
    config = {
        "lifetime": {"min": out.lifetime[0], "max": out.lifetime[1]},
        "frequency": waves.interval,
        "particlesPerWave": waves.size,
        "spawnChance": max(chance, 1e-6),
        # The runtime counts one interval off before each wave.
        "emitterLifetime": -1 if waves.number is None else (waves.number + 0.5) * waves.interval,
        "maxParticles": waves.most,
        "addAtBack": layer.look.on_top == "oldest",
        "pos": {"x": layer.x, "y": layer.y},
        "behaviors": [{"type": kind, "config": config} for kind, config in behaviors.items()],
    }
    return format_json(tidy(config))


def _listed(rows: Array) -> Data:
    """Values over life as a PixiJS list. A constant one is stepped, or the runtime throws."""
    rows = np.atleast_2d(rows)
    values = [hex_color(c)[1:] if len(c) > 1 else tidy(c[0]) for c in rows.T[corners(rows)]]
    if len(set(values)) == 1:
        return {"list": [{"time": 0, "value": values[0]}], "isStepped": True}
    points = zip(TIMES[corners(rows)], values, strict=True)
    return {"list": [{"time": time, "value": value} for time, value in points]}


def _look(out: LayerExport, look: Appearance, save_image: SaveImage) -> Data:
    images = look.images()
    behaviors: Data = {}
    if look.alpha.is_random:
        out.notes.approximated(
            "look.alpha", "it cannot vary between particles: the average is kept"
        )
    if np.ptp(look.alpha.mean):
        behaviors["alpha"] = {"alpha": _listed(look.alpha.mean)}
    elif look.alpha.mean[0] != 1:
        behaviors["alphaStatic"] = {"alpha": look.alpha.mean[0]}

    scale = look.width * (1 / images[0].shape[1])
    if scale.is_constant:
        behaviors["scaleStatic"] = dict(zip(("min", "max"), scale.span_at(0), strict=True))
    else:
        curve, least = _multiple(out, scale, "look.scale")
        behaviors["scale"] = {"scale": _listed(curve), "minMult": least}

    if any(channel.is_random for channel in look.channels):
        out.notes.approximated(
            "look.color", "it cannot vary between particles: the average is kept"
        )
    colors = _listed(np.array([channel.mean for channel in look.channels]))
    if len(colors["list"]) > 1:
        behaviors["color"] = {"color": colors}
    elif colors["list"][0]["value"] != "ffffff":
        behaviors["colorStatic"] = {"color": colors["list"][0]["value"]}
    if look.blend != "normal":
        behaviors["blendMode"] = {"blendMode": look.blend}
    tinted = [[np.rint(image * tint).astype(np.uint8) for image in images] for tint in look.tints]
    sets = [[save_image(image) for image in frames] for frames in tinted or [images]]
    return behaviors | _textures(out, look, sets)


def _multiple(out: LayerExport, exact: LifeCurve, field: str) -> tuple[Array, float]:
    curve, least, is_exact = exact.as_multiple()
    if not is_exact:
        out.notes.approximated(field, "each particle takes one multiple of the same curve")
    return curve, least


def _textures(out: LayerExport, look: Appearance, sets: list[list[str]]) -> Data:
    """The texture behavior. `sets` holds the frames' names, once for each tint to choose from."""
    book, names = look.flipbook, [name for frames in sets for name in frames]
    if len(names) == 1:
        return {"textureSingle": {"texture": names[0]}}
    if len(sets[0]) == 1 or book.mode in ("random", "ordered"):
        is_ordered = book.mode == "ordered" and len(sets[0]) > 1
        return {"textureOrdered" if is_ordered else "textureRandom": {"textures": names}}
    if book.random_start:
        out.notes.dropped("look.sprite.flipbook.random_start", "all start on the first frame")
    animations = [
        {
            "framerate": book.fps if book.mode == "rate" else -1,
            "loop": book.loop,
            "textures": [{"texture": name, "count": len(list(run))} for name, run in groupby(each)],
        }
        for each in sets
    ]
    if len(animations) == 1:
        return {"animatedSingle": {"anim": animations[0]}}
    return {"animatedRandom": {"anims": animations}}


def _spawning(out: LayerExport, waves: WavePattern) -> tuple[Data, Launch]:
    """The behaviors that place births, and the launch that goes with them."""
    zone = birthplace(out, waves.zone)
    launch = Launch.of(out, zone)
    is_torus = type(zone) is Disc and zone.arc == 360 and zone.aspect == 1
    if not is_torus:
        launch = launch.fixed(out, zone)
    behaviors: Data = {}
    if is_torus and isinstance(zone, Disc):
        if zone.center_bias != 1 and zone.inner_radius < _THIN_RING * zone.radius:
            out.notes.approximated("zone", "births are denser toward the center of the disc")
        data = {"x": zone.x, "y": zone.y, "radius": zone.radius, "innerRadius": zone.inner_radius}
        data["affectRotation"] = launch.is_outward
        behaviors["spawnShape"] = {"type": "torus", "data": data}
    elif chains := _chains(out, zone):
        data = [[{"x": x, "y": y} for x, y in chain.T.tolist()] for chain in chains]
        behaviors["spawnShape"] = {"type": "polygonalChain", "data": data}
    elif zone != Point():
        (left, right), (top, bottom) = spawn_box(out, zone)
        data = {"x": left, "y": top, "w": right - left, "h": bottom - top}
        behaviors["spawnShape"] = {"type": "rect", "data": data}

    if waves.even and waves.size > 1 and launch.is_outward:
        out.notes.dropped("counters.even", "directions are random when they aim outward")
    elif waves.even and waves.size > 1:
        start, sweep = launch.angle[0], launch.angle[1] - launch.angle[0] or 360
        spacing = sweep / (waves.size if sweep >= 360 else waves.size - 1)
        behaviors["spawnBurst"] = {"start": start, "spacing": spacing, "distance": 0}
    return behaviors or {"spawnPoint": {}}, launch


def _chains(out: LayerExport, zone: Zone) -> list[Array]:
    """The zone as open lines, if it is made of lines."""
    if type(zone) is Line:
        return [zone.center + np.array([[0, zone.dx], [0, zone.dy]])]
    if type(zone) is Polygon and zone.style != "filled":
        closing = zone.points[:1] if zone.style == "outline" else ()
        return [zone.center + np.transpose(zone.points + closing)]
    if type(zone) is Disc and zone.inner_radius >= _THIN_RING * zone.radius > 0:
        if zone.inner_radius < zone.radius or zone.aspect != 1:
            out.notes.approximated("zone", "births are spread evenly along one line of the ring")
        rim = direction(np.linspace(zone.start_angle, zone.start_angle + zone.arc, 49))
        return [
            zone.center + rim * vector(1, zone.aspect) * middle((zone.inner_radius, zone.radius))
        ]
    if type(zone) is Union and all(members := [_chains(out, each) for each in zone.zones]):
        return [zone.center + chain for member in members for chain in member]
    return []


def _movement(out: LayerExport, launch: Launch, forces: Forces) -> Data:
    speed = LifeCurve.of(launch.speed, TIMES) * forces.pace
    if forces.is_pulled:
        (low, high), (x, y), _ = forces.fitted(launch.speed)
        config = {"minStart": low, "maxStart": high, "accel": {"x": x, "y": y}}
        config["rotate"] = out.layer.look.follows_motion
        for path, limit in out.take(SpeedLimit, "speed", most=1):
            config["maxSpeed"] = max(out.number(limit.speed, f"{path}.speed"), _LEAST_SPEED)
        return {"moveAcceleration": config}
    if forces.drag and not out.has_one_lifetime:
        out.notes.approximated(
            forces.slowing[0], "particles slow with their share of life, not age"
        )
    for path, wave in out.take(Wave, "amplitude", "wavelength", "phase", most=1):
        height, phase = out.number(wave.amplitude, path), math.radians(out.number(wave.phase, path))
        formula = f"sin(x*{math.tau / wave.wavelength:.7f}+{phase % math.tau:.5f})*({height:.4f})"
        curve, least = _multiple(out, speed, "speed")
        if out.layer.look.follows_motion:
            out.notes.approximated("look.align", "sprites do not turn as they weave")
        return {"movePath": {"path": formula, "speed": _listed(curve), "minMult": least}}
    if speed.is_constant:
        return {"moveSpeedStatic": dict(zip(("min", "max"), speed.span_at(0), strict=True))}
    curve, least = _multiple(out, speed, "speed")
    if curve.min() < 0 or least < 0:
        # The runtime cannot slow a particle that flies backward.
        (low, high), _, _ = forces.fitted(launch.speed)
        return {"moveSpeedStatic": {"min": low, "max": high}}
    return {"moveSpeed": {"speed": _listed(np.maximum(curve, _LEAST_SPEED)), "minMult": least}}


def _turning(out: LayerExport, launch: Launch, look: Appearance, behaviors: Data) -> Data:
    """The rotation behaviors.

    In PixiJS a sprite's rotation at birth is also its direction of travel, unless it is reset
    after.
    """
    rotation, spin, acceleration = steady_turning(out, "acceleration")
    angle: Span = (0.0, 0.0) if "spawnBurst" in behaviors else launch.angle
    is_aligned = out.layer.look.follows_motion or out.layer.look.align == "launch"
    turning: Data = {}
    if not look.shows_rotation:
        spin, acceleration = (0.0, 0.0), 0.0
    elif is_aligned:
        if any(rotation):
            out.notes.dropped("rotation", "sprites point exactly along their direction")
        if any(spin) and behaviors.get("moveAcceleration", {}).get("rotate"):
            out.notes.dropped("spin", "sprites that follow their motion cannot also spin")
    elif rotation[0] == rotation[1]:
        turning["noRotation"] = {"rotation": rotation[0]}
    elif not any(launch.speed) and not launch.is_outward:
        angle = rotation
    elif rotation[1] - rotation[0] >= 180:
        out.notes.approximated("rotation", "each sprite starts out pointing where it is launched")
    else:
        out.notes.approximated("rotation", "it cannot vary between particles: the average is kept")
        turning["noRotation"] = {"rotation": middle(rotation)}
    if any(spin) or acceleration:
        config = {"minStart": angle[0], "maxStart": angle[1], "accel": acceleration}
        return {"rotation": config | {"minSpeed": spin[0], "maxSpeed": spin[1]}} | turning
    return {"rotationStatic": {"min": angle[0], "max": angle[1]}} | turning
