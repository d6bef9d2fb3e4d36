"""What a world shares with its copies, and moving those copies between groups."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING
from weakref import ref

from ..effects.effect import Effect
from ..effects.locating import located
from ..errors import EffectError, brief
from .clock import StepClock
from .groups import ActiveGroup, Engine, GroupKey, Groups, name_of
from .member import Member
from .sleep import Sleepers
from .tuning import Tuning
from .watching import Watcher

if TYPE_CHECKING:
    from .world import World


class EffectInfo:
    """What a world remembers about an effect, for as long as the game keeps that effect."""

    def __init__(self, effect: Effect, registry: dict[int, EffectInfo]) -> None:
        key = id(effect)
        self._forgetter = ref(effect, lambda _: registry.pop(key, None))
        self.located = located(effect)
        self.name = name_of(effect)


class WorldState:
    """The parts of a `World` that its copies use. A game never sees it.

    `new_world` makes the spare world in which an effect's reach is measured.
    """

    def __init__(
        self, engine: Engine, period: float | None, new_world: Callable[[], World]
    ) -> None:
        self.clock = StepClock()
        self.groups = Groups(engine, period, self.clock)
        self.sleepers = Sleepers(self.groups, self.clock, new_world)
        self.followers: dict[Member, None] = {}
        """The playing copies that follow an object, as an ordered set."""
        self.watcher: Watcher | None = None
        self.quality = 1.0
        self._infos: dict[int, EffectInfo] = {}
        self._played = 0

    def members(self) -> list[Member]:
        """The copies that hold a slot in a group."""
        return [member for active in self.groups for member in active.members.values()]

    def next_serial(self) -> int:
        self._played += 1
        return self._played

    def info_for(self, effect: Effect) -> EffectInfo:
        """The cached facts about an effect, found by identity, since hashing one is slow."""
        info = self._infos.get(id(effect))
        if info is None:
            if not isinstance(effect, Effect):
                raise EffectError(f"{brief(effect)} is not an Effect: open a file with load()")
            info = self._infos[id(effect)] = EffectInfo(effect, self._infos)
            self.groups.reload_masks()  # it may share layers with an effect that is playing
        return info

    def replace(self, members: Iterable[Member], effect: Effect) -> None:
        """Switches copies to another effect. Each keeps the changes that still apply."""
        plain = Tuning.of(effect, self.info_for(effect).located)
        moves: defaultdict[tuple[ActiveGroup | None, GroupKey], dict[Member, Tuning]]
        moves = defaultdict(dict)
        for member in members:
            tuning = member.tuning.carried_to(plain)
            moves[member.active, GroupKey(tuning.shared, member.key.layer)][member] = tuning
        for (source, key), tunings in moves.items():
            self.move(source, key, tunings)

    def move(
        self, source: ActiveGroup | None, key: GroupKey, tunings: dict[Member, Tuning]
    ) -> None:
        """Gives some copies of one group new tunings, and moves them if their key has changed.

        If that fails for one of them, none is changed.
        """
        target, slots = source, [member.slot for member in tunings]
        for member in tunings:
            member.wake()
        if source is None:
            self.groups.engine_for(key.effect)  # a refusal comes now, not when one is revived
        elif key != source.key:
            target, slots = self.groups.move(source, slots, key)
        for (member, tuning), slot in zip(tunings.items(), slots, strict=True):
            member.assign_group(tuning, key, target, slot)
