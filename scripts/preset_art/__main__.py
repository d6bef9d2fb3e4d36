from pathlib import Path

from .sheets import images

FOLDER = Path(__file__).parents[2] / "presets" / "art"

for name, image in images().items():
    image.save(FOLDER / f"{name}.png", optimize=True)
