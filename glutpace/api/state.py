"""What the API's functions act on."""

from glutpace.errors import GlutpaceError
from glutpace.loop.instance import the_loop
from glutpace.loop.window import Window
from glutpace.playback.hotkeys import HotKeys

loop = the_loop()
glut = loop.backend.glut
hot_keys = HotKeys(loop)
current_window = loop.windows.current


def needed_window(function: str) -> Window:
    if window := current_window():
        return window
    raise GlutpaceError(f"{function} needs a current window: call glutCreateWindow first")


def inside_begin() -> bool:
    from glutpace.api.gl import fast  # Not sooner: it freezes flags that the program may set.

    return fast.inside_begin()
