"""Each example runs unchanged against its real library, and its window's pixels are read."""

from pathlib import Path

import hosting
import numpy as np
import pytest

from motefx import presets

EXAMPLES = Path(__file__).parents[2] / "examples"
BACKGROUND = [16, 24, 32]


@pytest.fixture
def film(tmp_path):
    def film(name, frames, *keys, display="headless"):
        if ("opengl" in str(name) or "pyglet" in str(name)) and not hosting.has_opengl():
            pytest.skip("there is no OpenGL")
        output = tmp_path / "frames.npz"
        hosting.run_hosted(
            hosting.__file__, EXAMPLES / name, output, frames, *keys, display=display
        )
        with np.load(output) as saved:
            return [frame.astype(int) for frame in saved.values()]

    return film


def fiery(pixels):
    return (pixels[..., 0] > 180) & (pixels[..., 0] > pixels[..., 2] + 60)


def assert_fire_stands_at(frame, x, y):
    rows, columns = np.nonzero(fiery(frame))
    assert len(rows) > 2000 and abs(columns.mean() - x) < 25
    assert rows.min() < y < rows.max() + 30
    # Flames rise and taper, so the picture is the right way up.
    assert y - rows.min() > rows.max() - y
    assert frame[0, 0].tolist() == BACKGROUND


@pytest.mark.parametrize("name", ["minimal_pygame.py", "minimal_pygame_opengl.py"])
def test_pygame_shows_a_moving_fire(film, name):
    first, later = film(name, "2,5")
    assert_fire_stands_at(later, 320, 340)
    assert abs(first - later).max() > 50


def test_pyglet_shows_the_fire_between_its_own_shapes(film):
    (frame,) = film("minimal_pyglet.py", "3", display="x11")
    assert_fire_stands_at(frame, 320, 480 - 150)
    assert frame[-5, 5].tolist() == [40, 60, 40]
    assert (frame[480 - 74 : 480 - 58, 262:378] == (90, 56, 30)).all()


def test_the_game_thrusts_shoots_and_blows_up_a_rock(film):
    flying, hit, blast = film("rocks.py", "30,44,76", "K_UP", "K_SPACE")
    rock = np.s_[270:330, 670:730]
    assert fiery(flying[290:310, 170:225]).sum() > 20, "the thruster"
    lane = flying[295:305, 320:640]
    assert ((lane[..., 2] > 200) & (lane[..., 2] > lane[..., 0] + 40)).sum() > 100, "shots"
    assert flying[300, 700].tolist() == [0x56, 0x5C, 0x68] and not fiery(flying[rock]).any()
    assert fiery(hit[250:350, 610:710]).sum() > 50, "sparks"
    assert fiery(blast[rock]).mean() > 0.3, "the explosion"


def test_the_levels_hero_runs_jumps_and_shoots_a_drone_down(film):
    clicks = ["535,386"] * 3
    start, later = film("level", "1,25", "K_a", "K_SPACE", *clicks)

    def hero(frame):
        red, green, blue = frame[400:630, :500].transpose(2, 0, 1)
        rows, columns = np.nonzero((green > red + 90) & (green > blue + 20))
        return np.array([columns.mean(), rows.mean()])

    assert (hero(later) - hero(start)).tolist() == pytest.approx([-120, -140], abs=12)
    drone = np.s_[366:406, 530:570]
    assert (start[drone] == (0x88, 0x92, 0xA8)).all(axis=-1).sum() > 300
    assert fiery(start[drone]).mean() < 0.2 and fiery(later[drone]).mean() > 0.6, "the explosion"
    for x in range(100, 1280, 180):
        assert fiery(start[226:276, x - 10 : x + 10]).mean() > 0.3, "a prewarmed torch"


def test_the_first_effects_game_plays_an_explosion_at_a_click(film, tmp_path):
    page = (EXAMPLES.parent / "docs" / "first-effect.md").read_text("utf-8")
    code = page.partition("```py\n")[2].partition("```")[0]
    game = tmp_path / "game.py"
    game.write_text(code.replace('"explosion.json"', repr(str(presets.path("explosion")))), "utf-8")
    before, after = film(game, "1,14", "300,200")
    assert not fiery(before).any() and fiery(after[170:230, 270:330]).mean() > 0.5
