"""An effect in arcade, where y runs up. It follows a sprite, which follows the mouse."""

import arcade

from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import Camera, GLRenderer


class Game(arcade.Window):
    def __init__(self) -> None:
        super().__init__(640, 480)
        self.background_color = 16, 24, 32
        self.log = arcade.SpriteSolidColor(120, 20, center_x=320, center_y=66, color=(90, 56, 30))
        self.sprites: arcade.SpriteList = arcade.SpriteList()
        self.sprites.append(self.log)
        self.world, self.renderer = World(), GLRenderer()
        self.world.play(load(presets.path("fire"))).follow(self.log, offset=(0, -84))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.log.position = x, y

    def on_update(self, delta_time: float) -> None:
        self.world.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.renderer.draw(self.world.batches(), Camera.y_up(self.size), self.size)
        self.sprites.draw()


Game().run()
