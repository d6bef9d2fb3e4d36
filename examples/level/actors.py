"""The hero, the drones and the bolts. They are plain pygame sprites, which effects follow."""

import pygame
from castle import LENGTH, Castle, area_of
from pygame import FRect, Vector2, draw
from pygame.sprite import Group, Sprite

from motefx.engine import Copy

WALK, JUMP, GRAVITY, FASTEST_FALL = 300, 760, 2000, 600
LEFT, RIGHT = {pygame.K_a, pygame.K_LEFT}, {pygame.K_d, pygame.K_RIGHT}
UP = {pygame.K_SPACE, pygame.K_w, pygame.K_UP}
DRONE_SPEED, PATROL, BOLT_SPEED = 60, 160, 900


class Hero:
    def __init__(self, feet: Vector2) -> None:
        self.rect = FRect(feet - (11, 60), (22, 60))
        self.fall, self.is_standing = 0.0, True

    @property
    def shoulder(self) -> Vector2:
        return Vector2(self.rect.midbottom) - (0, 32)

    def move(self, dt: float, held: set[int], castle: Castle) -> bool:
        """Walks, jumps and falls, and says whether that ended in a landing."""
        rect, way = self.rect, bool(held & RIGHT) - bool(held & LEFT)
        rect.x = pygame.math.clamp(rect.x + way * WALK * dt, 0, LENGTH - rect.width)
        for wall in map(area_of, castle.solids(rect)):
            rect.x = wall.left - rect.width if way > 0 else wall.right
        if self.is_standing and held & UP:
            self.fall = -JUMP
        self.fall = min(self.fall + GRAVITY * dt, FASTEST_FALL)
        rect.y += self.fall * dt
        struck = [area_of(cell) for cell in castle.solids(rect)]
        was_standing, self.is_standing = self.is_standing, bool(struck) and self.fall > 0
        if struck:
            rect.y = struck[0].top - rect.height if self.is_standing else struck[-1].bottom
            self.fall = 0
        return self.is_standing and not was_standing

    def draw(self, screen: pygame.Surface, feet: Vector2, aim: Vector2) -> None:
        (x, y), shoulder = feet, feet - (0, 32)
        stride = 4 - abs(self.rect.x / 5 % 16 - 8) if self.is_standing else 4
        for side in (-1, 1):
            draw.line(screen, "#9aa6c4", (x + 4 * side, y - 16), (x + (5 + stride) * side, y), 6)
        draw.rect(screen, "#2ec4a0", (x - 11, y - 40, 22, 27), border_radius=7)
        draw.aacircle(screen, "#f4d2b0", (x, y - 49), 10)
        draw.rect(screen, "#2ec4a0", (x - 11, y - 61, 22, 9), border_radius=4)
        draw.circle(screen, "#23283a", (x + aim.x * 6, y - 48), 2)
        draw.line(screen, "#dfe6f2", shoulder + aim * 4, shoulder + aim * 26, 6)


class Drone(Sprite):
    """Flies to and fro about the place where it starts."""

    def __init__(self, home: Vector2, group: Group) -> None:
        super().__init__(group)
        self.body = self.rect = FRect(home - (24, 24), (48, 48))
        self.home, self.way, self.health = home, -1, 3

    def move(self, dt: float) -> None:
        self.body.x += self.way * DRONE_SPEED * dt
        if (self.body.centerx - self.home.x) * self.way > PATROL:
            self.way = -self.way

    def draw(self, screen: pygame.Surface, center: Vector2) -> None:
        draw.line(screen, "#c9d1e0", center + Vector2(-20, -22), center + Vector2(20, -22), 3)
        draw.line(screen, "#8892a8", center - (0, 22), center, 4)
        draw.aacircle(screen, "#8892a8", center, 17)
        draw.aacircle(screen, "#1a1d29", center, 11)
        draw.aacircle(screen, "#ff4d5e", center, 2 + 2 * self.health)


class Bolt(Sprite):
    """It has no picture but its effect."""

    def __init__(self, start: Vector2, way: Vector2, damage: int, effect: Copy) -> None:
        super().__init__()
        self.body = self.rect = FRect(start - (5, 5), (10, 10))
        self.start, self.velocity = start, way * BOLT_SPEED
        self.damage, self.effect = damage, effect
