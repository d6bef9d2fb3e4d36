"""Times the simulation beside LÖVE, Pixi and particlefx, and checks each one's live count."""

import gc
import tracemalloc
from statistics import median
from time import perf_counter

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


def row(work: str, total: int, mine: Timing, others: dict[str, Timing | None]) -> None:
    for name, timing in {"motefx": mine, **others}.items():
        if timing and abs(timing.live / total - 1) > 0.05:
            raise SystemExit(f"{work}: {name} holds {timing.live:.0f} particles, not {total}")
    versus = [
        f"{name} {peer.milliseconds:.3g} ms, ours ×{mine.milliseconds / peer.milliseconds:.3g}"
        if peer
        else f"{name} skipped"
        for name, peer in others.items()
    ]
    print(f"| {work} | {mine.milliseconds:.3g} ms | {mine.live:,} | {'; '.join(versus)} |")


def table() -> None:
    print("| Work | motefx | Live | Beside |\n|---|---|---|---|")
    plain, love = {}, {}
    for count in (1000, 10_000, 100_000, 1_000_000):
        plain[count], love[count] = ours([fountain(count)], count), peers.love(count)
        others = {"LÖVE": love[count]} | ({"Pixi": peers.pixi(count)} if count <= 10_000 else {})
        row(f"fountain, {count:,}", count, plain[count], others)

    count = 100_000
    alone = ours([fountain(count)], count, draws=False)
    row("100,000, `update` alone", count, alone, {"particlefx": peers.particlefx(count)})
    ordered = ours([fountain(count, "normal")], count)
    row("100,000, normal blend", count, ordered, {"LÖVE": love[count]})
    uneven = ours([fountain(count)], count, dt=STEP * 1.001)
    row("100,000, drawn between steps", count, uneven, {"LÖVE": love[count]})
    storm = ours([fountain(count, storm=True)], count)
    row("100,000 with noise, drag, collision", count, storm, {"fountain": plain[count]})

    crowd, single = ours([fountain(100)] * 500, 50_000), ours([fountain(50_000)], 50_000)
    others = {"LÖVE": peers.love(100, systems=500), "one emitter": single}
    row("crowd, 500 copies of 100", 50_000, crowd, others)
    mixed = ours([fountain(100, variant=index) for index in range(50)], 5000)
    row("mixed, 50 emitters of 100", 5000, mixed, {"LÖVE": peers.love(100, 50, varied=True)})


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
    tracemalloc.start()
    for _ in range(minutes):
        for _ in range(3600):
            frame()
        plays.clear()
        frames.clear()
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0] // 1024)
    tracemalloc.stop()
    print(f"KB held after each of {minutes} simulated minutes: {held}")


def main() -> None:
    table()
    memory()
    churn()
