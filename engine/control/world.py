"""The clock that plays effects, and the draw list that shows them."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Any
from weakref import ref

from .. import limits
from ..arrays import STEPS_PER_SECOND
from ..chance import digest
from ..drawing.batch import Batch, Ribbons
from ..drawing.layers import draw_pool
from ..effects.effect import Effect
from ..effects.locating import located
from ..errors import EffectError, brief
from ..model.files import StrPath
from ..simulation.group import Group, Rules
from ..simulation.recipes import forget_unused_looks
from ..simulation.transfer import transfer
from ..tween import Tween
from ..zones.mask import reread_masks
from .arguments import checked
from .copy import Copy
from .placement import LARGEST_SCALE, Placement, center_of
from .tuning import Tuning
from .watching import Watcher

LONGEST_UPDATE = 0.25
_SLACK = 1e-5
"""In steps, so that 144 updates of 1/144 s make exactly 60."""
_IDLE_STEPS = 600
"""How long an unused group keeps its arrays, in case the effect is played again."""


class World:
    """Plays any number of effects. Call `update` once a frame, then draw `batches`.

    With a `period` in seconds, looping effects repeat their births and noise exactly that often.
    """

    def __init__(self, *, period: float | None = None) -> None:
        self._period = period
        self._groups: dict[Rules, Group] = {}
        self._known: dict[int, _Known] = {}
        self._plays: dict[tuple[str, int], int] = {}
        self._ranks: dict[str, int] = {}
        self._played = 0
        self._callbacks: deque[tuple[Callable[[Copy], object], Copy]] = deque()
        self._followers: dict[Placement, object] = {}
        self._tweens: list[Tween] = []
        self._watcher: Watcher | None = None
        self._remainder = 0.0
        self._is_in_step = True

    @property
    def count(self) -> int:
        """Live particles, over all copies."""
        return sum(group.count for group in self._groups.values())

    @property
    def copies(self) -> list[Copy]:
        """The copies that had not finished by the last update."""
        return [copy for group in self._groups.values() for copy in group.members.values()]

    def play(
        self,
        effect: Effect,
        x: float = 0,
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
        emit: bool = True,
        on_finished: Callable[[Copy], object] | None = None,
    ) -> Copy:
        """Starts a copy. Without a `seed`, the first has the effect's own and later ones differ."""
        if self._watcher:
            effect = self._watcher.current(effect)
        known = self._know(effect)
        tuning = known.tuning
        if seed is None:
            name = known.name, effect.seed
            plays = self._plays[name] = self._plays.get(name, 0) + 1
            seed = effect.seed if plays == 1 else digest(effect.seed, plays)
        checked("layer", layer)
        checked("scale", scale, 0, LARGEST_SCALE)
        group = known.groups.get(layer)
        if group is None or group.idle_steps >= _IDLE_STEPS:
            group = known.groups[layer] = self._group_for(Rules(tuning.base, layer, False))
        self._played += 1
        copy = Copy(self, tuning, group.rules, seed)
        copy.x, copy.y, copy.rotation, copy.scale, copy.speed = x, y, rotation, scale, speed
        copy.flip(flip_x, flip_y)
        if tint is not None:
            copy.tint = tint
        if on_finished:
            copy.on_finished(on_finished)
        if emit:
            copy._switch_on("emitting", group)
        return copy

    def watch(self, source: StrPath | Effect) -> Effect:
        """Loads a file, or takes a loaded effect, and has its copies follow each later save."""
        self._watcher = self._watcher or Watcher(self)
        return self._watcher.add(source)

    def animate(self, tween: Tween) -> Tween:
        """Updates the tween with the world until it is complete or canceled."""
        if tween not in self._tweens:
            self._tweens.append(tween)
        return tween

    def update(self, dt: float) -> None:
        """Plays `dt` seconds, up to 0.25: a stall builds no backlog. NaN or less than 0 is 0."""
        self._advance(min(float(dt), LONGEST_UPDATE) if dt > 0 else 0.0)

    def skip(self, seconds: float) -> None:
        """Like `update`, but drops nothing."""
        self._advance(checked("seconds", seconds, 0, limits.SKIP_SECONDS))

    def batches(self, layer: int | None = None, *, exact: bool = False) -> list[Batch | Ribbons]:
        """What to draw, back to front: for one layer, or for all.

        When updates are not whole steps, the picture lags by one step, to move smoothly. `exact`
        shows the very instant reached instead, at the cost of a step on a copy of the state.
        """
        lag = 0.0 if exact or self._is_in_step else 1 - self._remainder
        pools = []
        for group in self._groups.values():
            rules = group.rules
            if not group.members or layer not in (None, rules.layer):
                continue
            group.flush()
            if exact and self._remainder:
                group = group.fork()
                group.step(1, self._remainder)
            for index, pool in enumerate(group.pools.values()):
                if pool.storage.count:
                    order = rules.layer, group.rank, index, group.seniority, len(pools)
                    pools.append((order, pool, rules.paused))
        batches = []
        for order, pool, paused in sorted(pools):
            batches += draw_pool(pool, order[0], 0.0 if paused else lag)
        return batches

    def replace(self, old: Effect, new: Effect) -> None:
        """Has every copy of one effect go on as another, without restarting."""
        self._replace([copy for copy in self.copies if copy.effect is old], new)

    def reload_images(self) -> None:
        """Reads again the sprites' and masks' images that have changed on disk."""
        reread_masks()
        for group in self._groups.values():
            for pool in group.pools.values():
                pool.sprite = None
                pool.emission.forget_seedlings()

    def trim(self) -> None:
        """Frees the memory that was kept for more particles than are alive now."""
        for group in list(self._groups.values()):
            self._drop_if_empty(group)
            for pool in group.pools.values():
                pool.storage.resize(pool.storage.count)
                forget_unused_looks(pool)
                pool.emission.forget_seedlings()

    def _advance(self, seconds: float) -> None:
        if self._watcher:
            self._watcher.poll()
        if self._tweens:
            for tween in list(self._tweens):
                tween.update(seconds)
            self._tweens = [tween for tween in self._tweens if not tween.complete]
        for follower, target in self._followers.items():
            follower.move_to(*center_of(target))
        if seconds:
            self._run_steps(seconds * STEPS_PER_SECOND)
        self._retire()

    def _run_steps(self, elapsed: float) -> None:
        before, total = self._remainder, self._remainder + elapsed
        steps = math.floor(total + _SLACK)
        self._remainder = total - steps if total - steps > _SLACK else 0.0
        self._is_in_step = not before and not self._remainder
        groups = list(self._groups.values())
        for step in range(1, steps + 1):
            progress = 1.0 if step == steps and not self._remainder else (step - before) / elapsed
            for group in groups:
                group.step(progress)
        for group in groups:
            group.copies.arrive()

    def _retire(self) -> None:
        for group in list(self._groups.values()):
            if group.idle_steps >= _IDLE_STEPS:
                self._drop_if_empty(group)
            elif group.members and (slots := group.finished()):
                for slot, fractions in zip(slots, group.fractions(slots), strict=True):
                    copy = group.members[slot]
                    copy._group, copy._fractions = None, fractions
                    self._followers.pop(copy, None)
                    self._callbacks += ((callback, copy) for callback in copy._callbacks)
                group.release(slots)
        # From a queue, so that if one raises, the rest are called at the next update.
        while self._callbacks:
            callback, copy = self._callbacks.popleft()
            callback(copy)

    def _know(self, effect: Effect) -> _Known:
        """Looked up by identity, since hashing a whole effect costs more than playing it."""
        known = self._known.get(id(effect))
        if known is None:
            if not isinstance(effect, Effect):
                raise EffectError(f"{brief(effect)} is not an Effect: open a file with load()")
            known = self._known[id(effect)] = _Known(effect, self._known)
            reread_masks()  # an effect that is new to this world may share layers with an old one
        return known

    def _group_for(self, rules: Rules) -> Group:
        group = self._groups.get(rules)
        if group is None:
            rank = self._ranks.setdefault(_name_of(rules.effect), len(self._ranks))
            group = self._groups[rules] = Group(rules, rank, self._period)
        group.idle_steps = 0
        return group

    def _drop_if_empty(self, group: Group) -> None:
        if not group.members and self._groups.get(group.rules) is group:
            del self._groups[group.rules]
            group.idle_steps = _IDLE_STEPS
            for pool in group.pools.values():
                pool.storage.resize(0)

    def _replace(self, copies: Iterable[Copy], effect: Effect) -> None:
        tuning = self._know(effect).tuning
        moves: defaultdict[tuple[Group | None, Rules], dict[Copy, Tuning]] = defaultdict(dict)
        for copy in copies:
            if copy._group:
                copy._group.flush()
            carried = copy._tuning.carried_to(tuning)
            moves[copy._group, copy._rules._replace(effect=carried.shared)][copy] = carried
        for (_, rules), tunings in moves.items():
            self._move(tunings, rules)

    def _move(self, tunings: dict[Copy, Tuning], rules: Rules) -> None:
        """Gives some copies of one group new tunings and rules: all of that, or none."""
        before = {copy: copy._tuning for copy in tunings}
        source = next(iter(tunings))._group
        for copy, tuning in tunings.items():
            copy._tuning = tuning
        if source and rules != source.rules:
            target = self._group_for(rules)
            try:
                slots = transfer(source, target, [copy._slot for copy in tunings])
            except BaseException:
                for copy, tuning in before.items():
                    copy._tuning = tuning
                self._drop_if_empty(target)
                raise
            self._drop_if_empty(source)
            for copy, slot in zip(tunings, slots, strict=True):
                copy._group, copy._slot = target, slot
        for copy in tunings:
            copy._rules = rules


def _name_of(effect: Effect) -> str:
    """What an effect is known by from one load, or one edit, to the next."""
    return effect.name or " ".join(layer.name for layer in effect.emitters)


class _Known:
    """What a world remembers about an effect, for as long as the game keeps that effect."""

    def __init__(self, effect: Effect, registry: dict[int, _Known]) -> None:
        key = id(effect)
        self._effect = ref(effect, lambda _: registry.pop(key, None))
        self._located = located(effect)
        self.name = _name_of(effect)
        self.groups: dict[int, Group] = {}

    @property
    def tuning(self) -> Tuning:
        effect = self._effect()
        assert effect is not None
        return Tuning(effect, self._located, self._located, {})
