"""Plays the example level for a few seconds, and saves a frame for the README."""

import runpy
from pathlib import Path

import pygame
from PIL import Image

ROOT = Path(__file__).parents[1]
OUTPUT = ROOT / "docs" / "images" / "level.webp"
FRAMES, JUMP_FRAME, SHOT_FRAME = 283, 262, 280


def main() -> None:
    level = runpy.run_path(str(ROOT / "examples" / "level.py"))
    game, screen = level["Game"](), pygame.Surface(level["SIZE"])
    for frame in range(FRAMES):
        if frame == JUMP_FRAME:
            game.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
        if frame == SHOT_FRAME:
            game.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(900, 450), button=1))
        game.update(1 / 60)
    game.draw(screen)
    Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB")).save(
        OUTPUT, quality=88
    )
    print(f"{OUTPUT.name}: {OUTPUT.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
