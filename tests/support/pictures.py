"""Small image files for effects to name."""

from effects import effect_of, rate
from PIL import Image

from motefx.engine import Effect
from motefx.engine.images import read_image


def picture(path, color="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", (8, 8), color).save(path, "PNG")
    return path


def showing(folder, *images):
    """An effect in `folder` with a layer for each image."""
    layers = [{"counters": rate(30), "look": {"sprite": {"image": image}}} for image in images]
    return Effect.from_dict(effect_of(*layers).to_dict(), folder)


def sprite_colors(effect):
    """The red, green and blue that each layer's image leads to."""
    images = (layer.look.sprite.image for layer in effect.emitters)
    return [tuple(read_image(effect.locate(i)).pixels[0, 0, :3].tolist()) for i in images if i]
