"""Borrowing the program's GL context, and handing it back as it was."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from glutpace.system.libraries import gl
from glutpace.system.native import ffi, pyopengl_platform

pyopengl_platform()

from OpenGL import GL, contextdata  # noqa: E402

T = TypeVar("T")

_PLAIN_STORAGE = {
    GL.GL_UNPACK_ALIGNMENT: 1,
    GL.GL_UNPACK_ROW_LENGTH: 0,
    GL.GL_UNPACK_SKIP_PIXELS: 0,
    GL.GL_UNPACK_SKIP_ROWS: 0,
}
_PLAIN_TRANSFER = {
    **dict.fromkeys([GL.GL_RED_SCALE, GL.GL_GREEN_SCALE, GL.GL_BLUE_SCALE], 1.0),
    **dict.fromkeys([GL.GL_RED_BIAS, GL.GL_GREEN_BIAS, GL.GL_BLUE_BIAS, GL.GL_MAP_COLOR], 0.0),
}
_level = ffi.new("float *")


class Profile(NamedTuple):
    version: tuple[int, int]
    is_legacy: bool  # it has glBegin, display lists and the like


def current_profile() -> Profile:
    major, minor, *_ = map(int, re.findall(rb"\d+", ffi.string(gl.glGetString(GL.GL_VERSION))))
    version = major, minor
    if version >= (3, 2):
        is_core = gl.integer(GL.GL_CONTEXT_PROFILE_MASK) & GL.GL_CONTEXT_CORE_PROFILE_BIT
    elif version == (3, 1):
        indices = range(gl.integer(GL.GL_NUM_EXTENSIONS))
        names = (ffi.string(gl.glGetStringi(GL.GL_EXTENSIONS, index)) for index in indices)
        is_core = b"GL_ARB_compatibility" not in names
    else:
        flags = gl.integer(GL.GL_CONTEXT_FLAGS) if version == (3, 0) else 0
        is_core = flags & GL.GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT
    return Profile(version, not is_core)


def per_context(kind: type[T]) -> T:
    """The current context's one instance of a class. The loop forgets it with the context."""
    instance: T | None = contextdata.getValue(kind)
    if instance is None:
        contextdata.setValue(kind, instance := kind())
    return instance


def new_name(generate: Callable[[int, Any], None]) -> int:
    generate(1, name := ffi.new("unsigned *"))
    return int(name[0])


class Overrides:
    """Changes to GL state that last as long as a `with` block.

    The attribute stack would be simpler, but it may be full, and a core profile has none.
    """

    def __enter__(self) -> "Overrides":
        self._undo: list[tuple[Callable[..., None], Sequence[float]]] = []
        return self

    def __exit__(self, *_: object) -> None:
        for setter, arguments in reversed(self._undo):
            setter(*arguments)

    def afterwards(self, setter: Callable[..., None], *arguments: float) -> None:
        self._undo.append((setter, arguments))

    def set(
        self, setter: Callable[..., None], now: Sequence[float], wanted: Sequence[float]
    ) -> None:
        if now != wanted:
            setter(*wanted)
            self._undo.append((setter, now))

    def keep_texture_binding(self) -> None:
        self.afterwards(gl.glBindTexture, GL.GL_TEXTURE_2D, gl.integer(GL.GL_TEXTURE_BINDING_2D))

    def unpack_plainly(self, profile: Profile) -> None:
        """Has texture uploads take tightly packed bytes from memory, as they are."""
        target, bound = GL.GL_PIXEL_UNPACK_BUFFER, gl.integer(GL.GL_PIXEL_UNPACK_BUFFER_BINDING)
        self.set(gl.glBindBuffer, (target, bound), (target, 0))
        for name, value in _PLAIN_STORAGE.items():
            self.set(gl.glPixelStorei, (name, gl.integer(name)), (name, value))
        if profile.is_legacy:
            for name, level in _PLAIN_TRANSFER.items():
                gl.glGetFloatv(name, _level)
                self.set(gl.glPixelTransferf, (name, _level[0]), (name, level))
