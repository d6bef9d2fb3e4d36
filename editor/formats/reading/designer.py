"""Particle Designer's effects, as Cocos2d or Cocos Creator plays a .plist and Starling a .pex."""

import math
import re

from ....engine.arrays import STEP, STEPS_PER_SECOND
from ....engine.errors import brief
from ....engine.model.colors import hex_color
from ..blending import FACTORS, read_blending
from ..curves import Data, Span, around, middle, scaled
from ..particle_designer import CHANNELS, KEYS, LARGEST_POOL, variance_key
from .pictures import Found, sprite_of, unpack
from .source import Fields, Source, as_number, life_span, note_silence, showing_time

_ASSET_KEYS = ("spriteFrameUuid", "textureUuid")
_CREATOR_KEYS = ("emissionRate", *_ASSET_KEYS)
_GROUPED = 2
"""The `positionType` of particles that follow their emitter."""
_KEYS = (
    *KEYS,
    *_CREATOR_KEYS,
    *("rotationIsDir", "yCoordFlipped", "configName", "textureFileName", "textureImageData"),
    *("absolutePosition", "positionType", "blendAdditive"),
)
_SPELLINGS = {key.lower(): key for key in _KEYS} | {
    "texturename": "textureFileName",
    "texturedata": "textureImageData",
}


def read_plist(data: Data, source: Source) -> Data:
    return _Designer(data, source, is_cocos=True).effect()


def read_pex(data: Data, source: Source) -> Data:
    return _Designer(data, source, is_cocos=False).effect()


class _Designer:
    def __init__(self, data: Data, source: Source, is_cocos: bool) -> None:
        self._fields = Fields({_SPELLINGS.get(key.lower(), key): data[key] for key in data})
        self._source, self._notes, self._is_cocos = source, source.notes, is_cocos
        self._fields.ignore(*_KEYS)
        self._fields.note_unknown(self._notes)
        flipped = self._number("yCoordFlipped")
        has_meta = source.path.with_name(f"{source.path.name}.meta").is_file()
        has_creator_key = any(key in self._fields for key in _CREATOR_KEYS)
        self._is_creator = is_cocos and (has_meta or has_creator_key)
        self._is_reversed = is_cocos and flipped == -1 and not self._is_creator
        self._down = -1 if is_cocos or (flipped == 1) != source.flip_y else 1
        """The file's y axis, in ours."""
        if not (is_cocos or flipped == -1 or source.flip_y):
            way = "up, as in Particle Designer" if flipped == 1 else "down, as in Starling"
            message = f"y is taken to point {way}: flip the effect if it is upside down"
            self._notes.approximated("yCoordFlipped", message)

    def effect(self) -> Data:
        fields = self._fields
        mode = fields.number("emitterType")
        if mode not in (0, 1):
            raise fields.refuse("emitterType", "0 for gravity or 1 for radius")
        most = int(fields.number("maxParticles", None))
        layer = {"name": self._source.name, "look": self._look()}
        layer |= self._orbits() if mode else self._flight()
        self._add_rotation(layer, along_launch=not mode and fields.switch("rotationIsDir"))
        if self._is_cocos and self._number("positionType") == _GROUPED:
            layer["space"] = "local"
        timing = self._add_emission(layer, most if self._is_cocos else min(most, LARGEST_POOL))
        return timing | {"emitters": [layer]}

    def _number(self, key: str) -> float:
        value = self._fields.get(key)
        if isinstance(value, str) and re.fullmatch(r"\s*(__\w+__)?\s*", value):
            if value.strip():
                self._notes.approximated(key, f"the template word {brief(value)} is read as 0")
            return 0.0
        return self._fields.number(key)

    def _varied(self, key: str) -> Span:
        base = self._number(key)
        if key in ("maxRadius", "minRadius", "rotatePerSecond") and self._truncates:
            base = float(int(base))
        return around(base, self._number(variance_key(key)))

    @property
    def _truncates(self) -> bool:
        return self._is_cocos and not self._is_creator and bool(self._fields.get("configName"))

    def _add_emission(self, layer: Data, most: int) -> Data:
        shortest, longest = self._varied("particleLifespan")
        base = middle((shortest, longest))
        if not self._is_cocos and base < 0.01:
            shortest, longest, base = shortest + 0.01 - base, longest + 0.01 - base, 0.01
        # A particle that draws no life is never seen.
        seen = 0.0 if longest <= 0 else longest / (longest - min(shortest, 0))
        seconds = self._emitting_time()
        rate = self._number("emissionRate") if self._is_creator else 0
        if most < 1:
            counters = []
            note_silence(self._notes, "maxParticles", "it is less than 1")
        elif not seen:
            counters = []
            note_silence(self._notes, "particleLifespan", "no particle has any time to live")
        elif not self._is_cocos:
            # The first comes at once. One slot of the pool is always waiting to be freed.
            rate = max(most - 1, 0.5) / base
            counters = [{"type": "burst", "count": 1, "once": True}] * (seen > 0.5)
            counters.append({"type": "rate", "per_second": min(rate * seen, 1e7)})
        elif base < STEP and not rate:
            # Each frame fills the pool, and those that drew no life leave it again.
            frames = round(seconds * STEPS_PER_SECOND, 0)
            count = max(round(most * (1 - (1 - seen) ** frames)), 1)
            counters = [{"type": "burst" if frames == 1 else "maintain", "count": count}]
        else:
            rate = min(max(rate or most / base, 0) * seen, 1e7)
            counters = [{"type": "rate", "per_second": rate}]
            if not rate:
                note_silence(self._notes, "emissionRate", "it is negative")
            elif rate * seconds < 1:
                reason = f"it ends before the first particle is due, at {1 / rate:.3g} s"
                note_silence(self._notes, "duration", reason)
        layer["lifetime"] = life_span((shortest, longest))
        layer |= {"counters": counters, "max_particles": max(most, 1)}
        if math.isinf(seconds):
            return {"duration": showing_time(layer["lifetime"])}
        return {"duration": seconds, "loop": False}

    def _emitting_time(self) -> float:
        """Both runtimes emit for the whole of the frame in which the time runs out."""
        duration = self._number("duration")
        # Starling's plain start() is endless, and so is Urho3D without a positive duration.
        if duration < 0 or (duration == 0 and not self._is_cocos):
            return math.inf
        frames = duration * STEPS_PER_SECOND
        return (math.floor(frames) + 1 if self._is_cocos else math.ceil(frames)) * STEP

    def _flight(self) -> Data:
        down, sign = self._down, -1 if self._is_reversed else 1
        layer: Data = {
            "speed": scaled(self._varied("speed"), sign),
            "angle": scaled(self._varied("angle"), down),
            "behaviors": [],
        }
        width, height = (2 * abs(self._number(f"sourcePositionVariance{axis}")) for axis in "xy")
        if width or height:
            layer["zone"] = {"type": "rect", "width": width, "height": height}
        x, y = self._number("gravityx") * sign, self._number("gravityy") * down * sign
        if x or y:
            layer["behaviors"].append({"type": "gravity", "x": x, "y": y})
        radial = scaled(self._varied("radialAcceleration"), sign)
        tangential = scaled(self._varied("tangentialAcceleration"), down * sign)
        if any(radial + tangential):
            push = {"type": "acceleration", "radial": radial, "tangential": tangential}
            layer["behaviors"].append(push)
        return layer

    def _orbits(self) -> Data:
        turn = 1 if self._is_reversed else self._down
        radius = start = self._varied("maxRadius")
        end = self._varied("minRadius")
        if not (self._is_cocos and self._number("minRadius") == -1):
            radius = _ramp(start, end)
        orbit = {
            "type": "orbit",
            "speed": scaled(self._varied("rotatePerSecond"), turn),
            "radius": radius,
            "angle": scaled(self._varied("angle"), turn, 180),
        }
        return {"behaviors": [orbit], "space": "world" if self._is_cocos else "local"}

    def _add_rotation(self, layer: Data, along_launch: bool) -> None:
        start, end = self._varied("rotationStart"), self._varied("rotationEnd")
        if along_launch:
            layer["look"]["align"] = "launch"
            if start[0] != start[1] and end[0] != end[1]:
                self._notes.approximated("rotationIsDir", "the two variances are merged into one")
            spread = math.hypot(start[1] - start[0], end[1] - end[0]) / 2
            start, end = (0.0, 0.0), around(middle(end) - middle(start), spread)
        turn = _ramp(start, end)
        if isinstance(turn, dict):
            layer["behaviors"].append({"type": "rotation_over_life", "angle": turn})
        else:
            layer["rotation"] = turn

    def _look(self) -> Data:
        start = self._clamped("startParticleSize", math.inf)
        keeps_size = self._is_cocos and self._number("finishParticleSize") == -1
        end = start if keeps_size else self._clamped("finishParticleSize", math.inf)
        size = max(middle(start), middle(end), 1)
        scale = start = scaled(start, 1 / size)
        if not keeps_size:
            scale = _ramp(start, scaled(end, 1 / size))
        images = self._source.pictures.usable("texture", self._texture())
        sprite = sprite_of(images) | {"size": size}
        if images and self._is_creator:  # the size is the longer side's
            height, width, _ = images[0].pixels.shape
            sprite["size"] = size * min(width / height, 1)
        elif images and self._is_cocos:
            sprite["size"] = [size, size]

        source, destination = self._factor("blendFuncSource"), self._factor("blendFuncDestination")
        blend, alpha, is_exact = read_blending(source, destination)
        if not is_exact:
            message = f"the factors {source}/{destination} match no blend, so {blend} is used"
            self._notes.approximated("blendFuncSource", message)
        look = {"sprite": sprite, "blend": blend, "scale": scale, "color": self._color(alpha)}
        if alpha in ("fades", "premultiplied"):
            look["alpha"] = _ramp(*self._channel("Alpha"))
        elif alpha == "covers":
            ends = (self._clamped(f"{end}ColorAlpha", 1) for end in ("start", "finish"))
            look["glow"] = _ramp(*(scaled(opacity, -1, 1) for opacity in ends))
        return look

    def _color(self, alpha: str) -> Data | str:
        read = self._straight_channel if alpha == "premultiplied" else self._channel
        channels = {name.lower(): read(name) for name in CHANNELS[:3]}
        if not all(0 <= low == high <= 1 for ends in channels.values() for low, high in ends):
            return {name: _ramp(*ends) for name, ends in channels.items()}
        start, end = (hex_color([ends[i][0] for ends in channels.values()]) for i in (0, 1))
        stops = [{"t": 0, "color": start}, {"t": 1, "color": end}]
        return start if start == end else {"stops": stops}

    def _channel(self, name: str) -> tuple[Span, Span]:
        start, end = f"startColor{name}", f"finishColor{name}"
        if self._is_cocos:
            return self._clamped(start, 1), self._clamped(end, 1)
        return self._varied(start), self._varied(end)  # Starling clamps only when it draws

    def _straight_channel(self, name: str) -> tuple[Span, Span]:
        """The channel divided by alpha. At an end that is wholly clear, it is the other end's."""
        ends = []
        for channel, opacity in zip(self._channel(name), self._channel("Alpha"), strict=True):
            if middle(channel) > middle(opacity) + 0.01:
                message = "at home, a color above its alpha brightens: here it only darkens"
                self._notes.approximated("startColor", message)
            if middle(opacity) > 0:
                low, high = scaled(channel, 1 / middle(opacity))
                ends.append((min(low, 1), min(high, 1)))
        return (ends[0], ends[-1]) if ends else self._channel(name)

    def _clamped(self, key: str, top: float) -> Span:
        """A range within 0..top that averages what the clamped draws do."""
        low, high = self._varied(key)
        first, last = (min(max(end, 0), top) for end in (low, high))
        if first == last or (last - first) > 0.98 * (high - low):
            return first, last
        above = (high - last) * last
        mean = (middle((first, last)) * (last - first) + above) / (high - low)
        group = re.sub("(Red|Green|Blue|Alpha)$", "", key)
        self._notes.approximated(group, "the variance is cut off at home: the average is kept")
        return around(mean, min(mean - first, last - mean))

    def _factor(self, key: str) -> int:
        value = self._fields.get(key)
        if not isinstance(value, str) or as_number(value) is not None:
            return int(self._number(key))
        name = value.strip().upper().removeprefix("GL_")
        name = name.replace("SOURCE", "SRC").replace("DESTINATION", "DST")
        return FACTORS[name] if name in FACTORS else int(self._number(key))

    def _texture(self) -> list[Found | str]:
        """Creator prefers its asset and Cocos2d the named file. In a .pex, the data comes first."""
        pictures = self._source.pictures
        uuids = filter(None, map(self._fields.text, _ASSET_KEYS))
        assets = [pictures.find_asset(uuid) for uuid in uuids]
        if found := [asset for asset in assets if isinstance(asset, Found)]:
            return [found[0]]
        others = self._named_or_embedded()
        if assets and any(isinstance(other, Found) for other in others):
            self._notes.approximated("texture", f"{assets[0]}, so the file's own image is used")
            return others
        return [*assets[:1], *others]

    def _named_or_embedded(self) -> list[Found | str]:
        name, pictures = self._fields.text("textureFileName"), self._source.pictures
        data = self._fields.get("textureImageData")
        if not isinstance(data, str | bytes) or not data.strip():
            return [pictures.find(name)] if name else []
        beside = pictures.find(name, only_beside=True)
        if self._is_cocos and isinstance(beside, Found):
            return [beside]
        try:
            return [unpack(data)]
        except (OSError, ValueError) as error:
            problem = f"the embedded one cannot be used: {error}"
            return [beside if isinstance(beside, Found) else problem]


def _ramp(start: Span, end: Span) -> Span | Data:
    return start if start == end and start[0] == start[1] else {"start": start, "end": end}
