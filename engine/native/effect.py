"""Compiles an effect's layers, as the player's `effect.c` reads them."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import STEPS_PER_SECOND
from ..behaviors import Report
from ..chance import salt
from ..counters import Burst, Distance, Maintain, Pixels, Rate
from ..effects.bindings import RANGES
from ..effects.births import (
    RunningCounter,
    cycle_steps,
    keeps_order,
    range_table,
    running_counters,
    window_steps,
)
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..effects.parts import running
from ..effects.ribbons import run_out_name, stays_behind
from ..effects.triggers import event_sources, repeats
from ..model.base import Part
from ..model.values import Value
from ..particles.copies import cycles_to_repeat
from ..particles.state import SpriteSizes
from ..particles.storage import DataKey
from ..particles.tables import mean_table
from ..particles.trails import AGES, PATH, trail_layout
from ..zones import Level, Mask, Union, Zone
from . import api
from .behaviors import BEHAVIORS, Context, data_of, write_behavior
from .writer import DataWriter, Loaded
from .zones import ZONES, write_zone

_COUNTERS = [Rate, Burst, Distance, Maintain, Pixels]
_AIMS = ("fixed", "outward", "target", "normal")
_PLAYABLE = {*_COUNTERS, *ZONES, Level, *BEHAVIORS}


class OwnColumn(NamedTuple):
    """A column that only some layers have: a behavior's data, or a ribbon's path."""

    name: str | DataKey
    shape: tuple[int, ...]


def first_plug_in(effect: Effect) -> tuple[Emitter, Part] | None:
    """The first part that the player cannot play, with its layer, or None.

    A subclass of a built-in part is a plug-in too.
    """
    parts = ((layer, part) for layer in effect.emitters for part in _parts_of(layer))
    return next(((layer, part) for layer, part in parts if type(part) not in _PLAYABLE), None)


def image_readers(layers: Iterable[Emitter]) -> list[Mask | Pixels]:
    """The parts that are compiled from an image."""
    parts = (part for layer in layers for part in _parts_of(layer))
    return [part for part in parts if isinstance(part, Mask | Pixels)]


def _parts_of(layer: Emitter) -> Iterator[Part]:
    for part in (layer.zone, *layer.counters, *layer.behaviors):
        yield from _with_inner_zones(part)


def _with_inner_zones(part: Part) -> Iterator[Part]:
    yield part
    single = getattr(part, "stand_in" if isinstance(part, Level) else "zone", None)
    for inner in part.zones if isinstance(part, Union) else [single]:
        if isinstance(inner, Zone):
            yield from _with_inner_zones(inner)


def own_columns(emitter: Emitter) -> list[OwnColumn]:
    """The Python engine's names for a layer's own rows in the player, in order."""
    columns = [
        OwnColumn(DataKey(scope, data.name, data.is_place), data.shape)
        for scope, behavior in running(emitter.behaviors).items()
        for data in data_of(behavior)
    ]
    if ribbon := emitter.look.ribbon:
        _, points = trail_layout(ribbon)
        columns += [OwnColumn(PATH, (2, points)), OwnColumn(AGES, (points,))]
    return columns


def load_effect(effect: Effect, period: float | None, sprite_sizes: SpriteSizes) -> Loaded:
    """Compiles an effect, and has the player load it."""
    out = DataWriter()
    write_effect(out, effect, period, sprite_sizes)
    return Loaded(api.load_effect, out.data())


def write_effect(
    out: DataWriter, effect: Effect, period: float | None, sprite_sizes: SpriteSizes
) -> None:
    cycle, names = cycle_steps(effect), [layer.name for layer in effect.emitters]
    out.numbers(cycle, effect.loop, min(cycles_to_repeat(cycle, period), 2**31 - 1))
    out.numbers(len(effect.markers), *(each.time * STEPS_PER_SECOND for each in effect.markers))
    out.numbers(len(names), *map(names.index, effect.step_order()))
    for emitter in effect.emitters:
        _write_layer(out, emitter, effect, period, sprite_sizes.get(emitter.name, (0, 0)))


def load_recipe(emitter: Emitter, effect: Effect) -> Loaded:
    """Compiles and loads a layer's birth values and rates, for one copy or one burst."""
    out = DataWriter()
    _write_recipe(out, emitter, running_counters(emitter, cycle_steps(effect)))
    return Loaded(api.load_recipe, out.data())


def _write_layer(
    out: DataWriter,
    emitter: Emitter,
    effect: Effect,
    period: float | None,
    size: tuple[float, float],
) -> None:
    look, cycle = emitter.look, cycle_steps(effect)
    out.numbers(emitter.enabled, emitter.space == "local", keeps_order(emitter, period))
    out.numbers(bool(emitter.starts_on), repeats(emitter, effect), emitter.fit_radius is not None)
    out.numbers(*(side * (emitter.fit_radius or 0) / 2 for side in size))
    out.numbers(_AIMS.index(emitter.aim), look.align == "launch")
    out.numbers(look.follows_motion, look.shows_heading)
    out.numbers(emitter.max_particles, emitter.inherit_velocity, salt(emitter.stream, "burst"))
    out.numbers(*window_steps(emitter, cycle))
    _write_rate_curve(out, emitter.rate_curve)
    out.layer_place(emitter)
    counters = running_counters(emitter, cycle)
    _write_recipe(out, emitter, counters)

    out.numbers(len(counters))
    for source in counters:
        _write_counter(out, source, emitter.max_particles, size)
    behaviors = running(emitter.behaviors)
    out.numbers(len(behaviors))
    for scope, behavior in behaviors.items():
        is_report = isinstance(behavior, Report)
        source = event_sources(effect).index((behavior.name, emitter.name)) if is_report else 0
        write_behavior(behavior, Context(out, scope, emitter, effect, period, source))
    out.numbers(*(trail_layout(look.ribbon) if look.ribbon else (0, 0)))
    context = Context(out, "", emitter, effect, period, 0)
    out.numbers(stays_behind(emitter), context.layer_number(run_out_name(emitter) or ""))
    out.numbers(look.ribbon.seconds if look.ribbon else 0)
    out.numbers(sum(math.prod(column.shape) for column in own_columns(emitter)))


def _write_rate_curve(out: DataWriter, curve: Value) -> None:
    """Writes a factor and a table.

    A plain number goes in the factor, which is a double: as a float, 0.7 of 100 a second would make
    69.
    """
    factor, curve = (curve, 1.0) if isinstance(curve, float) else (1.0, curve)
    out.numbers(factor)
    out.table(mean_table(curve))


def _write_recipe(out: DataWriter, emitter: Emitter, counters: list[RunningCounter]) -> None:
    for name, (low, spread) in zip(RANGES, range_table(emitter).T.tolist(), strict=True):
        out.numbers(low, spread, salt(name))
    write_zone(out, emitter.zone, "zone")
    rates = [each.counter.per_second if type(each.counter) is Rate else 0 for each in counters]
    out.numbers(len(rates), *rates)


def _write_counter(
    out: DataWriter, source: RunningCounter, most: int, sprite_size: tuple[float, float]
) -> None:
    counter = source.counter
    out.numbers(_COUNTERS.index(type(counter)), source.salt, source.first_serial, source.quiet_from)
    write_zone(out, counter.zone, "zone")
    match counter:
        case Burst():
            out.numbers(counter.count, counter.time, counter.repeat or math.inf, counter.interval)
            out.numbers(counter.even, counter.once)
        case Distance():
            out.numbers(counter.spacing)
        case Maintain(per_second=fastest):
            out.numbers(counter.count, math.inf if fastest is None else fastest)
        case Pixels():
            grid = counter.grid(most)
            out.numbers(len(grid), *(grid.size / side for side in sprite_size))
            out.array(np.vstack([grid.position, grid.color, grid.wait]).T, np.float32)
