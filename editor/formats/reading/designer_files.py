"""Reads .plist and .pex files into the one flat set of keys that Particle Designer gave both."""

import plistlib
from itertools import pairwise
from typing import Any

from ....engine import EffectError
from ..curves import Data
from .source import NotAnEffect
from .xml_text import parse_xml

BINARY_BYTES = 8 * 2**20
_SPRITE_SHEET = "this property list has no maxParticles, so it is not a particle effect"


def binary_plist(content: bytes) -> Data:
    if len(content) > BINARY_BYTES:
        raise EffectError(f"is larger than the limit of {BINARY_BYTES >> 20} MB for a binary plist")
    try:
        data = plistlib.loads(content, fmt=plistlib.FMT_BINARY)
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise EffectError("this binary property list is damaged") from None
    if not isinstance(data, dict) or "maxParticles" not in data:
        raise NotAnEffect(_SPRITE_SHEET)
    return {str(key): value for key, value in data.items()}


def xml_plist(text: str) -> Data:
    """plistlib would refuse the whole file over the template words that one editor leaves in."""
    if "maxparticles" not in text.lower() and "</plist>" in text:
        raise NotAnEffect(_SPRITE_SHEET)
    entries = list(next(parse_xml(text).iter("dict"), ()))
    data: dict[str, Any] = {}
    for key, value in pairwise(entries):
        if key.tag == "key" and value.tag != "key":
            is_switch = value.tag in ("true", "false")
            data[(key.text or "").strip()] = value.tag == "true" if is_switch else value.text
    return data


def pex(text: str) -> Data:
    """`<gravity x="1">` becomes gravityx, and `<startColor red="1">` startColorred."""
    return {
        element.tag + ("" if name == "value" else name): value
        for element in parse_xml(text)
        for name, value in (element.attrib or {"value": element.text}).items()
    }
