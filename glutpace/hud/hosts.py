"""Which windows get panels, and how they get there."""

from glutpace.hud.panel import Panel
from glutpace.loop.window import Window


def _area(window: Window) -> int:
    return window.buffers.size[0] * window.buffers.size[1] if window.visible else 0


def is_host(window: Window, live: list[Window]) -> bool:
    """A window and its subwindows share their panels, on whichever has the most room."""
    if window.buffers.is_compiling():
        return False
    if len(live) == 1:
        return True

    def uncovered_px(one: Window) -> int:
        return _area(one) - sum(_area(child) for child in live if child.parent is one)

    family = [other for other in live if other.lineage[-1] is window.lineage[-1]]
    return window is max(family, key=uncovered_px, default=None)


def show(panel: Panel, window: Window, x: int, y: int) -> None:
    """Covers the window from this bottom left corner, until the frame has been shown."""
    # Importing PyOpenGL freezes flags such as ERROR_CHECKING, so the program must come first.
    from glutpace.hud.texture import cover

    cover(window, (max(x, 0), max(y, 0), panel.layout.width, panel.layout.height), panel.bgra)
