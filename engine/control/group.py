"""What a world asks of an engine."""

from collections.abc import Collection, Sequence
from typing import Literal, Protocol, Self

from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..particles.events import EventRecord
from ..particles.state import (
    ArrayLayer,
    CopyState,
    Counts,
    LayerParticles,
    PlayerLayer,
    Pose,
    UpdateSteps,
)
from ..zones.solids import Solids


class Group(Protocol):
    """Playing copies of one effect, in one engine. Each has a slot: a small number that is reused.

    Layers are given by name.
    """

    engine: Literal["native", "python"]
    effect: Effect

    # Copies

    def add(self, state: CopyState) -> int:
        """Adds a copy with no particles, and gives its slot."""
        ...

    def remove(self, slots: list[int]) -> None: ...

    def state(self, slot: int) -> CopyState:
        """The copy's own state, to read or write. Do not keep it past the next call."""
        ...

    def count(self, slot: int | None = None) -> int:
        """Live particles, in one copy or in all."""
        ...

    def finished(self) -> list[int]:
        """The slots whose copies are empty and not emitting."""
        ...

    def catch_up(self, slot: int) -> None:
        """Applies an instant change of pose, such as a teleport, to local-space particles."""
        ...

    def start(self, slot: int, prewarm: int) -> None:
        """Makes the births at the very start of a cycle, then plays `prewarm` steps in place."""
        ...

    def skip(self, slot: int, steps: int) -> None:
        """Steps one copy, even if it is paused."""
        ...

    def start_layer(self, slot: int, layer: str) -> None:
        """Makes the births at the very start of a layer that a trigger has just started."""
        ...

    def clear(self, slot: int, layer: str | None = None) -> None:
        """Removes a copy's particles, or one layer's, without death events.

        When only one layer is cleared, its ribbons may run out.
        """
        ...

    def set_asleep(self, slot: int, asleep: bool) -> None:
        """A sleeping copy is neither stepped nor drawn. Wake it before touching its particles."""
        ...

    def set_factors(self, slot: int, layer: str, factors: Sequence[float]) -> None:
        """Sets what parameters and quality multiply a layer by, as `particles.factors` lists."""
        ...

    def set_recipe(self, slot: int, recipe: Emitter) -> None:
        """Gives one copy the birth values and rates of `recipe`, for the layer of that name."""
        ...

    def burst(self, slot: int, layer: str, count: int, pose: Pose, recipe: Emitter | None) -> None:
        """Makes particles now, as if the copy had this pose and perhaps other birth values."""
        ...

    # Moving copies between groups

    def counts(self, slot: int, layer: str) -> Counts:
        """A layer's running totals in one copy, such as its counters' births."""
        ...

    def set_counts(self, slot: int, layer: str, counts: Counts) -> None: ...

    def particles(self, slot: int, layer: str) -> LayerParticles:
        """A copy of one layer's particles in one playing copy."""
        ...

    def set_particles(
        self, slot: int, layer: str, particles: LayerParticles, fresh: Collection[str]
    ) -> None:
        """Fills an empty layer, and runs `setup` of the behaviors whose scopes are `fresh`."""
        ...

    # The whole group

    def advance(self, steps: UpdateSteps) -> None:
        """Steps every copy that is not paused."""
        ...

    def preview(self, fraction: float) -> Self:
        """A clone that has played a fraction of a step more, to draw and throw away."""
        ...

    def drawable(self, layer: str) -> ArrayLayer | PlayerLayer:
        """Where the draw list finds a layer's particles."""
        ...

    def set_level(self, level: Solids | None) -> None: ...

    def take_events(self) -> tuple[list[EventRecord], int]:
        """The events since the last call, and how many more were dropped."""
        ...

    def reload_masks(self) -> None:
        """Reads again the images of masks and `pixels` counters, if they have changed."""
        ...

    def trim(self) -> None:
        """Frees the memory that was kept for more particles than are alive."""
        ...
