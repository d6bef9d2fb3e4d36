"""Estimates whether an effect's prewarm would make a game stall when it starts a copy."""

from collections.abc import Mapping

from ...engine import Effect
from ...engine.arrays import STEP
from .demand import Demand, demands
from .plug_ins import plug_ins

# Each of these takes about a second. Steps and cycles are summed over the layers.
_PLAYER_PARTICLE_STEPS = 100_000_000
_PYTHON_PARTICLE_STEPS = 60_000_000
_PYTHON_STEPS = 15_000
_PYTHON_CYCLES = 20_000
"""The player makes millions of steps or cycles a second, so only its particles count."""


def slow_prewarm(effect: Effect, demand: Mapping[str, Demand]) -> str | None:
    """Why the prewarm is slow and what to do about it, if it is."""
    if effect.prewarm and any(layer.starts_on for layer in effect.emitters):
        # No trigger fires during a prewarm, so the layers that wait for one make nothing.
        playing = [e.changed(enabled=False) if e.starts_on else e for e in effect.emitters]
        effect = effect.changed(emitters=playing)
        demand = demands(effect)
    layers = [layer for layer in effect.emitters if layer.enabled]
    emitting = effect.prewarm if effect.loop else min(effect.prewarm, effect.duration)
    steps, cycles = effect.prewarm / STEP, emitting / effect.duration
    particles = sum(min(demand[layer.name].peak, layer.max_particles) for layer in layers)
    is_python = bool(effect.prewarm and plug_ins(effect))
    plays = "with a plug-in, Python plays" if is_python else "it plays"
    enough = "a prewarm need be no longer than the longest life"
    if is_python and cycles * len(layers) > _PYTHON_CYCLES:
        work = f"{cycles:,.0f} cycles of {effect.duration:g} s"
        return f"{plays} {work}: lengthen the duration, or shorten the prewarm"
    if is_python and steps * len(layers) > _PYTHON_STEPS:
        return f"{plays} {steps:,.0f} steps of {len(layers)} layers, and {enough}"
    if steps * particles > (_PYTHON_PARTICLE_STEPS if is_python else _PLAYER_PARTICLE_STEPS):
        return f"{plays} {steps:,.0f} steps of up to {particles:,.0f} particles, and {enough}"
    return None
