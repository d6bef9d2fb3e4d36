"""Says why an imported layer emits particles that cannot be seen."""

from ....engine import Effect
from ....engine.arrays import STEP
from ....engine.model.values import ends
from ...advice.lint import invisibility
from ..notes import Notes


def note_unseen(effect: Effect, notes: Notes) -> None:
    """A layer with no counters is left to its reader, which knows the key that is to blame."""
    for layer in effect.emitters:
        notes.layer = layer.name
        if not layer.counters:
            continue
        if layer.lifetime is not None and ends(layer.lifetime)[1] < STEP / 10:
            notes.dropped("lifetime", "nothing is seen: particles die before they are drawn")
        for advice in invisibility(effect, layer, ()):
            notes.dropped(str(advice.path[-1]), advice.message)
