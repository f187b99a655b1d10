"""Keeps a GL or GLUT function from acting as a method when a class holds it: `vertex = glVertex3f`.

PyOpenGL's are not Python functions, so they are given no `self`. Most of glutpace's are put behind
a `StandIn`. That costs about 60 ns, so the quickest stay functions, and look for `self` only among
arguments that they have refused.
"""

from operator import attrgetter
from typing import Any

_IS_HEAP_TYPE = 1 << 9  # Not built in.


class StandIn:
    """Calls a function, and has its attributes and its truth value. `module` exports it."""

    def __init__(self, name: str, function: Any, module: str) -> None:
        vars(self).update(_name=name, __module__=module, __wrapped__=function)

    __call__: Any = property(attrgetter("__wrapped__"))  # A method would take twice as long.

    def __bool__(self) -> bool:
        return bool(self.__wrapped__)

    def __getattr__(self, name: str) -> Any:
        if name == "__get__":  # An Enum would take it for a method.
            raise AttributeError(name)
        return getattr(object.__getattribute__(self, "__wrapped__"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        """A program that sets `restype` or `errcheck` means it for PyOpenGL's function."""
        original = self.__wrapped__
        setattr(original, name, value)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    @property
    def __doc__(self) -> str | None:  # type: ignore[override]
        return self.__wrapped__.__doc__  # type: ignore[no-any-return]

    def __reduce__(self) -> str:
        """It is copied and pickled by name, as a function is."""
        return str(self._name)


def is_given_self(function: Any, args: tuple[Any, ...]) -> bool:
    """Whether this is a call as a method. If so, the class's later calls will not be."""
    if len(args) < 2 or isinstance(args[0], (int, float)):
        return False
    attributes = [
        (owner, name)
        for owner in type(args[0]).__mro__
        if owner.__flags__ & _IS_HEAP_TYPE
        for name, value in vars(owner).items()
        if (value.__func__ if type(value) is staticmethod else value) is function
    ]
    for owner, name in attributes:
        setattr(owner, name, staticmethod(function))
    return bool(attributes)
