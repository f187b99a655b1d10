"""Measures frame pacing from outside the program, by timing its calls of glXSwapBuffers.

Needs gcc, Debian's mangohud, and the project's `bench` extra.
"""

import functools
import glob
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from Xlib import X, display
from Xlib.ext import xtest

HERE = Path(__file__).resolve().parent
WARM_UP = 1.0
UNEVEN_S = 0.0005
KEY_A = 38
SCRATCH = tempfile.TemporaryDirectory()


class Driver(NamedTuple):
    """The driver that swaplog.c imagines. With 0 Hz there is no vsync."""

    hertz: float = 0
    lead_ms: float = 0
    queue: int = 0


class Case(NamedTuple):
    fps: float
    load: str
    driver: Driver = Driver()
    seconds: float = 6


@dataclass
class Result:
    fps: float
    p50: float  # microseconds between a frame's length and the target's
    p90: float
    p99: float
    cpu: float  # per cent of a core, beyond the scene's own drawing cost
    latency: float  # milliseconds from a key press to the first frame that saw it
    uneven: float  # per cent of frames off by over 0.5 ms; with vsync, by a refresh
    lengths: np.ndarray  # of the frames, in seconds


@functools.cache
def swaplog() -> str:
    """Build the preloaded library and return its path."""
    library = f"{SCRATCH.name}/swaplog.so"
    command = ["gcc", "-O2", "-shared", "-fPIC", "-o", library, HERE / "swaplog.c", "-ldl", "-lm"]
    subprocess.run(command, check=True)
    return library


def press_keys(seconds: float) -> list[float]:
    connection, sent = display.Display(), []
    xtest.fake_input(connection, X.MotionNotify, x=20, y=20)
    connection.sync()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(random.uniform(0.02, 0.05))
        sent.append(time.monotonic())
        xtest.fake_input(connection, X.KeyPress, KEY_A)
        xtest.fake_input(connection, X.KeyRelease, KEY_A)
        connection.flush()
    return sent


def measure(limiter: str, case: Case) -> Result:
    """The limiter "glutpace" may be followed by options for `glutpace run`.

    "glutpace@PYTHON" is the version that another Python has installed.
    """
    fps, load, (hertz, lead_ms, queue), seconds = case
    limiter, *options = limiter.split()
    limiter, _, python = limiter.partition("@")
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    swaps_log, frames_log = folder / "swaps", folder / "frames"
    env = os.environ | {
        "LD_PRELOAD": swaplog(),
        "SWAP_LOG": str(swaps_log),
        "SWAP_VSYNC_HZ": str(hertz),
        "SWAP_LEAD_MS": str(lead_ms),
        "SWAP_QUEUE": str(queue),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    runner = (
        ["-m", "glutpace", "run", "--fps", f"{fps:g}", *options] if limiter == "glutpace" else []
    )
    if limiter == "mangohud":
        env["LD_PRELOAD"] += ":" + glob.glob("/usr/lib/*/mangohud/libMangoHud.so")[0]
        env["MANGOHUD_CONFIG"] = f"fps_limit={fps:g},no_display"
    scene = [HERE / "scene.py", limiter, str(fps), load, str(seconds), frames_log]
    chatter = subprocess.DEVNULL if limiter == "mangohud" else None
    with subprocess.Popen(
        [python or sys.executable, *runner, *scene], env=env, cwd=folder, stderr=chatter
    ) as process:
        while not swaps_log.exists() and process.poll() is None:
            time.sleep(0.05)
        time.sleep(WARM_UP)
        sent = press_keys(seconds - WARM_UP - 0.5)
    if process.returncode:
        raise SystemExit(f"{limiter}: the scene ended with status {process.returncode}")

    presented, cpu_time, _ = np.loadtxt(swaps_log).T
    cost, keys_seen = np.loadtxt(frames_log).T
    waits = [
        presented[np.argmax(keys_seen > i)] - t for i, t in enumerate(sent[: int(keys_seen[-1])])
    ]
    first = np.argmax(presented > presented[0] + WARM_UP)
    lengths = np.diff(presented[first:])
    span = lengths.sum()
    errors = abs(lengths - 1 / fps)
    is_uneven = np.round(lengths * hertz) != round(hertz / fps) if hertz else errors > UNEVEN_S
    return Result(
        len(lengths) / span,
        *np.percentile(errors * 1e6, [50, 90, 99]),
        cpu=(cpu_time[-1] - cpu_time[first] - cost[first + 1 :].sum()) / span * 100,
        latency=np.mean(waits) * 1e3,
        uneven=np.mean(is_uneven) * 100,
        lengths=lengths,
    )
