import gc
import os
import runpy
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "win32":  # off screen, Qt finds no fonts there, and draws text as boxes
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))

# So that a bare `pytest` never tests an old build of the player. A wheel brings its own.
ROOT = Path(__file__).resolve().parents[1]
if Path(find_spec("motefx.engine").origin).resolve().parent == ROOT / "engine":
    runpy.run_path(str(ROOT / "player" / "build.py"))["build_in_place"]()

BOTH_ENGINES = {
    *("engine", "engine/behaviors", "engine/drawing", "engine/simulation", "engine/zones"),
    *("engine/directing", "compatibility"),
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    """The tests of the engine and of saved work run once on each engine, if they play anything."""
    folder = metafunc.definition.path.relative_to(Path(__file__).parent).parent.as_posix()
    plays = {"World", "played", "measure"} & vars(metafunc.module).keys()
    if plays and folder in BOTH_ENGINES:
        metafunc.parametrize("engine", ["native", "python"], indirect=True)


@pytest.fixture(autouse=True)
def engine(request, monkeypatch):
    """The engine that a plain `World()` plays built-in effects with."""
    from motefx.engine import World

    name = getattr(request, "param", "native")
    if name == "python":
        monkeypatch.setitem(World.__init__.__kwdefaults__, "engine", "python")
    return name


@pytest.fixture(autouse=True)
def collect_on_the_main_thread():
    """A Qt object that is freed on a drawing thread crashes a later event loop."""
    gc.disable()
    yield
    gc.collect(1)


@pytest.fixture(scope="session")
def browser():
    from browser import Browser

    with closing(Browser()) as chromium:
        yield chromium


@pytest.fixture(autouse=True)
def decode_every_baked_animation_in_chromium(browser):
    from browser import IS_USED

    from motefx.editor.baking.animation import encode_animation
    from motefx.editor.files.signature import signed

    encoded = []

    def recording(baked, progress):
        content, settings = encode_animation(baked, progress), baked.settings
        encoded.append((signed(content), settings.format, len(baked.frames), settings.fps))
        return content

    with pytest.MonkeyPatch.context() as patch:
        for module in ("editor.baking.files", "ui.baking.jobs") if IS_USED else ():
            patch.setattr(f"motefx.{module}.encode_animation", recording)
        yield
    for animation in encoded:
        browser.check(*animation)
