"""The functions that glutpace adds to GLUT."""

from collections.abc import Callable
from typing import Literal

from glutpace.api.state import current_window, hot_keys, inside_begin, loop, needed_window, vsync
from glutpace.loop.buffers import Mode, checked_mode
from glutpace.timing.stats import Stats
from glutpace.timing.ticks import Ticker
from glutpace.timing.units import checked_fps

pinned: set[str] = set()  # settings from the command line, which win over start-up calls


def _is_free(setting: str) -> bool:
    return loop.has_started or setting not in pinned


def set_fps(fps: float | Literal["monitor"], adaptive: bool = False) -> None:
    """Caps each window's frame rate: 0 is uncapped, and "monitor" is the refresh rate.

    With `adaptive`, a window that cannot hold the cap steps down to a rate that it can.
    """
    rate = fps if fps == "monitor" else checked_fps(fps)
    rate = rate if _is_free("fps") else loop.cap.setting
    is_new = rate != loop.cap.setting
    loop.set_fps(rate, adaptive if _is_free("adaptive") else loop.cap.adaptive)
    vsync.want(0 if rate == "monitor" else rate)
    if is_new:
        hot_keys.start_from_present_cap()


def set_buffering(mode: Mode) -> None:
    """Gives the current window one buffer or two; before there is a window, every window."""
    mode = checked_mode(mode)
    if not _is_free("buffer"):
        return
    if window := current_window():
        loop.presenter.switch(window, mode, inside_begin())
    else:
        loop.windows.forced_mode = mode


def get_buffering() -> Mode:
    return needed_window("get_buffering").buffers.mode


def set_vsync(on: bool) -> None:
    """Makes swaps wait for the monitor's refresh, or not, in every window."""
    if _is_free("vsync"):
        vsync.choose(bool(on))


def set_draw_ms(ms: float) -> None:
    """Stretches each frame's drawing over this long, so that it can be watched. 0 is off."""
    if _is_free("draw_ms"):
        hot_keys.slow_drawing.set_ms(ms)


def get_draw_ms() -> float:
    return hot_keys.slow_drawing.ms


def on_tick(update: Callable[[float], object], rate: float) -> Ticker:
    """Calls `update(dt)` `rate` times a second, and keeps frames coming to the current window."""
    if not callable(update):
        raise TypeError(f"on_tick takes a function of dt first, then the rate; not {update!r}")
    return loop.on_tick(update, rate)


def tick_fraction() -> float:
    """How far, 0 to 1, the frame being drawn lies between two ticks of the oldest `on_tick`."""
    tickers = loop.scheduler.ticks.tickers
    return tickers[0].fraction if tickers else 1.0


def stats() -> Stats:
    """Of the current window; once it has closed, of the window that showed the most frames."""
    window, ticks = current_window(), loop.scheduler.ticks
    times = window.times if window else loop.busiest_history()
    cap_fps = window.governor.fps if window else loop.cap.fps
    return times.snapshot(loop.clock.source.now_ns(), cap_fps, ticks.done, ticks.dropped)


def show_hud(on: bool = True) -> None:
    """Shows or hides the overlay."""
    if _is_free("hud"):
        hot_keys.show_hud(bool(on))


def hud_shown() -> bool:
    return hot_keys.hud_shown()


def set_hotkeys(on: bool) -> None:
    """Off, Shift with a function key goes to the program."""
    if _is_free("no_hotkeys"):
        hot_keys.enable(bool(on))
