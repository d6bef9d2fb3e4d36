"""Notes and warnings on how a bake differs from the live effect, found without drawing."""

from collections.abc import Iterator

from ...engine import Effect
from ...engine.counters import Distance
from ...engine.effects.ribbons import stays_behind
from ...engine.errors import brief
from ...engine.model.bake import Bake
from ...engine.model.directing import STOP
from ...engine.model.values import ends
from .. import timing
from ..preview.stage import uses_target
from .frame import backdrop
from .plan import BakePlan


def notes(plan: BakePlan) -> Iterator[str]:
    """Notes on what may be a mistake or may be intended, such as a missing target."""
    for layer in plan.effect.emitters:
        if not (layer.enabled and plan.draws(layer)):
            continue
        name = f"layer {brief(layer.name)}"
        if uses_target(layer) and not plan.effect.target:
            yield f"{name} was baked with no target: the effect has none"
        is_moved = plan.motion.kind != "still" or layer.tweens or any(ends(layer.speed))
        if stays_behind(layer) and not is_moved:
            remedy = "choose a motion, or give it a tween"
            yield f"{name} trails behind the copy, which stands still: {remedy}"


def warnings(effect: Effect, plan: BakePlan, settings: Bake) -> Iterator[str]:
    """Warnings about layers that the bake leaves out, or cannot show as a game would.

    `effect` is the original, since in `plan.effect` the layers that never start are switched off.
    """
    yield from _blend_warnings(plan, settings)
    yield from _counter_warnings(effect, plan)
    yield from _trigger_warnings(effect, plan)


def _blend_warnings(plan: BakePlan, settings: Bake) -> Iterator[str]:
    for layer in () if backdrop(settings) else filter(plan.draws, plan.effect.emitters):
        if layer.enabled and layer.look.blend in ("multiply", "screen"):
            blend = f"layer {brief(layer.name)} uses the {layer.look.blend} blend"
            yield f"{blend}, which a transparent picture cannot reproduce: use a matte"


def _trigger_warnings(effect: Effect, plan: BakePlan) -> Iterator[str]:
    waiting: dict[str, list[str]] = {}
    for layer in filter(plan.draws, effect.emitters):
        if layer.enabled and not timing.periods(effect, layer):
            waiting.setdefault(layer.starts_on, []).append(brief(layer.name))
    waiting.pop(STOP, None)  # a loop is usually meant to be baked without its ending
    for trigger, names in waiting.items():
        left_out = f"what starts on {brief(trigger)} is left out ({', '.join(names)})"
        yield f"{left_out}: add a cue for it to the rehearsal"


def _counter_warnings(effect: Effect, plan: BakePlan) -> Iterator[str]:
    """Warns of layers that emit only when a game moves the effect or asks for particles."""
    for layer in filter(plan.draws, effect.emitters):
        name, counters = f"layer {brief(layer.name)}", [c for c in layer.counters if c.enabled]
        if not layer.enabled or not timing.periods(effect, layer):
            continue
        has_tween = any((tween.x, tween.y) != (None, None) for tween in layer.tweens)
        is_moved = has_tween or plan.motion.kind != "still"
        if any(isinstance(counter, Distance) for counter in counters) and not is_moved:
            remedy = "choose a motion, or give it a rate or a tween"
            yield f"{name} emits by distance, and the effect stands still: {remedy}"
        elif not counters and layer.name not in effect.sub_emitters():
            yield f"{name} is left out, since it emits only when a game asks: give it a counter"
