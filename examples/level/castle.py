"""The level's tiles, and a picture of them in front of a castle's wall."""

import random
from itertools import product

import pygame
from pygame import FRect, Rect, Vector2, draw

from motefx.engine import Tiles

SIZE = WIDTH, HEIGHT = 1280, 720
TILE, TOP, BOTTOM = 32, 496, 816
"""The tiles' size, and where their rows begin and end."""
COURTYARD = (
    "                                        ",
    "                                        ",
    "####                    ####            ",
    "                                        ",
    "                                      xx",
    "x                                     xx",
    "#############################        ###",
    "##############################      ####",
    "########################################",
    "########################################",
)
RAMPART = (
    "                 #####          x       ",
    "                                x       ",
    "         #####                  xx      ",
    "                         x      xx      ",
    "     x                  xx     ####     ",
    "    xx                  xxx   ######    ",
    "#################xxxx###################",
    "#################xxxx###################",
    "########################################",
    "########################################",
)
"""Stone is #, and x is a crate, which a bolt breaks."""
SCREENS = 8
LENGTH = SCREENS * WIDTH
ROWS = [first + rest * (SCREENS - 1) for first, rest in zip(COURTYARD, RAMPART, strict=True)]
TORCHES = range(100, WIDTH, 180)
"""Where they hang on each screen."""

Cell = tuple[int, int]


class Castle:
    """One grid of tiles stops the hero, the bolts and the particles."""

    def __init__(self) -> None:
        self.tiles = Tiles(ROWS, size=TILE, y=TOP)
        self.backdrop, self.picture = paint_backdrop(), pygame.Surface((LENGTH, BOTTOM))
        for x in range(0, LENGTH, WIDTH):
            self.picture.blit(self.backdrop, (x, 0))
        paint_courtyard(self.picture)
        chance = random.Random(3)
        for cell in self.solids(FRect(0, 0, LENGTH, BOTTOM)):
            if is_crate(cell):
                paint_crate(self.picture, area_of(cell))
            else:
                self.picture.fill("#14161f", area_of(cell))
                paint_stone(self.picture, "#565e78", area_of(cell), chance)

    def solids(self, area: FRect) -> list[Cell]:
        """The solid cells that overlap an area."""
        first = max(int(area.left) // TILE, 0)
        last = min(int(area.right) // TILE, len(ROWS[0]) - 1)
        cells = product(range(len(ROWS)), range(first, last + 1))
        return [cell for cell in cells if area.colliderect(area_of(cell)) and self.tiles[cell]]

    def remove(self, cell: Cell) -> None:
        self.tiles[cell] = False  # whatever lay on it falls
        area = area_of(cell)
        self.picture.blit(self.backdrop, area, area.move(-(area.x // WIDTH) * WIDTH, 0))


def area_of(cell: Cell) -> Rect:
    return Rect(cell[1] * TILE, TOP + cell[0] * TILE, TILE, TILE)


def is_crate(cell: Cell) -> bool:
    return ROWS[cell[0]][cell[1]] == "x"


def paint_stone(
    picture: pygame.Surface, color: str | tuple[int, int, int], area: Rect, chance: random.Random
) -> None:
    shade = pygame.Color(color).lerp("black", chance.uniform(0, 0.18))
    draw.rect(picture, shade, area.inflate(-2, -2), border_radius=3)


def paint_crate(picture: pygame.Surface, area: Rect) -> None:
    inner = area.inflate(-10, -10)
    picture.fill("#241a12", area)
    picture.fill("#9a7448", area.inflate(-2, -2))
    picture.fill("#624628", inner)
    draw.line(picture, "#9a7448", inner.bottomleft, inner.topright, 5)


def paint_backdrop() -> pygame.Surface:
    """One screen of sky, wall and paving, which joins up with the next."""
    picture, chance = pygame.Surface((WIDTH, BOTTOM)), random.Random(2)
    for y in range(280):
        picture.fill(pygame.Color("#090c1a").lerp("#222b4a", y / 300), (0, y, WIDTH, 1))
    picture.fill("#14161f", (0, 280, WIDTH, BOTTOM))
    for x in range(15, WIDTH, 80):
        paint_stone(picture, "#272b3a", Rect(x, 251, 50, 30), chance)
    for row, y in enumerate(range(280, 430, 30)):
        for x in range(-32 * (row % 2), WIDTH, 64):
            paint_stone(picture, "#272b3a", Rect(x, y, 64, 30), chance)
    y = 432
    for row, depth in enumerate(range(12, 40, 3)):  # paving, which grows toward the viewer
        width = 40 if depth < 16 else 80 if depth < 28 else 128
        for x in range(-width // 2 * (row % 2), WIDTH, width):
            shade = depth // 2 + 22
            paint_stone(picture, (shade, shade, shade + 8), Rect(x, y, width, depth), chance)
        y += depth
    for x in TORCHES:
        draw.rect(picture, "#0e0f15", (x - 11, 368, 22, 46), border_radius=5)
        draw.rect(picture, "#565c6e", (x - 14, 398, 28, 9), border_radius=3)
    return picture


def paint_courtyard(picture: pygame.Surface) -> None:
    """The moon, and something for each fixture of the first screen to stand on."""
    draw.aacircle(picture, "#c9d3ea", (1150, 150), 30)
    draw.ellipse(picture, "#1c1d26", (535, 598, 210, 34))  # the portal's step and arch
    draw.ellipse(picture, "#4a4f64", (540, 594, 200, 30))
    draw.aacircle(picture, "#4a4f64", (640, 520), 98)
    draw.aacircle(picture, "#120c22", (640, 520), 86)
    for x in (-92, -70, 70, 92):  # the hearth
        draw.aacircle(picture, "#59565c", Vector2(250 + x, 686), 11)
    picture.fill("#15375a", (928, 730, 256, 22))  # the fountain's pool
