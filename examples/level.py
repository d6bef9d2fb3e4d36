"""One screen of a game, with some 3,000 particles from the presets as they are.

A and D or the arrow keys walk, Space jumps, and the mouse shoots. Three hits bring a drone down.
"""

import os
import random
from collections import deque
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean
from time import perf_counter

import pygame
from pygame import Rect, Vector2, draw

from motefx import presets
from motefx.engine import Copy, World, load
from motefx.engine.render import PygameRenderer

SIZE = WIDTH, HEIGHT = 1280, 720
BEHIND, IN_FRONT = 0, 1
"""Layers: the hero is drawn between them."""
TORCHES = range(100, WIDTH, 180)
FIXTURES = [  # the preset, its place, its scale and its layer
    *(("torch", (x, 330), 0.6, BEHIND) for x in TORCHES),
    ("rain", (640, 360), 1, BEHIND),
    ("portal", (640, 520), 0.7, BEHIND),
    ("fireflies", (400, 200), 1, BEHIND),
    ("magic_projectile", (900, 150), 0.7, BEHIND),
    ("campfire", (250, 620), 0.7, IN_FRONT),
    ("fountain", (1050, 640), 0.7, IN_FRONT),
]
SHOTS = "muzzle_flash", "sparks", "dust_landing", "explosion", "coin_burst"
SHOT_INTERVAL, SHOT_HEIGHT = 0.25, 450
"""A battle goes on by itself: the shots are played in turn, across the screen."""

GROUND = 610
LEDGES = [Rect(30, 500, 130, 16), Rect(770, 500, 150, 16)]
WALK, JUMP, GRAVITY, BULLET_SPEED = 300, 760, 2000, 1100
LEFT, RIGHT = {pygame.K_a, pygame.K_LEFT}, {pygame.K_d, pygame.K_RIGHT}
UP = {pygame.K_SPACE, pygame.K_w, pygame.K_UP}


@dataclass
class Hero:
    feet: Vector2
    fall: float = 0
    is_standing: bool = True

    @property
    def shoulder(self) -> Vector2:
        return self.feet - (0, 32)

    def move(self, dt: float, held: set[int]) -> bool:
        """Walks, jumps and falls, and says whether that ended in a landing."""
        way = bool(held & RIGHT) - bool(held & LEFT)
        self.feet.x = pygame.math.clamp(self.feet.x + way * WALK * dt, 15, WIDTH - 15)
        if self.is_standing and held & UP:
            self.fall = -JUMP
        below = [at.top for at in LEDGES if at.left < self.feet.x < at.right]
        floor = min((top for top in below if top >= self.feet.y), default=GROUND)
        self.fall += GRAVITY * dt
        self.feet.y = min(self.feet.y + self.fall * dt, floor)
        was_standing, self.is_standing = self.is_standing, self.feet.y == floor
        if self.is_standing:
            self.fall = 0
        return self.is_standing and not was_standing

    def draw(self, screen: pygame.Surface, aim: Vector2) -> None:
        x, y = self.feet
        stride = 4 - abs(x / 5 % 16 - 8) if self.is_standing else 4
        for side in (-1, 1):
            draw.line(screen, "#9aa6c4", (x + 4 * side, y - 16), (x + (5 + stride) * side, y), 6)
        draw.rect(screen, "#2ec4a0", (x - 11, y - 40, 22, 27), border_radius=7)
        draw.aacircle(screen, "#f4d2b0", (x, y - 49), 10)
        draw.rect(screen, "#2ec4a0", (x - 11, y - 61, 22, 9), border_radius=4)
        draw.circle(screen, "#23283a", (x + aim.x * 6, y - 48), 2)
        draw.line(screen, "#dfe6f2", self.shoulder + aim * 4, self.shoulder + aim * 26, 6)


@dataclass(eq=False)
class Drone:
    center: Vector2
    velocity: float
    health: int = 3

    def move(self, dt: float) -> None:
        self.center.x += self.velocity * dt
        if not 60 < self.center.x < WIDTH - 60:
            self.velocity = abs(self.velocity) * (1 if self.center.x < WIDTH / 2 else -1)

    def draw(self, screen: pygame.Surface) -> None:
        x, y = self.center
        draw.line(screen, "#c9d1e0", (x - 20, y - 22), (x + 20, y - 22), 3)
        draw.line(screen, "#8892a8", (x, y - 22), (x, y), 4)
        draw.aacircle(screen, "#8892a8", self.center, 17)
        draw.aacircle(screen, "#1a1d29", self.center, 11)
        draw.aacircle(screen, "#ff4d5e", self.center, 2 + 2 * self.health)


@dataclass(eq=False)
class Bullet:
    center: Vector2
    goal: Vector2
    streak: Copy


class Game:
    def __init__(self) -> None:
        self.world, self.renderer, self.scenery = World(), PygameRenderer(), paint_scenery()
        names = {*SHOTS, *(name for name, *_ in FIXTURES)}
        self.effects = {name: load(presets.path(name)) for name in names}
        self.streak = load(Path(__file__).parent / "effects" / "shot.json")
        self.rehearse()
        for name, place, scale, layer in FIXTURES:
            self.world.play(self.effects[name], *place, scale=scale, layer=layer)
        self.world.update(0)  # runs the prewarms before the clock starts
        self.hero, self.pointer = Hero(Vector2(420, GROUND)), Vector2(WIDTH, GROUND - 32)
        self.held: set[int] = set()
        self.bullets: list[Bullet] = []
        self.drones = [Drone(Vector2(x, SHOT_HEIGHT), -40) for x in (560, 1150)]
        self.shots, self.chance, self.until_shot = cycle(SHOTS), random.Random(1), 0.0
        self.score = 0

    def rehearse(self) -> None:
        """Plays everything once, unseen, so that no frame of the game stops to read an image."""
        world, unseen = World(), pygame.Surface(SIZE)
        for effect in self.effects.values():
            world.play(effect, WIDTH / 2, HEIGHT / 2, scale=0.7)
        for _ in range(6):
            world.update(0.05)
            self.renderer.draw(unseen, world.batches())

    @property
    def aim(self) -> Vector2:
        return Vector2(1, 0).rotate((self.pointer - self.hero.shoulder).as_polar()[1])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.MOUSEMOTION:
            self.pointer = Vector2(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.pointer = Vector2(event.pos)
            self.shoot()

    def update(self, dt: float) -> None:
        if self.hero.move(dt, self.held):
            self.play("dust_landing", self.hero.feet, 0.4)
        for drone in self.drones:
            drone.move(dt)
        for bullet in list(self.bullets):
            self.move_bullet(bullet, dt)
        self.until_shot -= dt
        if self.until_shot <= 0:
            self.until_shot += SHOT_INTERVAL
            place = Vector2(self.chance.uniform(200, 1080), SHOT_HEIGHT)
            self.play(next(self.shots), place, 0.7, layer=BEHIND)
        self.world.update(dt)

    def play(
        self, name: str, place: Vector2, scale: float, rotation: float = 0, layer: int = IN_FRONT
    ) -> None:
        self.world.play(self.effects[name], *place, scale=scale, rotation=rotation, layer=layer)

    def shoot(self) -> None:
        muzzle = self.hero.shoulder + self.aim * 28
        self.play("muzzle_flash", muzzle, 0.35, rotation=self.aim.as_polar()[1])
        streak = self.world.play(self.streak, *muzzle, layer=IN_FRONT)
        self.bullets.append(Bullet(muzzle, self.pointer, streak))

    def move_bullet(self, bullet: Bullet, dt: float) -> None:
        """It bursts on a drone, or else where it was aimed."""
        bullet.center.move_towards_ip(bullet.goal, BULLET_SPEED * dt)
        bullet.streak.move_to(*bullet.center)
        hit = next((d for d in self.drones if d.center.distance_to(bullet.center) < 28), None)
        if hit or bullet.center == bullet.goal:
            self.bullets.remove(bullet)
            bullet.streak.stop()
            self.play("sparks", bullet.center, 0.5)
        if hit:
            hit.health -= 1
            if not hit.health:
                self.destroy(hit)

    def destroy(self, drone: Drone) -> None:
        self.play("explosion", drone.center, 0.7)
        self.play("coin_burst", drone.center, 0.7)
        self.score += 1
        self.drones.remove(drone)
        self.drones.append(Drone(Vector2(self.chance.choice((-30, WIDTH + 30)), SHOT_HEIGHT), 70))

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self.scenery)
        self.renderer.draw(screen, self.world.batches(BEHIND))
        for drone in self.drones:
            drone.draw(screen)
        self.hero.draw(screen, self.aim)
        self.renderer.draw(screen, self.world.batches(IN_FRONT))


def paint_scenery() -> pygame.Surface:
    """A courtyard at night, with something for each fixture to stand on."""
    scenery, chance = pygame.Surface(SIZE), random.Random(2)

    def stone(color: str | tuple[int, int, int], area: Rect) -> None:
        shade = pygame.Color(color).lerp("black", chance.uniform(0, 0.18))
        draw.rect(scenery, shade, area.inflate(-2, -2), border_radius=3)

    for y in range(HEIGHT):
        scenery.fill(pygame.Color("#090c1a").lerp("#222b4a", min(y / 300, 1)), (0, y, WIDTH, 1))
    draw.aacircle(scenery, "#c9d3ea", (1150, 90), 30)
    scenery.fill("#14161f", (0, 280, WIDTH, HEIGHT))
    for x in range(-24, WIDTH, 90):
        stone("#272b3a", Rect(x, 251, 56, 30))
    for row, y in enumerate(range(280, 430, 30)):
        for x in range(-32 * (row % 2), WIDTH, 64):
            stone("#272b3a", Rect(x, y, 64, 30))
    y = 432
    for row, depth in enumerate(range(12, 48, 3)):  # paving, which grows toward the viewer
        for x in range(-depth * (row % 3 + 1), WIDTH, depth * 4):
            stone((depth + 22, depth + 22, depth + 28), Rect(x, y, depth * 4, depth))
        y += depth

    for x in TORCHES:
        draw.rect(scenery, "#0e0f15", (x - 11, 368, 22, 46), border_radius=5)
        draw.rect(scenery, "#565c6e", (x - 14, 398, 28, 9), border_radius=3)
    for ledge in LEDGES:
        for x in (ledge.left + 12, ledge.right - 30):
            stone("#444a5e", Rect(x, ledge.bottom - 2, 18, GROUND - ledge.bottom + 4))
        stone("#646c86", ledge.inflate(2, 2))
    draw.ellipse(scenery, "#1c1d26", (535, 598, 210, 34))  # the portal's step and arch
    draw.ellipse(scenery, "#4a4f64", (540, 594, 200, 30))
    draw.aacircle(scenery, "#4a4f64", (640, 520), 98)
    draw.aacircle(scenery, "#120c22", (640, 520), 86)
    draw.ellipse(scenery, "#15141a", (172, 668, 156, 40))  # the hearth
    for angle in range(0, 360, 24):
        way = Vector2(1, 0).rotate(angle)
        draw.ellipse(scenery, "#59565c", (237 + way.x * 82, 680 + way.y * 21, 26, 15))
    draw.ellipse(scenery, "#646c86", (920, 680, 260, 68))  # the fountain's pool
    draw.ellipse(scenery, "#15375a", (934, 688, 232, 54))
    return scenery


def main() -> None:
    pygame.font.init()
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # SDL would show the Surface through OpenGL, which without a GPU costs more than the game.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_caption("A and D walk, Space jumps, the mouse shoots")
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
        status = f"{times}     {game.world.count:,} particles     Score {game.score}"
        screen.blit(font.render(status, True, "#dfe6f2"), (16, 14))
        pygame.display.flip()
        work.append((perf_counter() - start) * 1000)  # all but the wait for the next frame


if __name__ == "__main__":
    main()
