"""Programs keep working. A line of `public.txt` is never changed or removed: add new ones."""

import inspect
import re
from pathlib import Path

import typer

import motefx.engine
import motefx.engine.render
import motefx.presets
from motefx.engine.model.base import Model
from motefx.engine.model.easing import EASINGS
from motefx.ui.commands.app import app

PROMISED = set(Path(__file__).with_name("public.txt").read_text("utf-8").splitlines())
MADE_BY_MOTEFX = {"Batch", "Copy", "Event", "Particles", "Ribbons", "Snapshot", "Tick"}
INTERNAL = {
    "Batch": {"composite", "material", "shading"},
    "Camera": {"picture_point", "world_point"},
    "Effect": {"locate", "rebased", "step_order", "sub_emitters", "with_images"},
    "Emitter": {"stream", "window"},
    "Particles": {
        *("appearance", "column", "copy_seed", "earlier", "has", "home", "ids", "place", "pool"),
        *("pull", "read", "remaining", "report_impact", "scope", "span", "storage", "whole_turns"),
    },
    "Ribbons": {"as_quads", "composite", "image", "material", "shading"},
    "Snapshot": {"of"},
    "Tick": {"count_factor", "max_particles", "phase", "remaining", "scope", "steps"},
    "Waves": {"grid"},
    "Zone": {"box", "encloses"},
}
"""These serve motefx's own modules, and are not promised."""


def arguments(name, function):
    yield name
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        order = "keyword" if argument.kind is argument.KEYWORD_ONLY else f"#{place}"
        default = "" if argument.default is argument.empty else f"={argument.default!r}"
        if argument.name != "self":
            yield f"{name}({order} {argument.name}{default})"


def members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("motefx.")]
    names = {each for base in ours for each in (*vars(base), *inspect.get_annotations(base))}
    for member in names - INTERNAL.get(name, set()):
        if not member.startswith(("_", "model_", "fields")):
            value = getattr(cls, member, None) if member not in ("x", "y") else None
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            yield from arguments(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]


def offered():
    for module in (motefx.engine, motefx.engine.render, motefx.presets):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            yield full
            if inspect.isclass(thing) and thing.__module__.startswith("motefx."):
                yield from members(name, thing)
                if name not in MADE_BY_MOTEFX and not issubclass(thing, Model | Exception):
                    yield from arguments(name, thing)
            elif inspect.isfunction(thing):
                yield from arguments(full, thing)
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        for option in command.params:
            for flag in (*option.opts, *option.secondary_opts):
                yield " ".join(f"motefx {name} {flag}".split())
    yield from (f"preset {name}" for name in motefx.presets.names())
    yield from (f"easing {name}" for name in EASINGS)


def test_everything_promised_is_still_offered():
    lines = set(offered())
    lines |= {re.sub(r"=.*\)$", ")", line) for line in lines}  # an argument may gain a default
    assert sorted(PROMISED - lines) == []


def test_nothing_becomes_public_by_accident():
    assert sorted(set(offered()) - PROMISED) == []
