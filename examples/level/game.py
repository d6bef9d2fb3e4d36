"""The game's rules, and every call with which it directs its effects."""

import math
import random
from itertools import cycle
from pathlib import Path
from typing import Any

import pygame
from actors import Bolt, Drone, Hero
from castle import HEIGHT, LENGTH, SIZE, TORCHES, WIDTH, Castle, area_of, is_crate
from pygame import FRect, Vector2, draw
from pygame.sprite import Group

from motefx import presets
from motefx.engine import Copy, World, load
from motefx.engine.render import Camera, PygameRenderer

BEHIND, IN_FRONT = 0, 1
"""Layers: the hero is drawn between them."""
FIXTURES = [  # those of the first screen: the preset, its place, its scale and its layer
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
"""A battle goes on by itself: the shots are played in turn, across the first screen."""

MIDDLE, EYE_LEVEL, PURSE = Vector2(SIZE) / 2, 424, Vector2(34, 34)
QUALITIES = 1, 0.5, 0.25
DAMAGE = {pygame.BUTTON_LEFT: 1, pygame.BUTTON_RIGHT: 3}
SHAKES = {"boom": 1.2, "thud": 0.2}
"""How many degrees each event rocks the camera by."""
MAGIC_COLORS = "#38a0ff", "#50e040", "#c050ff"
BOLT_RANGE, BOLT_STEP = 1100, 8


class Game:
    def __init__(self) -> None:
        self.world, self.renderer = World(), PygameRenderer()
        names = {"debris", *SHOTS, *(name for name, *_ in FIXTURES)}
        self.effects = {name: load(presets.path(name)) for name in names}
        with (Path(__file__).parents[1] / "effects" / "thruster.json").open("rb") as file:
            self.effects["thruster"] = load(file)  # a zip's member would do as well
        self.held: set[int] = set()
        self.pointer, self.shows_bounds = Vector2(WIDTH, HEIGHT / 2), False
        self.rehearse()
        self.start()

    def rehearse(self) -> None:
        """Plays everything once, unseen, so that no frame of the game stops to read an image."""
        unseen = pygame.Surface(SIZE)
        for name, effect in self.effects.items():
            copy = self.play(name, MIDDLE, 0.7)
            for trigger in effect.triggers:
                copy.trigger(trigger)
        for _ in range(6):
            self.world.update(0.05)
            self.renderer.draw(unseen, self.world.batches())

    def start(self) -> None:
        self.world.clear()
        self.castle, self.hero = Castle(), Hero(Vector2(420, 688))
        self.world.level = self.castle.tiles
        self.focus, self.shake, self.time = Vector2(MIDDLE.x, EYE_LEVEL), 0.0, 0.0
        self.world.view = self.camera.view(SIZE)

        fixtures = [(name, self.play(name, *rest)) for name, *rest in FIXTURES]
        self.rain = dict(fixtures)["rain"]
        self.torches = [copy for name, copy in fixtures if name == "torch"]
        self.drones, self.bolts = Group(), Group()
        for left in range(0, LENGTH, WIDTH):
            if left:  # these sleep until the view comes near
                self.torches += [self.play("torch", (left + x, 330), 0.6, BEHIND) for x in TORCHES]
            for x in (560, 1100):
                drone = Drone(Vector2(left + x, SHOT_HEIGHT), self.drones)
                # The jet swings round as the drone turns, and goes out when it is killed.
                jet = self.play("thruster", drone.home, 0.6, BEHIND, rotation=180)
                jet.follow(drone, offset=(-14, 0), face=True)
        self.world.update(0)  # runs the prewarms before the clock starts

        self.shots, self.chance, self.until_shot = cycle(SHOTS), random.Random(1), 0.0
        self.loot: list[Copy] = []
        self.coins = 0

    def play(
        self, name: str, place: Any, scale: float, layer: int = IN_FRONT, **options: Any
    ) -> Copy:
        return self.world.play(self.effects[name], place, scale=scale, layer=layer, **options)

    # The camera

    @property
    def tilt(self) -> float:
        return self.shake * math.sin(self.time * 45)

    @property
    def camera(self) -> Camera:
        return Camera.centered(SIZE, *self.focus, rotation=self.tilt)

    def on_screen(self, place: Any) -> Vector2:
        return (Vector2(place) - self.focus).rotate(-self.tilt) + MIDDLE

    def in_world(self, pixel: Vector2) -> Vector2:
        return (pixel - MIDDLE).rotate(self.tilt) + self.focus

    # Input

    @property
    def aim(self) -> Vector2:
        way = self.in_world(self.pointer) - self.hero.shoulder
        return way.normalize() if way else Vector2(1, 0)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
            if event.key == pygame.K_q:
                following = QUALITIES.index(self.world.quality) + 1
                self.world.quality = QUALITIES[following % len(QUALITIES)]
            elif event.key == pygame.K_b:
                self.shows_bounds = not self.shows_bounds
            elif event.key == pygame.K_r:
                self.start()
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.MOUSEMOTION:
            self.pointer = Vector2(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in DAMAGE:
            self.pointer = Vector2(event.pos)
            self.shoot(DAMAGE[event.button])

    def shoot(self, damage: int) -> None:
        start, angle = self.hero.shoulder + self.aim * 5, self.aim.as_polar()[1]
        power = {"power": damage / 3}
        effect = self.play("magic_projectile", start, 0.4, rotation=angle, parameters=power)
        bolt = Bolt(start, self.aim, damage, effect)
        self.bolts.add(bolt)
        effect.follow(bolt)

    # A frame

    def update(self, dt: float) -> None:
        self.time += dt
        if self.hero.move(dt, self.held, self.castle):
            self.play("dust_landing", Vector2(self.hero.rect.midbottom) - (0, 3), 0.4)
        for drone in self.drones:
            drone.move(dt)
        for bolt in self.bolts:
            self.move_bolt(bolt, dt)
        self.move_camera(dt)
        self.go_on_with_the_battle(dt)

        # The storm travels with the camera, and grows along the level.
        self.rain.move_to(self.focus.x, 360).set("intensity", 1 + (self.focus.x - 640) / LENGTH)
        self.rain.set("wind", -0.5 + 0.5 * math.sin(self.time / 2))
        for coins in self.loot:
            coins.target = self.in_world(PURSE)

        self.world.update(dt)
        for event in self.world.events:
            if event.copy.layer == IN_FRONT:  # the battle behind is only scenery
                self.coins += event.name == "coin"
                self.shake = max(self.shake, SHAKES.get(event.name, 0))

    def move_camera(self, dt: float) -> None:
        self.focus.x = round(pygame.math.clamp(self.hero.rect.centerx, MIDDLE.x, LENGTH - MIDDLE.x))
        self.shake = max(self.shake - 3 * dt, 0)
        self.world.view = self.camera.view(SIZE)

    def go_on_with_the_battle(self, dt: float) -> None:
        self.until_shot -= dt
        if self.until_shot <= 0:
            self.until_shot += SHOT_INTERVAL
            self.play(next(self.shots), (self.chance.uniform(200, 1080), SHOT_HEIGHT), 0.7, BEHIND)

    def move_bolt(self, bolt: Bolt, dt: float) -> None:
        """In short steps, so that it stops just outside what it hits."""
        steps = math.ceil(bolt.velocity.length() * dt / BOLT_STEP)
        for _ in range(steps):
            ahead = bolt.body.move(bolt.velocity * dt / steps)
            if self.strike(ahead, bolt.damage):
                # One effect is the flight and the impact.
                bolt.effect.move_to(bolt.body.center).trigger("hit")
                bolt.kill()
                return
            bolt.body.update(ahead)
        for number, torch in enumerate(self.torches):
            if math.dist((torch.x, torch.y), bolt.body.center) < 40:
                torch.set("magic", 1).set("magic_color", MAGIC_COLORS[number % len(MAGIC_COLORS)])
        if bolt.start.distance_to(bolt.body.center) > BOLT_RANGE:
            bolt.kill()  # its effect stops with it

    def strike(self, area: FRect, damage: int) -> bool:
        """Damages the drones and crates in an area, and says whether anything is there."""
        drones = [drone for drone in self.drones if drone.body.colliderect(area)]
        for drone in drones:
            drone.health -= damage
            if drone.health <= 0:
                drone.kill()
                self.play("explosion", drone.body.center, 0.7, parameters={"power": damage / 4})
                coins = self.play("coin_burst", drone.body.center, 0.7)
                self.loot.append(coins.on_finished(self.loot.remove))
        cells = self.castle.solids(area)
        for cell in filter(is_crate, cells):
            self.castle.remove(cell)
            self.play("debris", Vector2(area_of(cell).center) - (0, 26), 0.45, tint="#ffd098")
        return bool(drones or cells)

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self.castle.picture, MIDDLE - self.focus)
        if self.tilt:
            screen.set_colorkey("magenta")  # so that the turned picture has clear corners
            turned = pygame.transform.rotate(screen, self.tilt)
            screen.set_colorkey(None)
            screen.blit(turned, turned.get_rect(center=MIDDLE))
        self.renderer.draw(screen, self.world.batches(BEHIND), self.camera)
        for drone in self.drones:
            drone.draw(screen, self.on_screen(drone.body.center))
        self.hero.draw(screen, self.on_screen(self.hero.rect.midbottom), self.aim)
        draw.aacircle(screen, "#c88a18", PURSE, 16)
        draw.aacircle(screen, "#ffd24a", PURSE, 12)
        self.renderer.draw(screen, self.world.batches(IN_FRONT), self.camera)
        if self.shows_bounds:
            self.outline_effects(screen)

    def outline_effects(self, screen: pygame.Surface) -> None:
        for copy in self.world.copies:
            # Asking a copy for its bounds wakes it, so leave those that are far away.
            if abs(copy.x - self.focus.x) < MIDDLE.x and (bounds := copy.bounds):
                box = FRect(bounds)
                corners = box.topleft, box.topright, box.bottomright, box.bottomleft
                draw.lines(screen, "#40e0a0", True, [self.on_screen(at) for at in corners])
