"""A world's groups: which engine runs each, which copies are in it, and their order of drawing."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..counters import Burst
from ..drawing.batch import Batch, Ribbons
from ..drawing.draw_list import DrawList, Edges
from ..drawing.style import LayerStyle
from ..drawing.textures import sprite_texture
from ..effects.bindings import LayerBindings
from ..effects.births import needs_sprite_size
from ..effects.effect import Effect
from ..effects.ribbons import run_out_layer, with_run_out_layers
from ..effects.triggers import event_sources
from ..errors import EffectError
from ..images import reread_held_images
from ..native.effect import first_plug_in
from ..native.group import GroupList, NativeGroup
from ..particles.state import SpriteSizes, UpdateSteps
from ..simulation.group import PythonGroup
from ..zones.solids import Solids
from .clock import StepClock
from .events import EventQueue
from .group import Group
from .transfer import Transfer

if TYPE_CHECKING:
    from .copy import Copy
    from .member import Member

Engine = Literal["auto", "native", "python"]

_DRAWING = ("styles", "draw_list")
"""The cached properties of an `ActiveGroup` that drawing fills. They are not copied with it."""
_IDLE_STEPS = 600
"""How long an unused group is kept, in case its effect is played again."""


class GroupKey(NamedTuple):
    """What copies must agree on to share a group."""

    effect: Effect
    """With absolute image paths, so that two files with one name never mix."""
    layer: int


class ActiveGroup:
    """An engine's group, with the copy in each of its slots and what drawing it needs."""

    def __init__(self, key: GroupKey, group: Group, rank: int, period: float | None) -> None:
        self._period = period
        self.key = key
        self.group = group
        self.members: dict[int, Member] = {}
        self.copies: dict[int, Copy] = {}
        """The game's handle on the member in each slot."""
        self.rank = rank
        """Among effects on one layer, the one first played is drawn first."""
        self.first_serial = 0
        """The serial of its earliest copy. Among one effect's groups, the lowest is drawn first."""
        self.asleep: set[int] = set()
        effect = key.effect
        self.has_events = bool(event_sources(effect))
        self.has_triggers = any(e.starts_on or e.stops_on or e.clears_on for e in effect.emitters)
        self.bound_layers = [layer.name for layer in effect.emitters if layer.bindings]
        self.streaming_layers = [
            layer.name
            for layer in effect.emitters
            if any(type(counter) is not Burst for counter in layer.counters)
        ]
        """The layers whose counters may carry a fraction of a birth from step to step."""

    @cached_property
    def bindings(self) -> dict[str, LayerBindings]:
        effect = self.key.effect
        return {
            layer.name: LayerBindings(layer.bindings, layer.behaviors, effect.parameters)
            for layer in effect.emitters
        }

    @cached_property
    def draw_list(self) -> DrawList:
        """The draw list of this group alone, for measuring a copy's bounds."""
        return DrawList([(self.group, style) for _, style in self.styles])

    @cached_property
    def styles(self) -> list[tuple[int, LayerStyle]]:
        return layer_styles(self.key.effect, self.key.layer, self._period)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _DRAWING}


class Groups:
    """All the groups of one world. It makes, steps and draws them, and drops idle ones."""

    def __init__(self, engine: Engine, period: float | None, clock: StepClock) -> None:
        self._engine = engine
        self._period = period
        self._clock = clock
        self._active: dict[GroupKey, ActiveGroup] = {}
        self._ranks: dict[str, int] = {}
        self._idle_since: dict[ActiveGroup, int] = {}
        """The groups without copies, longest idle first."""
        self.events: EventQueue = EventQueue()
        self._level: Solids | None = None
        self._reporting: list[ActiveGroup] = []
        self._native = GroupList([])
        self._python: list[ActiveGroup] = []
        self._draw_lists: dict[int | None, DrawList] = {}

    def __iter__(self) -> Iterator[ActiveGroup]:
        return iter(self._active.values())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_draw_lists": {}}

    def engine_for(self, effect: Effect) -> Literal["native", "python"]:
        """The engine for this effect. Nothing else decides it, so editor and game agree."""
        if self._engine == "python":
            return "python"
        if not (found := first_plug_in(effect)):
            return "native"
        if self._engine == "native":
            layer, part = found
            reason = f"{type(part).__name__} is a Python plug-in, which only Python can play"
            raise EffectError(f'{reason}: use World(engine="auto")', (layer.name,))
        return "python"

    def find(self, key: GroupKey) -> ActiveGroup:
        """The group for this effect and draw layer, which is made if there is none."""
        active = self._active.get(key)
        if active is None:
            kind = NativeGroup if self.engine_for(key.effect) == "native" else PythonGroup
            sizes = sprite_sizes(key.effect)
            group = kind(with_run_out_layers(key.effect), self._period, sizes)
            group.set_level(self._level)
            rank = self._ranks.setdefault(name_of(key.effect), len(self._ranks))
            active = self._active[key] = ActiveGroup(key, group, rank, self._period)
            self._idle_since[active] = self._clock.steps
            self._list_groups()
        return active

    # Copies

    def enter(self, active: ActiveGroup, slot: int, member: Member, copy: Copy) -> None:
        """Records the copy that has just been given this slot."""
        if not active.members or member.serial < active.first_serial:
            self._set_first_serial(active, member.serial)
        active.members[slot], active.copies[slot] = member, copy
        self._idle_since.pop(active, None)

    def leave(self, active: ActiveGroup, slots: list[int]) -> None:
        """Removes copies from a group, after collecting their last events."""
        self._collect_events(active, self._clock.steps)
        active.group.remove(slots)
        active.asleep.difference_update(slots)
        for slot in slots:
            del active.members[slot], active.copies[slot]
        if not active.members:
            self._idle_since[active] = self._clock.steps

    def move(
        self, source: ActiveGroup, slots: list[int], key: GroupKey
    ) -> tuple[ActiveGroup, list[int]]:
        """Moves copies to the group for another key, all or none. Returns it, and their slots."""
        target, new_slots = self.find(key), []
        transfer = Transfer(source.group, target.group, self._period)
        try:
            for slot in slots:
                new_slots.append(transfer.duplicate(slot))
        except BaseException:
            target.group.remove(new_slots)
            self._drop_if_empty(target)
            raise
        for slot, new_slot in zip(slots, new_slots, strict=True):
            self.enter(target, new_slot, source.members[slot], source.copies[slot])
        self.leave(source, slots)
        source.first_serial = min((each.serial for each in source.members.values()), default=0)
        self._drop_if_empty(source)
        self._draw_lists.clear()
        return target, new_slots

    def _set_first_serial(self, active: ActiveGroup, serial: int) -> None:
        active.first_serial = serial
        if any(other.rank == active.rank and other is not active for other in self):
            self._draw_lists.clear()

    # Time

    def advance(self, steps: UpdateSteps, errors: list[Exception]) -> bool:
        """Steps every group, and says whether any copy may have finished.

        What one group raises goes into `errors`, so that it does not stop the others.
        """
        may_have_finished = True
        try:
            may_have_finished = self._native.advance(steps)
        except MemoryError as error:
            errors.append(error)
        for active in self._python:
            if active.members:
                may_have_finished = True
                try:
                    active.group.advance(steps)
                except Exception as error:
                    errors.append(error)
        if self._reporting:
            self.collect_events(self._clock.steps - steps.count, errors)
        if self._idle_since:
            active, since = next(iter(self._idle_since.items()))
            if self._clock.steps - since >= _IDLE_STEPS:
                self._drop_if_empty(active)
        return may_have_finished

    def collect_events(self, first_step: int, errors: list[Exception]) -> None:
        """Queues what the groups have recorded in an update that began at this step."""
        for active in self._reporting:
            try:
                self._collect_events(active, first_step)
            except Exception as error:  # from a plug-in, in a start that was put off
                errors.append(error)

    def _collect_events(self, active: ActiveGroup, first_step: int) -> None:
        if active.has_events and active.members:
            self.events.add(*active.group.take_events(), active.copies, first_step)

    def set_level(self, level: Solids | None) -> None:
        self._level = level
        for active in self:
            active.group.set_level(level)

    # Images and memory

    def reload_masks(self) -> None:
        reread_held_images()
        for active in self:
            active.group.reload_masks()

    def reload_sprites(self) -> None:
        self._draw_lists.clear()
        for active in self:
            for name in _DRAWING:
                vars(active).pop(name, None)

    def trim(self) -> None:
        for active in list(self):
            active.group.trim()
            self._drop_if_empty(active)

    def _drop_if_empty(self, active: ActiveGroup) -> None:
        if not active.members:
            del self._active[active.key], self._idle_since[active]
            self._list_groups()

    def _list_groups(self) -> None:
        """Rebuilds the lists that each update goes through, after a group is added or dropped."""
        self._native = GroupList([a.group for a in self if isinstance(a.group, NativeGroup)])
        self._python = [active for active in self if not isinstance(active.group, NativeGroup)]
        self._reporting = [active for active in self if active.has_events]
        self._draw_lists.clear()

    # Drawing

    def batches(self, layer: int | None, lag: float, view: Edges | None) -> list[Batch | Ribbons]:
        draw_list = self._draw_lists.get(layer)
        if draw_list is None:
            chosen = [active for active in self if layer in (None, active.key.layer)]
            if not chosen:
                return []
            draw_list = self._draw_lists[layer] = _draw_list({one: one.group for one in chosen})
        return draw_list.batches(lag, view)

    def batches_ahead(
        self, layer: int | None, fraction: float, view: Edges | None
    ) -> list[Batch | Ribbons]:
        """The batches a fraction of a step after the last step, from clones of the groups."""
        chosen = (one for one in self if one.members and layer in (None, one.key.layer))
        return _draw_list({one: one.group.preview(fraction) for one in chosen}).batches(0, view)


def _draw_list(groups: dict[ActiveGroup, Group]) -> DrawList:
    """Sorts the groups' layers into drawing order.

    One effect's groups are interleaved layer by layer, so that a changed copy keeps its depth.
    """
    layers = [
        ((active.key.layer, active.rank, place, active.first_serial), group, style)
        for active, group in groups.items()
        for place, style in active.styles
    ]
    layers.sort(key=lambda each: each[0])
    return DrawList([(group, style) for _, group, style in layers])


def layer_styles(effect: Effect, layer: int, period: float | None) -> list[tuple[int, LayerStyle]]:
    """The style and index of each layer that is switched on. This reads the sprites' images."""
    styles = []
    for place, emitter in enumerate(effect.emitters):
        if emitter.enabled and (hidden := run_out_layer(emitter)):
            styles.append((place, LayerStyle(hidden, layer, period, emitter.name)))
        if emitter.enabled:
            styles.append((place, LayerStyle(emitter, layer, period)))
    return styles


def sprite_sizes(effect: Effect) -> SpriteSizes:
    """The sprite's size in each layer whose simulation depends on it."""
    fitted = filter(needs_sprite_size, effect.emitters)
    return {layer.name: sprite_texture(layer.look.sprite)[1] for layer in fitted}


def name_of(effect: Effect) -> str:
    """What an effect is known by from one load, or one edit, to the next."""
    return effect.name or " ".join(layer.name for layer in effect.emitters)
