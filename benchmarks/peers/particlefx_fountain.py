"""The fountain in particlefx with numba, which has no spin or ramps. Births are timed too."""

import math
import os
from statistics import median
from time import perf_counter

from particlefx.core import NumbaParticleSystem

count, warm_up, frames = (int(os.environ[name]) for name in ("COUNT", "WARM_UP", "FRAMES"))
# The tightest pool that holds the fountain, since its update walks the empty slots too.
system = NumbaParticleSystem(max_particles=round(count * 1.05), gravity=200)
assert system.jit_enabled
cone = math.radians(-120), math.radians(-60)
times = []
for _ in range(warm_up + frames):
    start = perf_counter()
    system.emit_burst(0, 0, round(count / 120), (100, 200), (1, 3), angle_range=cone)
    system.update(1 / 60)
    times.append(perf_counter() - start)
print(median(times[warm_up:]) * 1000, system.alive.sum())
