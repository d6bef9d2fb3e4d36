"""A small pygame game. The arrow keys turn and thrust, and Space shoots.

While it runs, open a file from `effects/` in the editor, change it and save.
"""

import random
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame import Vector2

from motefx import presets
from motefx.engine import Copy, World, load
from motefx.engine.render import Camera, PygameRenderer

SIZE = 960, 600
EFFECTS = Path(__file__).parent / "effects"
BEHIND, IN_FRONT = 0, 1
"""Layers: exhaust is drawn under the ship, and blasts over it."""


@dataclass(eq=False)
class Body:
    center: Vector2
    velocity: Vector2
    radius: float
    health: int = 1

    def touches(self, other: "Body") -> bool:
        return self.center.distance_to(other.center) < self.radius + other.radius

    def drift(self, dt: float) -> bool:
        """Moves on, and says whether that took it over an edge and round to the other side."""
        moved = self.center + self.velocity * dt
        self.center = Vector2(moved.x % SIZE[0], moved.y % SIZE[1])
        return self.center != moved


class Game:
    def __init__(self) -> None:
        self.world, self.renderer = World(), PygameRenderer()
        self.flash, self.sparks, self.explosion = (
            load(presets.path(name)) for name in ("muzzle_flash", "sparks", "explosion")
        )
        self.streak = self.world.watch(EFFECTS / "shot.json")
        thruster = self.world.watch(EFFECTS / "thruster.json")
        self.ship, self.heading = Body(Vector2(200, 300), Vector2(), 12), 0.0
        self.exhaust = self.world.play(thruster, *self.ship.center, layer=BEHIND, emit=False)
        self.shots: dict[Body, Copy] = {}
        self.rocks = [Body(Vector2(700, 300), Vector2(), 40, health=3)]
        self.chance = random.Random(1)
        self.reload = self.shake = 0.0
        self.score = 0

    def update(self, dt: float, held: set[int]) -> None:
        self.fly(dt, held)
        self.reload -= dt
        if pygame.K_SPACE in held and self.reload <= 0:
            self.shoot()
        for rock in self.rocks:
            rock.drift(dt)
        for shot in list(self.shots):
            self.move_shot(shot, dt)
        for rock in [rock for rock in self.rocks if rock.touches(self.ship)]:
            self.destroy(rock)
            self.score = 0
        if len(self.rocks) < 5:
            edge = Vector2(self.chance.uniform(0, SIZE[0]), 0)
            velocity = Vector2(self.chance.uniform(30, 70), 0).rotate(self.chance.uniform(0, 360))
            self.rocks.append(Body(edge, velocity, self.chance.uniform(20, 40), health=3))
        self.shake = max(self.shake - 30 * dt, 0)
        self.world.update(dt)

    def fly(self, dt: float, held: set[int]) -> None:
        self.heading += 240 * dt * ((pygame.K_RIGHT in held) - (pygame.K_LEFT in held))
        if pygame.K_UP in held:
            self.ship.velocity += Vector2(300 * dt, 0).rotate(self.heading)
            self.exhaust.emit()
        else:
            self.exhaust.stop()
        self.ship.velocity *= 0.4**dt
        wrapped = self.ship.drift(dt)
        self.exhaust.move_to(*self.ship.center, teleport=wrapped)
        self.exhaust.rotation = self.heading

    def shoot(self) -> None:
        way = Vector2(1, 0).rotate(self.heading)
        shot = Body(self.ship.center + way * 18, way * 700, 3)
        self.shots[shot] = self.world.play(self.streak, *shot.center, layer=BEHIND)
        self.world.play(self.flash, *shot.center, rotation=self.heading, scale=0.3, layer=IN_FRONT)
        self.reload = 0.18

    def move_shot(self, shot: Body, dt: float) -> None:
        left_screen = shot.drift(dt)
        rock = next((rock for rock in self.rocks if rock.touches(shot)), None)
        if not (left_screen or rock):
            self.shots[shot].move_to(*shot.center)
            return
        self.shots.pop(shot).stop()  # what it has laid fades out, and then the world forgets it
        if rock:
            self.world.play(self.sparks, *shot.center, scale=0.6, layer=IN_FRONT)
            rock.health -= 1
            if not rock.health:
                self.destroy(rock)
                self.score += 1

    def destroy(self, rock: Body) -> None:
        self.rocks.remove(rock)
        self.world.play(self.explosion, *rock.center, scale=rock.radius / 60, layer=IN_FRONT)
        self.shake = 8

    def draw(self, screen: pygame.Surface) -> None:
        offset = Vector2(self.shake, 0).rotate(random.uniform(0, 360))
        camera = Camera(*offset)
        screen.fill("#101820")
        self.renderer.draw(screen, self.world.batches(BEHIND), camera)
        for rock in self.rocks:
            corners = [Vector2(rock.radius * (1 - n % 3 / 10), 0).rotate(n * 36) for n in range(10)]
            pygame.draw.polygon(screen, "#565c68", [rock.center - offset + c for c in corners])
        hull = [Vector2(c).rotate(self.heading) for c in ((18, 0), (-12, 11), (-6, 0), (-12, -11))]
        pygame.draw.polygon(screen, "#e8eef8", [self.ship.center - offset + c for c in hull])
        self.renderer.draw(screen, self.world.batches(IN_FRONT), camera)


def main() -> None:
    screen = pygame.display.set_mode(SIZE)
    game, clock, held = Game(), pygame.Clock(), set()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN:
                held.add(event.key)
            if event.type == pygame.KEYUP:
                held.discard(event.key)
        game.update(min(clock.tick(60) / 1000, 0.05), held)
        game.draw(screen)
        pygame.display.set_caption(f"Rocks: {game.score}. Arrows fly, Space shoots.")
        pygame.display.flip()


if __name__ == "__main__":
    main()
