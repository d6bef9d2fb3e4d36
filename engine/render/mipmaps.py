"""Ever smaller copies of a texture, which both renderers sample for a shrunken sprite."""

from collections.abc import Iterator

from PIL import Image

from ..arrays import Array


def four_channels(pixels: Array) -> Image.Image:
    """Pillow treats "CMYK" as four plain channels, which is what premultiplied color needs."""
    return Image.frombytes("CMYK", pixels.shape[1::-1], pixels.tobytes())


def halved(image: Image.Image) -> Image.Image:
    if all(side == 1 or side % 2 == 0 for side in image.size):
        return image.reduce(2)
    size = max(image.width // 2, 1), max(image.height // 2, 1)
    return image.resize(size, Image.Resampling.BILINEAR)


def smaller_levels(frames: Array) -> Iterator[tuple[tuple[int, int], bytes]]:
    """The size of each level after the first, and the pixels of all its frames."""
    images = list(map(four_channels, frames))
    while images[0].size != (1, 1):
        images = list(map(halved, images))
        yield images[0].size, b"".join(image.tobytes() for image in images)
