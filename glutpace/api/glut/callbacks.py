"""Registering callbacks: those of a window, and idle."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from types import BuiltinFunctionType, FunctionType
from typing import Any, NamedTuple, cast

from glutpace.api.c_values import Int, c_int
from glutpace.api.glut.keys import Key, SharedKey
from glutpace.api.state import glut, loop, needed_window
from glutpace.errors import caller, warn_once
from glutpace.loop.lifecycle import keeping_display_mode
from glutpace.loop.window import Callback
from glutpace.system.glut_api import WINDOW_CALLBACKS

Null = int | None  # None or 0

_HAS_STAR_ARGS = 4


class _WithData(NamedTuple):
    func: Callback  # named as in `partial`, which the timers look into
    user_data: object

    def __call__(self, *event: object) -> object:
        return self.func(*event, self.user_data)


def checked(callback: Any, registrar: str, parameters: str) -> Callback | None:
    """None for NULL. Warns now about a callback that would fail only when its event came."""
    if callback is None or (isinstance(callback, int) and callback == 0):
        return None
    if not callable(callback):
        raise TypeError(f"{registrar} takes a function, not {callback!r}: leave out its brackets")
    own = callback
    if isinstance(callback, _WithData):
        own, registrar = callback.func, f"{registrar}Ucall"
        parameters = f"{parameters}, user_data".lstrip(", ")
    if not _takes(own, count := parameters.count(",") + bool(parameters)):
        names = ", ".join(words.split()[-1] for words in parameters.split(",")[:count])
        name = getattr(own, "__name__", "")
        wanted = f"{name if name.isidentifier() else 'callback'}({names})"
        message = f"{registrar} calls its function as {wanted}: give it those parameters"
        warn_once((registrar, caller()), message)
    return cast(Callback, callback)


def _takes(callback: Callback, count: int) -> bool:
    function = getattr(callback, "__func__", callback)
    # Timers come here at every link, and `inspect` is slow to import and to call.
    if type(function) is BuiltinFunctionType:
        return True
    if type(function) is FunctionType and not (code := function.__code__).co_kwonlyargcount:
        spare = code.co_argcount - count - (function is not callback)
        if spare < 0:
            return bool(code.co_flags & _HAS_STAR_ARGS)
        return spare <= len(function.__defaults__ or ())
    import inspect

    try:
        inspect.signature(callback, follow_wrapped=False).bind(*range(count))
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # a built-in that does not say
    return True


def _registrar(name: str, parameters: str) -> Callable[[Any], None]:
    def register(function: Any) -> None:
        function = checked(function, register.__name__, parameters)
        window = needed_window(register.__name__)
        if function and name.startswith("Keyboard"):
            function = partial(_pass_key, window.callbacks, function)
        slot = "WMClose" if name == "Close" else name
        loop.events.listen(window, slot, function)

    register.__name__ = register.__qualname__ = f"glut{name}Func"
    register.__doc__ = f"void glut{name}Func(void (*callback)({parameters}))"
    return register


def _pass_key(others: dict[str, Callback], callback: Callback, code: int, x: int, y: int) -> None:
    specials = [others[name] for name in ("Special", "SpecialUp") if name in others]
    # A PyOpenGL program's handlers may call each other, and none of them expects a number here.
    is_shared = callback in specials or (specials and loop.dispatcher.is_legacy())
    callback((SharedKey if is_shared else Key)([code]), x, y)


def registrars() -> dict[str, Callback]:
    return {f"glut{name}Func": _registrar(name, kinds) for name, kinds in WINDOW_CALLBACKS.items()}


def with_user_data(name: str, register: Callback) -> Callback:
    """freeglut's ...Ucall twin of a registrar: its last argument goes to the callback as well."""
    position = name == "glutTimerFunc"

    def register_with_data(*arguments: Any) -> object:
        if len(arguments) < 2 + position:
            raise TypeError(f"{name}Ucall takes the arguments of {name}, and then user_data")
        *own, user_data = arguments
        if callable(callback := own[position]):
            own[position] = _WithData(callback, user_data)
        return register(*own)

    register_with_data.__name__ = register_with_data.__qualname__ = f"{name}Ucall"
    return register_with_data


def glutVisibilityFunc(function: Callable[[int], object] | Null) -> None:
    window = needed_window("glutVisibilityFunc")
    callback = checked(function, "glutVisibilityFunc", "state")
    on_status = callback and (lambda status: callback(int(window.visible)))
    loop.events.listen(window, "WindowStatus", on_status)


def glutJoystickFunc(
    function: Callable[[int, int, int, int], object] | Null, poll_interval_ms: Int
) -> None:
    callback = checked(function, "glutJoystickFunc", "buttons, x, y, z")
    window = needed_window("glutJoystickFunc")
    loop.events.listen(window, "Joystick", callback, c_int(poll_interval_ms))
    loop.polls_joystick = any("Joystick" in other.callbacks for other in loop.windows.live)


def glutIdleFunc(function: Callable[[], object] | Null) -> None:
    callback = checked(function, "glutIdleFunc", "")
    loop.scheduler.set_idle(callback)
    loop.wake()


def glutTimerFunc(
    milliseconds: Int, function: Callable[[int], object] | Null, value: Int | str | bytes = 0
) -> None:
    if callback := checked(function, "glutTimerFunc", "value"):
        # PyOpenGL passes on a string's address, so no program can have relied on its value.
        number = 0 if isinstance(value, str | bytes) else c_int(value)
        loop.call_later(c_int(milliseconds), callback, number)


def _tell_listener(callback: Callback, message: str) -> None:
    """freeglut may be anywhere, even half-way through making a window with the current mode."""
    with keeping_display_mode(glut) if loop.is_open else nullcontext():
        callback("%s", (message,))


def _listen_to_freeglut(kind: str, function: Any) -> None:
    callback = checked(function, f"glutInit{kind}Func", "template, arguments")
    loop.dispatcher.listeners[kind] = callback and partial(_tell_listener, callback)


def glutInitErrorFunc(function: Callable[[str, tuple[str]], object] | Null) -> None:
    """The message is `template % arguments`. The error is raised as well."""
    _listen_to_freeglut("Error", function)


def glutInitWarningFunc(function: Callable[[str, tuple[str]], object] | Null) -> None:
    """The message is `template % arguments`."""
    _listen_to_freeglut("Warning", function)
