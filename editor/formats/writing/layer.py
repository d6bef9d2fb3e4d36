"""The state of one layer's export. Whatever the exporter does not use is noted as dropped."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from ....engine import Behavior, Effect, Emitter, limits
from ....engine.model.base import Model
from ....engine.model.describe import describe, title
from ....engine.model.values import Value, ends
from ..curves import TIMES, Span, middle
from ..notes import Notes
from .life_curves import LifeCurve

B = TypeVar("B", bound=Behavior)
_EVERY_TARGET = (
    "name group enabled counters max_particles delay length rate_curve seed zone x y lifetime "
    "speed angle rotation spin radial_speed aim radius look behaviors"
)
_EVERY_LOOK = (
    "sprite blend scale scale_y alpha color fade_in fade_out glow align stretch color_map map_by"
)
_ADVICE = {
    "space": "for particles to follow the emitter, have the game move their container",
    "tweens": "the layer stands still: have the game move the emitter",
    "look.pivot": "sprites are centered on their particles",
    "look.erode": "sprites stay whole: fade them out, or bake the effect to a sprite sheet",
    "look.merge": "particles are drawn one by one: to keep it, bake the effect to a sprite sheet",
    "look.beam": "only the particles' own sprites are drawn",
}


class LayerExport:
    """A layer that is being exported, with the notes on what its target loses of it.

    Exporters call it `out`. They claim behaviors with `take` and fields with `kept`, and `finish`
    then reports the rest.
    """

    def __init__(self, effect: Effect, layer: Emitter, target: str, notes: Notes) -> None:
        self.effect, self.layer, self.target, self.notes = effect, layer, target, notes
        self.kept = {*_EVERY_TARGET.split(), *(f"look.{name}" for name in _EVERY_LOOK.split())}
        """The fields that the exporter has dealt with."""
        self.left_to_game: dict[str, float] = {}
        """The layer's fields that the notes ask the game to see to."""
        self._left = {i: behavior for i, behavior in enumerate(layer.behaviors) if behavior.enabled}
        self.lifetime: Span = (limits.SECONDS, limits.SECONDS)
        self.times = np.zeros_like(TIMES)
        """Where a particle is on its curves as it ages. An endless one stays at the start."""
        if layer.lifetime is None:
            notes.approximated("lifetime", "endless particles live for an hour")
        else:
            self.lifetime, self.times = ends(layer.lifetime), TIMES
        self.life = middle(self.lifetime)
        """The average lifetime."""

    @property
    def has_one_lifetime(self) -> bool:
        return self.lifetime[1] - self.lifetime[0] <= 0.02 * self.life

    def take(
        self, kind: type[B], *fields: str, most: int = limits.PARTS
    ) -> Iterator[tuple[str, B]]:
        """Claims up to `most` behaviors of one kind, and yields each with its path.

        The exporter deals with `fields`, and any others that are set are noted as dropped. A
        behavior that is limited to a zone is never claimed.
        """
        found = [(index, each) for index, each in self._left.items() if type(each) is kind]
        for index, behavior in found[:most]:
            if isinstance(behavior, kind) and not getattr(behavior, "zone", None):
                del self._left[index]
                self.drop_others(behavior, f"behaviors[{index}].", *fields)
                yield f"behaviors[{index}]", behavior

    def drop_others(self, model: Model, prefix: str, *fields: str) -> None:
        """Notes as dropped each field that is set, and is neither kept nor in `fields`."""
        for name, spec in describe(type(model)).items():
            is_set = getattr(model, name) != spec.default
            if is_set and name not in fields and prefix + name not in self.kept:
                advice = _ADVICE.get(prefix + name, f"{self.target} has nothing like it")
                self.notes.dropped(prefix + name, advice)

    def life_curve(self, value: Value, field: str) -> LifeCurve:
        """The value over a particle's life, with a note if something other than age drives it."""
        driver = getattr(value, "by", "age")
        if driver != "age":
            outcome = "it varies evenly" if driver == "random" else "it follows age instead"
            self.notes.approximated(field, f"{self.target} cannot drive it by {driver}: {outcome}")
        curve = LifeCurve.of(value, self.times if driver != "random" else TIMES)
        return curve.scattered() if driver == "random" else curve

    def constant_range(self, value: Value, field: str) -> Span:
        """The value as one range for a whole life, with a note if it changes over life."""
        curve = self.life_curve(value, field)
        if not curve.is_constant:
            self.notes.approximated(field, "it cannot change over life: the average is kept")
        return curve.averaged().span_at(0)

    def number(self, value: Value, field: str) -> float:
        """The value as one number, with a note if it varies in any way."""
        low, high = self.constant_range(value, field)
        if low != high:
            self.notes.approximated(field, "it cannot vary between particles: the average is kept")
        return middle((low, high))

    def finish(self) -> None:
        """Notes as dropped all that the exporter has not claimed."""
        self.drop_others(self.layer, "")
        self.drop_others(self.layer.look, "look.")
        for index, behavior in self._left.items():
            name = title(behavior.type).lower()
            self.notes.dropped(f"behaviors[{index}]", f"{self.target} cannot play this {name}")
