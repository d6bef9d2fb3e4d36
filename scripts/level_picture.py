"""Plays the example level for a few seconds, and saves a frame for the README."""

import runpy
import sys
from pathlib import Path

import pygame
from PIL import Image

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "level"
OUTPUT = ROOT / "docs" / "images" / "level.webp"
FRAMES, JUMP_FRAME = 283, 268
SHOTS = {60: (280, 330), 182: (960, 450), 262: (1000, 380)}
"""The frames in which the hero shoots, and the places in the world that are aimed at."""


def main() -> None:
    sys.path.insert(0, str(EXAMPLE))
    level = runpy.run_path(str(EXAMPLE / "game.py"))
    game, screen = level["Game"](), pygame.Surface(level["SIZE"])
    for frame in range(FRAMES):
        if frame == JUMP_FRAME:
            game.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
        if frame in SHOTS:
            pixel = game.on_screen(SHOTS[frame])
            game.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=3))
        game.update(1 / 60)
    game.draw(screen)
    Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB")).save(
        OUTPUT, quality=88
    )
    print(f"{OUTPUT.name}: {OUTPUT.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
