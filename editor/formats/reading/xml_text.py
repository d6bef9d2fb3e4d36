"""Parses XML from an untrusted file, within limits."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ....engine import EffectError
from ....engine.errors import brief

XML_ELEMENTS = 10_000
XML_ATTRIBUTES = 100_000


def parse_xml(text: str) -> Element:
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
