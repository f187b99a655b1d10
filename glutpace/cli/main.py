"""The `glutpace` command.

Each subcommand is the module of its name here, with `add_options(parser)` and `main(options)`.
Only the one that is asked for is imported, so that it starts fast and `doctor` always can.
"""

import argparse
import os
import sys
from importlib import import_module
from typing import NoReturn

import glutpace
from glutpace.cli.failures import print_failure
from glutpace.imports import no_garbage_collection

COMMANDS = {
    "run": "run a PyOpenGL program, unmodified",
    "demo": "run a demo: smoke, ball, flicker; other options go to the demo",
    "capture": "save a program's picture or animation, on virtual time",
    "report": "summarise frame logs, MangoHud's and PresentMon's too",
    "port": "turn a C or C++ GLUT program into Python",
    "doctor": "check this machine, and say how to fix what is missing",
}
BROKEN_PIPE_STATUS = 141  # what a shell reports for a process that SIGPIPE has ended


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        is_misplaced = "required: -o" in message and {"-o", "--output"} & set(sys.argv)
        advice = "; options go before the script" if is_misplaced else ""
        self.exit(2, f"{self.prog}: {message}{advice}\n")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(prog="glutpace", description="Runs GLUT programs at an even frame rate.")
    parser.add_argument("--version", action="version", version=f"glutpace {glutpace.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = import_module(f"glutpace.cli.{name}")
            module.add_options(command)
            command.set_defaults(main=module.main)
    return parser


def _stop_writing() -> int:
    """The reader, such as `head`, has had enough. Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return BROKEN_PIPE_STATUS


def main() -> NoReturn:
    sys.excepthook = print_failure
    with no_garbage_collection():
        parser = _parser(next((word for word in sys.argv[1:] if word in COMMANDS), None))
    options, unknown = parser.parse_known_args()
    if options.command is None:
        parser.print_help()
        parser.exit(2)
    if "passed_on" in options:
        options.passed_on = unknown
    elif unknown:
        parser.error(f"unknown option {unknown[0]}: see `glutpace {options.command} --help`")
    try:
        status = options.main(options)
    except BrokenPipeError:
        if "script" in options:  # the program's own pipe, which is for it to explain
            raise
        status = _stop_writing()
    sys.exit(status)
