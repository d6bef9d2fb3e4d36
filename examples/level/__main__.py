"""A small platformer, whose first screen has some 3,000 particles from the presets as they are.

A and D or the arrow keys walk, and Space jumps. The mouse shoots, harder with its right button.
Bolts break crates, enchant torches and bring drones down, whose coins fly to the purse.
Q changes the quality, B outlines each effect, and R starts again.
"""

import os
from collections import deque
from statistics import fmean
from time import perf_counter

import pygame
from castle import SIZE
from game import Game


def main() -> None:
    pygame.font.init()
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # SDL would show the Surface through OpenGL, which without a GPU costs more than the game.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_caption("A, D, Space and the mouse play. Q: quality, B: bounds, R: restart")
    screen, font = pygame.display.set_mode(SIZE), pygame.Font(size=26)
    game = Game()
    clock, work = pygame.Clock(), deque([0.0], maxlen=60)
    while True:
        dt = min(clock.tick(60) / 1000, 0.05)
        start = perf_counter()
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            game.handle(event)
        game.update(dt)
        game.draw(screen)
        times = f"{fmean(work):.1f} ms a frame, {max(work):.0f} at worst"
        status = f"{times}     {game.world.count:,} particles     quality {game.world.quality:.0%}"
        text = font.render(status, True, "#8892a8")
        screen.blit(text, text.get_rect(topright=(screen.width - 16, 26)))
        screen.blit(font.render(str(game.coins), True, "#ffd24a"), (60, 26))
        pygame.display.flip()
        work.append((perf_counter() - start) * 1000)  # all but the wait for the next frame


if __name__ == "__main__":
    main()
