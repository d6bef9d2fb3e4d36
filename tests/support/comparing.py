"""Plays one script on both engines, and compares them particle by particle after each call.

The engines round differently, and bouncing, hunting and noise magnify that. So when they have
drifted apart, the Python engine takes over the player's state from before the call, and the call is
judged from there. Rounding can still tip a particle over an edge, so a few may be strays.
"""

from collections import defaultdict
from dataclasses import fields
from itertools import pairwise

import numpy as np
from games import Game

from motefx.engine import Ribbons
from motefx.engine.effects.ribbons import with_run_out_layers
from motefx.engine.particles.attributes import Attributes
from motefx.engine.particles.snapshot import Snapshot
from motefx.engine.particles.state import CYCLE, PHASE, STATUS
from motefx.engine.particles.storage import OPTIONAL, SERIAL

TOLERANCES = {
    "position": 2e-3,
    "velocity": 0.02,
    "rotation": 0.02,
    "spin": 5e-3,
    "age": 1e-5,
    "lifetime": 1e-6,
    "color": 1e-3,
    "course": 0.05,
    "drift": 0.02,
}
"""In each field's own unit. The rest, behaviors' data among them, have that of position."""
RELATIVE = 1e-5
"""Times the largest value of a field, this adds to its tolerance."""
DRIFT = 30
"""In tolerances. No rounding grows this much in one call, so more is a stray in any case."""
_PRIVATE = {"look", "rounding", "previous_velocity"}
"""Columns that each engine numbers or rounds in its own way, or fills anew at each step."""
_LOOK_AFTER = {"play", "update", "skip", "burst"}
_PICTURE_TOLERANCES = {"color": 1.5, "frame": 0.5, "rotation": 0.05, "glow": 2e-3, "shading": 2e-3}
"""The rest are in pixels, with a tolerance of 0.01."""
_EVENT_TOLERANCES = np.array([1e-4, 0.01, 0.01, 0.1, 0.1, 2e-3, 2e-3])
"""For the time, the place, the velocity and the normal."""


class Comparison:
    def __init__(self, script, period=None):
        self.particles = defaultdict(set)
        """The copy and id of each particle that was compared, by layer."""
        self.strays = defaultdict(dict)
        """For those of them that differed, in which call and how."""
        self.faults = []
        """Differences that belong to no one particle."""
        self.quads = self.stray_quads = 0
        self.resyncs = 0
        """How often the engines had to start again from a shared state."""
        self.notes = []
        native, python = Game("native", period), Game("python", period)
        # Looking costs more than playing, so most calls are judged with the update that follows.
        ends = [end for end, call in enumerate(script, 1) if call.name in _LOOK_AFTER]
        for turn, (start, end) in enumerate(pairwise([0, *ends])):
            calls, when, exact = script[start:end], f"call {end - 1}", turn % 8 == 5
            found = Differences(native.do(*calls), python.do(*calls), exact)
            if found:
                self._note_strays(found, when, DRIFT)
                self.resyncs += 1
                python = Game("native", period).do(*script[:start]).move_to_python()
                found = Differences(native, python.do(*calls), exact)
            self._note_strays(found, when, 1)
            self.faults += [f"{when}: {fault}" for fault in found.faults]
            self.notes += [f"{when}: {note}" for note in found.notes]
            self.quads += found.quads
            self.stray_quads += found.stray_quads
            if found.errors or found.faults:
                python = Game("native", period).do(*script[:end]).move_to_python()
        assert {copy.engine for copy in native.copies} == {"native"}
        assert {copy.engine for copy in python.copies} == {"python"}

    def _note_strays(self, found, when, allowed):
        for layer, particles in found.particles.items():
            self.particles[layer].update(particles)
        for (layer, *particle), (error, how) in found.errors.items():
            if error > allowed:
                self.strays[layer].setdefault(tuple(particle), f"{when}: {how}")

    def problems(self, share=0.01):
        """All that went wrong, if each layer may have one stray and that share of its particles."""
        found = list(self.faults)
        for layer, strays in self.strays.items():
            if len(strays) > 1 + share * (total := len(self.particles[layer])):
                first = next(iter(strays.values()))
                found.append(f"{layer}: {len(strays)} of {total} particles differ, as in {first}")
        if self.stray_quads > 1 + share / 5 * self.quads:
            found.append(f"{self.stray_quads} of {self.quads} quads differ, as in {self.notes[0]}")
        return found


def assert_engines_agree(script, period=None):
    comparison = Comparison(script, period)
    assert not (problems := comparison.problems()), problems
    assert any(comparison.particles.values()), "there were no particles to compare"
    return comparison


class Differences:
    """Between two games as they are now. It is false if there are none."""

    def __init__(self, one, other, exact=False):
        self.particles = defaultdict(list)
        self.errors = {}
        """By layer, copy and id: the worst field's error in tolerances, and a description."""
        self.faults, self.notes = [], []
        self.quads = self.stray_quads = 0
        for number, copies in enumerate(zip(one.copies, other.copies, strict=True)):
            self._compare_copies(number, *copies)
        if self.errors:
            return  # what follows would only repeat them
        self._require_equal("the counts", one.world.count, other.world.count)
        self._require_equal("the outcomes", sorted(one.outcomes), sorted(other.outcomes))
        self._compare_events(one, other)
        pictures = (game.world.batches(exact=exact) for game in (one, other))
        self._compare_pictures(*pictures, _ordered_layers(one), exact)

    def __bool__(self):
        return bool(self.errors or self.faults or self.stray_quads)

    def _require_equal(self, what, one, other):
        if one != other:
            self.faults.append(f"{what}: {one} and {other}")

    def _compare_events(self, *games):
        """Each is judged as a quad is, since rounding can tip a collision into the next update."""
        ours, theirs = map(_events, games)
        for key in ours.keys() | theirs.keys():
            rows, others = np.array(ours[key]), np.array(theirs[key])
            self.quads += len(rows)
            strays = abs(len(rows) - len(others))
            if not strays:
                tolerances = _EVENT_TOLERANCES + RELATIVE * abs(rows).max(0)
                strays = len(_unmatched(rows / tolerances, others / tolerances, in_order=False))
            if strays:
                self.stray_quads += strays
                self.notes.append(f"the events {key} are {rows[:3]} and {others[:3]}")

    def _compare_copies(self, number, one, other):
        before = len(self.errors)
        for layer in _layers(one) if one.count or other.count else ():
            self._compare_layers(layer.name, number, one, other)
        if len(self.errors) == before:
            ours, theirs = _summary(one), _summary(other)
            for key in ours.keys() | theirs.keys():
                self._require_equal(f"copy {number}'s {key}", ours.get(key), theirs.get(key))

    def _compare_layers(self, layer, number, *copies):
        (ids, columns, order), (other_ids, other_columns, other_order) = (
            _read(copy, layer) for copy in copies
        )
        self.particles[layer] += [(number, each) for each in ids.tolist()]
        shared, ours, theirs = ids, slice(None), slice(None)
        if not np.array_equal(ids, other_ids):
            shared, ours, theirs = np.intersect1d(ids, other_ids, return_indices=True)
            for each in np.setxor1d(ids, other_ids).tolist():
                self.errors[layer, number, each] = np.inf, "it is alive in only one engine"
        if len(shared) == len(ids) == len(other_ids) and order != other_order:
            self.notes.append(f"{layer} is in another order")
            self.stray_quads += sum(a != b for a, b in zip(order, other_order, strict=True))
        if not len(shared):
            return
        names, a, b = _tables(columns, other_columns)
        a, b = a[:, ours], b[:, theirs]
        errors = _errors(names, a, b)
        for index in np.flatnonzero(errors.max(0) > 1):
            row = errors[:, index].argmax()
            how = f"{names[row]} is {a[row, index]} and {b[row, index]}"
            self.errors[layer, number, int(shared[index])] = errors[row, index], how

    def _compare_pictures(self, one, other, ordered, exact):
        kinds = [[(type(b), b.emitter, b.blend, b.layer, len(b)) for b in p] for p in (one, other)]
        if kinds[0] != kinds[1]:
            self.notes.append(f"the batches are {kinds[0]} and {kinds[1]}")
            # The exact picture lives part of a step more, in which a particle may become a stray.
            self.stray_quads += abs(sum(map(len, one)) - sum(map(len, other))) or 1
            if not exact:
                self.faults.append(self.notes[-1])
            return
        for a, b in zip(one, other, strict=True):
            names, rows, other_rows = _scaled_rows(a, b)
            strays = _unmatched(rows, other_rows, in_order=a.emitter in ordered)
            self.quads += len(a)
            self.stray_quads += len(strays)
            if len(strays):
                gaps = abs(other_rows - rows[strays[0]])
                nearest = gaps[gaps.max(1).argmin()]
                self.notes.append(
                    f"{a.emitter}'s {type(a).__name__}: {names[nearest.argmax()]} is off by "
                    f"{nearest.max():.3g} tolerances{' in the exact picture' * exact}"
                )


def _events(game):
    """The last update's, as rows of numbers, by copy, layer and name."""
    found = defaultdict(list)
    for each in game.world.events:
        key = game.copies.index(each.copy), each.emitter, each.name
        found[key].append([each.time, each.x, each.y, *each.velocity, *each.normal])
    return found


def _ordered_layers(game):
    """Each engine interleaves several copies in its own way, so only a lone copy has any."""
    layers = game.copies[0]._member.key.effect.emitters if len(game.copies) == 1 else ()
    return {layer.name for layer in layers if layer.look.blend == "normal"}


def _layers(copy):
    """With the hidden ones in which ribbons run out."""
    return with_run_out_layers(copy._member.key.effect).emitters


def _summary(copy):
    """All of a copy but its particles: what a game sees, and its clocks, births and triggers."""
    summary = {"count": copy.count, "finished": copy.finished, "emitting": copy.is_emitting}
    if copy._member.active:
        state = copy._member.state()
        summary |= {name: round(getattr(state, name), 6) for name in ("clock", "phase", "cycle")}
        summary["waiting"] = state.waiting
        for layer in copy.effect.emitters:
            counts = copy._member.active.group.counts(copy._member.slot, layer.name).items()
            clock = ((key, n) for key, n in counts if key in (STATUS, PHASE, CYCLE))
            summary |= {(layer.name, *key): round(n, 6) for key, n in clock if n}
            summary |= {(layer.name, *key): n for key, n in counts if n and key[1] == "births"}
    return summary


def _read(copy, layer):
    """Ids, every column by name, and the ids in order of drawing where that shows."""
    particles = copy._member.active and copy._member.active.group.particles(
        copy._member.slot, layer
    )
    if not particles or not (storage := particles.storage).count:
        return np.zeros(0, np.uint32), {}, []
    is_ordered = any(each.name == layer and each.look.blend == "normal" for each in _layers(copy))
    order = Attributes(storage).ids.tolist() if is_ordered else []
    snapshot = Snapshot.of(particles, np.array(copy._member.state().tint))
    # What no game sees is compared too, or starting from a shared state would hide faults in it.
    columns = {name: column for name, column in storage.extras.items() if name not in _PRIVATE}
    columns["previous_position"] = Attributes(storage).previous_position
    columns["counter"] = storage.whole(SERIAL) >> 24
    columns |= {field.name: getattr(snapshot, field.name).T for field in fields(snapshot)}
    return columns.pop("id"), columns, order


def _tables(*engines):
    """Each row's name, and each engine's columns as one (row, particle) table."""
    names, tables = [], [[] for _ in engines]
    for name, column in (engines[0] | engines[1]).items():
        height = column.size // column.shape[-1]
        names += [name] * height
        for table, columns in zip(tables, engines, strict=True):
            if name in columns:
                table.append(columns[name].reshape(height, -1))
            else:  # nothing has written to it yet
                fill = OPTIONAL[name][0] if name in OPTIONAL else 0
                table.append(np.full((height, len(columns["age"])), fill))
    return names, *(np.concatenate(table, dtype=float) for table in tables)


def _errors(names, a, b):
    """In tolerances. Equal infinities agree, and NaN agrees with nothing."""
    tolerances = np.array([TOLERANCES.get(name, TOLERANCES["position"]) for name in names])
    largest = np.where(np.isfinite(a), abs(a), 0).max(1)
    # A vector's rounding depends on its length, so rows of one name share their largest value.
    first = [names.index(name) for name in names]
    np.maximum.at(largest, first, largest.copy())
    with np.errstate(invalid="ignore"):
        gaps = np.where(a == b, 0, abs(a - b))
        for row, period in enumerate(map(_period_of, names)):
            if period:
                gaps[row] = abs((gaps[row] + period / 2) % period - period / 2)
    gaps[np.isnan(gaps)] = np.inf
    errors = gaps / (tolerances + RELATIVE * largest[first])[:, None]
    if "drift" in names:  # it is a move over the time lived, which for a newborn is mostly rounding
        lived = np.clip(a[names.index("age")] * 200, 0.02, 1)
        errors[[name in ("drift", "velocity") for name in names]] *= lived
    return errors


def _period_of(name):
    return {"rotation": 360, "angle": 360, "swing": 1}.get(name if type(name) is str else name[1])


def _scaled_rows(one, other):
    """The name of each column, and for each batch a row per quad or ribbon, in tolerances."""
    labels, columns = [], []
    is_ribbons = isinstance(one, Ribbons)
    names = ("center", "side") if is_ribbons else ("position", "size", "rotation", "frame")
    for name in (*names, "color", "glow", "shading"):
        if getattr(one, name) is None and getattr(other, name) is None:
            continue
        arrays = [getattr(batch, name) for batch in (one, other)]
        pair = np.array([np.zeros(len(one)) if each is None else each for each in arrays], float)
        pair = np.nan_to_num(pair.reshape(2, len(one), -1))
        if name == "side":  # where a ribbon has no length, rounding turns it any way
            pair *= np.array([_has_length(one), _has_length(other)]).reshape(pair.shape)
        tolerance = _PICTURE_TOLERANCES.get(name, 0.01) + RELATIVE * abs(pair).max()
        if name == "rotation":
            pair = np.degrees(np.dstack([np.cos(np.radians(pair)), np.sin(np.radians(pair))]))
        columns.append(pair / tolerance)
        labels += [name] * pair.shape[2]
    return labels, *np.dstack(columns)


def _has_length(ribbons):
    """For each number of `side`, whether the segments on both sides of its point have a length."""
    is_long = abs(np.diff(ribbons.center, axis=1)).max(2) > 0.05
    is_long = np.pad(is_long, ((0, 0), (1, 1)), constant_values=True)
    return (is_long[:, 1:] & is_long[:, :-1]).repeat(2, axis=1)


def _unmatched(rows, others, in_order):
    """The indexes of the rows that have no counterpart."""
    strays = np.flatnonzero(abs(rows - others).max(1) > 1)
    if in_order or not len(strays):
        return strays
    # Sorting pairs off nearly all, and the rest are tried against each other.
    weights = np.linspace(1, 2, rows.shape[1])
    ours, theirs = (rows @ weights).argsort(), (others @ weights).argsort()
    differs = abs(rows[ours] - others[theirs]).max(1) > 1
    rest = others[theirs[differs]]
    return np.array([i for i in ours[differs] if abs(rest - rows[i]).max(1).min() > 1], int)
