"""Reads the frame logs of glutpace, MangoHud and PresentMon."""

import contextlib
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from glutpace.errors import SetupError
from glutpace.logs.file import FORMAT_NAME, FORMAT_VERSION
from glutpace.logs.table import HEADER_WITHIN_LINES, Floats, Table

_PRESENTMON = {"msbetweenpresents", "application", "processid", "swapchainaddress"}
_STREAM_LABELS = {
    "window": "window {}",
    "application": "{}",
    "processid": "({})",
    "swapchainaddress": "{}",
}
_SHORTEST_MS = 1e-6  # below it, as for a window's first frame, a row has no length


@dataclass
class Stream:
    """The frames of one window or swap chain, in order."""

    file: str
    source: str  # the program that wrote the log
    name: str  # empty if the log names no windows
    length_ms: Floats
    time_s: Floats  # when each frame ended, from the start of the first
    work_ms: Floats | None
    late: Floats | None
    missing: int  # rows whose frame time is blank or NA
    sampled: bool  # the log has a row every so often, not one for each frame


def read_logs(paths: Sequence[str]) -> list[Stream]:
    """The streams of all the logs. Every file's head is checked before any is read through."""
    with contextlib.ExitStack() as files:
        logs = []
        for path in paths:
            with _naming_failures(path):
                file = files.enter_context(open(path, encoding="utf-8-sig", errors="replace"))
                logs.append(_Log(path, Table(file, _is_header)))
        return [stream for log in logs for stream in log.streams()]


@contextlib.contextmanager
def _naming_failures(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}; check the path") from None


def _is_header(names: set[str]) -> bool:
    known = names & {"fps", *_STREAM_LABELS}
    return "msbetweenpresents" in names or ("frametime" in names and bool(known))


def _why_no_header(text: str) -> str:
    if not text.strip():
        return "it is empty; record a log with `glutpace run --log FILE.csv SCRIPT`"
    if "\0" in text:
        return "it is not UTF-8 text; from a spreadsheet, save it as CSV UTF-8"
    if "Min FPS" in text:
        return "it is MangoHud's summary; give the log beside it, without _summary in its name"
    if re.search(r"^(os,cpu|Application,Pro|v1$)", text, re.M) and text.count("\n") < 7:
        return "it is cut off before its first frame; record it again"
    return (
        f"it is no log of glutpace, MangoHud or PresentMon: its first {HEADER_WITHIN_LINES} lines "
        "have no header with fps and frametime, or with MsBetweenPresents"
    )


class _Log:
    def __init__(self, path: str, table: Table) -> None:
        self._path, self._table = path, table
        above, names = "".join(table.above), set(table.names)
        version = re.search(rf"{FORMAT_NAME} v(\d{{1,9}})", above, re.I)
        if version and int(version[1]) > FORMAT_VERSION:
            raise table.error(f"it is a version {version[1]} log; upgrade glutpace to read it")
        if not names:
            raise table.error(_why_no_header(above))
        if not table.has_rows:
            raise table.error("it has a header but no whole frame; record a longer run")

        self._length = "msbetweenpresents" if "msbetweenpresents" in names else "frametime"
        self._keys = [name for name in _STREAM_LABELS if name in names]
        self._numeric = [self._length]
        self._ms_per_unit = self._unit_ms()
        if version or "window" in names:
            self._source = "glutpace"
            self._numeric += [name for name in ("work", "late") if name in names]
        elif names & _PRESENTMON:
            self._source = "PresentMon"
        else:
            self._source = "MangoHud"
            if "elapsed" in names and self._is_sampled():
                self._numeric.append("elapsed")

    def _unit_ms(self) -> float:
        """Up to 0.6.8, MangoHud wrote microseconds under the same name. The fps column tells."""
        table = self._table
        if "fps" not in table.names:
            if table.doubtful:
                raise table.error(
                    f"the comma in {table.doubtful} may mark decimals or thousands; "
                    "save it with decimal points and no thousands separators"
                )
            return 1
        second = table.first_numbers(self._length) * table.first_numbers("fps")
        if not (second > 0).any():
            return 1
        typical = np.median(second[second > 0])
        for unit_ms in (1, 1e-3):
            if 0.5 < typical * unit_ms / 1000 < 2:
                return unit_ms
        raise table.error(
            f"fps times frametime is {typical:.6g}, not 1000, as when a spreadsheet mistakes "
            "the decimal mark; use the original log, or import it with English number settings"
        )

    def _is_sampled(self) -> bool:
        """MangoHud's `log_interval` leaves most frames out. Up to 0.6.8 that was the default."""
        passed_ms = np.diff(self._table.first_numbers("elapsed")) / 1e6
        length_ms = self._table.first_numbers(self._length)[1:] * self._ms_per_unit
        return bool(np.nansum(passed_ms - 1.5 * length_ms) > 0)

    def _label(self, key: str, cell: str) -> str:
        text = cell.strip(' "')
        if key in ("window", "processid"):
            with contextlib.suppress(ValueError):  # 1.0 and 1E+00 are window 1
                text = f"{float(self._table.as_python(text)):.0f}"
        return _STREAM_LABELS[key].format(text)

    def _columns(self) -> tuple[list[str], dict[str, Floats]]:
        """The streams' names, and whole columns. The column `stream` indexes those names."""
        table, indices = self._table, {} if self._keys else {"": 0}

        @functools.cache
        def index_of(*cells: str) -> int:
            return indices.setdefault(" ".join(map(self._label, self._keys, cells)), len(indices))

        parts: dict[str, list[Floats]] = {name: [] for name in [*self._numeric, "stream"]}
        with _naming_failures(self._path):
            for block in table.blocks:
                cells = table.cells(block, self._numeric + self._keys)
                for name in self._numeric:
                    parts[name].append(table.numbers(block, name, cells[name]))
                keys = [cells[key] for key in self._keys]
                if keys and "" in keys[-1]:
                    cause = f"has no {self._keys[-1]}, like a row of totals"
                    raise table.row_error(block, keys[-1].index(""), cause)
                streams = list(map(index_of, *keys)) if keys else [0] * len(block.rows)
                parts["stream"].append(np.array(streams, float))
        return list(indices), {name: np.concatenate(parts.pop(name)) for name in list(parts)}

    def streams(self) -> list[Stream]:
        names, columns = self._columns()
        if self._source == "glutpace" and len({name.partition(" (")[2] for name in names}) == 1:
            names = [name.partition(" (")[0] for name in names]  # one process needs no number
        columns[self._length] *= self._ms_per_unit
        if self._source == "MangoHud" and "elapsed" in self._table.names:
            # It times a program's first frame from when the machine was switched on.
            before_log_ms = columns[self._length][0] - self._table.first_numbers("elapsed")[0] / 1e6
            if before_log_ms > 1000:
                columns[self._length][0] = 0
        order = np.argsort(columns["stream"], kind="stable")
        starts = np.searchsorted(columns.pop("stream")[order], range(1, len(names)))
        streams = []
        for name, rows in zip(names, np.split(order, starts), strict=True):
            lengths = columns[self._length][rows]
            timed = rows[lengths >= _SHORTEST_MS]
            if len(timed):
                own = {column: values[timed] for column, values in columns.items()}
                streams.append(self._stream(name, own, int(np.isnan(lengths).sum())))
        if not streams:
            raise self._table.error("no row has a frame time; it takes two frames to measure one")
        return streams

    def _stream(self, name: str, columns: dict[str, Floats], missing: int) -> Stream:
        length_ms, elapsed_ns = columns[self._length], columns.get("elapsed")
        if elapsed_ns is None:
            time_s = np.cumsum(length_ms) / 1e3
        else:
            since_ns = np.fmax(0, elapsed_ns - elapsed_ns[0])
            time_s = np.maximum.accumulate(since_ns) / 1e9 + length_ms[0] / 1e3
        work_ms, late, sampled = columns.get("work"), columns.get("late"), elapsed_ns is not None
        return Stream(
            self._path, self._source, name, length_ms, time_s, work_ms, late, missing, sampled
        )
