"""Acts on modules as they are imported, and keeps importing them quick."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Load = Callable[[Callable[[ModuleType], None], ModuleType], None]


class _Loader:
    def __init__(self, loader: Any, load: Load) -> None:
        self._loader, self._load = loader, load

    def exec_module(self, module: ModuleType) -> None:
        self._load(self._loader.exec_module, module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)


class _Finder:
    """Leaves the finding to the finders that follow it."""

    def __init__(
        self, is_wanted: Callable[[str], object], on_found: Callable[[ModuleSpec], None]
    ) -> None:
        self._is_wanted, self._on_found = is_wanted, on_found

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if self._is_wanted(name):
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                    self._on_found(spec)
                    return spec
        return None


def before_imports(
    is_wanted: Callable[[str], object], listener: Callable[[ModuleSpec], None]
) -> None:
    """Has `listener` called when a wanted module has been found, and is about to be loaded."""
    sys.meta_path.insert(0, _Finder(is_wanted, listener))


def wrap_imports(is_wanted: Callable[[str], object], load: Load) -> None:
    """Has `load(run, module)` called for each wanted module. It must call `run(module)`."""

    def wrap(spec: ModuleSpec) -> None:
        spec.loader = spec.loader and _Loader(spec.loader, load)  # type: ignore[assignment]

    before_imports(is_wanted, wrap)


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
