"""Moves playing copies between groups. Pausing, skipping and every live change rest on this."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

from ..effects.parts import match_scopes
from ..particles import storage as rows
from ..particles.columns import Columns
from ..particles.trails import AGES, PATH, start_trails
from ..particles.view import Particles
from .pool import Pool
from .recipes import forget_unused_looks

if TYPE_CHECKING:
    from .group import Group


def transfer(source: Group, target: Group, slots: list[int]) -> list[int]:
    """Moves these copies with their particles, and gives their new slots.

    If a plug-in raises an exception on the way, they stay where they were.
    """
    source.flush()
    target.flush()
    new_slots = [target.admit(source.members[slot]) for slot in slots]
    try:
        hand_over(source, target, slots, new_slots)
    except BaseException:
        target.clear(new_slots)
        target.release(new_slots)
        raise
    source.release(slots)
    source.seniority = min((copy._serial for copy in source.members.values()), default=0)
    return new_slots


def hand_over(source: Group, target: Group, slots: list[int], new_slots: list[int]) -> None:
    """Moves state and particles between slots that are already taken."""
    _copy_slots(source.copies, target.copies, slots, new_slots, {n: n for n in source.copies})
    target.copies.moving |= source.copies.moving
    target.copies.varies |= source.copies.varies
    target.copies.pose_changes += 1
    target.copies.recount()
    phase = target.copies["phase"]
    if target.copies.cycle_steps < source.copies.cycle_steps and target.copies.loop:
        # Otherwise the next step would race through every cycle that now fits in the time gone.
        phase[new_slots] %= target.copies.cycle_steps
    target.catch_up()

    try:
        for name, heir in _match_pools(source, target).items():
            _inherit(source.pools[name], heir, slots, new_slots)
    finally:
        for pool in target.pools.values():
            pool.inbox.clear()  # particles that were already alive have not just been born
    for slot in new_slots:
        target.tune(slot)
    source.clear(slots)


def _match_pools(source: Group, target: Group) -> dict[str, Pool]:
    """A layer lives on under its name or, once renamed, under its seed."""
    heirs = {name: pool for name, pool in target.pools.items() if name in source.pools}
    renamed = {pool.stream: pool for name, pool in target.pools.items() if name not in heirs}
    for name, pool in source.pools.items():
        if name not in heirs and pool.stream in renamed:
            heirs[name] = renamed.pop(pool.stream)
    return {name: pool for name, pool in heirs.items() if pool.emitter.enabled}


def _copy_slots(
    source: Columns,
    target: Columns,
    old: list[int],
    new: list[int],
    names: dict[Hashable, Hashable],
) -> None:
    for theirs, ours in names.items():
        target.ensure_like(ours, source, theirs)[..., new] = source[theirs][..., old]


def _renamed(columns: Columns, scopes: dict[str, str]) -> dict[Hashable, Hashable]:
    """The new names of the private columns whose owners live on."""
    private = (name for name in columns if isinstance(name, tuple) and name[0] in scopes)
    return {name: (scopes[name[0]], *name[1:]) for name in private}


def _inherit(old: Pool, new: Pool, slots: list[int], new_slots: list[int]) -> None:
    counters = match_scopes(old.emitter.counters, new.emitter.counters) | {"burst": "burst"}
    _copy_slots(old.slots, new.slots, slots, new_slots, _renamed(old.slots, counters))
    new.serial = max(new.serial, old.serial)
    if not len(index := old.owned_by(slots)):
        return

    moved = old.storage.subset(index)
    slot_of = np.zeros(old.slots.capacity, np.int32)
    slot_of[slots] = new_slots
    owner = moved.whole(rows.OWNER)
    owner[:] = slot_of[owner]
    if "look" in moved.extras:
        forget_unused_looks(new)
        used, place = np.unique(moved.extras["look"], return_inverse=True)
        numbers = [number and new.look_number(old.looks.variants[number]) for number in used]
        moved.extras["look"] = np.array(numbers, np.int32)[place]

    kept = match_scopes(old.emitter.behaviors, new.emitter.behaviors)
    names = {name: name for name in moved.extras if isinstance(name, str)} | _renamed(
        moved.extras, kept
    )
    ribbon, old_ribbon = new.emitter.look.ribbon, old.emitter.look.ribbon
    keeps_trails = ribbon and old_ribbon and ribbon.seconds == old_ribbon.seconds
    if keeps_trails:
        names |= {PATH: PATH, AGES: AGES}
    arrived = Particles(new, new.storage, new.storage.extend(moved, names))
    new.tally(arrived.span, 1)
    for arrived.scope, behavior in new.hooks["setup"]:
        if arrived.scope not in kept.values():
            behavior.setup(arrived)
    if ribbon and not keeps_trails:
        start_trails(arrived, ribbon)
    if new.keeps_order and (arrived.span.start or not old.keeps_order):
        new.storage.sort()
