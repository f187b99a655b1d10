"""What a run is asked to do, by a command's options or by the keywords of `install`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from glutpace.api import controls
from glutpace.api.state import loop
from glutpace.loop.buffers import Mode
from glutpace.timing.governor import DEFAULT_FPS

if TYPE_CHECKING:
    from glutpace.cli.options import Options


class Settings(NamedTuple):
    """None stands for an option that was not given."""

    fps: float | Literal["monitor"] | None = None
    adaptive: bool | None = None
    vsync: Literal["on", "off"] | None = None
    buffer: Mode | None = None
    draw_ms: float | None = None
    hud: bool | None = None
    no_hotkeys: bool | None = None
    log: str | None = None
    seconds: float | None = None
    headless: bool | None = None

    @classmethod
    def from_options(cls, options: "Options") -> "Settings":
        values = (getattr(options, name, None) for name in cls._fields)
        return cls._make(None if value is False else value for value in values)

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value is not None}

    def without(self, names: Iterable[str]) -> "Settings":
        return self._replace(**dict.fromkeys(names))

    def apply(self) -> None:
        """Sets what the program could set itself. That leaves the log, time limit and display."""
        if self.fps is not None or self.adaptive is not None:
            fps = loop.cap.setting if self.fps is None else self.fps
            controls.set_fps(fps, loop.cap.adaptive if self.adaptive is None else self.adaptive)
        if self.vsync:
            controls.set_vsync(self.vsync == "on")
        if self.buffer:
            controls.set_buffering(self.buffer)
        if self.draw_ms is not None:
            controls.set_draw_ms(self.draw_ms)
        if self.hud is not None:
            controls.show_hud(self.hud)
        if self.no_hotkeys is not None:
            controls.set_hotkeys(not self.no_hotkeys)


DEFAULTS = Settings(fps=DEFAULT_FPS, adaptive=False, draw_ms=0, hud=False, no_hotkeys=False)


def apply_picture_options(options: "Options") -> None:
    """They win over the calls that the program makes before its loop starts."""
    settings = Settings.from_options(options)
    settings.apply()
    controls.pinned.update(settings.given())
