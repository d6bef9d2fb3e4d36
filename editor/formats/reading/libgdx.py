"""libGDX effects. Their y axis points up, and their times are in milliseconds."""

from dataclasses import replace

import numpy as np
from PIL import Image

from ....engine.model.colors import hex_color
from ...edits import free_name
from ..curves import Data, Span, middle, scaled
from .libgdx_file import EmitterText, numbered, parse_emitters
from .libgdx_timing import EmitterTiming, share_cycle
from .libgdx_units import choose_unit, scale_heading
from .libgdx_values import NONE, Scaled, timeline
from .pictures import Found, sprite_of
from .source import Source, life_span, note_silence

_WIDEST_FRAME = 256
_EDGE_ARCS = {"both": (0, 360), "top": (0, 179), "bottom": (-179, 179)}


def read_libgdx(text: str, source: Source) -> Data:
    notes, emitters, timings = source.notes, {}, {}
    for emitter in parse_emitters(text):
        notes.layer = free_name(emitter.name, emitters)
        emitters[notes.layer] = emitter
        timings[notes.layer] = EmitterTiming.read(emitter.fields, notes)
    timing = share_cycle(timings, notes)
    unit = choose_unit([emitter.fields for emitter in emitters.values()], source)
    layers = []
    for notes.layer, emitter in emitters.items():
        layers.append(_Emitter(emitter, timings[notes.layer], unit, source).layer())
    return timing | {"emitters": layers}


class _Emitter:
    def __init__(
        self, text: EmitterText, timing: EmitterTiming, unit: float, source: Source
    ) -> None:
        self._fields, self._images = text.fields, text.images
        self._timing, self._unit = timing, unit
        self._notes, self._pictures = source.notes, source.pictures
        self._options = self._fields.child("Options")
        self._behaviors: list[Data] = []
        self._at_birth: Data = {}

    def layer(self) -> Data:
        layer = {"name": self._notes.layer, **self._timing.window(), **self._emission()}
        layer |= self._place() | {"look": self._look()}
        self._add_motion(layer)
        if self._options.switch("attached"):
            layer["space"] = "local"
        at_birth = [{"type": "at_birth"} | self._at_birth] if self._at_birth else []
        self._fields.ignore("Delay", "Duration", "Image")
        self._options.ignore("continuous", "behind", "aligned")
        self._fields.note_unknown(self._notes)
        return layer | {"behaviors": at_birth + self._behaviors}

    def _scaled(self, heading: str, optional: bool = False, factor: float = 1) -> Scaled:
        return Scaled.read(self._fields.child(heading), optional).times(factor)

    def _value(self, heading: str, value: Scaled) -> Span | Data:
        if value.is_approximate:
            self._notes.approximated(heading, "its low and high ranges are drawn together")
        return value.value()

    def _cyclic(self, heading: str, factor: float = 1) -> Scaled:
        """A value that follows the emitter's cycle, and that particles may share a draw of."""
        value = self._scaled(heading, heading == "Life Offset", factor)
        if heading == "Emission":
            given, value = value, value.truncated()
            if value.averaged().largest < 0.9 * given.averaged().largest:
                peaks = f"{given.averaged().largest:g} a second to {value.averaged().largest:.3g}"
                self._notes.approximated(heading, f"libGDX cuts it to whole numbers: {peaks}")
        if value.is_random and not self._fields.child(heading).switch("independent"):
            is_per_particle = heading.startswith("Life")
            outcome = "here for each particle" if is_per_particle else "the average is kept"
            self._notes.approximated(heading, f"it is drawn once for each cycle: {outcome}")
            value = value if is_per_particle else value.averaged()
        return self._timing.over_cycle(value, pauses=heading == "Emission")

    def _emission(self) -> Data:
        count, timing = self._fields.child("Count"), self._timing
        least, most = int(count.number("min")), int(count.number("max", None))
        rate, life = self._cyclic("Emission"), self._cyclic("Life", 1e-3)
        layer: Data = {"max_particles": max(most, 1)}
        counters: list[Data] = [{"type": "burst", "count": 1, "once": True}]
        if peak := max(rate.at(amount)[1] for _, amount in rate.points):
            counters.append({"type": "rate", "per_second": max(peak, 0)})
            if not rate.is_level and peak > 0:
                keys = [{"t": t, "value": max(rate.at(y)[1], 0) / peak} for t, y in rate.points]
                layer["rate_curve"] = {"keys": keys}
        if least > 0:
            counters = [{"type": "maintain", "count": min(least, most)}, *counters[1:]]
            if timing.repeats > 1 and timing.delay:
                self._notes.approximated("Count", "the minimum is kept up during the delay too")
        elif timing.repeats > 1:
            counters[0]["time"] = timing.delay / 1000
        layer["counters"] = counters if most > 0 else []
        if most < 1:
            note_silence(self._notes, "Count", "its max is 0")

        if life.is_level or not life.largest:
            layer["lifetime"] = life_span(life.at(life.points[0][1]))
        else:
            layer["lifetime"], self._at_birth["lifetime"] = self._factored("Life", _floored(life))
            layer["lifetime"] = life_span(layer["lifetime"])
        if (offset := self._cyclic("Life Offset", 1e-3)).largest:
            self._at_birth["head_start"] = self._value("Life Offset", _floored(offset))
        return layer

    def _factored(self, heading: str, value: Scaled) -> tuple[Span, Span | Data]:
        """The value as a range at birth, and a multiplier that holds the curve."""
        one = (1.0, 1.0)
        if value.low == NONE:
            return value.high, replace(value, high=one).value()
        if value.high == NONE and not value.is_relative:
            return value.low, replace(value, low=one).value()
        largest = value.largest or 1
        return (largest, largest), self._value(heading, value.times(1 / largest))

    def _place(self) -> Data:
        unit, shape = self._unit, self._fields.child("Spawn Shape")
        kind = shape.choice("shape", ("point", "line", "square", "ellipse"))
        shape.ignore("edges", "side")
        x, y = self._scaled("X Offset", True, unit).low, self._scaled("Y Offset", True, -unit).low
        layer: Data = {"x": middle(x), "y": middle(y)}
        if kind == "point":
            self._fields.ignore("Spawn Width", "Spawn Height")
            if x[0] != x[1] or y[0] != y[1]:
                layer["zone"] = {"type": "rect", "width": x[1] - x[0], "height": y[1] - y[0]}
            return layer
        for axis, ends in (("x", x), ("y", y)):
            if ends[0] != ends[1]:
                self._at_birth[axis] = scaled(ends, 1, -middle(ends))
        width, height = self._extent("width"), self._extent("height")
        if kind == "line":
            layer["zone"] = {"type": "line", "dx": width, "dy": -height}
        elif kind == "square":
            layer["zone"] = {"type": "rect", "width": abs(width), "height": abs(height)}
        elif width and height:
            radius, aspect = abs(width) / 2, min(max(abs(height / width), 0.001), 1000)
            layer["zone"] = {"type": "disc", "radius": radius, "aspect": aspect}
            if shape.switch("edges"):
                start, arc = _EDGE_ARCS[shape.choice("side", _EDGE_ARCS, "both")]
                layer["zone"] |= {"inner_radius": radius, "start_angle": start, "arc": arc}
        return layer

    def _extent(self, side: str) -> float:
        size = self._cyclic(f"Spawn {side.title()}", self._unit).averaged()
        widest = max((size.at(amount)[0] for _, amount in size.points), key=abs)
        if widest and not size.is_level:
            self._at_birth[side] = _floored(size.times(1 / widest)).value()
        return widest

    def _add_motion(self, layer: Data) -> None:
        unit = self._unit
        velocity = self._scaled("Velocity", True, unit)
        angle, rotation = self._scaled("Angle", True, -1), self._scaled("Rotation", True, -1)
        wind, gravity = self._scaled("Wind", True, unit), self._scaled("Gravity", True, -unit)
        zone = layer.get("zone", {})
        if "inner_radius" in zone and len(angle.points) == 1:
            layer["aim"] = "outward"
            if zone["aspect"] != 1:
                self._notes.approximated("Spawn Shape", "particles fly straight from the center")
        else:
            layer["angle"] = self._split("Angle", angle, "steer")
        is_steered = bool(self._behaviors)
        layer["rotation"] = self._split("Rotation", rotation, "rotation_over_life")
        moves = self._fields.child("Velocity").switch("active")
        if velocity.is_level:
            layer["speed"] = self._value("Velocity", velocity)
        else:
            layer["speed"], multiplier = self._factored("Velocity", velocity)
            self._behaviors.append({"type": "speed_over_life", "multiplier": multiplier})
        if drifts := moves and (wind.largest or gravity.largest):
            x, y = self._value("Wind", wind), self._value("Gravity", gravity)
            self._behaviors.append({"type": "drift", "x": x, "y": y})
        if self._options.switch("aligned") and self._aligns(angle, rotation):
            layer["look"]["align"] = "velocity" if is_steered else "launch"
            if is_steered and drifts:
                self._notes.approximated("aligned", "sprites also turn with wind and gravity")

    def _aligns(self, angle: Scaled, rotation: Scaled) -> bool:
        """Whether the runtime heeds `aligned`, which it does only where it sets the rotation."""
        steers, spins = len(angle.points) > 1, len(rotation.points) > 1
        if self._fields.child("Velocity").switch("active"):
            return spins or not steers
        return self._fields.child("Rotation").switch("active") and not (steers or spins)

    def _split(self, heading: str, angle: Scaled, behavior: str) -> Span | Data:
        """An angle at birth. What changes over life becomes a behavior."""
        if angle.is_level:
            return self._value(heading, angle)
        if angle.is_relative:
            start, change = angle.low, replace(angle, low=NONE)
        else:
            first = middle(angle.at(angle.points[0][1]))
            start, change = (first, first), angle.times(1, -first)
        self._behaviors.append({"type": behavior, "angle": change.value()})
        return start

    def _look(self) -> Data:
        heading = scale_heading(self._fields)
        width = self._scaled(heading, factor=self._unit)
        size = max(width.largest, 0.01)
        look = {
            "sprite": self._sprite() | {"size": size},
            "blend": "add" if self._options.switch("additive") else "normal",
            "scale": self._value(heading, width.times(1 / size)),
            "alpha": self._value(
                "Transparency", replace(self._scaled("Transparency"), is_relative=False)
            ),
            "color": self._tint(),
        }
        height = self._scaled("Y Scale", True, self._unit)
        if self._fields.child("Y Scale").switch("active"):
            tallest = max(height.largest, 0.01)
            look["sprite"]["size"] = [size, tallest]
            look["scale_y"] = self._value("Y Scale", height.times(1 / tallest))
        return look

    def _tint(self) -> str | Data:
        tint = self._fields.child("Tint")
        channels = numbered(tint, "colors")
        if len(channels) < 3:
            raise tint.refuse("colorsCount", "3 for each color")
        colors = [hex_color(channels[i : i + 3]) for i in range(0, len(channels) - 2, 3)]
        stops = [{"t": t, "color": color} for t, color in zip(timeline(tint), colors, strict=False)]
        return {"stops": stops} if len({stop["color"] for stop in stops}) > 1 else colors[0]

    def _sprite(self) -> Data:
        mode = self._options.choice("spriteMode", ("single", "random", "animated"), "single")
        names = self._images[:1] if mode == "single" else self._images
        frames = self._pictures.usable("Image Paths", [self._pictures.find(n) for n in names])
        if self._options.switch("premultipliedAlpha"):
            frames = [_straightened(frame) for frame in frames]
        # Each image is drawn at the emitter's width, whatever its own.
        widest = min(max((frame.pixels.shape[1] for frame in frames), default=0), _WIDEST_FRAME)
        if len({frame.pixels.shape[1] for frame in frames}) > 1:
            frames = [_at_width(frame, widest) for frame in frames]
        return sprite_of(frames, {"mode": "life" if mode == "animated" else "random"})


def _floored(value: Scaled) -> Scaled:
    """With no negative end, for what cannot be less than nothing."""
    low, high = ((max(a, 0.0), max(b, 0.0)) for a, b in (value.low, value.high))
    return replace(value, low=low, high=value.high if value.is_relative else high)


def _straightened(frame: Found) -> Found:
    """An image that really is premultiplied, as an ordinary one."""
    color, alpha = frame.pixels[..., :3].astype(np.uint16), frame.pixels[..., 3:]
    if (color > alpha).any():
        return frame
    straight = (color * 255 // np.maximum(alpha, 1)).astype(np.uint8)
    return Found.embedded(np.concatenate([straight, alpha], axis=-1))


def _at_width(frame: Found, width: int) -> Found:
    rows, columns, _ = frame.pixels.shape
    height = min(max(round(rows * width / columns), 1), 8 * _WIDEST_FRAME)
    return Found.embedded(np.asarray(Image.fromarray(frame.pixels).resize((width, height))))
