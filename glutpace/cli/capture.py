"""`glutpace capture`."""

import os
import shutil
import subprocess
import sys

from glutpace.cli.options import Options, Parser, add_script, frame_rate, positive
from glutpace.files import check_not_an_input


def add_options(parser: Parser) -> None:
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="PNG, GIF or WebP")
    parser.add_argument("--frames", type=positive(int), metavar="N", help="how many to run")
    parser.add_argument("--fps", type=frame_rate, metavar="N", help="the cap (default 60)")
    add_script(parser)


def _restart_with_fixed_hashes() -> None:
    """The order of a set of strings depends on a seed that Python reads only as it starts."""
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # where exec would hand the console back at once
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def main(options: Options) -> int:
    if not os.environ.get("PYTHONHASHSEED", "").isdigit():
        _restart_with_fixed_hashes()
    from glutpace.backend import native_backend
    from glutpace.backend.virtual import Virtual, VirtualClock
    from glutpace.loop.instance import the_loop

    loop = the_loop(Virtual(native_backend(), clock := VirtualClock()))  # before `api` asks for one
    from glutpace.api import controls, state
    from glutpace.capture.recorder import Capture
    from glutpace.cli.headless import start_private_display
    from glutpace.cli.script import Script

    program = Script(options.script, options.is_module)
    check_not_an_input(options.output, program.inputs())
    recording = Capture(loop, clock, options.output, options.frames)
    if sys.platform == "linux" and (shutil.which("Xvfb") or not os.environ.get("DISPLAY")):
        start_private_display()
    if options.fps is not None:
        controls.set_fps(options.fps)
        controls.pinned.add("fps")
    controls.set_hotkeys(False)
    recording.run(program.run, state.inside_begin)
    return 0
