"""`glutpace demo`."""

from glutpace.cli.options import Options, Parser, add_live_options
from glutpace.cli.run import run
from glutpace.cli.script import DEMOS, Script, demo_path
from glutpace.errors import SetupError


def add_options(parser: Parser) -> None:
    parser.usage = f"glutpace demo [{'|'.join(DEMOS)}] [OPTIONS]"
    add_live_options(parser)
    parser.set_defaults(passed_on=[])


def main(options: Options) -> int:
    words = options.passed_on
    name = next((word for word in words if word in DEMOS), DEMOS[0])
    if name in words:
        words.remove(name)
    elif words and not words[0].startswith("-"):
        raise SetupError(f"there is no demo {words[0]!r}: choose from {', '.join(DEMOS)}")
    return run(Script([demo_path(name), *words]), options)
