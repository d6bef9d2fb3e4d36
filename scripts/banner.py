"""Bakes the animation at the top of the README from the presets."""

from pathlib import Path

import numpy as np

from motefx import presets
from motefx.editor.baking import Baked, bake, write
from motefx.engine import load
from motefx.engine.model.bake import Bake

OUTPUT = Path(__file__).parents[1] / "docs" / "images" / "banner.webp"
WIDTH, HEIGHT, FRAMES, FPS = 880, 230, 50, 25
BACKGROUND = (13, 17, 23)
CAST = {  # where the origin goes, the zoom, and the time to start at
    "campfire": (90, 150, 0.62, 0),
    "portal": (255, 115, 0.55, 0),
    "explosion": (440, 115, 0.55, 0.3),
    "electric_orb": (620, 115, 0.6, 0),
    "heal": (785, 135, 0.6, 0.6),
}


def main() -> None:
    scene = np.empty((FRAMES, HEIGHT, WIDTH, 4), np.float32)
    scene[:] = (*BACKGROUND, 255)
    for name, (x, y, zoom, start) in CAST.items():
        settings = Bake(
            frames=FRAMES,
            fps=FPS,
            start=start,
            loop=True,
            size=(WIDTH, HEIGHT),
            zoom=zoom,
            center_x=(WIDTH / 2 - x) / zoom,
            center_y=(HEIGHT / 2 - y) / zoom,
            alpha="premultiplied",
        )
        baked = bake(load(presets.path(name)), settings)
        print(name, baked.seam)
        scene *= 1 - baked.frames[..., 3:] / np.float32(255)
        scene += baked.frames
    frames = np.rint(scene).clip(max=255).astype(np.uint8)
    write(Baked(Bake(format="webp", fps=FPS, quality=76), frames, pivot=(0, 0)), OUTPUT)
    print(f"{OUTPUT.name}: {OUTPUT.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
