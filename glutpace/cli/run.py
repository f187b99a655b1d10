"""`glutpace run`: applies the options, runs the script, prints the summary."""

import atexit
import sys

from glutpace.api import controls
from glutpace.api.state import loop
from glutpace.cli.options import Options, Parser, add_live_options, add_script
from glutpace.cli.script import Script
from glutpace.cli.summary import Summary
from glutpace.errors import SetupError
from glutpace.files import check_not_an_input
from glutpace.loop.ending import abandon


def add_options(parser: Parser) -> None:
    add_live_options(parser)
    add_script(parser)


def main(options: Options) -> int:
    return run(Script(options.script, options.is_module), options)


def _apply_settings(options: Options) -> None:
    if options.fps is not None or options.adaptive:
        controls.set_fps(loop.cap.setting if options.fps is None else options.fps, options.adaptive)
    if options.vsync:
        controls.set_vsync(options.vsync == "on")
    if options.buffer:
        controls.set_buffering(options.buffer)
    controls.show_hud(options.hud)
    controls.set_hotkeys(not options.no_hotkeys)
    given = {name: getattr(options, name) for name in ("adaptive", "vsync", "buffer", "hud")}
    given |= {"fps": options.fps is not None, "hotkeys": options.no_hotkeys}
    controls.pinned.update(name for name, value in given.items() if value)


def run(script: Script, options: Options) -> int:
    if options.log:
        from glutpace.logs.writer import FrameLog

        check_not_an_input(options.log, script.inputs())
        loop.observe(log := FrameLog(options.log))
        atexit.register(log.close)
    if options.headless:
        from glutpace.cli.headless import start_private_display

        start_private_display()
    _apply_settings(options)
    if options.seconds:
        from glutpace.cli.time_limit import TimeLimit

        TimeLimit(loop, options.seconds)
    if options.seconds or (sys.stderr and sys.stderr.isatty()):
        atexit.register(_print_summary, Summary(loop))  # at exit, so that it follows a traceback
    script.run()
    abandon(loop.outlived_by)
    return 0


def _print_summary(summary: Summary) -> None:
    if not isinstance(getattr(sys, "last_value", None), SetupError):
        print(summary.line(), file=sys.stderr)
