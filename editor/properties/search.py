"""Which fields a search in the inspector finds, and which parts it offers to add."""

import re
from typing import Any, NamedTuple

from ...engine import Behavior, Counter, Emitter
from ...engine.model.base import Model, Part
from ...engine.model.describe import summary, title
from .fields import Field, fields_of
from .relevance import unused_fields

_HELP_SEARCH = 4
"""A search this long also looks in the help, so that "opacity" finds alpha."""
_MOST_OFFERS = 5
_QUALIFIERS = re.compile(r"^(start|initial) (?=.)| over\b.*")
"""Other editors split a value in two, as "start size" and "size over lifetime". Here it is one."""
_OTHER_NAMES = {
    "blend": "additive",
    "color": "colour",
    "flipbook": "texture sheet animation",
    "ribbon": "trails",
    "scale": "size over lifetime",
    "space": "simulation space",
    "spin": "rotation over lifetime",
    "speed": "velocity",
}
"""What other editors call a field, by its name here."""


def unqualified(query: str) -> str:
    """The search without words such as "start" and "over lifetime"."""
    return _QUALIFIERS.sub("", query)


def matches_field(query: str, field: Field) -> bool:
    """Whether a lower-case query matches the label, name, help or an alias of the field."""
    label, words = field.label.casefold(), unqualified(query)
    return (
        query in label
        or query in field.name
        or words == label
        or _in_help(query, field.help)
        or any(_in_help(each, _OTHER_NAMES.get(field.name, "")) for each in (query, words))
    )


def _in_help(query: str, text: str) -> bool:
    return len(query) >= _HELP_SEARCH and f" {query}" in f" {text.casefold()}"


def match_rank(query: str, label: str) -> tuple[bool, bool, bool]:
    """A sort key: an exact match first, then a label that starts with or contains the query."""
    label = label.casefold()
    return label not in (query, unqualified(query)), not label.startswith(query), query not in label


class Offer(NamedTuple):
    """A part that a layer could be given."""

    label: str
    model: type[Part]
    field: str
    """The layer's list that it goes in."""


def offers(query: str, layer: Emitter) -> list[Offer]:
    """The behaviors and counters that match the query and that the layer lacks, best first."""
    present = {type(part) for part in (*layer.behaviors, *layer.counters)}
    found = [
        Offer(title(name), model, field)
        for field, family in (("behaviors", Behavior), ("counters", Counter))
        for name, model in sorted(family.types.items())
        if model not in present
        and (
            f" {unqualified(query)}" in f" {title(name).casefold()}"
            or _in_help(query, summary(model))
        )
    ]
    return sorted(found, key=lambda offer: match_rank(query, offer.label))[:_MOST_OFFERS]


def matches_part(query: str, value: Any) -> bool:
    return isinstance(value, Part) and unqualified(query) in title(value.type).casefold()


def matches_within(query: str, value: Any) -> bool:
    """Whether the query matches a part or a field anywhere within this value."""
    if isinstance(value, tuple | list):
        return any(matches_within(query, item) for item in value)
    if not isinstance(value, Model):
        return False
    unused = unused_fields(value)
    return matches_part(query, value) or any(
        matches_field(query, field) or (field.model and matches_within(query, getattr(value, name)))
        for name, field in fields_of(type(value)).items()
        if name not in unused
    )
