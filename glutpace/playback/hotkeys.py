"""Shift with a function key: the cap, buffering, pause, single step, slow motion, the overlay."""

from collections.abc import Callable

from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.playback.pause import Playback
from glutpace.system.enums import GLUT

CAPS = 15, 30, 60, 120  # then uncapped


class HotKeys(Observer):
    def __init__(self, loop: Loop) -> None:
        self._enabled = True
        self._loop = loop
        self._hud: Observer | None = None
        self._held: set[int] = set()
        playback = Playback(loop)
        self._actions: dict[int, Callable[[], None]] = {  # by the function key's number
            1: self._next_cap,
            3: self._switch_buffering,
            5: playback.toggle_pause,
            6: playback.step,
            7: playback.toggle_slow_motion,
            12: lambda: self.show_hud(not self.hud_shown()),
        }
        loop.observe(self)

    def enable(self, on: bool) -> None:
        if on != self._enabled:
            self._enabled = on
            self._refresh_hud()

    def hud_shown(self) -> bool:
        return self._hud in self._loop.observers

    def show_hud(self, on: bool) -> None:
        if on == self.hud_shown():
            return
        if not self._hud:
            from glutpace.hud.overlay import Hud

            self._hud = Hud(self._loop, lambda: self._enabled)
        (self._loop.observe if on else self._loop.observers.remove)(self._hud)
        self._loop.refresh_soon()

    def takes_key(self, key: int, is_down: bool) -> bool:
        if not is_down:  # Shift may be up by now
            was_taken = key in self._held
            self._held.discard(key)
            return was_taken
        is_ours = self._enabled and key in self._actions
        if not (is_ours and self._loop.backend.glut.glutGetModifiers() == GLUT.ACTIVE_SHIFT):
            return False
        self._held.add(key)
        self._actions[key]()
        self._refresh_hud()
        return True

    def _refresh_hud(self) -> None:
        if self.hud_shown():
            self._loop.refresh_soon()

    def _next_cap(self) -> None:
        cap = self._loop.cap
        self._loop.set_fps(next((fps for fps in CAPS if fps > cap.fps), 0), cap.adaptive)

    def _switch_buffering(self) -> None:
        if window := self._loop.windows.current():
            is_double = window.buffers.mode == "double"
            self._loop.presenter.switch(window, "single" if is_double else "double")
