"""`glutpace report`."""

import contextlib
import json
import shutil

from glutpace.cli.options import Options, Parser
from glutpace.files import check_not_an_input, naming_failures, replacing
from glutpace.logs.reader import read_logs
from glutpace.logs.report import summarize, table


def add_options(parser: Parser) -> None:
    parser.add_argument("logs", nargs="+", metavar="LOG")
    parser.add_argument("--plot", metavar="FILE", help="draw frame times and their distribution")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def main(options: Options) -> int:
    return report(options.logs, options.plot, options.json)


def report(paths: list[str], plot: str | None, as_json: bool) -> int:
    with contextlib.ExitStack() as output:
        if plot is not None:
            from glutpace.logs.plot import check_ending, draw

            check_not_an_input(plot, paths)
            check_ending(plot)
            draft = output.enter_context(replacing(plot))
        streams = read_logs(paths)
        summaries = [summarize(stream) for stream in streams]
        if plot is not None:
            with naming_failures(plot):
                draw(streams, summaries, draft)
    width = shutil.get_terminal_size((120, 24)).columns
    print(json.dumps(summaries, indent=2) if as_json else table(summaries, width), flush=True)
    return 0
