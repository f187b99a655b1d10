"""`glutpace run`: applies the options, runs the script, prints the summary."""

import atexit
import sys

from glutpace.api.adoption import imports_glutpace
from glutpace.api.state import loop
from glutpace.cli.options import Options, Parser, add_live_options, add_script
from glutpace.cli.script import Script
from glutpace.cli.settings import apply_picture_options
from glutpace.cli.summary import Summary
from glutpace.errors import SetupError
from glutpace.files import check_not_an_input
from glutpace.loop.ending import treat_as_legacy


def add_options(parser: Parser) -> None:
    add_live_options(parser)
    add_script(parser)


def main(options: Options) -> int:
    return run(Script(options.script, options.is_module), options)


def run(script: Script, options: Options) -> int:
    if options.log:
        from glutpace.logs.file import LogFile
        from glutpace.logs.writer import FrameLog

        check_not_an_input(options.log, script.inputs())
        loop.observe(log := FrameLog(LogFile(options.log)))
        atexit.register(log.close)
    if options.headless:
        from glutpace.cli.headless import start_private_display

        start_private_display()
    apply_picture_options(options)
    if options.seconds:
        from glutpace.cli.time_limit import TimeLimit

        TimeLimit(loop, options.seconds)
    if options.seconds or (sys.stderr and sys.stderr.isatty()):
        atexit.register(_print_summary, Summary(loop))  # at exit, so that it follows a traceback
    treat_as_legacy(loop, lambda: not imports_glutpace()).run(script.run)
    return 0


def _print_summary(summary: Summary) -> None:
    if not isinstance(getattr(sys, "last_value", None), SetupError):
        print(summary.line(), file=sys.stderr)
