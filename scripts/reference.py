"""Writes docs/reference.md and docs/motefx.schema.json from the models' declarations."""

import json
from collections.abc import Iterator
from pathlib import Path

from motefx.engine import Behavior, Counter, Zone
from motefx.engine.effects.schema import all_models, json_schema
from motefx.engine.model.base import Model, Part, plain
from motefx.engine.model.describe import FieldSpec, describe, field_help, summary
from motefx.engine.model.easing import EASINGS

DOCS = Path(__file__).parents[1] / "docs"
FAMILIES = {"Counters": Counter, "Zones": Zone, "Behaviors": Behavior}
INTRODUCTION = """# Reference

Every key of an effect file. [Effect files](effect-files.md) explains the forms that values take.
`python scripts/reference.py` writes this page from the models: change those, not this page.
"""
FORMS = ("range", "value", "size", "color", "shade", "paint", "easing", "image", "layer", "points")


def pages() -> dict[str, str]:
    """Each file's name and text, for the parts that are registered now."""
    schema = json.dumps(json_schema(), indent=1, ensure_ascii=False, sort_keys=True)
    return {"reference.md": "\n".join(_reference()), "motefx.schema.json": schema + "\n"}


def _reference() -> Iterator[str]:
    yield INTRODUCTION
    others = [model for model in all_models() if not issubclass(model, Part)]
    for title, family in FAMILIES.items():
        yield f"- {title}: {', '.join(f'[{name}](#{name})' for name in sorted(family.types))}"
    yield f"- Objects: {', '.join(map(_link, others))}\n"
    for title, family in FAMILIES.items():
        yield f"## {title}\n\nEach has a `type`, and these keys besides its own.\n"
        yield from _table(family, skip={"type"})
        for name, part in sorted(family.types.items()):
            yield f"### {name}\n\n{summary(part)}\n"
            yield from _table(part, skip=set(describe(family)))
    yield "## Objects\n"
    for model in others:
        yield f"### {model.__name__} object\n\n{summary(model)}\n"
        yield from _table(model, skip=set())
    yield f"## Easings\n\n{', '.join(f'`{name}`' for name in EASINGS)}.\n"


def _table(model: type[Model], skip: set[str]) -> Iterator[str]:
    rows = [
        f"| `{name}` | {_allowed(spec)} | {_default(spec)} | {field_help(model, name)} |"
        for name, spec in describe(model).items()
        if name not in skip
    ]
    if rows:
        yield "\n".join(["| Key | Allowed | Default | Meaning |", "|---|---|---|---|", *rows, ""])


def _allowed(spec: FieldSpec) -> str:
    if spec.choices:
        text = ", ".join(f"`{choice}`" for choice in spec.choices)
    elif spec.kind == "part":
        text = f"[{spec.model.__name__.lower()}](#{spec.model.__name__.lower()}s)"
    elif spec.model:
        text = _link(spec.model)
    elif spec.kind in FORMS:
        text = f"[{spec.kind}](effect-files.md#forms)"
    else:
        text = {"switch": "true or false", "other": "list"}.get(spec.kind, spec.kind)
    if spec.slider:
        low, high = (f"{end:,.6f}".rstrip("0").rstrip(".") for end in spec.slider.limits)
        text += f", {low} to {high} {spec.slider.unit}".rstrip()
    return "list of " * spec.many + text + ", or null" * spec.optional


def _default(spec: FieldSpec) -> str:
    if spec.required:
        return "required"
    text = json.dumps(plain(spec.default))
    return "`{}`" if spec.kind == "model" and len(text) > 80 else f"`{text}`"


def _link(model: type[Model]) -> str:
    return f"[{model.__name__}](#{model.__name__.lower()}-object)"


def main() -> None:
    for name, text in pages().items():
        (DOCS / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
