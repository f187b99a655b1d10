"""`glutpace.install`: what `glutpace run` does, from inside the program."""

import math
import os
import sys
from numbers import Real
from typing import Literal

from glutpace.api import controls
from glutpace.api.adoption import adopt, has_started_plain_glut
from glutpace.api.state import loop
from glutpace.cli.children import is_importing_main, the_supervisor
from glutpace.cli.options import checked_drawing_time
from glutpace.cli.settings import Settings
from glutpace.errors import GlutpaceError
from glutpace.files import StrPath
from glutpace.loop.buffers import Mode, checked_mode
from glutpace.timing.units import checked_fps

_VSYNC: dict[object, Literal["on", "off"]] = {True: "on", False: "off", "on": "on", "off": "off"}


def install(
    fps: float | Literal["monitor"] | None = None,
    *,
    adaptive: bool | None = None,
    vsync: bool | Literal["on", "off"] | None = None,
    buffer: Mode | None = None,
    draw_ms: float | None = None,
    hud: bool | None = None,
    log: StrPath | None = None,
    seconds: float | None = None,
    headless: bool | None = None,
    no_hotkeys: bool | None = None,
) -> None:
    """Runs the rest of this PyOpenGL program on glutpace. Call it before `glutInit`.

    The keywords are the options of `glutpace run`.
    """
    if vsync is not None and vsync not in _VSYNC:
        raise ValueError(f"{vsync!r} will not do for vsync: give True or False")
    if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
        raise ValueError(f"{seconds!r} will not do for seconds: give a number above 0")
    settings = Settings(
        fps=fps if fps is None or fps == "monitor" else checked_fps(fps),
        adaptive=adaptive,
        vsync=_VSYNC.get(vsync),
        buffer=None if buffer is None else checked_mode(buffer),
        draw_ms=None if draw_ms is None else checked_drawing_time(draw_ms),
        hud=hud,
        no_hotkeys=no_hotkeys,
        log=None if log is None else os.fspath(log),
        seconds=seconds,
        headless=headless or None,
    )
    if has_started_plain_glut():
        raise GlutpaceError(
            "PyOpenGL's own GLUT has started already: call glutpace.install() before glutInit"
            " (in a notebook, restart the kernel first)"
        )
    adopt(as_legacy=True)
    # A capture has no use for a log or a limit in real time, and a child has its parent's.
    if _is_captured() or is_importing_main():
        settings.without(controls.pinned).apply()
    else:
        the_supervisor().add(settings, lambda: sys.argv)


def _is_captured() -> bool:
    virtual = sys.modules.get("glutpace.backend.virtual")
    return bool(virtual and isinstance(loop.backend, virtual.Virtual))
