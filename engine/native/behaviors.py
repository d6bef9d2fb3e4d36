"""Compiles the built-in behaviors. Each has a `read` function in the player's file of its kind."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import behaviors as built_in
from ..behaviors import Behavior, Force, noise
from ..chance import salt
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..model.strips import Beam
from ..particles.copies import whole_turns
from ..particles.tables import mean_table
from ..zones import Level
from .writer import DataWriter
from .zones import write_surface, write_zone

_OCCASIONS = ("birth", "death", "collision", "travel")


class Context(NamedTuple):
    """What a behavior is compiled within."""

    out: DataWriter
    scope: str
    emitter: Emitter
    effect: Effect
    period: float | None
    event_source: int
    """The number by which its events are known, if it reports any."""

    def values(self, behavior: Behavior, *fields: str) -> None:
        """Writes each of these fields that is set, with the chance that `Particles.value` gives."""
        for field in fields:
            if (value := getattr(behavior, field)) is not None:
                self.out.value(value, f"{self.scope}/{field}")

    def layer_number(self, name: str) -> int:
        """From 1, or 0 for none."""
        return ["", *(layer.name for layer in self.effect.emitters)].index(name)


def _force(force: Force, to: Context, *numbers: float, strength: str = "strength") -> None:
    write_zone(to.out, force.zone)
    to.values(force, strength)
    to.out.numbers(*numbers)


def _directed(force: built_in.Gravity | built_in.Wind, to: Context) -> None:
    _force(force, to, force.x, force.y)


def _drag(drag: built_in.Drag, to: Context) -> None:
    _force(drag, to, -math.log1p(-drag.damping) if drag.damping < 1 else 1e30)


def _attractor(force: built_in.Attractor, to: Context) -> None:
    _force(force, to, force.x, force.y, _or_endless(force.reach), force.kill_radius)


def _vortex(force: built_in.Vortex, to: Context) -> None:
    _force(force, to, force.x, force.y, _or_endless(force.reach))
    to.values(force, "pull")


def _or_endless(reach: float | None) -> float:
    return math.inf if reach is None else reach


def _acceleration(force: built_in.Acceleration, to: Context) -> None:
    _force(force, to, strength="radial")
    to.values(force, "tangential")


def _noise(force: built_in.Noise, to: Context) -> None:
    turns = whole_turns(force.speed, to.period)
    _force(force, to, noise.CELLS / noise.SWIRLS / force.size, turns, salt(to.scope))


def _orbit(orbit: built_in.Orbit, to: Context) -> None:
    to.out.numbers(orbit.x, orbit.y, orbit.aspect, salt(to.scope, "angle"))
    to.out.numbers(orbit.radius is not None, orbit.angle is not None)
    to.values(orbit, "speed", "radius", "angle")


def _spiral(spiral: built_in.Spiral, to: Context) -> None:
    to.out.numbers(spiral.x, spiral.y, salt(to.scope, "angle"))
    to.values(spiral, "speed", "outward")


def _curves(*fields: str) -> Callable[[Behavior, Context], None]:
    return lambda behavior, to: to.values(behavior, *fields)


def _jitter(jitter: built_in.Jitter, to: Context) -> None:
    to.values(jitter, "strength")
    to.out.numbers(salt(to.scope, "x"), salt(to.scope, "y"))


def _wave(wave: built_in.Wave, to: Context) -> None:
    to.out.numbers(wave.wavelength, wave.shape is not None)
    to.values(wave, "amplitude", "phase")
    if wave.shape is not None:
        to.out.table(mean_table(wave.shape))


def _at_birth(birth: built_in.AtBirth, to: Context) -> None:
    to.values(birth, "chance", "lifetime", "speed", "width", "height", "x", "y")
    to.values(birth, "ahead", "head_start")
    to.out.numbers(salt(to.scope, "born"))


def _placed(wall: built_in.Collide | built_in.Confine | built_in.Kill, to: Context) -> None:
    write_surface(to.out, wall.zone, wall._surface)
    to.out.numbers(wall.pinned, isinstance(wall.zone, Level))


def _collide(wall: built_in.Collide, to: Context) -> None:
    _placed(wall, to)
    to.out.numbers(wall.point_sized, wall.bounce, wall.friction, wall.kill)


def _confine(wall: built_in.Confine, to: Context) -> None:
    _placed(wall, to)
    to.out.numbers(wall.point_sized, wall.random_heading, salt(to.scope, "heading"))


def _bounds(bounds: built_in.Bounds, to: Context) -> None:
    write_zone(to.out, bounds.zone)
    to.out.numbers(bounds.pinned, bounds.skip_births, bounds.kill)


def _sub_emitter(parent: built_in.SubEmitter, to: Context) -> None:
    event = _OCCASIONS.index(parent.on)
    to.out.numbers(to.layer_number(parent.emitter), event, parent.count, parent.interval)
    to.out.numbers(parent.spacing or 0)
    to.out.numbers(parent.inherit_velocity, parent.inherit_color, parent.inherit_scale)
    stream = to.effect.emitter(parent.emitter).stream if parent.emitter else 0
    to.out.numbers(parent.inherit_position, parent.even, salt(to.scope, stream))


def _hunt(hunt: built_in.Hunt, to: Context) -> None:
    to.out.numbers(to.layer_number(hunt.prey), hunt.sight, hunt.turn_rate)
    to.out.numbers(hunt.radius, hunt.damage_per_second)


def _flee(flee: built_in.Flee, to: Context) -> None:
    to.out.numbers(to.layer_number(flee.hunter), flee.sight, flee.turn_rate)


def _seek(seek: built_in.Seek, to: Context) -> None:
    _force(seek, to, seek.delay, seek.radius, seek.kill, seek.through_walls)
    to.values(seek, "speed")


def _report(report: built_in.Report, to: Context) -> None:
    to.out.numbers(_OCCASIONS.index(report.on), to.event_source, report.min_speed)


def _along_beam(birth: built_in.AlongBeam, to: Context) -> None:
    source = to.effect.emitter(birth.layer) if birth.layer else to.emitter
    to.out.numbers(to.layer_number(source.name))
    to.out.beam(source.look.beam or Beam(), to.period)
    to.values(birth, "place")


class Data(NamedTuple):
    """What a behavior keeps for each particle, as `Particles.data` or `Particles.place` has it."""

    name: str
    shape: tuple[int, ...] = ()
    is_place: bool = False


class Compiler(NamedTuple):
    write: Callable[[Any, Context], None]
    data: tuple[Data, ...] = ()
    """In the order of the behavior's rows in the player."""


_APPLIED = Data("applied")
BEHAVIORS: dict[type[Behavior], Compiler] = {
    built_in.Gravity: Compiler(_directed),
    built_in.Drag: Compiler(_drag),
    built_in.Wind: Compiler(_directed),
    built_in.Attractor: Compiler(_attractor),
    built_in.Vortex: Compiler(_vortex),
    built_in.Acceleration: Compiler(_acceleration, (Data("center", (2,), is_place=True),)),
    built_in.Noise: Compiler(_noise),
    built_in.Orbit: Compiler(_orbit, (Data("angle"), Data("radius"), Data("offset", (2,)))),
    built_in.SpeedOverLife: Compiler(_curves("multiplier")),
    built_in.SpeedLimit: Compiler(_curves("speed")),
    built_in.Jitter: Compiler(_jitter, (Data("steps"),)),
    built_in.RotationOverLife: Compiler(_curves("angle", "acceleration"), (_APPLIED,)),
    built_in.Steer: Compiler(_curves("angle"), (_APPLIED,)),
    built_in.Drift: Compiler(_curves("x", "y")),
    built_in.Wave: Compiler(_wave, (_APPLIED, Data("swing"))),
    built_in.AtBirth: Compiler(_at_birth),
    built_in.Collide: Compiler(_collide),
    built_in.Confine: Compiler(_confine, (Data("turns"),)),
    built_in.Kill: Compiler(_placed),
    built_in.Bounds: Compiler(_bounds),
    built_in.SubEmitter: Compiler(_sub_emitter),
    built_in.Health: Compiler(_curves("points")),
    built_in.Hunt: Compiler(_hunt),
    built_in.Flee: Compiler(_flee),
    built_in.Seek: Compiler(_seek),
    built_in.Report: Compiler(_report),
    built_in.AlongBeam: Compiler(_along_beam),
    built_in.Thrust: Compiler(_force),
    built_in.Spiral: Compiler(_spiral),
}
"""In the order of `BEHAVIOR_TYPES` in the player's `effect.c`."""


def data_of(behavior: Behavior) -> tuple[Data, ...]:
    if isinstance(behavior, built_in.SubEmitter) and behavior.spacing:
        return Data("traveled"), Data("events")
    return BEHAVIORS[type(behavior)].data


def write_behavior(behavior: Behavior, to: Context) -> None:
    to.out.numbers(list(BEHAVIORS).index(type(behavior)))
    BEHAVIORS[type(behavior)].write(behavior, to)
