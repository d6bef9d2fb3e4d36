"""Times the npm package in Chromium beside each engine's own particles, and beside native code."""

import ctypes
import json
import runpy
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

from motefx.editor.packs.writing import pack_bytes
from motefx.engine.native import api
from motefx.engine.native.library import keeping_gil

from .release import ROOT
from .scenes import FRAMES_A_SHOT, SCENES, TICKS, preset
from .sides import Side
from .timing import Turns
from .workloads import fountain

LEVEL_FRAMES = 600


def fountains(count: int, variants: int = 1) -> Turns:
    """Each turn has a figure for every contender in web/contenders.js."""
    with TemporaryDirectory() as scratch:
        folder = runpy.run_path(str(ROOT / "scripts" / "dist.py"))["build"]("web", Path(scratch))
        effects = {str(number): fountain(count, variant=number) for number in range(variants)}
        (folder / "fountains.mfx").write_bytes(pack_bytes(effects))
        yield from _node("fountains.cjs", shutil.which("chromium"), folder, count, variants)


def level_in_webassembly() -> Turns:
    with TemporaryDirectory() as scratch:
        wasm, pack = Path(scratch, "motefx.wasm"), Path(scratch, "level.mfx")
        runpy.run_path(str(ROOT / "player" / "build.py"))["compile_wasm"](wasm)
        pack.write_bytes(_level_pack())
        frames = list(_level_frames())
        yield from _node("level.cjs", wasm, pack, json.dumps(frames))


def level_in_native_code() -> Turns:
    """The same calls of motefx.h as web/level.cjs makes."""
    pointer, whole, real = ctypes.c_void_p, ctypes.c_int32, ctypes.c_double

    def function(name: str, result: type, *arguments: type) -> Callable[..., int]:
        return ctypes.CFUNCTYPE(result, *arguments)((f"mfx_{name}", keeping_gil))

    new = function("copy_new", whole, pointer, pointer, whole, ctypes.c_int64, whole)
    scale = function("copy_set_scale", whole, pointer, whole, real)
    move = function("copy_move_to", whole, pointer, whole, real, real, ctypes.c_bool)
    emit = function("copy_emit", whole, pointer, whole)
    update = function("world_update", whole, pointer, real)
    draw = function("world_draw", whole, pointer, whole, pointer, pointer)
    data, pack, listed = _level_pack(), pointer(), ctypes.create_string_buffer(64)
    load = function("pack_load", whole, pointer, pointer, ctypes.c_size_t, pointer)
    load(api.HOST, data, len(data), ctypes.byref(pack))
    frames = list(_level_frames())
    while True:
        world = function("world_new", pointer, pointer)(api.HOST)
        start = thread_time()
        for dt, plays in frames:
            for effect, x, y, size in plays:
                copy = new(world, pack, effect, -1, 0)
                scale(world, copy, size)
                move(world, copy, x, y, True)
                emit(world, copy)
            update(world, dt)
            draw(world, -(2**31), None, listed)
        frame = (thread_time() - start) * 1000 / len(frames)
        yield {"frame": frame, "live": function("world_count", whole, pointer)(world)}
        function("world_free", whole, pointer)(world)


def _level_names() -> list[str]:
    return [*SCENES["level"].fixtures, *SCENES["level"].shots]


def _level_pack() -> bytes:
    return pack_bytes({name: preset(name) for name in _level_names()})


def _level_frames() -> Iterator[tuple[float, list[tuple[float, ...]]]]:
    """Each frame's time, and the effect's index, x, y and scale of what starts in it."""
    scene, index = SCENES["level"], _level_names().index
    plays = [(index(name), *at) for name, places in scene.fixtures.items() for at in places]
    for frame in range(LEVEL_FRAMES):
        shot, since = divmod(frame, FRAMES_A_SHOT)
        if not since:
            name = scene.shots[shot % len(scene.shots)]
            plays.append((index(name), 200 + frame * 53 % 880, 450, 0.7))
        yield TICKS[frame % len(TICKS)], plays
        plays = []


def _node(script: str, *arguments: object) -> Turns:
    with Side(["node", f"benchmarks/web/{script}", *map(str, arguments)]).start() as node:
        assert node.stdout
        while True:
            print(file=node.stdin, flush=True)
            yield json.loads(node.stdout.readline())
