"""Shift with a function key: the cap, buffering, slow drawing, pause and step, the overlay."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from glutpace.hud.figures import roughly
from glutpace.loop.loop import Loop
from glutpace.loop.observer import Observer
from glutpace.playback.pause import Playback
from glutpace.playback.speed import CapSteps, Setting
from glutpace.playback.vsync import VsyncOverride
from glutpace.system.enums import GLUT

if TYPE_CHECKING:
    from glutpace.hud.notice import Notice
    from glutpace.playback.slow_drawing import SlowDrawing


class HotKeys:
    def __init__(self, loop: Loop, vsync: VsyncOverride) -> None:
        self.chosen_cap: Setting | None = None  # with the keys, if it is not the starting one
        self.enabled = True
        self._loop, self._vsync = loop, vsync
        self._hud: Observer | None = None
        self._notice: Notice | None = None
        self._caps = CapSteps(loop.cap.setting, loop.cap.fps)
        self._held: set[int] = set()
        self._playback = playback = Playback(loop)
        self._actions: dict[int, Callable[[], None]] = {  # by the function key's number
            1: lambda: self._change_cap(self._caps.cycle(loop.cap.fps)),
            3: self._switch_buffering,
            4: self._next_drawing_time,
            5: playback.toggle_pause,
            6: playback.step,
            7: playback.toggle_slow_motion,
            8: lambda: self._change_cap(self._caps.slower(loop.cap.fps, self._running_fps())),
            9: lambda: self._change_cap(self._caps.faster(loop.cap.fps)),
            12: lambda: self.show_hud(not self.hud_shown()),
        }
        loop.events.filter_keys(self._takes_key)

    @cached_property
    def slow_drawing(self) -> "SlowDrawing":
        from glutpace.playback.slow_drawing import SlowDrawing  # which few programs need

        return SlowDrawing(self._loop, self._playback)

    @property
    def starting_cap(self) -> Setting:
        return self._caps.start

    def start_from_present_cap(self) -> None:
        """For when the cap has been set by other means than the keys."""
        self._caps, self.chosen_cap = CapSteps(self._loop.cap.setting, self._loop.cap.fps), None

    def enable(self, on: bool) -> None:
        if on != self.enabled:
            self.enabled = on
            self._refresh_hud()

    def hud_shown(self) -> bool:
        return self._hud in self._loop.observers

    def show_hud(self, on: bool) -> None:
        if on == self.hud_shown():
            return
        if not self._hud:
            from glutpace.hud.overlay import Hud

            self._hud = Hud(self._loop, lambda: self.enabled)
        (self._loop.observe if on else self._loop.observers.remove)(self._hud)
        self._loop.refresh_soon()

    def _takes_key(self, key: int, is_down: bool) -> bool:
        if not is_down:  # Shift may be up by now
            was_taken = key in self._held
            self._held.discard(key)
            return was_taken
        is_ours = self.enabled and key in self._actions
        if not (is_ours and self._loop.backend.glut.glutGetModifiers() == GLUT.ACTIVE_SHIFT):
            return False
        self._held.add(key)
        if self._loop.cap.setting == "monitor":  # whose rate is known only once there is a window
            self.start_from_present_cap()
        if self._notice:
            self._notice.hide()
        self._actions[key]()
        self._refresh_hud()
        return True

    def _refresh_hud(self) -> None:
        if self.hud_shown():
            self._loop.refresh_soon()

    def _announce(self, title: str, detail: str = "") -> None:
        from glutpace.hud.notice import Notice

        self._notice = Notice(self._loop, title, detail)

    def _running_fps(self) -> float:
        return self._loop.busiest_history().fps(self._loop.clock.source.now_ns())

    def _change_cap(self, setting: Setting) -> None:
        loop, is_start = self._loop, setting == self._caps.start
        self.chosen_cap = None if is_start else setting
        loop.set_fps(setting, loop.cap.adaptive)
        if setting == "monitor" or (is_start and not setting):
            self._vsync.want(0)
        else:
            self._vsync.want(setting or math.inf)  # or the last step up would be a step down
        busiest = max(loop.windows.live, key=lambda window: window.times.frames)
        could_run = roughly(busiest.governor.could_run_fps)
        title = f"Cap: {loop.cap.fps:.5g} fps" if setting else "No cap"
        self._announce(title, could_run and f"could run at about {could_run}")

    def _next_drawing_time(self) -> None:
        self.slow_drawing.cycle()
        ms = self.slow_drawing.ms
        self._announce(f"Drawing over {ms:,g} ms" if ms else "Drawing at full speed")

    def _switch_buffering(self) -> None:
        if window := self._loop.windows.current():
            is_double = window.buffers.mode == "double"
            self._loop.presenter.switch(window, "single" if is_double else "double")
