"""The `maxParticles` and `duration` with which Cocos2d or Starling emits what a layer does.

Neither has a rate or a burst. Both emit `maxParticles` in each lifespan, and emit for the whole
of the frame in which `duration` runs out. Starling makes a particle at the start of each interval
and Cocos2d at its end, so where rate × time is x, Starling has made ceil(x) and Cocos2d one fewer.
"""

import math

from ....engine.arrays import STEP
from ..curves import Data
from ..particle_designer import LARGEST_POOL
from .emission import WavePattern, note_first_particle
from .layer import LayerExport

_BURST_SECONDS = 1 / 30
"""A whole number of frames at 30, 60, 90 and 120 Hz, and within 5% of one at 144 Hz."""
_BURST_MARGIN = 1 / 300
"""A burst's `duration` ends this early, so that uneven frames do not start one more."""
_ONE_FRAME = 0.001
_LARGEST_COCOS_POOL = 100_000
"""For a pool that is large only to give a high rate, and never fills."""
_TOLERANCE = 0.03
_UNEVEN_POOL = 5


def emission_keys(out: LayerExport, waves: WavePattern, is_cocos: bool) -> Data:
    if not waves.is_stream and waves.number == 1:
        pool, duration = _burst(out, min(waves.size, waves.most), is_cocos)
    else:
        pool, duration = _stream(out, waves, is_cocos)
    if duration > 0 and not is_cocos:
        message = "call start(system.defaultDuration): after a plain start() it never stops"
        out.notes.approximated("counters", message)
    return {"maxParticles": pool, "duration": duration}


def _intervals(count: int, is_cocos: bool) -> float:
    """The rate × time that makes `count` particles, with half an interval to spare either way."""
    return count + 0.5 if is_cocos else count - 0.5


def _burst(out: LayerExport, count: int, is_cocos: bool) -> tuple[int, float]:
    """The `maxParticles` and `duration` that make one burst of `count`."""
    if count == 1 and not is_cocos:
        if out.life < 2 * _BURST_SECONDS:
            message = f"it makes a second particle below {2 / out.life:.0f} frames a second"
            out.notes.approximated("counters", message)
        return 2, _ONE_FRAME
    largest = _LARGEST_COCOS_POOL if is_cocos else LARGEST_POOL
    needed = _intervals(count, is_cocos) * out.life
    seconds = math.ceil(needed / largest / _BURST_SECONDS) * _BURST_SECONDS
    pool = min(max(round(needed / seconds), 1 if is_cocos else 2), largest)
    if count > 1 or seconds > _BURST_SECONDS:
        out.notes.approximated("counters", f"the burst is spread over {seconds:.2g} s")
    if count > LARGEST_POOL:
        out.notes.approximated("counters", f"at most {LARGEST_POOL} can be drawn at once")
    return pool, seconds - _BURST_MARGIN


def _stream(out: LayerExport, waves: WavePattern, is_cocos: bool) -> tuple[int, float]:
    """The `maxParticles` and `duration` that make a steady stream."""
    life, notes = out.life, out.notes
    count = math.inf if waves.number is None else waves.number * waves.size
    seconds, wanted = count / waves.rate, waves.rate * life
    if not waves.is_stream:
        notes.approximated("counters", "bursts become a steady rate")
    if min(wanted, count) > waves.most + 1:
        remedy = f"have the game set emissionRate to {waves.rate:.3g}"
        notes.approximated("max_particles", f"the rate is lowered to keep within it: {remedy}")
        count, wanted = count * waves.most / wanted, waves.most
    can_fill = seconds > life
    largest = _LARGEST_COCOS_POOL if is_cocos and count <= LARGEST_POOL else LARGEST_POOL
    pool = min(max(round(wanted), 1), largest)
    if abs(pool - wanted) > _TOLERANCE * wanted:
        notes.approximated("counters", f"the rate becomes {pool / life:.3g} a second")
    note_first_particle(out, waves, at_once=not is_cocos)
    if can_fill:
        # A slot is freed only after the frame in which it is needed, so one birth in each round of
        # the pool is lost. One more slot makes up for it.
        has_room = pool < min(waves.most, largest)
        pool += has_room and (not is_cocos or pool < 1 / _TOLERANCE)
        if pool < _UNEVEN_POOL:
            notes.approximated("counters", f"so few come unevenly, with up to {pool} alive")
    else:
        pool = max(pool, 1 if is_cocos else 2)
        seconds = _intervals(max(round(count), 1), is_cocos) * life / pool
    return pool, -1.0 if math.isinf(seconds) else max(seconds - STEP / 2, _ONE_FRAME)
