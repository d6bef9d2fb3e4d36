"""`motefx pack`."""

from pathlib import Path
from typing import Annotated

import typer

from ...editor.packs.header import SUFFIX
from ...engine import EffectError
from ...engine.errors import brief
from .inputs import effect_files, expanded
from .options import Overwrite, names_folder, writer_for
from .terminal import say


def pack(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(help="Effect files, folders or presets' names.")],
    output: Annotated[
        str, typer.Option("--output", "-o", help="A .mfx or .html file, or a folder.")
    ],
    overwrite: Overwrite = False,
) -> None:
    """Write one pack for Godot, the web, LÖVE or C, or a web page that plays the effects.

    A game calls each effect by its file's name, without the suffix.
    """
    from ...editor.packs.exporting import load_named, write_export

    names, path = expanded(files), Path(output)
    sources = [file for name in names for file in effect_files(name)]
    writer = writer_for(context, None if names_folder(output) else path, overwrite)
    if names_folder(output):
        if len(names) > 1:
            reason = f"a pack of {len(sources)} effects needs a file's name, not {brief(output)}"
            raise EffectError(f"--output: {reason}")
        source = Path(names[0])
        path /= (source.resolve().name if sources[0].parent == source else source.stem) + SUFFIX
    effects = load_named(sources, writer)
    write_export(effects, path, writer)
    say(f"{path}: {', '.join(effects)} ({path.stat().st_size / 1000:,.0f} kB)")
