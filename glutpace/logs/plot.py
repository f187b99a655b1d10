"""Draws frame time over time, and its distribution."""

import os
import warnings

import numpy as np
from numpy.typing import NDArray

from glutpace.errors import GlutpaceError, SetupError
from glutpace.logs.reader import Stream
from glutpace.logs.report import Summary, title
from glutpace.logs.table import Floats

try:
    from matplotlib import ticker
    from matplotlib.figure import Figure
except ImportError:
    raise SetupError("--plot needs matplotlib: python -m pip install matplotlib") from None

ENDINGS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
MOST_STREAMS = 10  # as many as there are colours
_SPANS = 1500  # about one for each pixel across
_BINS = 90


def check_ending(path: str) -> None:
    if os.path.splitext(path)[1].lower() not in ENDINGS:
        raise GlutpaceError(f"cannot plot to {path}: end its name in one of {' '.join(ENDINGS)}")


def extremes(values: Floats) -> NDArray[np.intp]:
    """The indices of each span's least and greatest value: few points, yet no spike is lost."""
    size = -(-len(values) // _SPANS)
    spans = np.pad(values, (0, -len(values) % size), "edge").reshape(-1, size)
    starts = np.arange(len(spans)) * size
    return np.union1d(starts + spans.argmin(1), starts + spans.argmax(1))


def draw(streams: list[Stream], summaries: list[Summary], path: str) -> None:
    longest = np.argsort([-summary["frames"] for summary in summaries], kind="stable")
    shown = [(streams[i], summaries[i]) for i in sorted(longest[:MOST_STREAMS])]
    low = min(stream.length_ms.min() for stream, _ in shown) / 1.1
    high = max(stream.length_ms.max() for stream, _ in shown) * 1.1
    wide = high > 20 * low  # one long pause would flatten all the rest
    edges = np.geomspace(low, high, _BINS) if wide else np.linspace(low, high, _BINS)

    figure = Figure(figsize=(11, 4.4 + 0.2 * len(shown)), dpi=130, layout="constrained")
    course, spread = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    # The most even stream goes on top, or the others would hide it.
    for stream, summary in shown:
        layer = 2 + 1 / (1 + stream.length_ms.std())
        kept = extremes(stream.length_ms)
        dots = "." if len(kept) < 50 else ""
        (line,) = course.plot(
            stream.time_s[kept], stream.length_ms[kept], lw=0.9, marker=dots, zorder=layer
        )
        share = np.histogram(stream.length_ms, edges)[0] * 100 / summary["frames"]
        colour = line.get_color()
        spread.stairs(share, edges, orientation="horizontal", color=colour, zorder=layer)
        spread.stairs(share, edges, orientation="horizontal", color=colour, fill=True, alpha=0.25)

    course.set(xlabel="Time (s)", ylabel="Frame time (ms)", yscale="log" if wide else "linear")
    course.set_ylim(low, high)
    course.margins(x=0.01)
    spread.set(xlabel="Share of frames (%)", xscale="log")
    spread.set_xlim(50 / max(summary["frames"] for _, summary in shown), 130)
    for axis in (course.yaxis, spread.xaxis):
        axis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    for axes in (course, spread):
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    heading = f"The {len(shown)} longest of {len(streams)}" if len(shown) < len(streams) else None
    legend = figure.legend(
        course.lines, [" "] * len(shown), loc="outside upper left", frameon=False, title=heading
    )
    for text, (_, summary) in zip(legend.get_texts(), shown, strict=True):
        label = f"{title(summary)}:  {summary['fps']:.2f} fps, 1% low {summary['low_1_fps']:.2f}"
        text.set(text=label, parse_math=False)  # a $ or a leading _ in a name is no markup
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(path)
