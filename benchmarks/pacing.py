"""Frame evenness, input latency and CPU, beside every peer in one run.

Limiters take turns, round after round, and each figure is the median of its rounds.
"""

import argparse
import subprocess
import sys
from contextlib import contextmanager
from os import cpu_count

import numpy as np
from meter.meter import Case, Driver, measure

from glutpace.cli.headless import start_private_display

WAIT_AFTER_SWAP = "mangohud", "fpstimer", "sleep-spin", "pyglet", "pygame", "carry-over", "timer"
EVERYONE = "glutpace", "glutpace --hud --log log.csv", "hold", *WAIT_AFTER_SWAP
UNDER_VSYNC = "glutpace", "mangohud"
CASES = {  # each with its limiters
    "steady-60": (Case(60, "steady"), EVERYONE),
    "varying-60": (Case(60, "varying"), EVERYONE),
    "steady-144": (Case(144, "steady"), EVERYONE),
    "varying-144": (Case(144, "varying"), EVERYONE),
    "busy": (Case(60, "steady"), ("glutpace", "hold", *WAIT_AFTER_SWAP[:5])),
    "steady-minute": (Case(60, "steady", seconds=60), ("glutpace", "hold")),
    "varying-minute": (Case(60, "varying", seconds=60), ("glutpace", "hold")),
    "ideal": (Case(60, "steady", Driver(59.94), 12), UNDER_VSYNC),
    "ideal-30": (Case(30, "steady", Driver(59.94), 12), UNDER_VSYNC),
    "lead-1.5": (Case(60, "steady", Driver(59.94, lead_ms=1.5), 12), UNDER_VSYNC),
    "lead-4": (Case(60, "steady", Driver(59.94, lead_ms=4), 12), UNDER_VSYNC),
    # At 59.94 Hz, the queue would take over half a minute to fill.
    "queue-2": (Case(60, "steady", Driver(59.5, queue=2), 24), UNDER_VSYNC),
}
COLUMNS = {  # each with its heading and its decimals
    "fps": ("Rate", 3),
    "p50": ("Error p50 µs", 1),
    "p90": ("p90 µs", 1),
    "p99": ("p99 µs", 0),
    "uneven": ("Uneven %", 2),
    "cpu": ("CPU %", 1),
    "latency": ("Key ms", 1),
}


@contextmanager
def busy_cores(count):
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def run_case(name, options):
    case, usual = CASES[name]
    case = case._replace(seconds=options.seconds or case.seconds)
    results = {limiter: [] for limiter in [*(options.limiters or usual), *options.also]}
    with busy_cores(cpu_count() if name == "busy" else 0):
        for _ in range(options.rounds):
            for limiter, runs in results.items():
                runs.append(measure(limiter, case))
    print(f"\n| {name} | " + " | ".join(heading for heading, _ in COLUMNS.values()) + " |")
    print("|---" + "|--:" * len(COLUMNS) + "|")
    for limiter, runs in results.items():
        cells = [
            f"{np.median([getattr(run, column) for run in runs]):,.{decimals}f}"
            for column, (_, decimals) in COLUMNS.items()
        ]
        print(f"| {limiter} | " + " | ".join(cells) + " |", flush=True)
    return results


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 2.8), dpi=110, layout="constrained")
    axes = figure.subplots()
    lines = [("mangohud", "MangoHud", "#999"), ("pygame", "pygame", "#e8a33d")]
    for limiter, label, colour in [*lines, ("glutpace", "glutpace", "#0b6fb8")]:
        width = 2.2 if limiter == "glutpace" else 1
        axes.plot(results[limiter][0].lengths[:180] * 1000, colour, label=label, linewidth=width)
    axes.set(xlabel="Frame", ylabel="Frame time (ms)", xlim=(0, 179))
    axes.set_title("A cap of 60 fps, with frames that cost 2 to 8 ms to draw", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False, reverse=True)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--limiters", nargs="+")
    parser.add_argument(
        "--also", nargs="+", default=[], help="more limiters; glutpace@PYTHON is another install"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--plot", metavar="FILE", help="draw the frame times of varying-60")
    options = parser.parse_args()
    start_private_display()
    for name in options.cases:
        results = run_case(name, options)
        if options.plot and name == "varying-60":
            plot(results, options.plot)


if __name__ == "__main__":
    main()
