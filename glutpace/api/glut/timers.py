"""glutTimerFunc."""

from collections.abc import Callable
from typing import ClassVar
from weakref import WeakValueDictionary

from glutpace.api.c_values import Int, c_int
from glutpace.api.glut.callbacks import Null, checked
from glutpace.api.state import loop
from glutpace.errors import caller, warn_once
from glutpace.loop.window import Callback

__all__ = ["glutTimerFunc"]


def glutTimerFunc(
    milliseconds: Int, function: Callable[[int], object] | Null, value: Int = 0
) -> None:
    if callback := checked(function, "glutTimerFunc", "value"):
        loop.call_later(c_int(milliseconds), _Link(callback, c_int(value)))


class _Link:
    """A timer, which knows the chain that its function has made by re-arming itself."""

    __slots__ = ("callback", "chain", "value")

    firing: "_Link | None" = None

    def __init__(self, callback: Callback, value: int) -> None:
        self.callback, self.value = callback, value
        parent = _Link.firing
        if parent and parent.callback == callback:
            self.chain: _Chain = parent.chain
            self.chain.go_on()
        else:
            self.chain = _Chain(callback, value)

    def __call__(self) -> None:
        outer, _Link.firing = _Link.firing, self
        self.chain.stop()
        try:
            self.callback(self.value)
        finally:
            _Link.firing = outer


class _Chain:
    """Notices when the same chain runs twice at a time, as when each key press starts it anew."""

    __slots__ = ("__weakref__", "has_met_twin", "identity", "site")

    running: ClassVar["WeakValueDictionary[object, _Chain]"] = WeakValueDictionary()

    def __init__(self, callback: Callback, value: int) -> None:
        # A bound method is a new object each time. With another value, it is another chain.
        function, owner = getattr(callback, "__func__", callback), getattr(callback, "__self__", 0)
        self.identity = id(function), id(owner), value
        self.site = caller()
        self.has_met_twin = False

    def go_on(self) -> None:
        if twin := self.running.get(self.identity):
            # One meeting proves nothing: the older chain may stop at its next link.
            if twin.has_met_twin:
                warn_once(
                    "chains multiply",
                    "this starts a timer that re-arms itself, while the same one is still running,"
                    " so each start adds speed: start it once, or only after it has stopped",
                    twin.site,
                )
            self.has_met_twin = True
        self.running[self.identity] = self

    def stop(self) -> None:
        if self.running.get(self.identity) is self:
            del self.running[self.identity]
