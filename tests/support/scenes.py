"""Draw lists made without a simulation, and how far apart two pictures of one are."""

import numpy as np
import pygame

from motefx.engine import Batch, Ribbons
from motefx.engine.drawing.material import Composite, Erosion, Material, Ring
from motefx.engine.drawing.textures import Texture, shape_texture
from motefx.engine.render import Camera, open_renderer

BLENDS = ("normal", "add", "multiply", "screen")
SIZE = 192, 160
SOLID = shape_texture("pixel", (1, 1))


def quads(texture, position, size, color=(255, 255, 255, 255), blend="normal", rotation=0, **more):
    position = np.array(position, np.float32, ndmin=2)
    count = len(position)
    size = np.broadcast_to(size, (count, 2)).astype(np.float32)
    color = np.broadcast_to(color, (count, 4)).astype(np.uint8)
    rotation = np.broadcast_to(rotation, count).astype(np.float32)
    more = {name: np.broadcast_to(value, count).copy() for name, value in more.items()}
    return Batch(texture, blend, 0, "a", position, size, rotation, color, **more)


def scatter(texture, blend="normal", count=60, sides=(10, 60), seed=0, turned=True, **more):
    """Quads of many sizes, colors and angles around the origin."""
    chance = np.random.default_rng(seed)
    position = chance.uniform(-0.5, 0.5, (count, 2)) * SIZE
    size = chance.uniform(*sides, (count, 1)) * more.pop("aspect", (1, 1))
    color, rotation = chance.integers(40, 256, (count, 4)), chance.uniform(-720, 720, count)
    return quads(texture, position, size, color, blend, rotation * turned, **more)


def flags(smooth=True):
    """Three frames, each a flag of its own color with a white corner, so no way round is alike."""
    frames = np.zeros((3, 16, 16, 4), np.uint8)
    for index, frame in enumerate(frames):
        frame[2:10, 2:14, [index, 3]] = 255
        frame[2:14, 2:5, 3] = 255
        frame[2:5, 2:5] = 255
    return Texture(frames, smooth)


def ribbons(blend="normal", soft=True, count=12, seed=0):
    """Tapering, fading curves that cross each other."""
    chance = np.random.default_rng(seed)
    t = np.linspace(0, 1, 14)[:, None]
    angle = chance.uniform(0, 7, (count, 1, 1)) + t * chance.uniform(-4, 4, (count, 1, 1))
    way = np.concatenate([np.cos(angle), np.sin(angle)], axis=2)
    center = chance.uniform(-40, 40, (count, 1, 2)) + (way * 9).cumsum(axis=1)
    side = way[..., ::-1] * (-1, 1) * (7 - 6 * t)
    color = chance.integers(60, 256, (count, 1, 4)) * (1 - t * (0, 0.5, 0, 0.8))
    arrays = center.astype(np.float32), side.astype(np.float32), color.astype(np.uint8)
    return Ribbons(blend, 0, "a", soft, *arrays)


def in_game(renderer, batches, background, size=SIZE, camera=None):
    """As `render`, but through `draw`: onto an opaque Surface, or a clear one for no background."""
    surface = pygame.Surface(size, 0 if background else pygame.SRCALPHA, 32)
    surface.fill(background or (0, 0, 0, 0))
    renderer.draw(surface, batches, camera or Camera.centered(size))
    return pixels_of(surface)


def pixels_of(surface):
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return pixels.reshape(surface.height, surface.width, 4)


def difference(one, other, empty):
    """The mean and the 99th percentile, in 255ths, over the pixels that either picture covers."""
    covered = ((one != empty) | (other != empty)).any(axis=-1)
    assert covered.sum() > 200, "too little was drawn to compare"
    gaps = abs(one.astype(int) - other)[covered].max(axis=-1)
    return gaps.mean(), np.percentile(gaps, 99)


def comparisons():
    """Each scene that the renderers are compared on, by name."""
    soft, star = shape_texture("soft_circle", (32, 32)), shape_texture("star", (32, 32))
    frames = np.arange(60) % 3
    mirrors = np.tile([(1, 1), (-1, 1), (1, -1), (-1, -1)], (15, 1))
    pixel_art = scatter(flags(False), turned=False, frame=frames)
    pixel_art.size[:] = 16 * (1 + frames[:, None]) * mirrors
    return {
        **{f"soft, {blend}": scatter(soft, blend) for blend in BLENDS},
        **{f"stars, {blend}": scatter(star, blend) for blend in BLENDS},
        **{f"ribbons, {blend}": ribbons(blend) for blend in BLENDS},
        "hard ribbons": ribbons(soft=False),
        "glow": scatter(soft, glow=np.linspace(0, 1, 60, dtype=np.float32)),
        "puffs": scatter(shape_texture("puff", (96, 96)), sides=(30, 150), count=20),
        "streaks": scatter(soft, "add", aspect=(1.5, 0.2)),
        "mirrored flipbook": scatter(flags(), frame=frames, aspect=mirrors),
        "pixel art": pixel_art,
        "crowd": scatter(soft, "add", count=600, sides=(6, 20)),
        **{f"small stars, {blend}": scatter(star, blend, 400, (4, 22)) for blend in BLENDS},
        "huge": scatter(shape_texture("puff", (96, 96)), count=3, sides=(800, 2000)),
    }


def erosion(softness=0, noise=0, size=0.3, edge=0, color=(0, 0, 0, 1), keeps_alpha=False):
    return Erosion(softness, noise, size, edge, color, keeps_alpha)


def steps(*colors):
    """A color map of equal bands."""
    return np.array(colors, np.uint8).repeat(256 // len(colors), axis=0)


def shaded(batch, shading=(0, 0, 0, 0), **material):
    """Gives it a material. Each of the four columns is a number, or one to a sprite."""
    shape = batch.color.shape[:-1]
    batch.material = Material(**material)
    batch.shading = np.stack([np.broadcast_to(one, shape) for one in shading], -1, dtype="f4")
    return batch


def composited(batch, threshold=None, grid=0, opacity=1, edge=0, bands=None):
    """Merged if it has a threshold."""
    material = Material(erosion=erosion(edge=edge), color_map=bands, map_by="alpha", tints=True)
    batch.composite = Composite("a", grid, threshold and material, threshold or 0, opacity)
    return batch


def material_comparisons():
    """As `comparisons`, for each feature of materials and composites."""
    soft, puff = shape_texture("soft_circle", (64, 64)), shape_texture("puff", (64, 64))
    fire = steps((90, 20, 20, 255), (255, 90, 30, 255), (255, 220, 120, 200), (255, 255, 255, 255))
    share, pattern = np.linspace(0.05, 0.8, 20), np.linspace(0, 1, 20)
    along = np.linspace(0, 1, 14)

    def large(texture, blend="normal", third=0, fourth=0, frame=0, **material):
        batch = scatter(texture, blend, 20, (50, 130), frame=frame)
        return shaded(batch, (share, pattern, third, fourth), **material)

    def strips(image=None, frame=0, **material):
        batch = shaded(ribbons(), (along * 0.7, 0.3, along * 3 - 0.4, frame), **material)
        batch.image = image
        return batch

    def blobs(blend="normal", **options):
        return composited(scatter(soft, blend, 50, (50, 90)), **options)

    edged = erosion(noise=0.6, edge=0.1, color=(1, 0.5, 0, 0.8))
    frames = np.arange(20) % 3
    return {
        "erosion": large(soft, erosion=erosion()),
        **{f"erosion by noise, {blend}": large(puff, blend, erosion=edged) for blend in BLENDS},
        "soft erosion": large(puff, erosion=erosion(0.2, 1, keeps_alpha=True)),
        "eroded pixel art": large(flags(False), erosion=erosion(noise=1)),
        "map by brightness": large(flags(), frame=frames, color_map=fire),
        "map by alpha": large(puff, color_map=fire, map_by="alpha"),
        "map by erosion": large(soft, erosion=edged, color_map=fire, map_by="erosion"),
        "blended frames": large(flags(), fourth=pattern, frame=frames, blends_frames=True),
        "rings": large(SOLID, third=share**2, ring=Ring(-1, 0)),
        "arcs": large(SOLID, third=share, ring=Ring(-0.3, 0.7), erosion=erosion(noise=0.5)),
        "tiled ribbons": strips(flags(), 1, tiles=True),
        "eroded ribbons": strips(erosion=erosion(0.1, 0.5, 1), tiles=True),
        **{f"merged, {blend}": blobs(blend, threshold=0.4, opacity=0.8) for blend in BLENDS},
        "merged with bands": blobs(threshold=0.3, edge=0.1, bands=fire),
        "merged on a grid": blobs(threshold=0.4, grid=3, edge=0.1),
        **{f"grid, {blend}": composited(ribbons(blend), grid=2) for blend in BLENDS},
    }


def print_agreement():
    """The table in docs/rendering.md."""
    with open_renderer("gl") as gl, open_renderer("software") as software:
        print(f"{gl.name}\n\n| Scene | Mean | 99th percentile |\n|---|---|---|")
        for name, scene in (comparisons() | material_comparisons()).items():
            gaps = []
            for background in (None, "#506070"):
                theirs, empty = (gl.render(one, SIZE, None, background) for one in ([scene], []))
                gaps.append(difference(in_game(software, [scene], background), theirs, empty))
            mean, worst = np.max(gaps, axis=0)
            print(f"| {name} | {mean:.1f} | {worst:.0f} |")


if __name__ == "__main__":
    print_agreement()
