"""The player's functions and structures, as player/core/src/engine.h declares them."""

import struct
from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint64,
    c_void_p,
    cast,
    pointer,
    pythonapi,
)
from typing import Any

from ..particles.state import CopyState, UpdateSteps
from .library import keeping_gil, releasing_gil

COLUMNS = 37
_OUT_OF_MEMORY = 1


class Host(Structure):
    """The allocator that the player is to use."""

    _fields_ = (("allocate", c_void_p), ("release", c_void_p))


class HostLayer(Structure):
    """Points the player at a layer of the Python engine, to draw it."""

    _fields_ = (
        ("column", c_void_p * COLUMNS),
        ("count", c_int32),
        ("path", c_void_p),
        ("ages", c_void_p),
        ("path_stride", c_int64),
        ("ages_stride", c_int64),
        ("owner", c_void_p),
        ("states", c_void_p),
        ("looks", c_void_p),
        ("phases", c_void_p),
        ("factors", c_void_p),
        ("factors_stride", c_int64),
        ("is_uniform", c_bool),
    )


class DrawSource(Structure):
    """One layer to draw, with its style. It is in a player's `group`, or `hosted` by Python."""

    _fields_ = (
        ("style", c_void_p),
        ("group", c_void_p),
        ("hosted", c_void_p),
        ("layer", c_int32),
        ("has_glow", c_bool),
    )


Rectangle = c_float * 4
"""Left, top, right and bottom."""
EVENT = struct.Struct("iid6f")


# Python's own allocator needs no GIL, and tracemalloc sees what it gives out.
HOST = pointer(
    Host(cast(pythonapi.PyMem_RawMalloc, c_void_p), cast(pythonapi.PyMem_RawFree, c_void_p))
)


def check(status: int) -> None:
    """Raises an error for any `mfx_status` but success."""
    if status == _OUT_OF_MEMORY:
        raise out_of_memory()
    if status:
        raise RuntimeError("motefx's player does not match its Python code: install it again")


def out_of_memory() -> MemoryError:
    return MemoryError("there is not enough memory for these particles")


def _declare(name: str, result: Any, *arguments: Any, is_long: bool = False) -> Any:
    """Binds `mfx_<name>`. A function that `is_long` releases the GIL while it runs."""
    function = getattr(releasing_gil if is_long else keeping_gil, f"mfx_{name}")
    function.restype, function.argtypes = result, arguments
    return function


_STATUS, _ADDRESS, _NUMBER = c_int32, c_void_p, c_int32
_COPY = _ADDRESS, _NUMBER
"""A group and a slot."""
_POOL = *_COPY, _NUMBER
"""Those, and a layer."""
_LOAD = _STATUS, _ADDRESS, _ADDRESS, c_size_t, POINTER(c_void_p)

load_effect = _declare("load_effect", *_LOAD)
load_recipe = _declare("load_recipe", *_LOAD)
load_look = _declare("load_look", *_LOAD)
load_style = _declare("load_style", *_LOAD)
load_level = _declare("load_level", *_LOAD[:-1], _ADDRESS, _LOAD[-1])
unload = _declare("unload", None, _ADDRESS)

pack_load = _declare("pack_load", *_LOAD, is_long=True)
pack_effect = _declare("pack_effect", POINTER(c_char_p), _ADDRESS, _NUMBER)
"""It returns an `mfx_effect_info`. Only the first field, the name, is declared here."""
pack_free = _declare("pack_free", None, _ADDRESS)

group_new = _declare("group_new", _ADDRESS, _ADDRESS, _ADDRESS)
group_clone = _declare("group_clone", _ADDRESS, _ADDRESS)
group_free = _declare("group_free", None, _ADDRESS)
group_reload = _declare("group_reload", None, _ADDRESS, _ADDRESS)
group_set_looks = _declare("group_set_looks", None, _ADDRESS, _NUMBER, _ADDRESS)
group_mark_looks = _declare("group_mark_looks", None, _ADDRESS, _NUMBER, _ADDRESS)
group_set_level = _declare("group_set_level", None, _ADDRESS, _ADDRESS)
group_take_events = _declare(
    "group_take_events", _NUMBER, _ADDRESS, POINTER(c_void_p), POINTER(c_int64)
)
group_count = _declare("group_count", c_int64, _ADDRESS)
group_trim = _declare("group_trim", None, _ADDRESS)
group_live_part = _declare("group_live_part", _STATUS, _ADDRESS, c_double, is_long=True)
group_finished = _declare("group_finished", _NUMBER, _ADDRESS, _ADDRESS)
advance = _declare("advance", _NUMBER, _ADDRESS, _NUMBER, POINTER(UpdateSteps), is_long=True)

slot_add = _declare("slot_add", _NUMBER, _ADDRESS, POINTER(CopyState))
slot_remove = _declare("slot_remove", None, *_COPY)
slot_state_of = _declare("slot_state_of", _ADDRESS, *_COPY)
slot_count = _declare("slot_count", c_int64, *_COPY)
slot_catch_up = _declare("slot_catch_up", _STATUS, *_COPY)
slot_start = _declare("slot_start", _STATUS, *_COPY, c_int64, is_long=True)
slot_skip = _declare("slot_skip", _STATUS, *_COPY, c_int64, is_long=True)
slot_start_layer = _declare("slot_start_layer", _STATUS, *_POOL)
slot_clear = _declare("slot_clear", _STATUS, *_POOL)
slot_set_asleep = _declare("slot_set_asleep", None, *_COPY, c_bool)
slot_factors = _declare("slot_factors", _ADDRESS, *_POOL)
slot_set_recipe = _declare("slot_set_recipe", None, *_POOL, _ADDRESS, _NUMBER)
slot_burst = _declare("slot_burst", _STATUS, *_POOL, c_int64, _ADDRESS, _ADDRESS, _NUMBER)
slot_counts = _declare("slot_counts", POINTER(c_double), *_POOL)
slot_layer_count = _declare("slot_layer_count", _NUMBER, *_POOL)
slot_export = _declare("slot_export", c_uint64, *_POOL, _ADDRESS)
slot_import = _declare(
    "slot_import", _STATUS, *_POOL, _ADDRESS, _NUMBER, c_uint64, c_uint64, c_bool
)

cull = _declare("cull", None, _ADDRESS, _NUMBER, c_double, _ADDRESS)
slot_bounds = _declare("slot_bounds", c_bool, _ADDRESS, _NUMBER, _NUMBER, c_double, _ADDRESS)
measure = _declare("measure", c_int64, _ADDRESS, _NUMBER, _ADDRESS)
draw = _declare("draw", _STATUS, _ADDRESS, _ADDRESS, _NUMBER, c_double, _ADDRESS, is_long=True)
