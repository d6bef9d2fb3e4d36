"""`motefx render`."""

from pathlib import Path
from typing import Annotated

import typer

from ...editor.rehearsal import Rehearsal
from ...engine import EffectError, World, limits, load
from ...engine.control.arguments import checked
from ...engine.images import encode_png
from ...engine.model.colors import parse_color
from ...engine.render import Camera, open_renderer, straight_alpha
from ...engine.render.base import RendererKind
from .inputs import one_effect
from .options import (
    EffectName,
    Overwrite,
    ParameterValues,
    is_folder,
    parse_size,
    with_parameters,
    writer_for,
)
from .terminal import complain


def render(
    context: typer.Context,
    file: EffectName,
    output: Annotated[str, typer.Option("--output", "-o", help="The PNG file to write.")],
    time: Annotated[float, typer.Option(help="Seconds into the effect.")] = 1.0,
    size: Annotated[str, typer.Option(help="WIDTHxHEIGHT in pixels.")] = "512x512",
    background: Annotated[str | None, typer.Option(help="#rrggbb. Transparent without it.")] = None,
    renderer: Annotated[
        RendererKind, typer.Option(help="auto is OpenGL where there is one.")
    ] = "auto",
    zoom: Annotated[float, typer.Option(help="Pixels to each of the effect's own.")] = 1.0,
    overwrite: Overwrite = False,
    parameters: ParameterValues = None,
) -> None:
    """Draw one frame, with the effect's origin at the center."""
    pixels = parse_size(size)
    camera = Camera.centered(pixels, zoom=checked("--zoom", zoom, 0.01, 100))
    checked("--time", time, 0, limits.SKIP_SECONDS)
    try:
        background = None if background is None else parse_color(background)
    except ValueError as error:
        raise EffectError(f"--background: {error}") from None
    png = _png_file(output)
    source, writer = one_effect(file), writer_for(context, png, overwrite)
    effect = load(source)
    writer.protect_effect(effect, source)
    writer.check([png])
    rehearsal = Rehearsal(world := World())
    rehearsal.start(world.play(with_parameters(effect, parameters)))
    rehearsal.skip(time)
    batches = world.batches(exact=True)
    for problem in sorted({problem for batch in batches for problem in batch.texture.problems}):
        complain(f"warning: {problem}")
    if not batches:
        complain(f"warning: no particle is alive at {time:g} s: try another --time")
    with open_renderer(renderer) as drawer:
        picture = drawer.render(batches, pixels, camera, background)
    writer.write({png: encode_png(straight_alpha(picture))})


def _png_file(name: str) -> Path:
    output = Path(name)
    if is_folder(name):
        raise EffectError("this is a folder: name a .png file in it", file=output)
    if output.suffix.lower() != ".png":
        reason = "the output must end in .png. For an animation, use motefx bake"
        raise EffectError(reason, file=output)
    if not output.parent.is_dir():
        raise EffectError(f"there is no folder {output.parent}", file=output)
    return output
