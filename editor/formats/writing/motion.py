"""A layer's launch and the forces on it, reduced to what other runtimes have."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ....engine import Chance, Zone, limits
from ....engine.arrays import Array, heading
from ....engine.behaviors import (
    Drag,
    Drift,
    Gravity,
    Orbit,
    RotationOverLife,
    SpeedOverLife,
    Steer,
    Wind,
)
from ....engine.model.values import ends
from ....engine.zones import Disc, Line, Point, Rect
from ..curves import TIMES, Span, around, middle, scaled
from .layer import LayerExport
from .life_curves import LifeCurve

_SAMPLES = Chance.seeded(2000)


def added(first: Span, second: Span) -> Span:
    """The uniform range with the mean and variance of the sum of two independent ranges."""
    width = math.hypot(first[1] - first[0], second[1] - second[0])
    return around(middle(first) + middle(second), width / 2)


@dataclass(frozen=True)
class Launch:
    """One range of speed and one of direction, for the velocity at birth."""

    speed: Span
    angle: Span
    is_outward: bool
    """Whether `angle` is measured from the line out of the zone's center."""

    @classmethod
    def of(cls, out: LayerExport, zone: Zone) -> "Launch":
        layer = out.layer
        launch = cls(ends(layer.speed), ends(layer.angle), layer.aim == "outward")
        radial = ends(layer.radial_speed)
        if any(radial) and abs(middle(radial)) >= abs(middle(launch.speed)):
            if any(launch.speed) or zone.x or zone.y:
                out.notes.approximated("radial_speed", "it is merged with the speed")
            launch = cls(added(radial, launch.speed), (0.0, 0.0), True)
        elif any(radial):
            out.notes.dropped("radial_speed", "there can be only one speed at birth")
        for path, steer in out.take(Steer, "angle"):
            out.notes.approximated(path, "particles fly straight, in their average direction")
            turn = out.life_curve(steer.angle, f"{path}.angle").averaged().span_at(0)
            launch = replace(launch, angle=added(launch.angle, turn))
        return launch

    def fixed(self, out: LayerExport, zone: Zone) -> "Launch":
        """The launch for a target that cannot aim outward: the same directions, from anywhere."""
        if not self.is_outward:
            return self
        out.notes.approximated("aim", "directions no longer depend on where particles are born")
        offsets = zone.sample(_SAMPLES) - zone.center
        center = float(heading(offsets.mean(axis=1)))
        turns = (heading(offsets) - center + 180) % 360 - 180
        low, high = added(self.angle, (center + turns.min(), center + turns.max()))
        return Launch(self.speed, (low, high) if high - low < 350 else (0.0, 360.0), False)


class Forces:
    """A layer's gravity, wind, drift and drag, summed for a particle of the average lifetime."""

    def __init__(self, out: LayerExport) -> None:
        self._out = out
        self._ages = TIMES * min(out.life, 60)
        self.pull, self.drag = np.zeros(2), 0.0
        self.multiplier = LifeCurve.of(1.0, TIMES)
        self.slowing: list[str] = []
        """The paths of the behaviors that slow particles."""
        for path, gravity in out.take(Gravity, "x", "y", "strength"):
            self.pull += np.array([gravity.x, gravity.y]) * out.number(gravity.strength, path)
        for path, drag in out.take(Drag, "strength", "damping"):
            self.drag += out.number(drag.strength, path) - math.log(max(1 - drag.damping, 1e-9))
            if self.drag:
                self.slowing.append(path)
        for path, wind in out.take(Wind, "x", "y", "strength"):
            strength = out.number(wind.strength, path)
            self.drag += strength
            self.pull += np.array([wind.x, wind.y]) * strength
            if strength:
                self.slowing.append(path)
        self._curves: list[str] = []
        for path, curve in out.take(SpeedOverLife, "multiplier"):
            self.multiplier *= out.life_curve(curve.multiplier, f"{path}.multiplier")
            self._curves.append(path)
        self.slowing += self._curves
        self._drifted = np.zeros((2, len(TIMES)))
        for path, drift in out.take(Drift, "x", "y"):
            out.notes.approximated(path, "it becomes the gravity that carries particles as far")
            self._drifted += [
                self._distance(out.life_curve(v, path).mean) for v in (drift.x, drift.y)
            ]

    @property
    def is_pulled(self) -> bool:
        return bool(self.pull.any() or self._drifted.any())

    @property
    def pace(self) -> LifeCurve:
        """The share of the launch speed that is left at each moment."""
        return self.multiplier * np.exp(-self.drag * self._ages)

    def fitted(self, speed: Span, with_drag: bool = False) -> tuple[Span, Array, float]:
        """The speed, gravity and drag that keep particles nearest to their true paths.

        Without `with_drag`, for a target that has none, the drag is 0.
        """
        for path in self._curves if with_drag else self.slowing:
            how = "with drag" if with_drag else "by a lower speed"
            self._out.notes.approximated(path, f"the slowing is imitated {how}")
        thrown, pulled = self._travel(self.drag, self.multiplier.mean)
        drag = self.drag if with_drag else 0.0
        if with_drag and self._curves:
            drags = [float(turns / 4 / self._ages[-1]) for turns in range(49)]
            drag = min(drags, key=lambda k: _fit(thrown, self._travel(k)[0])[1])
        can_throw, can_pull = self._travel(drag)
        fallen = self.pull[:, None] * pulled + self._drifted
        pull = np.array([_fit(row, can_pull)[0] for row in fallen])
        if self.multiplier.is_random:
            center, width = middle(speed), self.multiplier.spread.mean()
            speed = added(
                speed, around(0, center * width / 2 / max(self.multiplier.mean.mean(), 0.01))
            )
        return scaled(speed, _fit(thrown, can_throw)[0]), pull, drag

    def _travel(self, drag: float, multiplier: Array | float = 1.0) -> tuple[Array, Array]:
        """How far a speed of 1, and a pull of 1, have carried a particle at each moment."""
        kept = np.exp(-drag * self._ages)
        gained = (1 - kept) / drag if drag > 1e-6 else self._ages
        return self._distance(kept * multiplier), self._distance(gained * multiplier)

    def _distance(self, speeds: Array) -> Array:
        return (speeds.cumsum() - (speeds + speeds[0]) / 2) * self._ages[1]


def _fit(wanted: Array, basis: Array) -> tuple[float, float]:
    """The multiple of `basis` that is nearest to `wanted`, and how far it misses."""
    factor = float(wanted @ basis / max(basis @ basis, 1e-30))
    return factor, float(abs(wanted - factor * basis).sum())


def steady_turning(out: LayerExport, *also: str) -> tuple[Span, Span, float]:
    """The rotation at birth, the spin, and the spin's acceleration if it is named in `also`."""
    rotation, spin, acceleration = ends(out.layer.rotation), ends(out.layer.spin), 0.0
    for path, turn in out.take(RotationOverLife, "angle", *also):
        curve = out.life_curve(turn.angle, f"{path}.angle")
        if not curve.is_constant:
            out.notes.approximated(path, "it becomes a steady spin")
            change = added(curve.span_at(-1), scaled(curve.span_at(0), -1))
            spin = added(spin, scaled(change, 1 / out.life))
        rotation = added(rotation, curve.span_at(0))
        acceleration += out.number(turn.acceleration, f"{path}.acceleration") if also else 0
    return rotation, spin, acceleration


def birthplace(out: LayerExport, zone: Zone) -> Zone:
    """The zone to export. For a layer that orbits at a set radius, it is that ring."""
    for path, orbit in out.take(Orbit, *Orbit.model_fields):
        out.notes.dropped(path, f"{out.target} cannot play this orbit")
        if orbit.radius is not None:
            radii = LifeCurve.of(orbit.radius, out.times).scattered().span_at(0)
            inner, outer = (min(abs(radius), limits.PIXELS) for radius in sorted(radii, key=abs))
            zone = Disc(x=orbit.x, y=orbit.y, radius=outer, inner_radius=inner, aspect=orbit.aspect)
    return zone


def spawn_box(out: LayerExport, zone: Zone) -> tuple[Span, Span]:
    """The ranges of x and y for births: the zone's own, or a box that scatters them as widely."""
    if type(zone) is Rect:
        return around(zone.x, zone.width / 2), around(zone.y, zone.height / 2)
    if type(zone) is Line and not (zone.dx and zone.dy):
        return scaled((0, 1), zone.dx, zone.x), scaled((0, 1), zone.dy, zone.y)
    if type(zone) is Point:
        return (zone.x, zone.x), (zone.y, zone.y)
    out.notes.approximated("zone", f"the {zone.type} becomes a rectangle")
    x, y = (
        around(round(r.mean(), 1), round(r.std() * 3**0.5, 1))
        for r in zone.sample(_SAMPLES).astype(float)
    )
    return x, y
