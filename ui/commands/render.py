"""`motefx render`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...editor.sources import find_effect
from ...engine import EffectError, World, load
from ...engine.model.colors import parse_color
from ...engine.model.files import replacing
from ...engine.render import Camera, open_renderer, straight_alpha
from .options import EffectName, parse_size


def render(
    file: EffectName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
    time: Annotated[float, typer.Option(help="Seconds into the effect.")] = 1.0,
    size: Annotated[str, typer.Option(help="WIDTHxHEIGHT in pixels.")] = "512x512",
    background: Annotated[str | None, typer.Option(help="#rrggbb. Transparent without it.")] = None,
    renderer: Annotated[Literal["auto", "gl", "software"], typer.Option()] = "auto",
    zoom: Annotated[float, typer.Option(min=0.01, max=100)] = 1.0,
) -> None:
    """Draw one frame, with the effect's origin at the center."""
    from PIL import Image

    pixels = parse_size(size)
    try:
        background = background and parse_color(background)
    except ValueError as error:
        raise EffectError(f"--background: {error}") from None
    world = World()
    world.play(load(find_effect(file)))
    world.skip(time)
    batches = world.batches(exact=True)
    for problem in {problem for batch in batches for problem in batch.texture.problems}:
        print(f"warning: {problem}", file=sys.stderr)
    with open_renderer(renderer) as drawer:
        picture = drawer.render(batches, pixels, Camera.centered(pixels, zoom=zoom), background)
    with replacing(output) as temporary:
        Image.fromarray(straight_alpha(picture)).save(temporary, "PNG")
