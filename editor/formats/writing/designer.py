"""Particle Designer's files: a .plist for Cocos2d, and a .pex for Starling."""

import base64
import gzip
import math
import plistlib
from xml.etree import ElementTree

from ....engine.arrays import Array
from ....engine.behaviors import Acceleration, Attractor, Orbit, RotationOverLife, Vortex
from ....engine.model.values import Ramp, ends
from ....engine.zones import Disc, Point
from ..curves import Data, Span, middle, scaled, tidy
from ..particle_designer import CHANNELS, KEYS, variance_key
from .designer_colors import FACTORS, ON_BLACK, color_ramps
from .designer_emission import emission_keys
from .emission import reduce_emission
from .images import SaveImage, png_bytes
from .layer import LayerExport
from .life_curves import LifeCurve
from .looks import Appearance
from .motion import Forces, Launch, added, birthplace, spawn_box, steady_turning

_PEX_SPELLINGS = {
    "particleLifespan": "particleLifeSpan",
    "finishParticleSizeVariance": "FinishParticleSizeVariance",
}


def write_plist(out: LayerExport, save_image: SaveImage) -> str:
    designer = _DesignerExport(out, is_cocos=True)
    image = designer.image()
    values = designer.values(max(designer.look.aspect, 1))
    values["textureFileName"] = save_image(image)
    packed = gzip.compress(png_bytes(image), mtime=0)
    values["textureImageData"] = base64.b64encode(packed).decode()
    return plistlib.dumps(values).decode()


def write_pex(out: LayerExport, save_image: SaveImage) -> str:
    designer = _DesignerExport(out, is_cocos=False)
    root = ElementTree.Element("particleEmitterConfig")
    elements = {"texture": {"name": save_image(designer.image())}}
    for key, value in designer.values(1).items():
        part = next((part for part in (*CHANNELS, "x", "y") if key.endswith(part)), "")
        tag = key.removesuffix(part)
        text = f"{value:.6f}".rstrip("0").rstrip(".")
        elements.setdefault(_PEX_SPELLINGS.get(tag, tag), {})[part.lower() or "value"] = text
    for tag, attributes in elements.items():
        ElementTree.SubElement(root, tag, attributes)
    ElementTree.indent(root)
    return f'<?xml version="1.0"?>\n{ElementTree.tostring(root, "unicode")}\n'


class _DesignerExport:
    """Works out the keys that .plist and .pex files share."""

    def __init__(self, out: LayerExport, is_cocos: bool) -> None:
        self._out, self._notes, self._is_cocos = out, out.notes, is_cocos
        self._down = -1 if is_cocos else 1
        self._waves, self._forces = reduce_emission(out), Forces(out)
        self.look = Appearance(out, self._forces.pace)
        # Starling reads a missing number as NaN, so every key is written.
        self._values: Data = dict.fromkeys(KEYS, 0.0)

    def image(self) -> Array:
        return self.look.one_image(self._is_cocos, on_black=self.look.blend in ON_BLACK)

    def values(self, size_factor: float) -> Data:
        """The file's numbers. `size_factor` turns the sprite's width into the file's size."""
        self._put("particleLifespan", self._out.lifetime)
        self._values |= emission_keys(self._out, self._waves, self._is_cocos)
        self._add_look(self.look.width * size_factor)
        launch = Launch.of(self._out, self._waves.zone).fixed(self._out, self._waves.zone)
        if not self._add_orbit(launch):
            self._add_flight(launch)
        self._add_rotation(launch)
        source, destination = FACTORS[self.look.blend]
        whole = {"blendFuncSource": source, "blendFuncDestination": destination}
        return tidy(self._values | whole | {"yCoordFlipped": -self._down})

    def _put(self, key: str, value: Span) -> None:
        """Stores a range as the format has it: a middle, and a variance to each side."""
        self._values |= {key: middle(value), variance_key(key): (value[1] - value[0]) / 2}

    def _put_ramp(self, keys: tuple[str, str], field: str, ramp: tuple[Span, Span, bool]) -> None:
        start, end, is_exact = ramp
        self._put(keys[0], start)
        self._put(keys[1], end)
        if not is_exact:
            message = "it becomes a straight line between two separate draws"
            self._notes.approximated(field, message)

    def _add_look(self, size: LifeCurve) -> None:
        look = self.look
        keys = ("startParticleSize", "finishParticleSize")
        if size.is_constant and self._is_cocos:
            self._put_ramp(keys, "look.scale", (size.span_at(0), (-1, -1), True))
        else:
            self._put_ramp(keys, "look.scale", size.as_ramp(weights=look.alpha.mean))
        if size.mean.min() < 0:
            self._notes.dropped("look.scale", "a negative scale does not mirror the sprite")
        for name, (start, end) in color_ramps(self._out, look, self._is_cocos).items():
            self._put(f"startColor{name}", start)
            self._put(f"finishColor{name}", end)

    def _add_orbit(self, launch: Launch) -> bool:
        """Uses radius mode if the particles do nothing but orbit, and says whether it did."""
        out, zone, down = self._out, self._waves.zone, self._down
        if any(launch.speed) or self._forces.is_pulled:
            return False
        for path, orbit in out.take(Orbit, "speed", "radius", "angle", most=1):
            angle = (0.0, 360.0) if orbit.angle is None else ends(orbit.angle)
            born = (zone.inner_radius, zone.radius) if isinstance(zone, Disc) else (0.0, 0.0)
            is_ring = type(zone) is Disc and zone == Disc(radius=born[0], inner_radius=born[0])
            if (orbit.radius is None or orbit.angle is None) and not (is_ring or zone == Point()):
                self._notes.approximated("zone", "particles start all round, at even distances")
            radius = out.life_curve(
                born if orbit.radius is None else orbit.radius, f"{path}.radius"
            )
            ramp = radius.as_ramp(weights=self.look.alpha.mean)
            if radius.is_constant and self._is_cocos:
                ramp = (radius.span_at(0), (-1.0, -1.0), True)
            self._put_ramp(("maxRadius", "minRadius"), f"{path}.radius", ramp)
            if self._is_cocos and self._values["minRadiusVariance"]:
                self._notes.approximated(f"{path}.radius", "Cocos2d-JS ends all at the average")
            self._put("angle", scaled(angle, down, -180 * down))
            self._put(
                "rotatePerSecond", scaled(out.constant_range(orbit.speed, f"{path}.speed"), down)
            )
            self._values["emitterType"] = 1
            self._put_position(0, 0)
            if not self._is_cocos:
                out.kept.add("space")
                if out.layer.space == "world":
                    self._notes.approximated("space", "orbiting particles follow the emitter")
            return True
        return False

    def _put_position(self, x: float, y: float) -> None:
        x, y = x + self._out.layer.x, y + self._out.layer.y
        self._values |= {"sourcePositionx": x, "sourcePositiony": y * self._down}
        if math.hypot(x, y) > 0.5:
            self._out.left_to_game |= {"x": x, "y": y}
            message = f"the game places the emitter: put it {x:g} across and {y:g} down"
            self._notes.dropped("x, y", message)

    def _add_flight(self, launch: Launch) -> None:
        """Uses gravity mode."""
        out, down = self._out, self._down
        speed, (x, y), _ = self._forces.fitted(launch.speed)
        self._put("speed", speed)
        self._put("angle", scaled(launch.angle, down))
        across, along = spawn_box(out, birthplace(out, self._waves.zone))
        self._put_position(middle(across), middle(along))
        self._values |= {
            "gravityx": x,
            "gravityy": y * down,
            "sourcePositionVariancex": (across[1] - across[0]) / 2,
            "sourcePositionVariancey": (along[1] - along[0]) / 2,
            "emitterType": 0,
        }
        radial = tangential = (0.0, 0.0)
        for path, push in out.take(Acceleration, "radial", "tangential"):
            radial = added(radial, out.constant_range(push.radial, f"{path}.radial"))
            tangential = added(
                tangential, out.constant_range(push.tangential, f"{path}.tangential")
            )
        for path, attractor in out.take(Attractor, "strength"):
            radial = added(radial, scaled(out.constant_range(attractor.strength, path), -1))
        for path, vortex in out.take(Vortex, "strength", "pull"):
            radial = added(radial, scaled(out.constant_range(vortex.pull, f"{path}.pull"), -1))
            tangential = added(tangential, out.constant_range(vortex.strength, f"{path}.strength"))
        if any(radial + tangential) and math.hypot(middle(across), middle(along)) > 0.5:
            self._notes.approximated("zone", "forces turn about the zone's center, not the layer's")
        self._put("radialAcceleration", radial)
        self._put("tangentialAcceleration", scaled(tangential, down))

    def _add_rotation(self, launch: Launch) -> None:
        """Stores the angles at birth and at death, which the runtime draws independently."""
        out, look, is_exact = self._out, self._out.layer.look, True
        start, end = ends(out.layer.rotation), scaled(ends(out.layer.spin), out.life)
        turns = [b for b in out.layer.behaviors if isinstance(b, RotationOverLife) and b.enabled]
        ramp = turns[0].angle if len(turns) == 1 and not any(start + end) else None
        if isinstance(ramp, Ramp) and ramp == Ramp(start=ramp.start, end=ramp.end):
            list(out.take(RotationOverLife, "angle"))
            start, end = ends(ramp.start), ends(ramp.end)
        else:
            start, spin, _ = steady_turning(out)
            is_exact = start[0] == start[1] and (out.has_one_lifetime or not any(spin))
            turned = scaled(spin, out.life)
            # Two wide draws would spin the sprite far more than it does.
            if start[1] - start[0] > turned[1] - turned[0]:
                end = scaled(start, 1, middle(turned))
            else:
                end = scaled(turned, 1, middle(start))
        if self.look.shows_rotation and (look.follows_motion or look.align == "launch"):
            if self._is_cocos and not self._values["emitterType"]:
                self._values["rotationIsDir"] = True
                if any(start) or (look.follows_motion and self._forces.is_pulled):
                    self._notes.approximated("look.align", "sprites keep their launch direction")
            else:
                self._notes.approximated(
                    "look.align", "sprites keep the launch's average direction"
                )
                start, end = (scaled(each, 1, middle(launch.angle)) for each in (start, end))
        is_exact |= not self.look.shows_rotation
        self._put_ramp(("rotationStart", "rotationEnd"), "rotation", (start, end, is_exact))
