"""The platformer's rules, played through its own input handling."""

import importlib
from pathlib import Path

import pygame
import pytest


@pytest.fixture
def game(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "level")
    return importlib.import_module("game").Game()


def wait(game, seconds):
    for _ in range(round(seconds * 60)):
        game.update(1 / 60)


def press(game, *keys):
    for key in keys:
        game.handle(pygame.Event(pygame.KEYDOWN, key=key))


def shoot(game, place):
    pixel = game.on_screen(place)
    game.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_RIGHT))


def test_a_drone_rocks_the_camera_and_pays_in_full_at_any_quality(game):
    press(game, pygame.K_q, pygame.K_q)
    shoot(game, (540, 450))
    wait(game, 0.4)
    assert game.world.quality == 0.25 and game.camera.rotation and not game.coins
    game.draw(pygame.Surface((1280, 720)))
    wait(game, 1.3)  # no coin is old enough yet to wink out, so they flew there
    assert game.coins == 26
    jets = [copy for copy in game.world.copies if copy.effect == game.effects["thruster"]]
    assert sum(jet.is_emitting for jet in jets) == len(game.drones) == 15


def test_bolts_break_crates_and_enchant_torches_until_a_restart(game):
    def state():
        return game.world.level[5, 0], game.torches[2].parameters["magic"]

    assert state() == (True, 0)
    shoot(game, (16, 672))
    shoot(game, (460, 330))
    wait(game, 0.6)
    assert state() == (False, 1)
    old = game.world.copies
    press(game, pygame.K_r)
    assert state() == (True, 0) and all(copy.finished for copy in old)


def test_the_torches_of_the_next_screen_burn_when_the_hero_gets_there(game):
    press(game, pygame.K_d, pygame.K_SPACE, pygame.K_b)
    wait(game, 5)
    screen = pygame.Surface((1280, 720))
    game.draw(screen)
    assert game.hero.rect.x > 1500
    red, _, blue, _ = screen.get_at(game.on_screen((1280 + 640, 318)))
    assert red > 180 and red > blue + 40
