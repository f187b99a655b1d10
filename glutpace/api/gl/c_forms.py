"""The few functions whose C form differs from PyOpenGL's in more than its pointers."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache, cached_property, wraps
from importlib import import_module
from typing import Any

from glutpace.api.c_values import c_string
from glutpace.api.gl import fast, pointers, table
from glutpace.api.gl.base import (
    GL,
    ORIGINALS,
    PLATFORM,
    arrays,
    c_function,
    contextdata,
    declaration,
)
from glutpace.system.libraries import gl

Function = Callable[..., Any]

# By render mode: where PyOpenGL keeps the buffer that GL writes to, and the type of its values.
_BUFFERS: dict[int, tuple[int, Any]] = {
    GL.GL_SELECT: (GL.GL_SELECTION_BUFFER_POINTER, ctypes.c_uint),
    GL.GL_FEEDBACK: (GL.GL_FEEDBACK_BUFFER_POINTER, ctypes.c_float),
}
_callbacks: dict[object, Any] = {}  # They must live as long as GLU may call them.


class Hits(int):
    """glRenderMode's result for a program's own buffer: C's count, and PyOpenGL's list as well."""

    parse: Callable[[], list[Any]]

    @cached_property
    def records(self) -> list[Any]:
        return self.parse()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: Any) -> Any:
        return self.records[index]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.records, name)


def _into_own_buffer(name: str, mode: int, count: int) -> Function:
    """GL writes to a buffer of PyOpenGL's, which glRenderMode copies to the program's."""
    original, element = ORIGINALS[name], _BUFFERS[mode][1]

    def function(*args: Any, buffer: Any = None, **named: Any) -> Any:
        buffer = args[count] if len(args) > count else buffer
        numbers = args[:count]
        if not pointers.can_store(buffer):
            return original(*numbers, buffer=buffer, **named)
        size, room = numbers[0] if numbers else named["size"], pointers.measured(buffer, element)[1]
        if room is not None and room < size:
            raise ValueError(f"{name} is told of room for {size} values, but the array has {room}")
        contextdata.setValue(("glutpace", mode), (original(*numbers, **named), buffer))
        return buffer

    return wraps(original)(function)


@cache
def _c_render_mode() -> Any:
    return c_function(declaration(ORIGINALS["glRenderMode"]))


def glRenderMode(newMode: int) -> Any:
    mode = gl.integer(GL.GL_RENDER_MODE)
    written, target = contextdata.getValue(("glutpace", mode)) or (None, None)
    if written is None or written is not contextdata.getValue(_BUFFERS[mode][0]):
        return ORIGINALS["glRenderMode"](newMode)
    hits = Hits(_c_render_mode()(newMode))
    copy = (_BUFFERS[mode][1] * len(written)).from_buffer_copy(written)
    is_count_of_values = mode == GL.GL_FEEDBACK and hits >= 0
    pointers.store("glRenderMode", copy, int(hits) if is_count_of_values else len(copy), target)
    parse = import_module("OpenGL.GL.feedback").parseFeedback
    if mode == GL.GL_SELECT:
        parse = import_module("OpenGL.GL.selection").GLSelectRecord.fromArray
    count = int(hits)
    hits.parse = lambda: parse(copy, count)
    return hits


def _shader_source(original: Function) -> Function:
    def function(shader: Any, *args: Any, **named: Any) -> Any:
        if len(args) >= 3:
            count, strings, sizes = args[:3]
            strings = [strings] if isinstance(strings, str | bytes) else strings
            texts = [c_string(strings[index]) for index in range(count)]
            if sizes:
                texts = [t if sizes[i] < 0 else t[: sizes[i]] for i, t in enumerate(texts)]
            args = (texts,)
        return original(shader, *args, **named)

    return wraps(original, updated=())(function)


def _required_parameters(function: Function) -> int:
    from inspect import signature  # It takes long to import, and few programs tessellate.

    parameters = signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def glu_functions(glu: dict[str, Any]) -> dict[str, Function]:
    """`glu` holds PyOpenGL's own names."""

    def gluTessVertex(tess: Any, location: Any, data: Any = None) -> Any:
        location, size = pointers.measured(location, ctypes.c_double)
        if size is not None and size > 3:
            location = pointers.numbers_in(location)[:3]
        return glu["gluTessVertex"](tess, location, data)

    def gluTessCallback(tess: Any, which: int, function: Any) -> Any:
        if function is None or (isinstance(function, int) and function == 0):
            return tess.CALLBACK_FUNCTION_REGISTRARS[which](
                tess, which, tess.CALLBACK_TYPES[which]()
            )
        c_count = {glu["GLU_TESS_COMBINE"]: 4, glu["GLU_TESS_COMBINE_DATA"]: 5}.get(which)
        if not c_count or _required_parameters(function) != c_count:
            return glu["gluTessCallback"](tess, which, function)

        def combine(coords: Any, vertices: Any, weights: Any, *polygon: Any) -> Any:
            function(coords, vertices, weights, out := [None], *polygon)
            return out[0]

        return glu["gluTessCallback"](tess, which, combine)

    def gluQuadricCallback(
        quadric: Any, which: int = glu["GLU_ERROR"], function: Any = None
    ) -> Any:
        kind = glu["GLUQuadric"].CALLBACK_TYPES[glu["GLU_ERROR"]]
        callback = _callbacks.setdefault(function, kind(function) if function else kind())
        # PyOpenGL 3's own function cannot take the pointer that its gluNewQuadric gives.
        register = PLATFORM.functionTypeFor(PLATFORM.GLU)(
            None, ctypes.c_void_p, ctypes.c_uint, kind
        )
        register(("gluQuadricCallback", PLATFORM.GLU))(quadric, which, callback)

    return {f.__name__: f for f in (gluTessVertex, gluTessCallback, gluQuadricCallback)}


def _typed_pointer(name: str, gl_type: int, usual_size: int | None) -> Function:
    kind = arrays.GL_CONSTANT_TO_ARRAY_TYPE[gl_type]

    def function(pointer: Any) -> Any:
        array = kind.asArray(pointer)
        size = [] if usual_size is None else [usual_size if array is None else kind.unitSize(array)]
        return fast.FUNCTIONS[name](*size, gl_type, 0, array)

    function.__name__ = name
    return function


def _typed_draw(gl_type: int) -> Function:
    kind = arrays.GL_CONSTANT_TO_ARRAY_TYPE[gl_type]

    def glDrawElements(mode: Any, indices: Any) -> Any:
        array = kind.asArray(indices)
        fast.FUNCTIONS["glDrawElements"](mode, kind.arraySize(array), gl_type, array)
        return array

    return glDrawElements


# glVertexPointerf(array) and its kin go through the C forms, so that their arrays are checked too.
_POINTERS = import_module("OpenGL.GL.pointers").POINTER_FUNCTION_DATA
TYPED_SPELLINGS = {
    name: _typed_pointer(c_form.__name__, gl_type, usual_size)
    for name, c_form, gl_type, *_, usual_size in _POINTERS
    if c_form.__name__ in table.VERTEX_ARRAYS
} | {
    "glDrawElementsub": _typed_draw(GL.GL_UNSIGNED_BYTE),
    "glDrawElementsus": _typed_draw(GL.GL_UNSIGNED_SHORT),
    "glDrawElementsui": _typed_draw(GL.GL_UNSIGNED_INT),
}
GL_FUNCTIONS = {
    "glSelectBuffer": _into_own_buffer("glSelectBuffer", GL.GL_SELECT, 1),
    "glFeedbackBuffer": _into_own_buffer("glFeedbackBuffer", GL.GL_FEEDBACK, 2),
    "glRenderMode": glRenderMode,
    "glShaderSource": _shader_source(ORIGINALS["glShaderSource"]),
}
