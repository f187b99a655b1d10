"""Takes a quarter off the import of PyOpenGL 3, which makes 2,000 classes, one for each function.

With patches.py, this is all that glutpace changes in PyOpenGL. It is apart because it comes first.
"""

import ctypes
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import Any


def _defer_function_classes() -> None:
    """A function needs a class of its own only once it is loaded, to keep the C function in."""
    platform = import_module("OpenGL.platform")
    base: Any = import_module("OpenGL.platform.baseplatform")._NullFunctionPointer
    declare_with_class = platform.PLATFORM.nullFunction

    class Unloaded(base):  # type: ignore[misc]
        def load(self) -> Any:
            self.__class__ = type(self.__name__, (base,), {})
            return self.load()

    def declare(
        functionName: str,
        dll: Any,
        resultType: Any = ctypes.c_int,
        argTypes: Any = (),
        doc: str | None = None,
        argNames: Any = (),
        extension: str | None = None,
        deprecated: bool = False,
        module: str | None = None,
        **rest: Any,
    ) -> Any:
        signature = functionName, dll, resultType, argTypes
        if deprecated:
            return declare_with_class(*signature, doc, argNames, extension, True, module, **rest)
        function = Unloaded(*signature, argNames, extension=extension, doc=doc, **rest)
        function.__doc__ = doc
        return function

    for owner in platform, platform.PLATFORM:
        vars(owner).update(nullFunction=declare)


def _share_wrapper_class() -> None:
    """A wrapper's own class holds only its docstring."""
    module = import_module("OpenGL.wrapper")
    members = {"__doc__": property(attrgetter("wrappedOperation.__doc__"))}
    shared = type("Wrapper", (module.Wrapper,), members | {"__slots__": ("wrappedOperation",)})

    def wrapper(function: Any) -> Any:
        return function if isinstance(function, module.Wrapper) else shared(function)

    vars(module).update(wrapper=wrapper)


@cache
def prepare_quick_import() -> None:
    """Before `OpenGL.GL` is imported."""
    if import_module("OpenGL.version").__version__.startswith("3."):
        _defer_function_classes()
        _share_wrapper_class()
