"""Converts the timing of nodes to counters.

Each Godot node has its own period and preprocess, but an effect has one cycle and one prewarm for
all of its layers. So a cycle is chosen that suits every node, and counters are fitted to it.
"""

from dataclasses import dataclass

from .....engine import limits
from ...curves import Data, middle
from ...notes import Notes
from ..source import showing_time
from .settings import Settings

SHORTEST_INTERVAL = 1e-5
MOST_REPEATS = 16
"""The longest that the shared cycle may be, in multiples of the longest period."""
ALL_AT_ONCE = "it becomes 1: each burst spawns all at once"
"""The note on `explosiveness`, when spreading each burst out would take too many counters."""


@dataclass(frozen=True)
class NodeTiming:
    """When a node emits: `amount` particles in each `period`, evenly over its first `window`.

    All times are in real seconds, after `speed_scale`.
    """

    amount: int
    period: float
    window: float
    is_one_shot: bool
    preprocess: float

    @classmethod
    def read(cls, settings: Settings) -> "NodeTiming":
        fields, period = settings.fields, settings.period
        window = period * (1 - settings.fraction(fields, "explosiveness"))
        preprocess = max(fields.number("preprocess"), 0) / settings.speed_scale
        if preprocess > 3 * period:  # whole periods after the first few change nothing
            preprocess = 2 * period + preprocess % period
        is_one_shot = fields.switch("one_shot")
        amount, life = settings.amount, middle(settings.lifetime)
        if settings.is_cpu and window == period and life < 0.95 * period and not is_one_shot:
            # Such a node replaces a particle as soon as it dies, and so always has its amount.
            amount = round(amount * period / life)
            reason = "Godot respawns each particle as it dies, which becomes a higher steady rate"
            settings.notes.approximated("lifetime_randomness", reason)
        return cls(amount, period, window, is_one_shot, preprocess)

    @property
    def is_stream(self) -> bool:
        """Whether it emits forever at a steady rate."""
        return not self.is_one_shot and (self.window >= self.period * 0.999 or self.amount == 1)

    @property
    def interval(self) -> float:
        """The time from one birth to the next within the window."""
        return self.window / self.amount

    def stream_counters(self, once: bool) -> list[Data]:
        """Returns a steady rate, after one particle at its start or, with `once`, its first start.

        A rate's first particle comes after one interval, and Godot's comes at once.
        """
        rate = {"type": "rate", "per_second": self.amount / self.period}
        return [{"type": "burst", "count": 1, "once": once}, rate]

    @property
    def is_pulsed(self) -> bool:
        """Whether it emits forever in bursts, with a pause after each."""
        return not (self.is_one_shot or self.is_stream)


@dataclass(frozen=True)
class Cycle:
    """The timing that all layers share, under the names of the effect's keys."""

    duration: float
    loop: bool
    prewarm: float

    @classmethod
    def shared_by(cls, timings: list[NodeTiming], particles: int, notes: Notes) -> "Cycle":
        """Chooses a cycle for these nodes. `particles` is the total of their `max_particles`."""
        wanted = max((timing.preprocess for timing in timings), default=0)
        prewarm = prewarm_for(wanted, particles, notes)
        one_shots = [t for t in timings if t.is_one_shot]
        least = max((max(prewarm - t.preprocess, 0) + t.period for t in one_shots), default=0)
        if periods := [timing.period for timing in timings if timing.is_pulsed]:
            duration = common_multiple(periods)
            duration *= max(-(-least // duration), 1)
        else:
            streams = (showing_time((0, t.period)) for t in timings if t.is_stream)
            duration = max(least, *streams, 0.01)
        return cls(min(duration, limits.SECONDS), len(one_shots) < len(timings), prewarm)

    def counters(self, timing: NodeTiming, notes: Notes) -> list[Data]:
        """Returns the counters that make a layer emit as its node does, within this cycle."""
        # A node with less preprocess than the effect's prewarm has to start that much later.
        wait = max(self.prewarm - timing.preprocess, 0)
        if timing.is_one_shot:
            return [_staggered(timing, timing.amount, wait) | {"once": self.loop}]
        if (
            wait >= (1e-3 if timing.is_stream else timing.period)
            and timing.preprocess < timing.period
        ):
            notes.approximated(
                "preprocess", f"layers share one prewarm, so this one gets {self.prewarm:.3g} s too"
            )
        if timing.is_pulsed:
            return self._pulses(timing, wait % timing.period, notes)
        return timing.stream_counters(once=True)

    def _pulses(self, timing: NodeTiming, first: float, notes: Notes) -> list[Data]:
        """Returns a burst for each period that fits in the cycle, starting at the time `first`."""
        count = max(round(self.duration / timing.period), 1)
        period = self.duration / count
        if abs(period / timing.period - 1) > 0.01:
            reason = (
                f"its bursts repeat every {period:.3g} s, to fit the cycle that all layers share"
            )
            notes.approximated("lifetime", reason)
        interval, first = timing.interval, first * period / timing.period
        if interval < SHORTEST_INTERVAL or count >= limits.PARTS:
            if interval >= SHORTEST_INTERVAL:
                notes.approximated("explosiveness", ALL_AT_ONCE)
            return [burst_counter(first, timing.amount, count, period)]
        bursts = [_staggered(timing, timing.amount, first + k * period) for k in range(count)]
        # The last burst may run past the end of the cycle. Its remainder starts the next one.
        fitting = min(int((period - first) / interval) + 1, timing.amount)
        if fitting < timing.amount:
            bursts[-1]["repeat"] = fitting
            start = first + fitting * interval - period
            bursts.insert(0, _staggered(timing, timing.amount - fitting, max(start, 0)))
        return bursts


def prewarm_for(wanted: float, particles: int, notes: Notes) -> float:
    """Returns as much of a prewarm as the limits allow an effect with this many particles."""
    most = min(limits.PREWARM_SECONDS, 0.999 * limits.PREWARM_PARTICLE_SECONDS / particles)
    if most < wanted:
        notes.about_effect("preprocess", f"it is cut to the limit of {most:.3g} s")
    return min(wanted, most)


def burst_counter(time: float, size: int, repeat: int = 1, interval: float = 0) -> Data:
    """Returns a counter that spawns `size` particles at once, `repeat` times from `time` on."""
    repeats = {"repeat": repeat, "interval": interval} if repeat > 1 else {}
    return {"type": "burst", "count": size, "time": time} | repeats


def _staggered(timing: NodeTiming, count: int, time: float) -> Data:
    """Returns a burst that spawns `count` particles from `time` on, at the node's interval."""
    if timing.interval < SHORTEST_INTERVAL:
        return burst_counter(time, count)
    return burst_counter(time, 1, count, timing.interval)


def common_multiple(periods: list[float]) -> float:
    """Returns the shortest time that is a multiple of each period to within 1%, or the best fit."""

    def misfit(duration: float) -> float:
        return max(0.01, *(abs(duration / round(duration / p) / p - 1) for p in periods))

    longest, shortest = max(periods), min(periods)
    multiples = (longest * k for k in range(2, MOST_REPEATS + 1))
    return min([longest, *(d for d in multiples if d / shortest < limits.PARTS - 1)], key=misfit)
