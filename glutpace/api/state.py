"""What the API's functions act on."""

from glutpace.errors import GlutpaceError
from glutpace.loop.instance import loop
from glutpace.loop.window import Window
from glutpace.playback.hotkeys import HotKeys

__all__ = ["current_window", "hot_keys", "loop", "needed_window"]

hot_keys = HotKeys(loop)
current_window = loop.windows.current


def needed_window(function: str) -> Window:
    if window := current_window():
        return window
    raise GlutpaceError(f"{function} needs a current window: call glutCreateWindow first")
