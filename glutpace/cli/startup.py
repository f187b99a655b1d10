"""Keeps the launch nearly as quick as plain Python's."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """For imports, which make thousands of classes and functions, none of them garbage."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Freezing and thawing moves the new objects to the oldest generation, so that the next
        # collection does not scan them. It would also thaw any that the program had frozen.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
