"""The text of a libGDX .p file, read by its headings so that all four generations open."""

import re
from dataclasses import dataclass, field

from ....engine import EffectError, limits
from ....engine.errors import brief
from .source import Fields

LINES = 200_000
HEADING = re.compile(r"- (\w[\w ]{0,40}?) -")


@dataclass
class EmitterText:
    name: str
    sections: dict[str, dict[str, str]] = field(default_factory=dict)
    images: list[str] = field(default_factory=list)

    @property
    def fields(self) -> Fields:
        return Fields(self.sections, (self.name,))


def parse_emitters(text: str) -> list[EmitterText]:
    if text.count("\n") + text.count("\r") > 2 * LINES or len(lines := text.splitlines()) > LINES:
        raise EffectError(f"has more than the limit of {LINES} lines")
    lines = [line.strip() for line in lines]
    emitters: list[EmitterText] = []
    section = ""
    for index, line in enumerate(lines):
        heading = HEADING.fullmatch(line)
        if lines[index + 1 : index + 2] == ["- Delay -"] or not line:
            continue  # an emitter's name is taken with its first heading
        if heading and heading[1] == "Delay":
            if len(emitters) == limits.LAYERS:
                raise EffectError(f"has more than the limit of {limits.LAYERS} emitters")
            emitters.append(EmitterText((lines[index - 1] if index else "")[:190] or "Untitled"))
        if not emitters:
            raise EffectError(
                f"line {index + 1}: an emitter starts with its name, then '- Delay -'"
            )
        if heading:
            section = "Image" if heading[1].startswith("Image Path") else heading[1]
            emitters[-1].sections[section] = {}
        elif section == "Image":
            emitters[-1].images.append(line)
        elif ":" in line:
            key, _, value = line.partition(":")
            emitters[-1].sections[section][key.strip()] = value.strip()
        else:
            reason = f"{brief(line)} is not allowed: it should be 'name: value' or '- Heading -'"
            raise EffectError(f"line {index + 1}, column 1: {reason}")
    for emitter in emitters:
        if "Image" not in emitter.sections:
            raise EffectError("the file is cut short before '- Image Paths -'", (emitter.name,))
        if len(emitter.images) > limits.FRAMES:
            raise EffectError(f"has more than the limit of {limits.FRAMES} images", (emitter.name,))
    return emitters


def numbered(section: Fields, name: str) -> list[float]:
    """The values of name0, name1 and so on, as many as nameCount says."""
    count = section.number(f"{name}Count", None)
    most = limits.KEYS * (3 if name == "colors" else 1)
    if not 1 <= count <= most:
        raise section.refuse(f"{name}Count", f"from 1 to {most}")
    return [section.number(f"{name}{index}", None) for index in range(int(count))]
