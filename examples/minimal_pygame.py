"""An effect on a pygame Surface. It follows the mouse.

    python examples/minimal_pygame.py [FILE]

Save FILE in the editor while this runs, and the change shows at once.
"""

import logging
import sys

import pygame

from motefx import presets
from motefx.engine import World
from motefx.engine.render import PygameRenderer

logging.basicConfig(level=logging.INFO)  # says when the file is reloaded, or why it cannot be
screen = pygame.display.set_mode((640, 480))
clock = pygame.Clock()

world = World()
renderer = PygameRenderer()
effect = world.watch(sys.argv[1] if len(sys.argv) > 1 else presets.path("fire"))
copy = world.play(effect, x=320, y=340)

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEMOTION:
            copy.move_to(*event.pos)
    world.update(clock.tick(60) / 1000)
    screen.fill("#101820")
    renderer.draw(screen, world.batches())
    pygame.display.flip()
