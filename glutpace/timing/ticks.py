"""Simulation steps at fixed rates, whatever the frame rate."""

from collections.abc import Callable

from glutpace.timing.surface import Surface
from glutpace.timing.units import MS, SECOND, checked_rate

Update = Callable[[float], object]

MAX_GAP_NS = 3 * SECOND
MAX_WAIT_NS = 50 * MS  # ticks run just before frames, but at low frame rates also this often
BUDGET_NS = 40 * MS  # for ticks that cannot keep up, between two frames
HOPELESS = 0.8  # of real time: ticks that cost more would catch up too slowly, or never


class Ticker:
    """The handle that `on_tick` returns."""

    def __init__(
        self, ticks: "Ticks", update: Update, rate: float, surface: Surface | None
    ) -> None:
        self._ticks, self.update, self.surface = ticks, update, surface
        self._rate = checked_rate(rate, "tick")
        self._restart(ticks.time_ns)

    @property
    def rate(self) -> float:
        return self._rate

    @rate.setter
    def rate(self, rate: float) -> None:
        rate, fraction = checked_rate(rate, "tick"), self.fraction
        self._rate = rate
        self._restart(self._ticks.time_ns - round(fraction * SECOND / rate))

    @property
    def fraction(self) -> float:
        """How far, 0 to 1, the frame being drawn lies between this handle's last tick and next."""
        return min(1.0, max(0.0, 1 - (self._next_ns - self._ticks.time_ns) * self._rate / SECOND))

    def cancel(self) -> None:
        if self in self._ticks.tickers:
            self._ticks.tickers.remove(self)

    def _restart(self, origin_ns: int) -> None:
        self._origin_ns, self._count = origin_ns, 0
        self._advance(1)

    def _advance(self, ticks: int) -> None:
        self._count += ticks
        self._next_ns = self._origin_ns + round(self._count * SECOND / self._rate)


class Ticks:
    def __init__(self, now_ns: Callable[[], int]) -> None:
        self.tickers: list[Ticker] = []
        self.done = self.dropped = 0
        self.time_ns = 0  # how far the simulation has got
        self._now_ns = now_ns
        self._running = False

    def add(self, update: Update, rate: float, surface: Surface | None) -> Ticker:
        if not self.tickers:
            self._running = False
        ticker = Ticker(self, update, rate, surface)
        self.tickers.append(ticker)
        return ticker

    def run_until(self, time_ns: int) -> None:
        """Runs the ticks up to this time, those of all rates in order."""
        if not self._running or time_ns - self.time_ns > MAX_GAP_NS:
            for ticker in self.tickers:
                # Not from scratch, or a slow ticker would starve behind frames further apart.
                ticker._restart(time_ns - round(ticker.fraction * SECOND / ticker.rate))
            self._running, self.time_ns = True, time_ns
        start_ns, from_ns = self._now_ns(), self.time_ns
        while self.tickers:
            ticker = min(self.tickers, key=lambda ticker: ticker._next_ns)
            if ticker._next_ns > time_ns:
                break
            spent_ns = self._now_ns() - start_ns
            if spent_ns > max(BUDGET_NS, HOPELESS * (ticker._next_ns - from_ns)):
                self._drop_until(time_ns)
                break
            self.time_ns = ticker._next_ns
            ticker._advance(1)
            self.done += 1
            ticker.update(1 / ticker.rate)
        self.time_ns = max(self.time_ns, time_ns)

    def _drop_until(self, time_ns: int) -> None:
        for ticker in self.tickers:
            if ticker._next_ns <= time_ns:
                # One stays due, so that a costly ticker cannot starve a slower one.
                missed = int((time_ns - ticker._next_ns) * ticker.rate / SECOND)
                ticker._advance(missed)
                self.dropped += missed
