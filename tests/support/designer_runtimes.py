"""What Cocos2d and Starling make of an exported file: its births, and the color of a pixel.

These restate how the runtimes count and blend. test_in_runtimes.py holds them to values measured
in the real ones.
"""

import io
import math
import plistlib
from xml.etree import ElementTree

import numpy as np
from PIL import Image

CHANNELS = ("red", "green", "blue", "alpha")


def keys_of(export, path):
    """A file's keys in lower case, as `startcolorred`, and the RGBA of the image that it names."""
    content = export.files[path]
    if export.target == "plist":
        keys = {key.lower(): value for key, value in plistlib.loads(content).items()}
        name = keys["texturefilename"]
    else:
        root = ElementTree.fromstring(content)
        name = root.find("texture").get("name")
        keys = {
            (element.tag + part.removesuffix("value")).lower(): float(text)
            for element in root
            for part, text in element.items()
            if element.tag != "texture"
        }
    return keys, np.asarray(Image.open(io.BytesIO(export.files[path.with_name(name)]))) / 255


def births(target, keys, hertz):
    """For an emission that ends before the pool fills."""
    frames = keys["duration"] * hertz
    frames = math.floor(frames) + 1 if target == "plist" else math.ceil(frames)
    intervals = math.ceil(frames / hertz * keys["maxparticles"] / keys["particlelifespan"])
    return intervals - 1 if target == "plist" else intervals


def pixel(keys, texel, age, behind):
    """A texel drawn on an opaque gray, in 255ths. `age` is the share of life that has passed."""
    start, end = (np.array([keys[f"{e}color{c}"] for c in CHANNELS]) for e in ("start", "finish"))
    color = start + (end - start) * age
    factors = keys["blendfuncsource"], keys["blendfuncdestination"]
    if factors == (1, 771):
        color[:3] *= color[3]
    source, alpha, behind = texel[:3] * texel[3] * color[:3], texel[3] * color[3], behind / 255
    weight = {1: 1, 769: 1 - source, 770: alpha, 771: 1 - alpha, 774: behind}
    return 255 * np.minimum(source * weight[factors[0]] + behind * weight[factors[1]], 1)
