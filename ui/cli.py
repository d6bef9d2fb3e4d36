"""The `motefx` command. Each subcommand is a module in `commands`."""

import gc
import io
import logging
import os
import sys
import warnings

from .commands.terminal import complain


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a legacy code page cannot spell every name
            stream.reconfigure(errors="backslashreplace")
    # Commands report a missing image themselves, with the field that names it.
    logging.getLogger("motefx").addHandler(logging.NullHandler())
    warnings.filterwarnings("ignore", "Image size", module="PIL")
    # Before numpy loads. Its pool of threads hangs if Qt forks, for D-Bus, during a matrix product.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plug-ins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if is_launch := _is_plain_launch(arguments):
        gc.disable()  # imports make no garbage, and the editor collects for itself
    from ..engine import EffectError
    from ..engine.render import RendererError
    from .commands.launch import open_editor

    try:
        if is_launch:
            sys.exit(open_editor(*arguments))
        from .commands.app import run

        run(arguments)
    except (EffectError, RendererError, OSError) as error:
        complain(f"error: {error}")
        sys.exit(1)


def _is_plain_launch(arguments: list[str]) -> bool:
    """Nothing, or one file. The editor then need not wait for the parser to be imported."""
    return len(arguments) <= 1 and all("." in word and word[0] != "-" for word in arguments)


if __name__ == "__main__":
    main()
