"""`motefx bake`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ...editor.files.writer import Writer
from ...engine import Effect, EffectError, load
from ...engine.errors import brief, explained
from ...engine.model.bake import Bake, BakeFormat, BakeMotion
from ...engine.model.describe import describe
from ...engine.render.base import RendererKind
from .inputs import effect_files, expanded
from .options import (
    Overwrite,
    ParameterValues,
    names_folder,
    parse_size,
    with_parameters,
    writer_for,
)
from .terminal import complain, printable, progress_bar, say

if TYPE_CHECKING:
    from ...editor.baking import Progress


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, show_default=False)


def bake(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(help="Effect files, folders or presets' names.")],
    output: Annotated[
        str, _option("A .png, .gif, .apng or .webp file, or a folder.", "--output", "-o")
    ],
    format: Annotated[BakeFormat | None, _option("What to write.")] = None,
    frames: Annotated[int | None, _option("How many. One cycle, or a whole one-shot.")] = None,
    fps: Annotated[float | None, _option("Frames a second. 30.")] = None,
    start: Annotated[float | None, _option("The first frame's time in seconds.")] = None,
    loop: Annotated[bool | None, _option("Make the last frame lead into the first.")] = None,
    clips: Annotated[bool | None, _option("An intro, a loop and an outro that join.")] = None,
    seeds: Annotated[int | None, _option("How many variations, one after another.")] = None,
    by_group: Annotated[bool | None, _option("Files of its own for each group.")] = None,
    motion: Annotated[BakeMotion | None, _option("How the effect moves.")] = None,
    reach: Annotated[float | None, _option("The circle's radius, or half the line. 120.")] = None,
    speed: Annotated[float | None, _option("Of the motion, in pixels a second. 300.")] = None,
    size: Annotated[str | None, _option("WIDTHxHEIGHT, or auto to hold every particle.")] = None,
    fit: Annotated[bool | None, _option("Zoom and move the effect to fill the size.")] = None,
    zoom: Annotated[float | None, _option("Pixels to each of the effect's own.")] = None,
    center_x: Annotated[float | None, _option("The point at the frame's center, across.")] = None,
    center_y: Annotated[float | None, _option("The point at the frame's center, down.")] = None,
    supersample: Annotated[int | None, _option("Draw this many times larger, and shrink.")] = None,
    columns: Annotated[int | None, _option("Frames across the sheet.")] = None,
    padding: Annotated[int | None, _option("Pixels between frames on the sheet.")] = None,
    extrude: Annotated[int | None, _option("Repeat each frame's edges this far outward.")] = None,
    aseprite: Annotated[bool | None, _option("Also write Aseprite's tags, for Phaser.")] = None,
    godot: Annotated[bool | None, _option("Also write a SpriteFrames resource.")] = None,
    alpha: Annotated[
        Literal["straight", "premultiplied"] | None, _option("How color is stored. Straight.")
    ] = None,
    matte: Annotated[str | None, _option("#rrggbb to draw the effect on, or none.")] = None,
    alpha_threshold: Annotated[
        float | None, _option("From 0 to 1: pixels this opaque become solid, the rest clear.")
    ] = None,
    pixel_art: Annotated[bool | None, _option("Snap to whole pixels, and never blur.")] = None,
    palette: Annotated[str | None, _option("A .gpl, .hex, .pal or image file, or none.")] = None,
    dither: Annotated[bool | None, _option("Ordered dither for palette and threshold.")] = None,
    outline: Annotated[str | None, _option("#rrggbb for a line round it all, or none.")] = None,
    outline_width: Annotated[int | None, _option("In pixels. 1.")] = None,
    quality: Annotated[int | None, _option("For WebP, from 1 to 100, which is lossless.")] = None,
    renderer: Annotated[RendererKind, typer.Option()] = "auto",
    overwrite: Overwrite = False,
    parameters: ParameterValues = None,
) -> None:
    """Bake a sprite sheet, a PNG sequence or an animation.

    Options take the place of the settings that are saved in each effect.
    """
    flags = _checked_flags(context.params)
    paths = list(dict.fromkeys(path for name in expanded(files) for path in effect_files(name)))
    into_folder = names_folder(output)
    if into_folder:
        _refuse_shared_names(paths)
    elif len(paths) > 1:
        raise EffectError(f"--output: {len(paths)} effects need a folder, not {brief(output)}")
    writer = writer_for(context, None if into_folder else Path(output), overwrite)
    writer.protect(paths)
    for path in paths:
        with suppress(EffectError):  # reported in its turn, below
            writer.protect_effect(load(path), path)
    failed = False
    for path in paths:
        try:
            with explained(file=path):
                effect = with_parameters(load(path), parameters)
                _bake_one(effect, path, Path(output), into_folder, flags, renderer, writer)
        except EffectError as error:
            complain(f"error: {error}")
            failed = True
    raise typer.Exit(int(failed))


def _checked_flags(given: dict[str, Any]) -> dict[str, Any]:
    flags = {name: given[name] for name in describe(Bake) if given[name] is not None}
    if "size" in flags:
        flags["size"] = None if flags["size"] == "auto" else parse_size(flags["size"])
    flags |= {name: None for name in ("matte", "outline") if flags.get(name) == "none"}
    if palette := flags.get("palette"):
        flags["palette"] = None if palette == "none" else str(Path(palette).absolute())
    try:
        with explained():
            Bake.model_validate(flags)
    except EffectError as error:
        raise EffectError(f"--{str(error.path[0]).replace('_', '-')}: {error.reason}") from None
    return flags


def _refuse_shared_names(paths: list[Path]) -> None:
    seen: dict[str, Path] = {}
    for path in paths:
        if (other := seen.setdefault(path.stem.casefold(), path)) != path:
            raise EffectError(f"{other} and {path} would be baked to the same name")


def _settings(effect: Effect, flags: dict[str, Any], file: Path | None) -> Bake:
    from ...editor.baking import format_for, saved_settings

    settings = saved_settings(effect)
    if effect.bake is None and flags.keys() & {"frames", "start"}:
        settings = settings.changed(loop=False)  # whoever picks the instants gets those instants
    settings = settings.changed(**flags)
    format_ = format_for(file, settings.format) if file else settings.format
    if flags.get("format", format_) != format_:
        raise EffectError(f"--format {flags['format']} does not suit this suffix", file=file)
    return settings.changed(format=format_)


def _bake_one(
    effect: Effect,
    path: Path,
    output: Path,
    into_folder: bool,
    flags: dict[str, Any],
    renderer: RendererKind,
    writer: Writer,
) -> None:
    from ...editor import baking  # here, so that other commands start without Pillow

    settings = _settings(effect, flags, None if into_folder else output)
    if into_folder:
        output /= path.stem + baking.SUFFIXES[settings.format]
    if settings.format != "sequence" and not settings.by_group:
        writer.check([output])
    with _progress_bar(printable(path.name)) as progress:
        bakes = baking.bake_all(effect, settings, renderer, progress)
        baking.write(bakes, output, progress, writer)
    for baked, main in zip(bakes, baking.outputs(bakes, output), strict=True):
        say(f"{_listed(baking.targets(baked, main), settings)}: {baked.summary}")
    for note in baking.combined_remarks(bakes, lambda baked: baked.notes):
        say(f"  {note}")
    warnings = baking.combined_remarks(bakes, lambda baked: baked.warnings)
    for warning in (*warnings, *baking.leftover_warnings(bakes, output)):
        complain(f"warning: {path.name}: {warning}")


def _listed(files: list[Path], settings: Bake) -> str:
    *others, last = map(str, files)
    if others and settings.format == "sequence":
        return f"{others[0]} to {last}"
    return f"{', '.join(others)} and {last}" if others else last


@contextmanager
def _progress_bar(name: str) -> Iterator["Progress"]:
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with progress_bar(*columns) as bar:
        task = bar.add_task(name, total=1)
        yield lambda stage, done: bar.update(task, description=f"{name}: {stage}", completed=done)
