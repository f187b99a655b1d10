"""The figures of a frame log, and their table."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glutpace.logs.reader import Stream
from glutpace.logs.table import Floats
from glutpace.timing.stats import low, percentile

Summary = dict[str, Any]

STUTTER_RATIO = 1.5  # under 2, so that one missed refresh counts
STUTTER_EXCESS_MS = 2.0  # at thousands of frames a second, a doubled frame is not seen
STUTTER_REACH = 10  # frames on either side

_ROWS = {
    "frames": ("Frames", ",d"),
    "seconds": ("Seconds", ",.2f"),
    "fps": ("Mean rate (fps)", ",.2f"),
    "low_1_fps": ("1% low (fps)", ",.2f"),
    "low_0_1_fps": ("0.1% low (fps)", ",.2f"),
    "p50_ms": ("Frame time, median (ms)", ",.3f"),
    "p90_ms": ("  90th percentile", ",.3f"),
    "p99_ms": ("  99th percentile", ",.3f"),
    "p99_9_ms": ("  99.9th percentile", ",.3f"),
    "max_ms": ("  longest", ",.3f"),
    "jitter_ms": ("Jitter (ms)", ",.3f"),
    "stutters": ("Stutters", ",d"),
    "late_frames": ("Late frames", ",d"),
    "work_ms": ("Work per frame (ms)", ",.3f"),
}


def stutters(length_ms: Floats) -> NDArray[np.bool_]:
    """Which frames are much longer than most around them. A change of rate is no stutter."""
    smooth_ms = np.minimum(length_ms / STUTTER_RATIO, length_ms - STUTTER_EXCESS_MS)
    votes = np.zeros(len(length_ms), np.int8)
    for distance in range(1, STUTTER_REACH + 1):
        earlier, later = slice(None, -distance), slice(distance, None)
        for frames, others in ((earlier, later), (later, earlier)):
            votes[frames] += np.where(
                length_ms[others] < smooth_ms[frames], np.int8(1), np.int8(-1)
            )
    return votes > 0


def _known(figure: Callable[[Floats], Any], values: Floats | None) -> Any:
    """The figure over the values that the log has, or None if it has none."""
    known = np.empty(0) if values is None else values[~np.isnan(values)]
    return figure(known) if len(known) else None


def summarize(stream: Stream) -> Summary:
    length_ms, frames = stream.length_ms, len(stream.length_ms)
    ordered = np.sort(length_ms)
    p50, p90, p99, p99_9 = (percentile(ordered, share) for share in (0.5, 0.9, 0.99, 0.999))
    in_sequence = not stream.sampled  # only then are neighbouring rows neighbouring frames
    summary = {
        "file": stream.file,
        "source": stream.source,
        "stream": stream.name,
        "sampled": stream.sampled,
        "missing_rows": stream.missing,
        "frames": frames,
        "seconds": stream.time_s[-1],
        "fps": 1000 / length_ms.mean(),
        "mean_of_rates_fps": (1000 / length_ms).mean(),  # what MangoHud 0.6 calls the average
        "low_1_fps": 1000 / low(ordered, 100),
        "low_0_1_fps": 1000 / low(ordered, 1000),
        "p50_ms": p50,
        "p90_ms": p90,
        "p99_ms": p99,
        "p99_9_ms": p99_9,
        "max_ms": ordered[-1],
        "jitter_ms": _known(np.mean, np.abs(np.diff(length_ms))) if in_sequence else None,
        "stutters": int(stutters(length_ms).sum()) if in_sequence else None,
        "late_frames": _known(lambda late: int(np.count_nonzero(late)), stream.late),
        "work_ms": _known(np.mean, stream.work_ms),
    }
    return {k: round(float(v), 6) if isinstance(v, float) else v for k, v in summary.items()}


def printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def title(summary: Summary) -> str:
    return printable(", ".join(filter(None, [summary["file"], summary["stream"]])))


def table(summaries: list[Summary], width: int) -> str:
    """A column for each summary, in as many blocks as it takes to fit `width`."""
    keys = [key for key in _ROWS if any(summary[key] is not None for summary in summaries)]
    labels = ["", "", *(_ROWS[key][0] for key in keys)]
    margin = [label.ljust(max(map(len, labels))) for label in labels]
    blocks = [margin]
    for summary in summaries:
        cells = [printable(summary["file"]), printable(summary["stream"] or summary["source"])]
        cells += ["-" if summary[k] is None else format(summary[k], _ROWS[k][1]) for k in keys]
        column_width = max(map(len, cells)) + 3
        if blocks[-1] != margin and len(blocks[-1][0]) + column_width > width:
            blocks.append(margin)
        blocks[-1] = [a + b.rjust(column_width) for a, b in zip(blocks[-1], cells, strict=True)]
    notes = [note for summary in summaries for note in _notes(summary)]
    return "\n\n".join("\n".join(lines) for lines in [*blocks, notes] if lines)


def _notes(summary: Summary) -> list[str]:
    notes = []
    if summary["sampled"]:
        notes.append("its rows are samples; for every frame, set MangoHud's log_interval=0")
    if summary["missing_rows"]:
        notes.append(f"rows left out for having no frame time: {summary['missing_rows']}")
    return [f"{title(summary)}: {note}" for note in notes]
