"""Where a Pixi emitter's particles start, and how they move and turn."""

import math
from dataclasses import replace

import numpy as np

from ....engine.arrays import Array
from ..curves import TIMES, Data, Span, corners, middle, scaled, span
from ..notes import Notes
from .formula import evaluate
from .pixi_lists import ValueList
from .source import Fields

_ALL_ROUND: Span = (0.0, 360.0)
_CREEP = 1e-3
"""A particle with no speed at all has no direction to be placed along."""


def read_zone(shape: Fields) -> tuple[Data, bool]:
    """The zone, and whether particles aim outward from it."""
    kind = shape.choice("type", ("rect", "torus", "circle", "polygonalChain"))
    if kind == "polygonalChain":
        return _chains(shape), False
    data = shape.child("data")
    x, y = data.number("x"), data.number("y")
    if kind == "rect":
        w, h = data.number("w"), data.number("h")
        rect = {"type": "rect", "x": x + w / 2, "y": y + h / 2, "width": abs(w), "height": abs(h)}
        return rect, False
    inner, outer = span(abs(data.number("innerRadius")), abs(data.number("radius")))
    disc = {"type": "disc", "x": x, "y": y, "radius": outer, "inner_radius": inner}
    return disc | {"center_bias": float(inner < outer)}, data.switch("affectRotation")


def _chains(shape: Fields) -> Data:
    if not shape.get("data"):
        return {"type": "point"}
    listed = shape.items("data")
    zones = []
    for chain in listed if isinstance(listed[0], list) else [listed]:
        points = Fields({"data": chain}, shape.path).children("data")
        places = [[point.number("x"), point.number("y")] for point in points]
        zones.append(
            {"type": "polygon", "style": "path", "points": (places * 2)[: max(len(places), 2)]}
        )
    return zones[0] if len(zones) == 1 else {"type": "union", "zones": zones}


class MotionReader:
    """Adds a Pixi emitter's spawn shape, direction and movement to a layer that already has its
    counters, lifetime and look.
    """

    def __init__(self, emitter: Fields, behaviors: dict[str, Fields], notes: Notes) -> None:
        self._emitter, self._given, self._notes = emitter, behaviors, notes

    def add_to(self, layer: Data) -> None:
        given, angle = self._given, (0.0, 0.0)
        if turn := given.get("rotation"):
            angle = turn.between("minStart", "maxStart")
            layer["spin"] = turn.between("minSpeed", "maxSpeed")
            if acceleration := turn.number("accel"):
                faster = {"type": "rotation_over_life", "angle": 0, "acceleration": acceleration}
                layer["behaviors"].append(faster)
        if static := given.get("rotationStatic"):
            low, high = static.between()
            angle = angle[0] + low, angle[1] + high
        layer["angle"], layer["look"]["align"] = angle, "launch"
        if shape := given.get("spawnShape"):
            layer["zone"], is_outward = read_zone(shape)
            if is_outward and layer["zone"]["radius"]:
                layer["aim"] = "outward"
            elif is_outward:
                layer["angle"] = _ALL_ROUND
        if burst := given.get("spawnBurst"):
            self._add_burst(layer, burst)
        if upright := given.get("noRotation"):
            layer["look"]["align"], layer["rotation"] = "none", upright.number("rotation")
        self._add_movement(layer)
        if any("ahead" in each for each in layer["behaviors"]) and not any(layer.get("speed", ())):
            layer["speed"] = _CREEP

    def _add_burst(self, layer: Data, burst: Fields) -> None:
        start, spacing = burst.number("start"), burst.number("spacing")
        distance, added = burst.number("distance"), layer["angle"]
        size = layer["counters"][0].get("count", 1) if layer["counters"] else 1
        if not spacing:
            if distance and "zone" not in layer:
                ring = {"type": "disc", "radius": abs(distance), "inner_radius": abs(distance)}
                layer |= {"zone": ring, "aim": "outward"}
            else:
                layer["angle"] = _ALL_ROUND
                layer["behaviors"] += [{"type": "at_birth", "ahead": distance}] * bool(distance)
            return
        if spacing < 0:
            start, spacing = start + spacing * (size - 1), -spacing
        # Even spacing leaves a gap after the last particle only when it goes all the way round.
        sweep = spacing * (size if spacing * size >= 360 else size - 1)
        layer["angle"] = start, start + sweep
        if size > 1:
            layer["counters"][0]["even"] = True
        if distance:
            layer["behaviors"].append({"type": "at_birth", "ahead": distance})
        if (distance and any(added)) or added[0] != added[1]:
            layer["behaviors"].append({"type": "steer", "angle": added})
            layer["look"]["align"] = "velocity"
        else:
            layer["angle"] = scaled(layer["angle"], 1, added[0])

    def _add_movement(self, layer: Data) -> None:
        kinds = [kind for kind in self._given if kind.startswith("move")]
        for kind in kinds[1:]:
            self._given[kind].ignore(*self._given[kind].data)
            self._notes.dropped(kind, f"only the first movement, {kinds[0]}, is read")
        kind = kinds[0] if kinds else ""
        config = self._given.get(kind) or Fields({})
        if kind == "moveSpeedStatic":
            layer["speed"] = config.between()
        elif kind == "moveAcceleration":
            layer["speed"] = config.between("minStart", "maxStart")
            x, y = (config.child("accel").number(axis) for axis in "xy")
            layer["behaviors"].append({"type": "gravity", "x": x, "y": y})
            if limit := config.number("maxSpeed"):
                layer["behaviors"].append({"type": "speed_limit", "speed": abs(limit)})
            if config.switch("rotate"):
                layer["look"]["align"], layer["spin"], layer["rotation"] = "velocity", 0, 0
                layer["behaviors"] = [b for b in layer["behaviors"] if "acceleration" not in b]
        elif kind:
            speed = ValueList.read(config.child("speed"), self._emitter)
            if kind == "moveSpeed" and not speed.is_level:
                speed = self._as_played(speed)
            peak = max(speed.rows[0], key=abs)
            layer["speed"] = span(peak * config.number("minMult", 1), peak)
            if not speed.is_level:
                multiplier = replace(speed, rows=speed.rows / peak).value()
                layer["behaviors"].append({"type": "speed_over_life", "multiplier": multiplier})
            if kind == "movePath":
                # The pace is uneven, but the average over a life gives the farthest reach.
                pace = abs(speed.at(TIMES)).mean() * max(abs(config.number("minMult", 1)), 1)
                self._add_path(layer, config.text("path") or "x", pace * layer["lifetime"][1])

    def _as_played(self, speed: ValueList) -> ValueList:
        """The runtime keeps the direction only in the velocity, and so loses it at a standstill."""
        values = speed.rows[0].copy()
        if (values < 0).any():
            self._notes.approximated("speed", "below 0 a particle only trembles: here it rests")
        stops = values == 0
        if not speed.is_stepped:  # between frames, a single 0 is passed over
            stops[1:] &= stops[:-1]
        values[np.logical_or.accumulate(stops)] = 0
        if not speed.is_stepped and (values < 0).any():
            rows = replace(speed, rows=values[None]).at(TIMES).clip(min=0)
            kept = corners(rows)
            return ValueList(TIMES[kept], rows[:, kept])
        return replace(speed, rows=values[None].clip(min=0))

    def _add_path(self, layer: Data, formula: str, reach: float) -> None:
        reach = max(reach * 1.02, 1)
        x = np.linspace(0, reach, 4001)
        try:
            y = evaluate(formula, x)
        except ValueError as error:
            self._notes.dropped("path", f"particles fly straight, since {error}")
            return
        if not (height := abs(y).max()):
            return
        wave = _as_sine(x, y)
        if not wave:
            kept = corners(y)
            keys = [{"t": x[index] / reach, "value": y[index] / height} for index in kept]
            wave = {"amplitude": height, "wavelength": reach, "shape": {"keys": keys}}
            if abs(np.interp(x, x[kept], y[kept]) - y).max() > 0.02 * height:
                self._notes.approximated("path", "it has more turns than a curve can hold")
        if middle(layer["speed"]) < 0:
            self._notes.approximated("path", "with a negative speed it is drawn from the other end")
        layer["behaviors"].append({"type": "wave"} | wave)


def _as_sine(x: Array, y: Array) -> Data | None:
    """The amplitude, wavelength and phase, if the samples are of one plain sine."""
    # For a sine, each sample's two neighbors add up to the same multiple of it.
    cosine = (y[2:] + y[:-2]) @ y[1:-1] / max(2 * y[1:-1] @ y[1:-1], 1e-30)
    if not -1 < cosine < 1 - 1e-9:
        return None
    rate = math.acos(cosine) / x[1]
    basis = np.stack([np.sin(rate * x), np.cos(rate * x)], axis=1)
    fit = np.linalg.lstsq(basis, y)[0]
    if abs(basis @ fit - y).max() > 1e-4 * abs(y).max() or not 0.01 < math.tau / rate < 1e6:
        return None
    phase = round(math.degrees(math.atan2(fit[1], fit[0])), 3)
    return {"amplitude": round(math.hypot(*fit), 4), "wavelength": math.tau / rate, "phase": phase}
