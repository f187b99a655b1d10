"""Even frame pacing for GLUT programs. Importing this package loads neither OpenGL nor NumPy."""

import sys

from glutpace.own_modules import allow_own_modules

allow_own_modules(sys.path[0] if sys.path else "")  # It comes before any import that could clash.

from importlib import import_module  # noqa: E402
from typing import TYPE_CHECKING  # noqa: E402

__version__ = "0.2.0"

if TYPE_CHECKING:
    from glutpace.api.controls import (
        get_buffering,
        get_draw_ms,
        hud_shown,
        on_tick,
        set_buffering,
        set_draw_ms,
        set_fps,
        set_hotkeys,
        set_vsync,
        show_hud,
        stats,
        tick_fraction,
    )
    from glutpace.api.gl.error_policy import set_gl_errors
    from glutpace.cli.install import install
    from glutpace.errors import GlutpaceError, GlutpaceWarning
    from glutpace.pacer import Pacer
    from glutpace.text.draw import draw_text
    from glutpace.trackball import Trackball

__all__ = [
    "GlutpaceError",
    "GlutpaceWarning",
    "Pacer",
    "Trackball",
    "draw_text",
    "get_buffering",
    "get_draw_ms",
    "hud_shown",
    "install",
    "on_tick",
    "set_buffering",
    "set_draw_ms",
    "set_fps",
    "set_gl_errors",
    "set_hotkeys",
    "set_vsync",
    "show_hud",
    "stats",
    "tick_fraction",
]

_HOMES = {
    "GlutpaceError": "errors",
    "GlutpaceWarning": "errors",
    "Pacer": "pacer",
    "Trackball": "trackball",
    "draw_text": "text.draw",
    "install": "cli.install",
    "set_gl_errors": "api.gl.error_policy",
}

if not TYPE_CHECKING:  # or a checker would take any name for a real one

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'glutpace' has no attribute {name!r}")
        home = import_module(f"glutpace.{_HOMES.get(name, 'api.controls')}")
        value = getattr(home, name)
        if name.startswith(("set_", "show_", "on_")):
            value = import_module("glutpace.api.adoption").adopting(value)
        return globals().setdefault(name, value)

    def __dir__() -> list[str]:
        return __all__
