"""`glutpace capture`."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from glutpace.capture.actions import Action, EventError, read_timed_event
from glutpace.cli.options import Options, Parser, add_picture_options, add_script, positive

if TYPE_CHECKING:
    from glutpace.backend.virtual import Virtual
    from glutpace.capture.session import Session
    from glutpace.cli.script import Script
    from glutpace.loop.loop import Loop


def _timed_event(text: str) -> tuple[int, list[Action]]:
    try:
        return read_timed_event(text)
    except EventError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_options(parser: Parser) -> None:
    add = parser.add_argument
    formats = "PNG, GIF or WebP; shot%%03d.png is a still for each frame"
    add("-o", "--output", required=True, metavar="FILE", help=formats)
    add("--frames", type=positive(int), metavar="N", help="how many to run")
    events = "input after that frame, such as 30:key=w, 60:click=X,Y or 90:menu=LABEL; repeatable"
    add("--at", type=_timed_event, action="append", default=[], metavar="FRAME:EVENT", help=events)
    add_picture_options(parser)
    add_script(parser)


def _restart_with_fixed_hashes() -> None:
    """The order of a set of strings depends on a seed that Python reads only as it starts."""
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # where exec would hand the console back at once
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def use_virtual_time() -> "tuple[Loop, Virtual, Callable[[], bool]]":
    """What a session needs. It has to come before `api` is imported, which asks for the loop."""
    from glutpace.backend import native_backend
    from glutpace.backend.virtual import Virtual
    from glutpace.loop.instance import the_loop

    loop = the_loop(backend := Virtual(native_backend()))
    from glutpace.api.state import inside_begin

    return loop, backend, inside_begin


def run_session(session: "Session", script: "Script", options: Options) -> int:
    from glutpace.api.adoption import is_legacy
    from glutpace.api.state import loop
    from glutpace.cli.headless import start_private_display
    from glutpace.cli.settings import apply_picture_options
    from glutpace.loop.ending import treat_as_legacy

    if sys.platform == "linux" and (shutil.which("Xvfb") or not os.environ.get("DISPLAY")):
        start_private_display()
    apply_picture_options(options)
    return session.run(script.run, treat_as_legacy(loop, is_legacy, has_user=False))


def main(options: Options) -> int:
    if not os.environ.get("PYTHONHASHSEED", "").isdigit():
        _restart_with_fixed_hashes()
    stage = use_virtual_time()
    from glutpace.api.controls import set_hotkeys
    from glutpace.capture.film import film_for
    from glutpace.capture.recorder import Capture, check_length
    from glutpace.cli.script import find_script

    script, film = find_script(options), film_for(options.output)
    film.check(script.inputs())
    check_length(options.frames, [frame for frame, _ in options.at])
    set_hotkeys(bool(options.at))  # or the overlay would list keys that nobody can press
    return run_session(Capture(*stage, film, options.frames, options.at), script, options)
