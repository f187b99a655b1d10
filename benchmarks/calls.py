"""Time to submit a frame of each of call_scenes.py, through glutpace and both plain PyOpenGLs.

They take turns in processes of their own. Run it with a Python that has PyOpenGL 4.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

from glutpace.cli.headless import start_private_display

SCENES = Path(__file__).with_name("call_scenes.py")
OLDER = Path(__file__).parents[1] / ".venv-gl3" / "bin" / "python"  # ./test makes it.


def run(python, way, seconds):
    return json.loads(subprocess.check_output([python, SCENES, way, str(seconds)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each scene in each round")
    parser.add_argument("--headless", action="store_true", help="draw on a private X server")
    parser.add_argument("--older", default=OLDER, help="a Python with glutpace and PyOpenGL 3.1.10")
    options = parser.parse_args()
    if options.headless:
        start_private_display()
    pythons = options.older, sys.executable
    sides = [(python, way) for way in ("pyopengl", "glutpace") for python in pythons]
    rounds = [[run(*side, options.seconds) for side in sides] for _ in range(options.rounds)]

    print(
        "| Scene | Calls | PyOpenGL 3.1.10, ms | PyOpenGL 4, ms | glutpace, ms | Against 3.1.10 "
        "| Against 4 | glutpace on 3.1.10, against it | Pixels |\n|---|" + "--:|" * 7 + "---|"
    )
    ratios = []
    for name, first in rounds[0][0].items():
        old, new, ours_on_old, ours = (
            statistics.median(results[side][name]["ms"] for results in rounds) for side in range(4)
        )
        same = all(
            side[name]["pixels"] == first["pixels"] for results in rounds for side in results
        )
        ratios.append([old / ours, new / ours, old / ours_on_old])
        cells = [name.replace("_", " "), f"{first['calls']:,}"]
        cells += [f"{ms:.2f}" for ms in (old, new, ours)] + [f"{x:.1f}x" for x in ratios[-1]]
        print("|", " | ".join(cells), "| same |" if same else "| DIFFERENT |")
    means = (f"{statistics.geometric_mean(column):.2f}x" for column in zip(*ratios, strict=True))
    print("| Geometric mean | | | | |", " | ".join(means), "| |")


if __name__ == "__main__":
    main()
