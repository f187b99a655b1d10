"""`glutpace port`."""

import sys
from pathlib import Path

from glutpace.cli.c_sources import HEADER_ENDINGS, c_sources, main_source
from glutpace.cli.options import C_ENDINGS, Options, Parser, add_c_options
from glutpace.errors import SetupError
from glutpace.files import check_not_an_input, check_writable, naming_failures, replacing
from glutpace.port.problems import SourceError
from glutpace.port.translate import translate

_MODULES = {*sys.stdlib_module_names, "glutpace", "OpenGL", "numpy", "PIL"}


def add_options(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="FILE",
        help="all of the program's .c or .cpp, or their folder",
    )
    add("-o", "--output", metavar="OUT.py", help="default: the file that has main, as .py")
    add("--force", action="store_true", help="replace the output if it exists")
    add("--check", action="store_true", help="build and run the original, and compare the two")
    add("--typed", metavar="TEXT", help="what --check types to a program that asks for input")
    add_c_options(parser)


def main(options: Options) -> int:
    options.sources = c_sources(options.sources)
    output = Path(options.output or _default_output(options.sources))
    check_not_an_input(output, options.sources)
    if output.suffix.lower() in C_ENDINGS + HEADER_ENDINGS:  # as after `-o *.c`
        raise SetupError(f"{output} names a C file: give -o a name that ends in .py")
    if options.typed is not None and not options.check:
        raise SetupError("--typed is the input for --check: give both")
    if options.force or not output.is_file():
        if not _write_port(options, output):
            return 1
    elif options.check:
        print(f"Checking {output} as it is; --force would replace it first.", flush=True)
    else:
        raise SetupError(f"{output} exists, and may have been edited: give --force to replace it")
    if not options.check:
        return 0
    from glutpace.cli.check import check_port

    return check_port(options, output)


def _default_output(sources: list[str]) -> Path:
    """A port named math.py would be imported in place of Python's module, even by itself."""
    output = main_source(sources).with_suffix(".py")
    return output.with_stem(f"{output.stem}_port") if output.stem in _MODULES else output


def _write_port(options: Options, output: Path) -> bool:
    """Returns whether all of the program was translated."""
    check_writable(output)
    try:
        result = translate(options.sources, options.include_dirs, options.defines, options.encoding)
    except SourceError as error:
        print(error, file=sys.stderr)
        return False
    with replacing(output) as draft, naming_failures(output):
        Path(draft).write_text(result.text, encoding="utf-8")
    for problem in *result.notes, *result.problems:
        print(problem, file=sys.stderr)
    if result.problems:
        print(
            f"Wrote {output}, which raises NotImplementedError at each of those.", file=sys.stderr
        )
        return False
    print(f"Wrote {output}", flush=True)
    return True
