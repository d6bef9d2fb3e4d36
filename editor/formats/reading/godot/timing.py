"""When particles are born. Each node has its own cycle and preprocess, which layers share."""

from dataclasses import dataclass

from .....engine import limits
from ...curves import Data, middle
from ...notes import Notes
from ..source import showing_time
from .settings import Settings

_SHORTEST_INTERVAL = 1e-5
_MOST_REPEATS = 16
"""How many of the longest period a shared cycle may last."""


@dataclass(frozen=True)
class Clock:
    """In each period, `amount` particles are born at even intervals over the first `window`."""

    amount: int
    period: float
    window: float
    is_one_shot: bool
    preprocess: float

    @classmethod
    def read(cls, settings: Settings) -> "Clock":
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
            reason = "particles that die early are replaced by a higher rate"
            settings.notes.approximated("lifetime_randomness", reason)
        return cls(amount, period, window, is_one_shot, preprocess)

    @property
    def is_stream(self) -> bool:
        return not self.is_one_shot and (self.window >= self.period * 0.999 or self.amount == 1)

    @property
    def is_pulsed(self) -> bool:
        return not (self.is_one_shot or self.is_stream)


@dataclass(frozen=True)
class Cycle:
    duration: float
    loop: bool
    prewarm: float

    @classmethod
    def shared_by(cls, clocks: list[Clock], particles: int, notes: Notes) -> "Cycle":
        wanted = max((clock.preprocess for clock in clocks), default=0)
        most = min(limits.PREWARM_SECONDS, 0.999 * limits.PREWARM_PARTICLE_SECONDS / particles)
        if (prewarm := min(wanted, most)) < wanted:
            notes.about_effect("preprocess", f"it is cut to the limit of {prewarm:.3g} s")
        one_shots = [c for c in clocks if c.is_one_shot]
        least = max((max(prewarm - c.preprocess, 0) + c.period for c in one_shots), default=0)
        if periods := [clock.period for clock in clocks if clock.is_pulsed]:
            duration = _common_multiple(periods)
            duration *= max(-(-least // duration), 1)
        else:
            streams = (showing_time((0, c.period)) for c in clocks if c.is_stream)
            duration = max(least, *streams, 0.01)
        return cls(min(duration, limits.SECONDS), len(one_shots) < len(clocks), prewarm)

    def counters(self, clock: Clock, notes: Notes) -> list[Data]:
        # A node with less preprocess than the effect's prewarm has to start that much later.
        wait = max(self.prewarm - clock.preprocess, 0)
        if clock.is_one_shot:
            return [_train(clock, clock.amount, wait) | {"once": self.loop}]
        if wait >= (1e-3 if clock.is_stream else clock.period) and clock.preprocess < clock.period:
            notes.approximated("preprocess", f"it shares the longest, of {self.prewarm:.3g} s")
        if clock.is_pulsed:
            return self._pulses(clock, wait % clock.period, notes)
        # A rate's first particle comes after one interval, and Godot's comes at once.
        rate = {"type": "rate", "per_second": clock.amount / clock.period}
        return [{"type": "burst", "count": 1, "once": True}, rate]

    def _pulses(self, clock: Clock, first: float, notes: Notes) -> list[Data]:
        count = max(round(self.duration / clock.period), 1)
        period = self.duration / count
        if abs(period / clock.period - 1) > 0.01:
            reason = f"it repeats every {period:.3g} s, to fit the cycle that all layers share"
            notes.approximated("lifetime", reason)
        interval, first = clock.window / clock.amount, first * period / clock.period
        if interval < _SHORTEST_INTERVAL or count >= limits.PARTS:
            if interval >= _SHORTEST_INTERVAL:
                notes.approximated("explosiveness", "each period's particles are born at once")
            repeats = {"repeat": count, "interval": period} if count > 1 else {}
            return [{"type": "burst", "count": clock.amount, "time": first} | repeats]
        trains = [_train(clock, clock.amount, first + k * period) for k in range(count)]
        # What the last one has left when the cycle ends opens the next cycle.
        fitting = min(int((period - first) / interval) + 1, clock.amount)
        if fitting < clock.amount:
            trains[-1]["repeat"] = fitting
            start = first + fitting * interval - period
            trains.insert(0, _train(clock, clock.amount - fitting, max(start, 0)))
        return trains


def _train(clock: Clock, count: int, time: float) -> Data:
    """So many of a period's particles, one after another."""
    interval = clock.window / clock.amount
    if interval < _SHORTEST_INTERVAL or count == 1:
        return {"type": "burst", "count": count, "time": time}
    return {"type": "burst", "count": 1, "time": time, "repeat": count, "interval": interval}


def _common_multiple(periods: list[float]) -> float:
    """The shortest time that each period fits to within 1%, or else the best fit."""

    def misfit(duration: float) -> float:
        return max(0.01, *(abs(duration / round(duration / p) / p - 1) for p in periods))

    longest, shortest = max(periods), min(periods)
    multiples = (longest * k for k in range(2, _MOST_REPEATS + 1))
    return min([longest, *(d for d in multiples if d / shortest < limits.PARTS - 1)], key=misfit)
