"""Keeps the parts that a test declares from outliving it."""

from contextlib import contextmanager

from motefx.engine import Behavior, Counter, Zone


@contextmanager
def only_built_in_parts():
    """Hides other tests' plug-ins, and forgets those declared inside the block."""
    before = {family: dict(family.types) for family in (Behavior, Counter, Zone)}
    for family, types in before.items():
        for name, part in types.items():
            if not part.__module__.startswith("motefx."):
                del family.types[name]
    try:
        yield
    finally:
        for family, types in before.items():
            family.types.clear()
            family.types.update(types)
