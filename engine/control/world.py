"""The clock that plays effects, and the draw list that shows them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

from .. import limits
from ..arrays import STEPS_PER_SECOND
from ..chance import digest
from ..drawing.batch import Batch, Ribbons
from ..drawing.draw_list import Edges
from ..effects.effect import Effect
from ..errors import EffectError, unknown
from ..model.files import StrPath
from ..zones import Zone
from ..zones.solids import Solids, level_from
from ..zones.tiles import Tiles
from .arguments import Vector, checked, checked_pair, checked_view
from .copy import Copy
from .events import Event
from .groups import Engine, GroupKey
from .member import Member
from .movable import LARGEST_SCALE, LIMITS
from .own_image import image_source, with_image
from .placement import Placement
from .tuning import Tuning
from .tween import Tween
from .watching import Watcher
from .world_state import WorldState

LONGEST_UPDATE = 0.25


class World:
    """Plays any number of effects. Call `update` once a frame, then draw `batches`.

    With a `period` in seconds, looping effects repeat their births and noise exactly that often.
    The `engine` "auto" is the native player, and Python for effects that have a Python plug-in.
    """

    def __init__(self, *, period: float | None = None, engine: Engine = "auto") -> None:
        if engine not in get_args(Engine):
            raise EffectError(unknown("engine", engine, get_args(Engine)))
        if period is not None:
            period = checked("period", period, 0)
        self._state = WorldState(engine, period, partial(World, engine=engine))
        self._clock, self._groups = self._state.clock, self._state.groups
        self._sleepers = self._state.sleepers
        self._plays: dict[tuple[str, int], int] = {}
        self._callbacks: deque[tuple[Callable[[Copy], object], Copy]] = deque()
        self._tweens: list[Tween] = []
        self._level: Tiles | tuple[Zone, ...] | None = None
        self._view: Edges | None = None

    @property
    def time(self) -> float:
        """How many seconds it has played."""
        return (self._clock.steps + self._clock.remainder) / STEPS_PER_SECOND

    @property
    def events(self) -> list[Event]:
        """The events from markers and `report` behaviors in the last update, in order of time."""
        return self._groups.events.latest

    @property
    def dropped_events(self) -> int:
        """How many events that update had beyond the limit."""
        return self._groups.events.dropped

    @property
    def level(self) -> Tiles | tuple[Zone, ...] | None:
        """The solids that `level` zones stand for: `Tiles`, a list of zones, or None."""
        return self._level

    @level.setter
    def level(self, level: Tiles | Sequence[Zone | dict[str, Any]] | None) -> None:
        checked_level = None if level is None else level_from(level)
        self._groups.set_level(None if checked_level is None else Solids(checked_level))
        self._level = checked_level

    @property
    def quality(self) -> float:
        """From 0 to 1: the share of their particles that layers make. Small ones keep a few."""
        return self._state.quality

    @quality.setter
    def quality(self, quality: float) -> None:
        was, self._state.quality = self._state.quality, checked("quality", quality, 0, 1)
        if was != self._state.quality:
            for member in self._state.members():
                member.apply_factors()

    @property
    def view(self) -> tuple[float, float, float, float] | None:
        """The x, y, width and height that the camera sees, or None.

        Copies outside it are not drawn, and looping ones sleep until it comes near.
        """
        view = self._view
        return view and (view.left, view.top, view.right - view.left, view.bottom - view.top)

    @view.setter
    def view(self, view: Iterable[float] | None) -> None:
        was, self._view = self._view, None if view is None else checked_view(view)
        self._sleepers.set_view(self._view)
        if was and not self._view:
            for member in self._state.members():
                member.state().hidden = False

    @property
    def count(self) -> int:
        """Live particles, over all copies."""
        return sum(active.group.count() for active in self._groups)

    @property
    def copies(self) -> list[Copy]:
        """The copies that had not finished by the last update."""
        return [copy for active in self._groups for copy in active.copies.values()]

    def play(
        self,
        effect: Effect,
        x: float | Vector = 0,
        y: float = 0,
        *,
        rotation: float = 0,
        scale: float = 1,
        seed: int | None = None,
        layer: int = 0,
        tint: Any = None,
        speed: float = 1,
        flip_x: bool = False,
        flip_y: bool = False,
        parameters: Mapping[str, Any] | None = None,
        target: Vector | None = None,
        image: Any = None,
        emit: bool = True,
        on_finished: Callable[[Copy], object] | None = None,
    ) -> Copy:
        """Starts a copy. Without a `seed`, the first has the effect's own and later ones differ.

        `x` may be a vector that holds both x and y. An `image`, such as a Surface, takes the place
        of that in each `pixels` counter.
        """
        if y is None or (hasattr(x, "__len__") and not y):
            x, y = checked_pair("x", x)
        placement = Placement(
            checked("x", x),
            checked("y", y),
            checked("rotation", rotation),
            checked("scale", scale, 0, LARGEST_SCALE),
            checked("speed", speed, *LIMITS["speed"]),
            flip_x=bool(flip_x),
            flip_y=bool(flip_y),
        )
        if self._state.watcher:
            effect = self._state.watcher.current(effect)
        info = self._state.info_for(effect)
        source = "" if image is None else image_source(effect, image)
        if seed is None:
            name = info.name, effect.seed
            plays = self._plays[name] = self._plays.get(name, 0) + 1
            seed = effect.seed if plays == 1 else digest(effect.seed, plays)
        checked("layer", layer)
        base = with_image(info.located, source) if source else info.located
        key = self._groups.find(GroupKey(base, layer)).key
        if not source:
            info.located = key.effect  # an equal effect, which is found again without comparing
        tuning = Tuning.of(effect, key.effect, source)
        copy = Copy(Member(self._state, tuning, key, seed, placement))
        copy.target = target
        for parameter, value in (parameters or {}).items():
            copy.set(parameter, value)
        if tint is not None:
            copy.tint = tint
        if on_finished:
            copy.on_finished(on_finished)
        return copy.emit() if emit else copy

    def watch(self, source: StrPath | Effect) -> Effect:
        """Loads a file, or takes a loaded effect, and has its copies follow each later save."""
        self._state.watcher = self._state.watcher or Watcher(self)
        return self._state.watcher.add(source)

    def animate(self, tween: Tween) -> Tween:
        """Updates the tween with the world until it is complete or canceled."""
        if tween not in self._tweens:
            self._tweens.append(tween)
        return tween

    def update(self, dt: float) -> None:
        """Plays `dt` seconds, but at most 0.25, so that a stall builds no backlog.

        A negative or NaN `dt` counts as 0.
        """
        self._advance(min(float(dt), LONGEST_UPDATE) if dt > 0 else 0.0)

    def skip(self, seconds: float) -> None:
        """Like `update`, but plays all of the time, however long."""
        self._advance(checked("seconds", seconds, 0, limits.SKIP_SECONDS))

    def batches(self, layer: int | None = None, *, exact: bool = False) -> list[Batch | Ribbons]:
        """What to draw, back to front: for one layer, or for all.

        When updates are not whole steps, the picture lags by one step, to move smoothly. `exact`
        shows the very instant reached instead, at the cost of a step on a copy of the state.
        """
        if self._view:
            self._sleepers.wake_those_in_view()
        if exact and self._clock.remainder:
            return self._groups.batches_ahead(layer, self._clock.remainder, self._view)
        return self._groups.batches(layer, 0.0 if exact else self._clock.lag, self._view)

    def clear(self) -> None:
        """Ends every copy at once, without events or callbacks, as between two levels."""
        for member in self._state.members():
            member.leave_group()
        self._state.followers.clear()
        self._callbacks.clear()
        self._groups.events.clear()

    def replace(self, old: Effect, new: Effect) -> None:
        """Switches every copy of one effect to another, without restarting them."""
        members = [each for each in self._state.members() if each.tuning.source is old]
        self._state.replace(members, new)

    def reload_images(self) -> None:
        """Reads again the sprites' and masks' images that have changed on disk."""
        self._groups.reload_masks()
        self._groups.reload_sprites()

    def trim(self) -> None:
        """Frees the memory that was kept for more particles than are alive now."""
        self._groups.trim()

    def _advance(self, seconds: float) -> None:
        """Runs one update. An exception from a tween, a follower or a plug-in stops no other.

        The first one is raised at the end.
        """
        errors: list[Exception] = []
        if self._state.watcher:
            self._state.watcher.poll()
        if self._tweens or self._state.followers:
            self._move_copies(seconds, errors)
        if self._view:
            self._sleepers.wake_those_in_view()
        if not seconds:
            self._groups.collect_events(self._clock.steps, errors)
        if not seconds or self._groups.advance(self._clock.advance(seconds), errors):
            self._retire(errors)
        self._groups.events.publish()
        if self._view and not errors:
            self._sleepers.put_to_sleep(has_level=self._level is not None)
        # From a queue, so that if one raises, the rest are called at the next update.
        while self._callbacks:
            callback, copy = self._callbacks.popleft()
            callback(copy)
        if errors:
            raise errors[0]

    def _move_copies(self, seconds: float, errors: list[Exception]) -> None:
        for tween in list(self._tweens):
            try:
                tween.update(seconds)
            except Exception as error:
                errors.append(error)
        self._tweens = [tween for tween in self._tweens if not tween.complete]
        for follower in list(self._state.followers):
            try:
                follower.update_following()
            except Exception as error:
                errors.append(error)

    def _retire(self, errors: list[Exception]) -> None:
        """Frees the slots of finished copies, and queues their callbacks."""
        for active in self._groups:
            try:
                slots = active.group.finished() if active.members else []
            except Exception as error:  # from a plug-in, in a start that was put off
                errors.append(error)
                continue
            for slot in slots:
                member = active.members[slot]
                member.finish()
                for callback in member.callbacks:
                    self._callbacks.append((callback, active.copies[slot]))
            if slots:
                self._groups.leave(active, slots)
