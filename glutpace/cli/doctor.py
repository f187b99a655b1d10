"""`glutpace doctor`."""

from glutpace.cli.headless import start_private_display
from glutpace.cli.options import Options, Parser
from glutpace.doctor.checks import examine


def add_options(parser: Parser) -> None:
    """It has none."""


def main(options: Options) -> int:
    failures = 0
    for finding in examine(start_private_display):
        failures += finding.status == "FAIL"
        print(f"{finding.status:6}{finding.topic:18}{finding.text}", flush=True)
        if finding.fix:
            print(f"{'':24}fix: {finding.fix}", flush=True)
    print(
        f"\nProblems to fix: {failures}." if failures else "\nReady to run GLUT programs.",
        flush=True,
    )
    return 1 if failures else 0
