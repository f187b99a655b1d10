"""How many ports with one constant changed does `glutpace port --check` catch?

    python benchmarks/mutants.py [--most N] [GAME.c ...]

Each source has its port beside it. The default is the pairs in tests/ports.
"""

import argparse
import ast
import random
import tempfile
from pathlib import Path

from glutpace.cli.headless import start_private_display
from glutpace.port.check.verdict import Program, check

PAIRS = Path(__file__).parents[1] / "tests" / "ports"


def mutants(text):
    """Each has one number changed: an integer by 1, and a fraction by a tenth, or by 0.1 if 0."""
    lines = text.encode().splitlines(keepends=True)
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Constant) and type(old := node.value) in (int, float):
            new = old + 1 if type(old) is int else round(old * 0.9, 9) or 0.1
            *before, line = lines[: node.lineno]
            line = line[: node.col_offset] + b"%r" % new + line[node.end_col_offset :]
            yield (
                f"{node.lineno}: {old} to {new}: {line.decode().strip()}",
                b"".join([*before, line, *lines[node.lineno :]]),
            )


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, default=sorted(PAIRS.glob("*.c")))
    parser.add_argument("--most", type=int, default=20, help="mutants of each port")
    options = parser.parse_args()
    start_private_display()
    caught = total = 0
    for source in options.sources:
        program, port = Program([str(source)]), source.with_suffix(".py")
        assert not check(program, port).difference, f"{port} differs as it is"
        every = list(mutants(port.read_text("utf-8")))
        for change, text in random.Random(0).sample(every, min(options.most, len(every))):
            with tempfile.TemporaryDirectory() as folder:
                (mutant := Path(folder, port.name)).write_bytes(text)
                is_caught = bool(check(program, mutant).difference)
            caught, total = caught + is_caught, total + 1
            if not is_caught:
                print(f"missed {port.name}:{change}", flush=True)
    print(f"caught {caught} of {total}")


if __name__ == "__main__":
    main()
