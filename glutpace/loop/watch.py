"""Tells whether a call changes anything, by tracing it up to the first thing that might."""

import sys
import time
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal

from glutpace.errors import is_own_file
from glutpace.timing.idle import UNWATCHED, Conduct

Kind = Literal["harmless", "call", "type", "comparison"]

MAX_INSTRUCTIONS = 400  # a longer call is work, even if it only reads
HARMLESS_INSTRUCTIONS = (
    *("LOAD_", "STORE_FAST", "BINARY_", "UNARY_", "COMPARE_OP", "IS_OP", "CONTAINS_OP", "TO_BOOL"),
    *("POP_", "PUSH_NULL", "COPY", "SWAP", "DUP_", "ROT_", "BUILD_", "UNPACK_", "MAKE_CELL"),
    *("JUMP", "NOT_TAKEN", "GET_ITER", "FOR_ITER", "END_FOR", "RETURN_", "RESUME", "NOP"),
    *("PRECALL", "KW_NAMES"),
)
HARMLESS_TYPES = {"int", "float", "bool", "range"}  # Python reports no call to a type
HARMLESS_BUILTINS = {"abs", "divmod", "isinstance", "len", "max", "min", "round"}
HARMLESS_BUILTINS |= {"dict.get", "dict.items", "dict.keys", "dict.values"}
HARMLESS_BUILTINS |= {"datetime.timestamp", "timedelta.total_seconds"}
HARMLESS_GLUT = {"glutPostRedisplay", "glutPostWindowRedisplay", "glutTimerFunc"}
HARMLESS_GLUT |= {"glutGetWindow", "glutSetWindow"}
CLOCKS = {"datetime.now", "datetime.utcnow", "get_ticks"}  # and all of the `time` module
SLEEPS = frozenset({"sleep", "usleep", "Sleep"})
PYGAME_SLEEPS = SLEEPS | {"tick", "delay", "wait"}  # elsewhere, these are mostly variables
_RESUMABLE = 0x2A0  # the flags of generators and coroutines, which change as they run

_sleepers: dict[CodeType, bool] = {}


def watch(callback: Callable[..., object], arguments: tuple[int, ...], closely: bool) -> Conduct:
    start_ns = time.thread_time_ns() if _may_sleep(callback) else None
    if closely and not (sys.gettrace() or sys.getprofile()):  # a debugger has the first claim
        conduct = _Trace().run(callback, arguments)
    else:
        callback(*arguments)
        conduct = UNWATCHED
    if start_ns is None:
        return conduct
    return conduct._replace(cpu_ns=time.thread_time_ns() - start_ns)


def _may_sleep(callback: Any) -> bool:
    """Whether it names a sleep, or a function or method of its own that does."""
    if not (code := getattr(callback, "__code__", None)) or is_own_file(code.co_filename):
        return False
    if code not in _sleepers:
        _sleepers[code] = False  # for now, since it may name itself
        known = callback.__globals__ | vars(type(getattr(callback, "__self__", None)))
        named = (known.get(name) for name in code.co_names)
        helpers = (each for each in named if type(each) is FunctionType)
        sleeps = PYGAME_SLEEPS if "pygame" in callback.__globals__ else SLEEPS
        _sleepers[code] = not sleeps.isdisjoint(code.co_names) or any(map(_may_sleep, helpers))
    return _sleepers[code]


@lru_cache(256)
def _kinds(code: CodeType) -> dict[int, Kind | None]:
    """Of each instruction, by its offset. None is for one that may change something."""
    import dis

    kinds: dict[int, Kind | None] = {}
    kind: Kind | None = None
    for instruction in reversed(list(dis.get_instructions(code))):
        name, argument = instruction.opname, instruction.argrepr
        if name in ("CALL", "CALL_KW", "CALL_FUNCTION", "CALL_FUNCTION_KW", "CALL_METHOD"):
            kind = "call"
        elif name == "LOAD_GLOBAL" and instruction.argval in HARMLESS_TYPES:
            kind = "type"
        elif name == "COMPARE_OP" and ("<" in argument or ">" in argument):
            kind = "comparison"
        elif name != "EXTENDED_ARG":  # which is traced in place of the instruction after it
            is_in_place = name == "BINARY_OP" and argument.endswith("=")
            is_harmless = name.startswith(HARMLESS_INSTRUCTIONS) and not is_in_place
            kind = "harmless" if is_harmless else None
        kinds[instruction.offset] = kind
    return kinds


class _Trace:
    def __init__(self) -> None:
        self._changed_at: object = None
        self._has_read_clock = self._has_checked_clock = False
        self._is_calling = True  # and no event has yet said what is being called
        self._types_loaded = self._instructions = 0
        self._trusted: FrameType | None = None  # a call into glutpace, not to be looked into

    def run(self, callback: Callable[..., object], arguments: tuple[int, ...]) -> Conduct:
        sys._getframe().f_trace_opcodes = True  # or Python 3.12 would report no instructions
        try:
            sys.settrace(self._on_call)
            sys.setprofile(self._on_builtin)
            callback(*arguments)
        finally:
            self._stop()
        changed = self._is_calling or self._changed_at is not None
        return Conduct(changed, self._has_checked_clock, self._changed_at)

    def _stop(self) -> None:
        if sys.getprofile() == self._on_builtin:
            sys.setprofile(None)
        if sys.gettrace() == self._on_call:  # unless the program has started a debugger
            sys.settrace(None)

    def _note_change(self, frame: FrameType) -> None:
        self._changed_at = self._changed_at or (frame.f_code.co_filename, frame.f_lineno)
        self._stop()

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if self._trusted or code.co_filename == __file__:
            return None
        self._is_calling = frame.f_trace_lines = False
        if is_own_file(code.co_filename):
            is_clock = code.co_name == "glutGet" or code.co_filename.endswith("clocks.py")
            if is_clock or code.co_name in HARMLESS_GLUT:
                self._has_read_clock |= is_clock
                self._trusted = frame
                return self._on_trusted_event
        if code.co_flags & _RESUMABLE:
            return self._note_change(frame)
        kinds = _kinds(code)

        def on_instruction(frame: FrameType, event: str, _: object) -> Any:
            if event == "opcode":
                self._step(frame, kinds.get(frame.f_lasti))
            elif event == "exception" or not self._instructions:
                self._note_change(frame)
            return on_instruction

        frame.f_trace, frame.f_trace_opcodes = on_instruction, True
        return on_instruction

    def _on_trusted_event(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            self._trusted = None
        return self._on_trusted_event

    def _step(self, frame: FrameType, kind: Kind | None) -> None:
        self._instructions += 1
        # A call with no event was to a type, or to C through ctypes or NumPy.
        self._types_loaded += (kind == "type") - self._is_calling
        self._is_calling = kind == "call"
        self._has_checked_clock |= kind == "comparison" and self._has_read_clock
        if not kind or self._types_loaded < 0 or self._instructions > MAX_INSTRUCTIONS:
            self._note_change(frame)

    def _on_builtin(self, frame: FrameType, event: str, function: Any) -> None:
        if event != "c_call" or self._trusted or frame.f_code.co_filename == __file__:
            return
        self._is_calling, name = False, function.__qualname__
        if function.__module__ == "time" or name in CLOCKS:
            self._has_read_clock = True
        elif function.__module__ != "math" and name not in HARMLESS_BUILTINS:
            self._note_change(frame)
