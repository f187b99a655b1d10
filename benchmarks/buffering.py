"""How many screen grabs catch an unfinished frame: around Shift+F3, and with --draw-ms."""

import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import mean

from PIL import Image
from Xlib import X, display

from glutpace.cli.headless import start_private_display

GRABS = 300
SIZE = 240, 240
GLUTPACE, TILES = (sys.executable, "-m", "glutpace"), Path(__file__).with_name("tiles.py")
FRONTS = "real", "emulated"


def grabs(root):
    for _ in range(GRABS):
        time.sleep(random.uniform(0, 1 / 60))
        pixels = root.get_image(0, 0, *SIZE, X.ZPixmap, 0xFFFFFF).data
        yield Image.frombytes("RGB", SIZE, pixels, "raw", "BGRX")


def tiles(picture):
    return sum(
        max(picture.getpixel(middle)) > 200 for middle in product(range(15, 240, 30), repeat=2)
    )


def unfinished(pictures):
    return f"{sum(tiles(picture) < 64 for picture in pictures) / len(pictures):.0%}"


def switching(root):
    print("| The program asked for | Front buffer | As it asked | Switched | Switched back |")
    for os.environ["GLUTPACE_FRONT_BUFFER"], asked in product(FRONTS, ("double", "single")):
        with subprocess.Popen([*GLUTPACE, "run", TILES, asked]) as program:
            shares = []
            for key in ("a", "shift+F3", "shift+F3"):
                time.sleep(1)
                subprocess.run(["xdotool", "mousemove", "9", "9", "key", key], check=True)
                time.sleep(0.5)
                shares.append(unfinished([*grabs(root)]))
            program.terminate()
        print("", asked, os.environ["GLUTPACE_FRONT_BUFFER"], *shares, "", sep=" | ")


def captured(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        command = [*GLUTPACE, "capture", "-o", f"{folder}/%03d.png", "--frames", str(GRABS)]
        subprocess.run([*command, *arguments], check=True, stderr=subprocess.DEVNULL)
        return [Image.open(path).convert("RGB") for path in sorted(Path(folder).iterdir())]


def slow_drawing(root):
    """A stage is the picture with so many of its tiles. A very slow capture has them all."""
    stages = {
        picture.tobytes() for picture in captured("--draw-ms", "4000", TILES, "single", "quick")
    }
    print("| Buffers | Front buffer | Source | Unfinished | Mean tiles | Exactly a stage |")
    for os.environ["GLUTPACE_FRONT_BUFFER"], mode in product(FRONTS, ("single", "double")):
        arguments = "--fps", "47", "--draw-ms", "10", "--buffer", mode, TILES, "double", "quick"
        with subprocess.Popen([*GLUTPACE, "run", *arguments]) as program:
            time.sleep(1)
            live = [*grabs(root)]
            program.terminate()
        film = captured(*arguments)
        assert film == captured(*arguments), "two captures differ"
        for source, pictures in ("live", live), ("capture", film):
            exact = mean(picture.tobytes() in stages for picture in pictures)
            figures = unfinished(pictures), f"{mean(map(tiles, pictures)):.1f}", f"{exact:.0%}"
            print("", mode, os.environ["GLUTPACE_FRONT_BUFFER"], source, *figures, "", sep=" | ")


def main():
    start_private_display()
    root = display.Display().screen().root
    switching(root)
    slow_drawing(root)


if __name__ == "__main__":
    main()
