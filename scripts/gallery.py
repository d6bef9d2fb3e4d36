"""Writes docs/presets.md and its pictures from the presets: `python scripts/gallery.py`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from motefx import presets
from motefx.editor.rehearsal import Rehearsal
from motefx.editor.timing import plays_forever
from motefx.engine import Behavior, Counter, Effect, World, Zone, load
from motefx.engine.arrays import STEP
from motefx.engine.effects.triggers import event_sources
from motefx.engine.model.base import Model, Part
from motefx.engine.render import Camera, Renderer, open_renderer
from motefx.engine.render.base import Batches

DOCS = Path(__file__).parent.parent / "docs"
GROUPS = {
    "Fire and smoke": ("fire", "smoke"),
    "Impacts": ("impact",),
    "Weather and ambience": ("weather", "ambience"),
    "Magic": ("magic",),
    "Rewards": ("reward",),
    "Pixel art and simulation": ("pixel", "simulation"),
}
"""A preset's first tag picks its heading."""
BACKGROUND = "#14161c"
COLUMNS, TILE, STILL = 8, 112, 192
FPS, FRAMES, DISSOLVE = 15, 44, 4
_STEPS = round(1 / FPS / STEP)
_STAGE, _SURVEYED = 512, 256
_EXAMPLES = 4

INTRODUCTION = """\
# Presets

![Every preset, playing](images/gallery.webp)

{count} effects ship with motefx. Open one with `motefx NAME`, or pick it in the editor's library.
A game plays it like any other file:

```python
from motefx import presets
from motefx.engine import World, load

world = World()
world.play(load(presets.path("campfire")), x=320, y=400)
```

- Each is made for a view of about 512×512 pixels around its origin, with under 2,000 particles.
  Pass `scale=` to `play` for another size. Weapons and projectiles point right.
- Scenery, such as fires and weather, is prewarmed: it is already running on its first frame, and
  `play` takes a moment to get it there. Weapons and spells are not, so they start at once.
- Props, such as logs, are ordinary layers. Switch off the torch's `handle` layer to put the flame
  on your own sprite.
- Where a world has a [level](directing.md#the-level), rocks, coins, sparks, water and weather
  collide with it. With no level, those that need a floor have their own, which moves with them.
- The sprites in `presets/art` are mostly white, so changing a layer's color is enough to make a
  blue fire. The editor embeds those that an effect uses when it saves.
"""

DIRECTING = """\
## What a game can direct

[Directing](directing.md) explains the calls. If the game makes none, each preset plays as pictured.

- `motefx bake torch --set magic=1` bakes an ice torch. A color can only tint, so `magic` fades the
  orange layers out and white ones in, which `magic_color` tints.
- `wind` blows to the left at -1 and to the right at 1.
- `color` is the color of the liquid in `slime_splat` and `blood_hit`, and tints `toon_smoke`. Play
  `slime_splat` at the point where it strikes the ground.
- `coin_burst` makes 26 coins times its `amount`, and each gives one `coin` event as it goes. With a
  target they fly there after half a second, through any walls.
- `coins_to_hud` makes 12 coins times its `amount`, and each gives one `coin` event as it arrives.
- `lightning_bolt` and `laser_beam` reach from the copy to its target, and both may move. `stop()`
  ends the laser.
- Give `dash_trail` to `follow(hero, face=True)` for the length of a dash, and then stop it. Put
  `sword_trail` at the hilt and set its `rotation`: the blade is 175 px long. The `dash` and
  `swing` triggers play a built-in movement instead, which is what the pictures and bakes show.
- The game moves `spell` between `launch` and `hit`. With `teleport`, hide or show the character
  at its `swap` event. Its ground is 64 px below its origin.
- `world.play(disintegrate, image=surface)` starts out looking like that sprite, centered. It is
  exact if the sprite has at most 4,096 visible pixels. It is tuned for sprites about 50 px
  across: pass the `scale` that the game draws them at.

| Preset | Parameters, with their defaults | Triggers | Events |
|---|---|---|---|"""

CONTRIBUTING = """\
## Adding a preset

Save the effect in `presets/` with a one-line description and tags. The first tag picks its heading
on this page: {tags}.
The tests in `tests/presets` find it by themselves. Sprites are drawn from formulas in
`scripts/preset_art`. This page is generated, so run these from a checkout:

```sh
python -m scripts.preset_art
python scripts/gallery.py
```
"""


def grouped() -> dict[str, dict[str, Effect]]:
    effects = {name: load(presets.path(name)) for name in presets.names()}
    return {
        heading: {name: effect for name, effect in effects.items() if effect.tags[0] in tags}
        for heading, tags in GROUPS.items()
    }


def library() -> dict[str, Effect]:
    return {name: effect for group in grouped().values() for name, effect in group.items()}


def parts_in(value: object) -> Iterator[Part]:
    if isinstance(value, Part):
        yield value
    if isinstance(value, Model):
        value = tuple(value.fields().values())
    if isinstance(value, tuple):
        for item in value:
            yield from parts_in(item)


def examples() -> dict[type[Part], dict[str, list[str]]]:
    """For each built-in counter, zone and behavior, the presets that use it."""
    used = {name: set(map(type, parts_in(effect))) for name, effect in library().items()}
    return {
        family: {
            kind: [name for name, classes in used.items() if cls in classes]
            for kind, cls in sorted(family.types.items())
            if cls.__module__.startswith("motefx.")
        }
        for family in (Counter, Zone, Behavior)
    }


def controls(effect: Effect) -> list[str]:
    """Its parameters, triggers and events, as cells of a table."""
    parameters = [
        f"`{each.name}` {each.default}"
        if each.is_color
        else f"`{each.name}` {each.default:g} ({each.min:g} to {each.max:g})"
        for each in effect.parameters
    ]
    triggers = [f"`{name}`" for name in effect.triggers]
    events = [f"`{name}`" for name, _ in event_sources(effect)]
    return [", ".join(cell) for cell in (parameters, triggers, events)]


def page() -> str:
    lines = [INTRODUCTION.format(count=len(presets.names()))]
    for heading, group in grouped().items():
        lines += [f"## {heading}\n", "| | Name | What it is | Plays |", "|---|---|---|---|"]
        for name, effect in group.items():
            picture = f'<img src="images/presets/{name}.webp" width="{STILL // 2}" alt="">'
            plays = "Loops" if effect.loop else "Once"
            lines.append(f"| {picture} | `{name}` | {effect.description} | {plays} |")
        lines.append("")
    lines.append(DIRECTING)
    for name, effect in library().items():
        if any(cells := controls(effect)):
            lines.append(f"| `{name}` | {' | '.join(cells)} |")
    lines += ["\n## Where to see each part at work\n", "| Kind | Type | Presets |", "|---|---|---|"]
    for family, kinds in examples().items():
        for kind, names in kinds.items():
            listed = ", ".join(f"`{name}`" for name in names[:_EXAMPLES])
            lines.append(f"| {family.__name__} | `{kind}` | {listed} |")
    tags = ", ".join(f"`{tag}`" for tags in GROUPS.values() for tag in tags)
    return "\n".join([*lines, "", CONTRIBUTING.format(tags=tags)])


def draw_lists(effect: Effect) -> list[Batches]:
    """Frame by frame, with its rehearsal. What ends is played again if there is time.

    A trail that has no rehearsal to show it is led along a figure of eight.
    """
    world, lists, length = World(), [], 0
    rehearsal = Rehearsal(world)
    copy = rehearsal.start(world.play(effect))
    is_led = "trail" in effect.tags and "projectile" not in effect.tags and not effect.rehearsal
    for step in range(
        -FRAMES * _STEPS if plays_forever(effect) else 0, (FRAMES + DISSOLVE) * _STEPS
    ):
        if is_led:
            turn = math.tau * step / (FRAMES * _STEPS)
            copy.move_to(90 * math.sin(turn), 55 * math.sin(2 * turn), teleport=not world.count)
        if copy.finished and (length := length or step) + step <= FRAMES * _STEPS:
            copy = rehearsal.start(world.play(effect))
        rehearsal.skip(STEP)
        if step >= 0 and step % _STEPS == 1:
            lists.append(world.batches(exact=True))
    return lists


def survey(lists: list[Batches], renderer: Renderer, stage: int) -> tuple[Camera, int]:
    """A camera for a picture one pixel across that holds most of the light, and the best frame."""
    size, zoom = (_SURVEYED, _SURVEYED), _SURVEYED / stage
    camera = Camera.centered(size, zoom=zoom)
    frames = np.array([renderer.render(drawn, size, camera, "#000000") for drawn in lists])
    light = (frames[..., :3].max(axis=-1) - 40.0).clip(min=0)
    edges = [
        np.quantile(range(_SURVEYED), (0.004, 0.996), weights=sums, method="inverted_cdf")
        for sums in (light.sum(axis=(0, 1)), light.sum(axis=(0, 2)))
    ]
    x, y = (np.mean(edges, axis=1) + 0.5) / zoom - stage / 2
    side = min(np.ptp(edges, axis=1).max() * 1.25 / zoom, stage)
    detail = abs(np.diff(light)).sum(axis=(1, 2))
    return Camera.centered((1, 1), x, y, 1 / side), int(detail.argmax())


def film(effect: Effect, renderer: Renderer) -> tuple[Image.Image, list[Image.Image]]:
    """A still of the most detailed moment, and a loop of frames that starts there."""
    lists = draw_lists(effect)
    # A beam or a dash goes farther from the origin than the rest.
    stage = _STAGE * 2 if effect.target or effect.rehearsal else _STAGE
    camera, best = survey(lists[:FRAMES], renderer, stage)

    def shot(drawn: Batches, camera: Camera, side: int) -> Image.Image:
        # Drawn large, since sparks thinner than a pixel would otherwise flicker.
        size, view = (side * 3, side * 3), replace(camera, zoom=camera.zoom * side * 3)
        pixels = renderer.render(drawn, size, view, BACKGROUND)
        return Image.fromarray(pixels).convert("RGB").reduce(3)

    frames = [shot(drawn, camera, TILE) for drawn in lists]
    for index, overrun in enumerate(frames[FRAMES:] if plays_forever(effect) else []):
        frames[index] = Image.blend(overrun, frames[index], (index + 1) / (DISSOLVE + 1))
    start = DISSOLVE if plays_forever(effect) else best
    close_up, _ = survey([lists[best]], renderer, stage)
    return shot(lists[best], close_up, STILL), frames[start:FRAMES] + frames[:start]


def main() -> None:
    effects, stills = library(), DOCS / "images" / "presets"
    stills.mkdir(parents=True, exist_ok=True)
    size = COLUMNS * TILE, -(-len(effects) // COLUMNS) * TILE
    wall = [Image.new("RGB", size, BACKGROUND) for _ in range(FRAMES)]
    with open_renderer() as renderer:
        for index, (name, effect) in enumerate(effects.items()):
            still, frames = film(effect, renderer)
            still.save(stills / f"{name}.webp", quality=80)
            for picture, frame in zip(wall, frames, strict=True):
                picture.paste(frame, (index % COLUMNS * TILE, index // COLUMNS * TILE))
    first, *rest = wall
    first.save(
        DOCS / "images" / "gallery.webp", append_images=rest, duration=1000 // FPS, quality=66
    )
    (DOCS / "presets.md").write_text(page(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
