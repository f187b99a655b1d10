"""What the API's functions act on."""

from glutpace.errors import GlutpaceError
from glutpace.loop.instance import the_loop
from glutpace.loop.window import Window
from glutpace.playback.hotkeys import HotKeys
from glutpace.playback.vsync import VsyncOverride

loop = the_loop()
glut = loop.backend.glut
vsync = VsyncOverride(loop)
hot_keys = HotKeys(loop, vsync)
current_window = loop.windows.current


def needed_window(function: str) -> Window:
    if window := current_window():
        return window
    raise GlutpaceError(f"{function} needs a current window: call glutCreateWindow first")


def inside_begin() -> bool:
    from glutpace.api.gl import fast  # Not sooner: it freezes flags that the program may set.

    return fast.inside_begin()
