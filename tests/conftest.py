import gc
import os
import runpy
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

# So that a bare `pytest` never tests an old build of the player.
runpy.run_path(str(Path(__file__).parents[1] / "player" / "build.py"))["build_in_place"]()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def collect_on_the_main_thread():
    """A Qt object that is freed on a drawing thread crashes a later event loop."""
    gc.disable()
    yield
    gc.collect(1)
