"""Estimates whether an effect's prewarm would make a game stall when it starts a copy."""

from collections.abc import Mapping

from ...engine import Effect
from ...engine.arrays import STEP
from .demand import Demand

# At each of these, the numpy engine takes about a second.
_MOST_CYCLES = 20_000
_MOST_STEPS = 50_000
"""Both are summed over the layers."""
_MOST_PARTICLE_STEPS = 100_000_000


def slow_prewarm(effect: Effect, demand: Mapping[str, Demand]) -> str | None:
    """Why the prewarm is slow and what to do about it, if it is."""
    layers = [layer for layer in effect.emitters if layer.enabled]
    emitting = effect.prewarm if effect.loop else min(effect.prewarm, effect.duration)
    steps, cycles = effect.prewarm / STEP, emitting / effect.duration
    particles = sum(min(demand[layer.name].peak, layer.max_particles) for layer in layers)
    enough = "a prewarm need be no longer than the longest life"
    if cycles * len(layers) > _MOST_CYCLES:
        work = f"{cycles:,.0f} cycles of {effect.duration:g} s"
        return f"it plays {work}: lengthen the duration, or shorten the prewarm"
    if steps * len(layers) > _MOST_STEPS:
        return f"it plays {steps:,.0f} steps of {len(layers)} layers, and {enough}"
    if steps * particles > _MOST_PARTICLE_STEPS:
        return f"it plays {steps:,.0f} steps of up to {particles:,.0f} particles, and {enough}"
    return None
