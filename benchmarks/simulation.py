"""Times the simulation beside LÖVE, Pixi and particlefx, and checks each one's live count."""

import gc
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from types import FunctionType, ModuleType

import numpy as np

from motefx.engine import Effect, World

from . import peers
from .timing import Timing, frames_for, median_milliseconds
from .workloads import STEP, fountain, one_shot, steady


def ours(effects: list[Effect], total: int, draws: bool = True, dt: float = STEP) -> Timing:
    world = steady(effects)

    def frame() -> None:
        world.update(dt)
        if draws:
            world.batches()

    return Timing(median_milliseconds(frame, frames_for(total)), world.count)


def row(work: str, total: int, runs: dict[str, Callable[[], Timing | None]]) -> None:
    """The first of the runs is ours. They take turns, so that a busy moment slows all alike."""
    rounds = [{name: run() for name, run in runs.items()} for _ in range(rounds_for(total))]
    times = {}
    for name in runs:
        timings = [timing for found in rounds if (timing := found[name])]
        if any(abs(timing.live / total - 1) > 0.05 for timing in timings):
            raise SystemExit(f"{work}: {name} does not hold {total} particles: {timings}")
        times[name] = median(timing.milliseconds for timing in timings) if timings else 0
    mine = times.pop("motefx")
    versus = (
        f"{name} {time:.3g} ms (×{mine / time:.2g})" if time else f"{name} skipped"
        for name, time in times.items()
    )
    print(f"| {work} | {mine:.3g} ms | {'; '.join(versus)} |", flush=True)


def rounds_for(total: int) -> int:
    return 7 if total < 10_000 else 3 if total <= 100_000 else 1


def table() -> None:
    print("| Work | motefx | Beside (our time over theirs) |\n|---|---|---|")
    for count in (1000, 10_000, 100_000, 1_000_000):
        runs = {"motefx": partial(ours, [fountain(count)], count)}
        runs["LÖVE"] = partial(peers.love, count)
        pixi = {"Pixi": partial(peers.pixi, count)} if count == 1000 else {}
        row(f"Fountain, {count:,}", count, runs | pixi)

    count = 100_000
    plain, love = partial(ours, [fountain(count)], count), partial(peers.love, count)
    runs = {"motefx": partial(plain, draws=False), "particlefx": partial(peers.particlefx, count)}
    row("100,000, `update` alone", count, runs)
    runs = {"motefx": partial(ours, [fountain(count, "normal")], count), "LÖVE": love}
    row("100,000, normal blend", count, runs)
    runs = {"motefx": partial(plain, dt=STEP * 1.001), "LÖVE": love}
    row("100,000, drawn between steps", count, runs)
    runs = {"motefx": partial(ours, [fountain(count, storm=True)], count), "the fountain": plain}
    row("100,000, with noise, drag and collision", count, runs)

    runs = {
        "motefx": partial(ours, [fountain(100)] * 500, 50_000),
        "LÖVE": partial(peers.love, 100, systems=500),
        "one emitter": partial(ours, [fountain(50_000)], 50_000),
    }
    row("Crowd, 500 copies of 100", 50_000, runs)
    different = [fountain(100, variant=index) for index in range(50)]
    for copies, work in ((1, "Mixed, 50 emitters of 100"), (2, "Mixed, two copies of each")):
        total, love = 5000 * copies, partial(peers.love, 100, 50 * copies, varied=True)
        row(work, total, {"motefx": partial(ours, different * copies, total), "LÖVE": love})


def memory() -> None:
    tracemalloc.start()
    world = steady([fountain(1_000_000)])
    tracemalloc.reset_peak()
    for _ in range(5):
        world.update(STEP)
        world.batches()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"\nPeak memory at 1,000,000, batches included: {peak / world.count:.0f} bytes a particle"
    )


def churn(minutes: int = 10) -> None:
    world, shot = World(), one_shot()
    plays, frames, held = [], [], []

    def frame() -> None:
        start = perf_counter()
        for index in range(20):
            world.play(shot, x=index * 40, y=300)
        played = perf_counter()
        world.update(STEP)
        world.batches()
        plays.append((played - start) / 20)
        frames.append(perf_counter() - start)

    for _ in range(3600):
        frame()
    print(f"Churn, 20 five-layer one-shots a frame ({world.count:,} live):", end=" ")
    print(f"play() {median(plays) * 1e6:.1f} µs, whole frame {median(frames) * 1000:.2f} ms")
    for _ in range(minutes):
        for _ in range(3600):
            frame()
        plays.clear()
        frames.clear()
        gc.collect()
        held.append(f"{bytes_held(world) // 1024} KB, {sys.getallocatedblocks()}")
    print(f"The world's size and Python's blocks, each simulated minute: {'; '.join(held)}")


def bytes_held(root: object) -> int:
    """Everything that an object keeps alive. Tracing allocations would take five times as long."""
    seen, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen[id(thing)] = thing
            waiting += [thing.base] if isinstance(thing, np.ndarray) else gc.get_referents(thing)
    return sum(map(sys.getsizeof, seen.values()))


def main() -> None:
    table()
    memory()
    churn()
