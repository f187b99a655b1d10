"""How many screen grabs catch an unfinished frame: around Shift+F3, and with --draw-ms.

With a folder's name, it also saves a grab of an unfinished frame and of a finished one there.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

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
    pictures = []
    print("| The program asked for | Front buffer | As it asked | Switched | Switched back |")
    for os.environ["GLUTPACE_FRONT_BUFFER"], asked in product(FRONTS, ("double", "single")):
        with subprocess.Popen([*GLUTPACE, "run", TILES, asked]) as program:
            shares = []
            for key in ("a", "shift+F3", "shift+F3"):
                time.sleep(1)
                subprocess.run(["xdotool", "mousemove", "9", "9", "key", key], check=True)
                time.sleep(0.5)
                pictures += grabs(root)
                shares.append(unfinished(pictures[-GRABS:]))
            program.terminate()
        print("", asked, os.environ["GLUTPACE_FRONT_BUFFER"], *shares, "", sep=" | ")
    return pictures


def captured(arguments):
    with tempfile.TemporaryDirectory() as folder:
        command = [*GLUTPACE, "capture", "-o", f"{folder}/%03d.png", "--frames", str(GRABS)]
        subprocess.run([*command, *arguments], check=True, stderr=subprocess.DEVNULL)
        return [Image.open(path).convert("RGB") for path in sorted(Path(folder).iterdir())]


def slow_drawing(root):
    print("| Buffers | Front buffer | Live | Captured | Same twice | Also seen live |")
    for os.environ["GLUTPACE_FRONT_BUFFER"], mode in product(FRONTS, ("single", "double")):
        arguments = "--fps", "47", "--draw-ms", "10", "--buffer", mode, TILES, "double", "quick"
        with subprocess.Popen([*GLUTPACE, "run", *arguments]) as program:
            time.sleep(1.5)
            live = [*grabs(root)]
            program.terminate()
        film = captured(arguments)
        seen = {picture.tobytes() for picture in live}
        agreeing = sum(picture.tobytes() in seen for picture in film) / len(film)
        figures = unfinished(live), unfinished(film), film == captured(arguments), f"{agreeing:.0%}"
        print("", mode, os.environ["GLUTPACE_FRONT_BUFFER"], *figures, "", sep=" | ")


def main():
    start_private_display()
    root = display.Display().screen().root
    pictures = switching(root)
    slow_drawing(root)
    for folder in map(Path, sys.argv[1:]):
        halves = (picture for picture in pictures if 24 < tiles(picture) < 48)
        next(halves).save(folder / "unfinished.png", optimize=True)
        pictures[0].save(folder / "finished.png", optimize=True)


if __name__ == "__main__":
    main()
