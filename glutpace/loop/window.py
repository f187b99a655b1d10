"""A GLUT window, and what the loop knows about it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Literal

from glutpace.backend import Backend
from glutpace.errors import Site
from glutpace.loop.buffers import Buffers
from glutpace.timing.governor import Governor
from glutpace.timing.stats import FrameTimes
from glutpace.timing.surface import Surface

Callback = Callable[..., object]


class State(Enum):
    """Where a window is in its life. Only `lifecycle` changes it."""

    OPEN = auto()
    CLOSING = auto()  # gone for the program, until GLUT can safely be told to destroy it
    RELEASED = auto()  # GLUT destroys it at the end of this pass
    NOTIFYING = auto()  # its close callback is running, and may use it
    PARKED = auto()  # hidden until the end, because an open window shares its context
    FAILED = auto()  # made without a context, so the program never saw it
    GONE = auto()


class Window(Surface):
    def __init__(
        self,
        backend: Backend,
        number: int,
        parent: "Window | None",
        buffers: Buffers,
        governor: Governor,
        display: Callable[["Window"], None],
    ) -> None:
        super().__init__(governor)
        self.number, self.parent, self.buffers = number, parent, buffers
        self.state, self.is_open = State.OPEN, True
        self.game_mode: Literal["real", "imitated"] | None = None
        self.times = FrameTimes()
        self.callbacks: dict[str, Callback] = {}
        self.data: object = None  # the program's, for glutSetWindowData
        self.context: object = None  # PyOpenGL's name for it
        self.visible = False
        self.is_offscreen = False  # hidden by the program, which may be drawing a batch of images
        self._backend, self._display = backend, display
        self._has_gpu: bool | None = None

        self.swaps = True  # how the next frame is to be shown
        self.shown_size = buffers.size
        self.has_swapped = False  # only one that asked for two buffers can
        self.is_plain = False  # it swaps, and still has two: clears and flushes mean nothing
        self.has_drawn = False  # since its last frame
        self.cleared_at: Site | None = None  # since its last frame
        self.flushed_at: Site | None = None  # since its last frame or clear

    @property
    def lineage(self) -> list["Window"]:
        """This window, its parent, and so on."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def keeps_picture(self) -> bool:
        """Its program may draw on top of the last frame, as one buffer allows."""
        return not self.has_swapped

    @property
    def has_gpu(self) -> bool:
        # `cached_property` would slow every other attribute of a window, by making its `__dict__`.
        if self._has_gpu is None:
            self._has_gpu = not self._backend.gl.is_software()
        return self._has_gpu

    def forget_drawing(self) -> None:
        self.has_drawn, self.cleared_at, self.flushed_at = False, None, None

    @contextmanager
    def made_current(self) -> Iterator[None]:
        glut = self._backend.glut
        previous = glut.glutGetWindow()
        glut.glutSetWindow(self.number)
        try:
            yield
        finally:
            if previous and not (previous == self.number and self.state is State.GONE):
                glut.glutSetWindow(previous)

    def display(self) -> None:
        if self.visible:
            self._display(self)

    def finish(self) -> None:
        self._backend.gl.glFinish()

    def claim_buffer(self) -> None:
        # Mesa looks for a free back buffer in any clear, even one of nothing.
        if self.swaps and self.buffers.is_target():
            self._backend.gl.glClear(0)

    def flip(self) -> None:
        self._backend.flip(self.swaps)
