"""Counts primitives for the presenter, and cuts long runs of them so that slow drawing can show.

A glBegin block or a glDrawArrays call of separate points, lines, triangles or quads draws the same
in pieces. Anything else, such as a strip or a display list, counts as one primitive.
"""

from collections.abc import Callable
from typing import Any

from glutpace.api.c_values import c_int
from glutpace.api.gl import fast, table
from glutpace.api.gl.base import GL
from glutpace.api.gl.template import Function
from glutpace.loop.presenter import Presenter

_CORNERS = {GL.GL_POINTS: 1, GL.GL_LINES: 2, GL.GL_TRIANGLES: 3, GL.GL_QUADS: 4}
_VERTEX_CALLS = [name for name, family in table.PER_VERTEX.items() if family == "glVertex"]


class Primitives:
    def __init__(self, presenter: Presenter, report: Callable[[int], None]) -> None:
        """`report` is given the number of primitives drawn since its last call."""
        self._presenter, self._report = presenter, report
        self._is_cutting = False
        self._unreported = 0
        self._mode = self._corners = self._vertices = self._piece_vertices = 0

    def watch(self, on: bool) -> None:
        fast.call_between_primitives(self._completed if on else None)
        if self._is_cutting != (self._presenter.stretcher is not None):
            self._is_cutting = not self._is_cutting
            calls: dict[str, Function] = dict.fromkeys(_VERTEX_CALLS, self._vertex)
            calls |= {"glBegin": self._begin, "glDrawArrays": self._draw_arrays}
            for name, call in calls.items():
                fast.divert(name, call if self._is_cutting else None)

    def _completed(self) -> None:
        self._unreported += max(self._vertices // self._corners, 1) if self._corners else 1
        self._corners = self._piece_vertices = 0
        if self._unreported >= self._presenter.batch:
            count, self._unreported = self._unreported, 0
            self._report(count)

    def _start(self, mode: Any) -> None:
        self._mode, self._vertices = mode, 0
        self._corners = _CORNERS.get(mode, 0) if isinstance(mode, int) else 0
        self._piece_vertices = self._corners * self._presenter.batch

    def _begin(self, plain: Function, mode: Any, *spare: object) -> None:
        plain(mode, *spare)
        self._start(mode)

    def _vertex(self, plain: Function, *arguments: object, **named: object) -> None:
        if self._vertices == self._piece_vertices != 0:
            fast.FUNCTIONS["glEnd"]()
            fast.FUNCTIONS["glBegin"](self._mode)
        plain(*arguments, **named)
        self._vertices += 1

    def _draw_arrays(self, plain: Function, mode: Any, first: Any, count: Any, *_: object) -> None:
        first, count = c_int(first), c_int(count)
        while True:
            self._start(mode)
            self._vertices = piece = min(self._piece_vertices or count, count)
            plain(mode, first, piece)
            first, count = first + piece, count - piece
            if not count:
                return
