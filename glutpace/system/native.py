"""Direct calls into C libraries, through cffi. Nothing is loaded until it is first called."""

import ctypes
import sys
from collections.abc import Callable
from types import TracebackType
from typing import Any, cast

# The FFI of cffi's compiled modules. It reads C types itself; `cffi.FFI` takes 30 ms to start.
from _cffi_backend import FFI

from glutpace.errors import GlutpaceError, SetupError

ffi: Any = FFI()

_NO_FUNCTION = 1, 2, 3, ctypes.c_void_p(-1).value  # what some Windows drivers give for NULL


def pyopengl_platform() -> Any:
    """PyOpenGL's libraries. The first call freezes flags such as `OpenGL.ERROR_CHECKING`."""
    try:
        from OpenGL.platform import PLATFORM

        PLATFORM.GL  # noqa: B018  (loads it)
    except (ImportError, AttributeError) as error:
        raise SetupError(f"cannot load OpenGL ({error}); `glutpace doctor` has the fix") from None
    return PLATFORM


def symbol_address(library: ctypes.CDLL | None, name: str) -> int | None:
    symbol = getattr(library, name, None)
    return symbol and ctypes.cast(symbol, ctypes.c_void_p).value


def gl_address(name: str) -> int | None:
    """Where a GL function is. On Windows, those newer than GL 1.1 need a current context."""
    platform = pyopengl_platform()
    if name.startswith("glX"):  # On a Wayland desktop, PyOpenGL 3 loads a library without GLX.
        lookup = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)
        glx = lookup(("glXGetProcAddressARB", ctypes.CDLL("libGL.so.1")))
        return cast("int | None", glx(name.encode()))
    if (address := symbol_address(platform.GL, name)) or sys.platform == "darwin":
        return address  # Apple's library exports all that it has
    address = platform.getExtensionProcedure(name.encode())
    return None if address in _NO_FUNCTION else address


def bind(address: int, result: str, parameters: str) -> Any:
    """The C function at an address. Only 32-bit Windows heeds the convention."""
    return ffi.cast(f"{result}(__stdcall *)({parameters})", address)


def callback(signature: Any, handler: Callable[..., object], fail: Callable[[Any], None]) -> Any:
    """A C function that calls `handler`. Exceptions cannot cross C frames, so they go to `fail`."""

    def on_error(_: object, error: BaseException, traceback: TracebackType | None) -> None:
        fail(error.with_traceback(traceback))

    return ffi.callback(signature, handler, onerror=on_error)


def read_prototypes(lines: str) -> dict[str, tuple[str, str]]:
    """The result type and the parameter list of each function, by name."""
    prototypes = {}
    for line in filter(None, map(str.strip, lines.splitlines())):
        head, _, parameters = line.partition("(")
        result, _, name = head.rpartition(" ")
        prototypes[name] = result, parameters.removesuffix(")")
    return prototypes


class Library:
    """C functions as attributes, from prototypes written one to a line."""

    def __init__(self, find: Callable[[str], int | None], prototypes: str) -> None:
        self._find = find
        self._prototypes = read_prototypes(prototypes)

    def has(self, name: str) -> bool:
        return bool(self._find(name))

    def type_of(self, name: str) -> Any:
        return ffi.typeof(bind(0, *self._prototypes[name]))

    def __getattr__(self, name: str) -> Any:
        if name not in self._prototypes:
            raise AttributeError(name)
        address = self._find(name)
        if not address:
            raise GlutpaceError(f"this system's libraries have no {name}; leave the call out here")
        function = bind(address, *self._prototypes[name])
        setattr(self, name, function)
        return function
