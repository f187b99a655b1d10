"""Python tells nobody what status it is about to exit with, so this sees how the script ends."""

import sys
import threading
from collections.abc import Callable
from opcode import opname
from types import FrameType
from typing import Any

from glutpace.loop.stacks import stack_of


class ExitStatus:
    def __init__(self) -> None:
        self._code: object = None  # of a SystemExit
        self._has_run_script = False

    def value(self) -> int:
        status = self._code if isinstance(self._code, int) else int(self._code is not None)
        return status or int(hasattr(sys, "last_value"))

    def run(self, script: Callable[[], object]) -> None:
        self._has_run_script = True
        try:
            script()
        except SystemExit as exit:
            self._code = exit.code
            raise

    def follow_script(self) -> None:
        """For a script that Python itself has started. A debugger's tracing is left alone."""
        main = threading.main_thread()
        if threading.current_thread() is main and not (self._has_run_script or sys.gettrace()):
            outermost = stack_of(main)[-1]
            outermost.f_trace, outermost.f_trace_lines = self._trace, False
            sys.settrace(lambda *_: None)

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception" and isinstance(argument[1], SystemExit):
            self._code = argument[1].code
        elif opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
            self._code = None  # the script had caught it
        return self._trace
