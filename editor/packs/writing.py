"""Writes a pack, as the player's `pack.c` reads it and docs/pack-format.md describes it."""

from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import category

from ...engine import Effect, EffectError, Emitter
from ...engine.chance import digest
from ...engine.control.groups import layer_styles, sprite_sizes
from ...engine.drawing.style import LayerStyle
from ...engine.effects.bindings import LEAST, bindable_fields
from ...engine.effects.births import prewarm_steps
from ...engine.effects.estimates import active_sub_emitters, is_counted, populations
from ...engine.effects.locating import located
from ...engine.effects.ribbons import with_run_out_layers
from ...engine.effects.triggers import event_sources
from ...engine.errors import explained
from ...engine.model.colors import rgba
from ...engine.model.directing import STOP
from ...engine.native.effect import first_plug_in, image_readers, own_columns, write_effect
from ...engine.native.looks import write_look
from ...engine.particles.looks import BirthLook
from .body import BodyWriter
from .header import with_header
from .pictures import PackImages, parts_of

MOST_EFFECTS = 4096
MOST_BYTES = 2**30


class _PackedEffect(NamedTuple):
    name: str
    effect: Effect
    styles: list[LayerStyle]


def pack_bytes(effects: Mapping[str, Effect]) -> bytes:
    """A pack of these effects, by the names that a game will call them.

    An effect with a Python plug-in or an image that cannot be read raises `EffectError`.
    """
    if not 0 < len(effects) <= MOST_EFFECTS:
        raise EffectError(f"a pack holds from 1 to {MOST_EFFECTS} effects, not {len(effects)}")
    entries = [_entry(name, effect) for name, effect in effects.items()]
    pictures, out = PackImages(style for entry in entries for style in entry.styles), BodyWriter()
    pictures.write_images(out)
    out.numbers(len(entries))
    for entry in entries:
        _write_effect(out, entry, pictures)
    pack = with_header(out.data())
    if len(pack) > MOST_BYTES:
        raise EffectError("the pack would be over 1 GB, which no player loads: make several")
    return pack


def _entry(name: str, effect: Effect) -> _PackedEffect:
    """Prepares an effect for a pack, and refuses one that other engines could not play."""
    with explained(file=effect.path):
        if any(category(letter) in ("Cc", "Cs") for letter in name):
            raise EffectError(f"{name!a} cannot be the name of an effect in a pack: rename it")
        if found := first_plug_in(effect):
            layer, part = found
            what = f"{type(part).__name__} ({part.type})"
            reason = f"{what} is a Python plug-in, which other engines cannot play"
            raise EffectError(reason, (layer.name,))
        effect = located(effect)
        styles = [style for _, style in layer_styles(effect, 0, None)]
        textures = (part.texture for style in styles for part in parts_of(style))
        problems = [problem for texture in textures for problem in texture.problems]
        readers = image_readers(layer for layer in effect.emitters if layer.enabled)
        problems += [picture.problem for part in readers for picture in part._pictures()]
        if problem := next(filter(None, problems), None):
            raise EffectError(problem)
    return _PackedEffect(name, effect, styles)


def _write_effect(out: BodyWriter, entry: _PackedEffect, pictures: PackImages) -> None:
    effect, played = entry.effect, with_run_out_layers(entry.effect)
    _write_names(out, entry.name, effect)
    target = (True, effect.target.x, effect.target.y) if effect.target else (False, 0, 0)
    out.numbers(effect.seed, prewarm_steps(effect), *target)
    write_effect(out, played, None, sprite_sizes(effect))
    out.numbers(len(played.emitters) - len(effect.emitters))
    by_layer = _quality_populations(effect)
    for layer in played.emitters:
        _write_layer(out, layer, effect, by_layer.get(layer.name, (0, 0)))
    pictures.write_layers(out, entry.styles, played.emitters)


def _write_names(out: BodyWriter, name: str, effect: Effect) -> None:
    """Writes the names that a game uses: the effect's, and its parameters, triggers and events."""
    out.text(name)
    out.numbers(len(effect.parameters))
    for each in effect.parameters:
        out.text(each.name)
        initial = rgba(each.default) if isinstance(each.default, str) else (each.default, 0, 0, 0)
        out.numbers(each.is_color, each.min, each.max, *initial)
    out.numbers(len(effect.triggers))
    for trigger in effect.triggers:
        out.text(trigger)
    out.numbers(len(sources := event_sources(effect)))
    for event, layer in sources:
        out.text(event)
        out.text(layer)


def _quality_populations(effect: Effect) -> dict[str, tuple[float, float]]:
    """Each layer's estimated particle count, and the least of its parents' counts.

    A player works out from them how much a low quality reduces the layer. At 0, it never does.
    """
    own = populations(effect) | {each.name: 0.0 for each in effect.emitters if is_counted(each)}
    parents: dict[str, list[float]] = {name: [] for name in own}
    for layer in effect.emitters:
        for each in active_sub_emitters(layer):
            parents[each.emitter].append(own[layer.name])
    return {name: (own[name], min(parents[name], default=0)) for name in own}


def _row_names(layer: Emitter) -> int:
    """A hash of the names and shapes of the columns that the layer's behaviors and ribbon keep.

    A player compares it after a reload, to see whether live particles can keep those columns. The
    text is spelled out here so that renaming a class does not change packs.
    """
    columns = own_columns(layer)
    return digest(*(f"OwnColumn(name={tuple(name)}, shape={shape})" for name, shape in columns))


def _write_layer(
    out: BodyWriter, layer: Emitter, effect: Effect, population: tuple[float, float]
) -> None:
    look, triggers = layer.look, ["", STOP, *effect.triggers]
    out.text(layer.name)
    write_look(out, BirthLook.of(look), look.fade_in, look.fade_out)
    out.numbers(*map(triggers.index, (layer.starts_on, layer.stops_on, layer.clears_on)))
    is_root = not layer.starts_on and layer.name not in effect.sub_emitters()
    has_counters = layer.enabled and any(counter.enabled for counter in layer.counters)
    out.numbers(layer.lifetime is None, is_root, has_counters and not layer.starts_on)
    out.numbers(is_counted(layer), _row_names(layer), *population, len(layer.bindings))
    fields, names = bindable_fields(layer.behaviors), [each.name for each in effect.parameters]
    for binding in layer.bindings:
        places, least = fields[binding.field], LEAST.get(binding.field, float("-inf"))
        out.numbers(names.index(binding.parameter), binding.start, binding.end, least)
        out.numbers(len(places), *places)
