"""Reads .plist and .pex files into the one flat set of keys that Particle Designer gave both."""

import plistlib
import re
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ....engine import EffectError
from ....engine.errors import brief
from ..curves import Data
from .source import NotAnEffect

XML_ELEMENTS = 10_000
XML_ATTRIBUTES = 100_000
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
    entries = list(next(_parse(text).iter("dict"), ()))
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
        for element in _parse(text)
        for name, value in (element.attrib or {"value": element.text}).items()
    }


def _parse(text: str) -> Element:
    if text.count("=") > XML_ATTRIBUTES:
        raise EffectError(f"has more than the limit of {XML_ATTRIBUTES} XML attributes")
    builder, parser = TreeBuilder(), expat.ParserCreate()
    count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        if (count := count + 1) > XML_ELEMENTS:
            raise EffectError(f"has more than the limit of {XML_ELEMENTS} XML elements")
        builder.start(tag, attributes)

    def refuse_entity(name: str, *details: object) -> None:
        place = f"line {parser.CurrentLineNumber}"
        raise EffectError(f"{place} declares the XML entity {brief(name)}: entities are not read")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    # The text is already decoded, and blank lines before a declaration would be an error.
    text = re.sub(r"\A(\s*)<\?xml[^>\n]*>", lambda match: match[1].ljust(len(match[0])), text)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        place = f"line {error.lineno}, column {error.offset + 1}"
        raise EffectError(f"invalid XML at {place}: {expat.ErrorString(error.code)}") from None
    return builder.close()
