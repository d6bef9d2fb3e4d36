"""An effect between pyglet's own shapes, where y runs up. It follows the mouse."""

import pyglet

from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import Camera, GLRenderer

window = pyglet.window.Window(640, 480)
pyglet.gl.glClearColor(16 / 255, 24 / 255, 32 / 255, 1)
ground = pyglet.shapes.Rectangle(0, 0, 640, 60, color=(40, 60, 40))
log = pyglet.shapes.Rectangle(260, 56, 120, 20, color=(90, 56, 30))

world = World()
renderer = GLRenderer()
fire = world.play(load(presets.path("fire")), x=320, y=-150)  # pyglet's (x, y) is (x, -y)


@window.event
def on_mouse_motion(x: int, y: int, dx: int, dy: int) -> None:
    fire.move_to(x, -y)


@window.event
def on_draw() -> None:
    window.clear()
    ground.draw()
    renderer.draw(world.batches(), Camera.y_up(window.size), window.size)
    log.draw()


pyglet.clock.schedule_interval(world.update, 1 / 60)
pyglet.app.run()
