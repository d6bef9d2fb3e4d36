"""Draws with pygame's blits, from a bounded cache of scaled, turned and tinted sprites."""

import os
from collections import OrderedDict

import numpy as np

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

from ..arrays import Array
from ..drawing.batch import Batch, Ribbons
from ..drawing.textures import Texture
from .base import Background, Camera, DrawList, Renderer, premultiplied_color

_CACHE_BYTES = 64 * 2**20
_LARGEST = 2048
_Blit = tuple[pygame.Surface, int]


class PygameRenderer(Renderer):
    name = "Software (pygame)"

    def __init__(self) -> None:
        self._cache: OrderedDict[tuple, list[_Blit]] = OrderedDict()
        self._cached_bytes = 0

    def render(
        self,
        batches: DrawList,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        surface = pygame.Surface(size, pygame.SRCALPHA)
        if isinstance(background, np.ndarray):
            surface = _surface(background)
        else:
            surface.fill(np.rint(premultiplied_color(background) * 255).astype(int).tolist())
        self.draw(surface, batches, camera or Camera.centered(size))
        pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
        return pixels.reshape(size[1], size[0], 4).copy()

    def draw(self, surface: pygame.Surface, batches: DrawList, camera: Camera) -> None:
        for batch in batches:
            self._draw_quads(
                surface, batch.as_quads() if isinstance(batch, Ribbons) else batch, camera
            )

    def close(self) -> None:
        self._cache.clear()
        self._cached_bytes = 0

    def _draw_quads(self, surface: pygame.Surface, batch: Batch, camera: Camera) -> None:
        center = (batch.position - (camera.x, camera.y)) * camera.zoom
        size = np.rint(batch.size * camera.zoom).clip(-_LARGEST, _LARGEST)
        reach = np.hypot(*size.T)[:, None] / 2
        on_screen = ((center > -reach) & (center < np.add(surface.get_size(), reach))).all(1)
        shown = on_screen & (batch.color[:, 3] > 0) & size.all(1)
        zeros = np.zeros(len(batch))
        frame = zeros if batch.frame is None else batch.frame
        glow = zeros if batch.glow is None else np.rint(batch.glow * 15) * 17
        keys = np.column_stack([frame, size, np.rint(batch.rotation) % 360, batch.color, glow])
        for key, (x, y) in zip(
            keys[shown].astype(int).tolist(), center[shown].tolist(), strict=True
        ):
            for sprite, flags in self._sprite((batch.texture, batch.blend, *key)):
                corner = round(x - sprite.width / 2), round(y - sprite.height / 2)
                surface.blit(sprite, corner, special_flags=flags)

    def _sprite(self, key: tuple) -> list[_Blit]:
        if key not in self._cache:
            self._cache[key] = _make_sprite(*key)
            self._cached_bytes += _weight(self._cache[key])
            while self._cached_bytes > _CACHE_BYTES and len(self._cache) > 1:
                self._cached_bytes -= _weight(self._cache.popitem(last=False)[1])
        return self._cache[key]


def _weight(blits: list[_Blit]) -> int:
    return sum(sprite.width * sprite.height * 4 + 200 for sprite, _ in blits)


def _surface(pixels: Array) -> pygame.Surface:
    bgra = pixels[..., [2, 1, 0, 3]].tobytes()
    return pygame.image.frombytes(bgra, (pixels.shape[1], pixels.shape[0]), "BGRA")


def _make_sprite(texture: Texture, blend: str, frame: int, *look: int) -> list[_Blit]:
    width, height, angle, red, green, blue, alpha, glow = look
    scale = pygame.transform.smoothscale if texture.smooth else pygame.transform.scale
    sprite = scale(_surface(texture.frames[frame]), (abs(width), abs(height)))
    sprite = pygame.transform.rotate(pygame.transform.flip(sprite, width < 0, height < 0), -angle)
    tint = [round(channel * alpha / 255) for channel in (red, green, blue, 255)]
    sprite.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    if blend == "add":
        return [(sprite, pygame.BLEND_RGB_ADD)]
    if blend == "normal" and not glow:
        return [(sprite, pygame.BLEND_PREMULTIPLIED)]
    other = pygame.Surface(sprite.get_size(), pygame.SRCALPHA)
    if blend == "normal":  # pygame skips pixels of alpha 0, so the light is a second blit
        other = sprite.copy()
        other.fill((0, 0, 0, 255 - glow), special_flags=pygame.BLEND_RGBA_MULT)
        return [(other, pygame.BLEND_PREMULTIPLIED), (sprite, pygame.BLEND_RGB_ADD)]
    other.fill("white")
    if blend == "screen":
        other.blit(sprite, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
        return [(other, pygame.BLEND_RGB_MULT), (sprite, pygame.BLEND_RGB_ADD)]
    other.blit(sprite, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    return [(other, pygame.BLEND_RGB_MULT)]
