"""The JSON Schema of effect files, including the types of whichever plug-ins are loaded."""

from typing import Any

from pydantic.json_schema import models_json_schema

from ..behaviors import Behavior
from ..counters import Counter
from ..model.base import Model, Part, plain
from ..model.colors import PAINT_FORMS, Gradient
from ..model.describe import describe, field_help
from ..model.easing import EASING_FORMS, EASINGS
from ..model.values import VALUE_FORMS
from ..zones import Zone
from . import sharing
from .effect import Effect

FAMILIES = (Counter, Zone, Behavior)
_NAMES = ("layer", "image", "trigger", "parameter", "bound_field")
"""The kinds of field that are written as text."""


def all_models() -> list[type[Model]]:
    """Every class that a file can hold, each once."""
    found = [Effect, *(part for family in FAMILIES for part in _parts(family))]
    found += [*VALUE_FORMS.values(), *PAINT_FORMS.values(), *EASING_FORMS.values()]
    for model in found:
        specs = describe(model).values()
        found += [spec.model for spec in specs if spec.kind == "model" and spec.model not in found]
    return list(dict.fromkeys(found))


def _parts(family: type[Part]) -> list[type[Part]]:
    """A family's classes, sorted by name, so that the order of imports does not show."""
    return [family.types[name] for name in sorted(family.types)]


def json_schema() -> dict[str, Any]:
    models = all_models()
    references, schema = models_json_schema([(model, "validation") for model in models])
    link = {model: references[model, "validation"] for model in models}
    definitions = schema["$defs"]
    for model in models:
        definition = definitions[link[model]["$ref"].rpartition("/")[2]]
        for name, spec in describe(model).items():
            field = definition["properties"][name]
            field.pop("title", None)
            if text := field_help(model, name):
                field["description"] = text
            if not spec.required:
                field["default"] = plain(spec.default)
        if "type" in definition["properties"]:
            definition["required"] = ["type", *definition.get("required", [])]
    for family in FAMILIES:
        definitions[family.__name__] = {"oneOf": [link[part] for part in _parts(family)]}
    root = definitions.pop("Effect")
    root["properties"]["$schema"] = {"type": "string"}
    root["properties"][sharing.KEY] = {
        "description": 'Embedded pictures by name, which an image field refers to as "data:#name".',
        "type": "object",
        "additionalProperties": {"type": "string", "pattern": "^data:image/"},
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return _link_kinds(dialect | root | {"$defs": definitions | _kinds(link)})


def _kinds(link: dict[type[Model], Any]) -> dict[str, Any]:
    """The schema of each `Kind`, by its name."""

    def either(simple: dict[str, Any], forms: Any) -> dict[str, Any]:
        return {"anyOf": [simple, *(link[form] for form in dict.fromkeys(forms))]}

    number = {"type": "number"}
    pair = {"type": "array", "items": number, "minItems": 2, "maxItems": 2}
    color = {"type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}
    return {
        "range": {"anyOf": [number, pair]},
        "size": {"anyOf": [number, pair]},
        "pivot": pair,
        "points": {"type": "array", "items": pair, "minItems": 2},
        "value": either({"x-kind": "range"}, VALUE_FORMS.values()),
        "easing": either({"enum": list(EASINGS)}, EASING_FORMS.values()),
        "color": color,
        "shade": either({"x-kind": "color"}, [Gradient]),
        "paint": either({"x-kind": "color"}, PAINT_FORMS.values()),
        "setting": {"anyOf": [number, {"x-kind": "color"}]},
        **{name: {"type": "string"} for name in _NAMES},
    }


def _link_kinds(node: Any) -> Any:
    """Replaces each "x-kind" that a `Kind` has left in the schema with a reference to its own."""
    if isinstance(node, list):
        return [_link_kinds(item) for item in node]
    if not isinstance(node, dict):
        return node
    linked = {key: _link_kinds(value) for key, value in node.items() if key != "x-kind"}
    return {"$ref": f"#/$defs/{node['x-kind']}"} | linked if "x-kind" in node else linked
