"""The `glutpace` command's options."""

import argparse
import math
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import NoReturn

import glutpace
from glutpace.cli.failures import print_failure
from glutpace.cli.startup import no_garbage_collection
from glutpace.timing.units import checked_fps

DEMOS = "smoke", "ball", "flicker"
Options = argparse.Namespace


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _fps(text: str) -> float | str:
    try:
        return "monitor" if text.lower() == "monitor" else checked_fps(_number(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _positive(kind: Callable[[float], float]) -> Callable[[str], float]:
    def read(text: str) -> float:
        number = _number(text)
        if isinstance(number, str) or not 0 < number < math.inf or kind(number) != number:
            whole = "whole " * (kind is int)
            raise argparse.ArgumentTypeError(f"{text!r} will not do: give a {whole}number above 0")
        return kind(number)

    return read


def _add_pacing_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--fps", type=_fps, metavar="N", help="the cap (default 60), 0 for none, or 'monitor'")
    add("--adaptive", action="store_true", help="step down to a rate that the program can hold")
    add("--vsync", type=str.lower, choices=["on", "off"], help="default: as the driver has it")
    add("--buffer", type=str.lower, choices=["single", "double"], help="default: as asked for")
    add("--hud", action="store_true", help="show the overlay")
    add("--log", metavar="FILE.csv", help="write a row for each frame")
    add("--seconds", type=_positive(float), metavar="S", help="end after this long")
    add("--headless", action="store_true", help="use a private X server instead of the screen")
    add("--no-hotkeys", action="store_true", help="leave Shift+F1 to Shift+F12 to the program")


def _add_source_options(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, action="append", default=[])
    add("-I", dest="include_dirs", metavar="DIR", help="look for headers there too")
    add("-D", dest="defines", metavar="NAME[=VALUE]", help="define a macro")
    parser.add_argument("--encoding", default="utf-8", help="of the sources (default utf-8)")


def _add_script(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", nargs=argparse.PARSER, metavar="SCRIPT", help="and its arguments")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="glutpace", description="Runs GLUT programs at an even frame rate.")
    parser.add_argument("--version", action="version", version=f"glutpace {glutpace.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    run = command("run", "run a PyOpenGL program, unmodified")
    _add_pacing_options(run)
    _add_script(run)

    demo = command("demo", f"run a demo: {', '.join(DEMOS)}; other options go to the demo")
    demo.usage = "glutpace demo [smoke|ball|flicker] [OPTIONS]"
    _add_pacing_options(demo)

    capture = command("capture", "save a program's picture or animation, on virtual time")
    capture.add_argument("-o", "--output", required=True, metavar="FILE", help="PNG, GIF or WebP")
    capture.add_argument("--frames", type=_positive(int), metavar="N", help="how many to run")
    capture.add_argument("--fps", type=_fps, metavar="N", help="the cap (default 60)")
    _add_script(capture)

    report = command("report", "summarise frame logs, MangoHud's and PresentMon's too")
    report.add_argument("logs", nargs="+", metavar="LOG")
    report.add_argument("--plot", metavar="FILE", help="draw frame times and their distribution")
    report.add_argument("--json", action="store_true", help="print JSON instead of a table")

    port = command("port", "turn a C or C++ GLUT program into Python")
    port.add_argument("sources", nargs="+", metavar="FILE", help="all of the program's .c or .cpp")
    port.add_argument("-o", "--output", metavar="OUT.py", help="default: the first file, as .py")
    port.add_argument("--force", action="store_true", help="replace the output if it exists")
    _add_source_options(port)

    command("doctor", "check this machine, and say how to fix what is missing")
    return parser


def _demo_script(words: list[str], parser: argparse.ArgumentParser) -> list[str]:
    name = next((word for word in words if word in DEMOS), DEMOS[0])
    if name in words:
        words.remove(name)
    elif words and not words[0].startswith("-"):
        parser.error(f"there is no demo {words[0]!r}: choose from {', '.join(DEMOS)}")
    from importlib.util import find_spec

    demos = find_spec("glutpace.demos")
    assert demos and demos.submodule_search_locations
    return [os.path.join(next(iter(demos.submodule_search_locations)), f"{name}.py"), *words]


def _dispatch(options: Options) -> int:
    """Each command imports only what it needs, so that it starts fast and `doctor` always can."""
    if options.command == "doctor":
        from glutpace.cli.doctor import doctor

        return doctor()
    if options.command == "report":
        from glutpace.cli.report import report

        return report(options.logs, options.plot, options.json)
    if options.command == "port":
        from glutpace.cli.port import port

        return port(options)
    if options.command == "capture":
        from glutpace.cli.capture import capture

        return capture(options.script, options.output, options.frames, options.fps)
    with no_garbage_collection():
        from glutpace.cli.run import run

    return run(options)


def main() -> NoReturn:
    with no_garbage_collection():
        parser = _parser()
    options, unknown = parser.parse_known_args()
    if options.command is None:
        parser.print_help()
        parser.exit(2)
    if options.command == "demo":
        options.script = _demo_script(unknown, parser)
    elif unknown:
        parser.error(f"unknown option {unknown[0]}: see `glutpace {options.command} --help`")
    sys.excepthook = print_failure
    sys.exit(_dispatch(options))
