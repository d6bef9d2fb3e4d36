"""An effect in a pygame window with OpenGL, where y runs down. It follows the mouse."""

import sys

import moderngl
import pygame

from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import GLRenderer

pygame.display.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, True)  # for macOS
pygame.display.set_mode((640, 480), pygame.OPENGL | pygame.DOUBLEBUF)
context = moderngl.get_context()  # the game's own drawing; PyOpenGL would do as well
clock = pygame.Clock()

world = World()
renderer = GLRenderer()
fire = world.play(load(presets.path("fire")), x=320, y=340)

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEMOTION:
            fire.move_to(*event.pos)
    world.update(clock.tick(60) / 1000)
    context.clear(16 / 255, 24 / 255, 32 / 255, 1)
    renderer.draw(world.batches())
    pygame.display.flip()
