"""Random drivers, and how a program fares on each: under the real loop, and on the plain clock.

`python tests/driver_family.py 1000` compares the two on that many, and prints the worst figures.
"""

import random
import sys
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from fake_backend import HIDDEN, FakeClock, FakeDriver, Monitor
from simulation import Simulation, gaps_ms

from glutpace.timing.governor import Cap, Governor
from glutpace.timing.swaps import Swap
from glutpace.timing.units import MS, SECOND, US

SECONDS = 600
RATES_HZ = 50.1, 59.5, 59.94, 59.94, 59.997, 60.02, 60.3, 74.97, 119.88, 120.03, 143.9, 164.8, 239.8


def random_monitor(rng):
    lead_ms = rng.choice([0, rng.uniform(0, 3), rng.uniform(0, 8)])
    return Monitor(
        hertz=rng.choice([*RATES_HZ, rng.uniform(50, 240)]),
        blocks_in=rng.choice(["swap", "finish", "draw"]),
        phase=rng.random(),
        lead_ms=lead_ms,
        wander_ms=rng.choice([0, rng.uniform(0, lead_ms)]),
        wander_s=rng.uniform(2, 120),
        queue=rng.choice([0, 0, 1, 2, 3]),
        is_variable=rng.random() < 0.1,
    )


@dataclass
class Member:
    """A machine and a program. `spells` are the monitors that it meets, each for some seconds."""

    seed: int
    fps: float
    spells: list
    cost_ms: tuple  # the least and the most
    late_wakes: float  # the share of waits that end some milliseconds late

    @classmethod
    def random(cls, seed):
        rng = random.Random(seed)
        monitor, first_s = random_monitor(rng), rng.uniform(60, SECONDS - 120)
        other = replace(random_monitor(rng), blocks_in=monitor.blocks_in)
        spells = rng.choice(
            [
                [(monitor, SECONDS)],
                [(monitor, first_s), (other, SECONDS - first_s)],
                [(monitor, first_s), (HIDDEN, 60), (monitor, SECONDS - first_s - 60)],
            ]
        )
        fps = rng.choice([60, 60, 60, 30, round(monitor.hertz)])
        most_ms = rng.uniform(0.05, 0.9) * 1000 / fps
        cost_ms = most_ms * rng.choice([0.2, 0.95]), most_ms
        return cls(seed, fps, spells, cost_ms, late_wakes=rng.choice([0, 0.003]))

    def noises(self):
        """Each wait's error and each frame's cost.

        Errors are drawn with the frame, one for its first wait and one for any others, so that both
        pacers meet the same ones however often each waits.
        """
        rng, errors_ns = random.Random(-self.seed), [0]

        def error_ns():
            return round(rng.random() * (4 * MS if rng.random() < self.late_wakes else 80 * US))

        def cost_ms():
            errors_ns[:] = error_ns(), error_ns()
            return rng.uniform(*self.cost_ms)

        return lambda: errors_ns.pop() if len(errors_ns) > 1 else errors_ns[0], cost_ms


@dataclass
class Outcome:
    frames: int = 0
    uneven: int = 0
    forced_uneven: float = 0.0  # at exactly the cap, on a monitor that cannot show it evenly
    lag_ms: float = 0.0  # the mean, from the start of a frame's drawing until it is shown

    def add(self, monitor, fps, started_ns, shown_ns):
        """A frame is uneven unless it stays for as long as the monitor can best manage."""
        if monitor is HIDDEN:
            return
        refresh_ms = 1000 / monitor.hertz
        if monitor.is_variable:
            even_ms, allowed_ms = max(refresh_ms, 1000 / fps), 1
        else:
            even_ms, allowed_ms = refresh_ms * max(1, round(monitor.hertz / fps)), refresh_ms / 2
            refreshes = max(1, monitor.hertz / fps)
            self.forced_uneven += abs(refreshes - round(refreshes)) * len(shown_ns)
        self.uneven += sum(abs(gap_ms - even_ms) > allowed_ms for gap_ms in gaps_ms(shown_ns))
        lag_ms = fmean(end - start for start, end in zip(started_ns, shown_ns, strict=True)) / MS
        self.frames += len(shown_ns)
        self.lag_ms += (lag_ms - self.lag_ms) * len(shown_ns) / self.frames


def under_glutpace(member):
    """Also returns the window, whose `frames` are all that it showed, and what each cost."""
    (oversleep_ns, cost_ms), outcome, costs_ms = member.noises(), Outcome(), []
    simulation = Simulation(member.fps, oversleep=oversleep_ns)
    window = simulation.animated_window(lambda: costs_ms.append(cost_ms()) or costs_ms[-1])
    for window.driver.monitor, seconds in member.spells:
        window.started_ns.clear()
        window.shown_ns.clear()
        simulation.run(seconds)
        outcome.add(window.driver.monitor, member.fps, window.started_ns, window.shown_ns)
    return outcome, window, costs_ms


def on_the_plain_clock(member):
    """The same late start and hold, by a governor that is told nothing of the driver."""
    (oversleep_ns, cost_ms), outcome = member.noises(), Outcome()
    driver = FakeDriver(clock := FakeClock(oversleep_ns))
    governor = Governor(Cap(member.fps), clock.margin_ns)
    for driver.monitor, seconds in member.spells:
        end_ns, started_ns, driver.shown_ns = clock.now_ns() + seconds * SECOND, [], []
        while clock.now_ns() < end_ns:
            due_ns = max(clock.now_ns(), governor.start_ns)
            started_ns.append(clock.sleep_until(due_ns))
            driver.draw()
            clock.work(cost_ms())
            cost_ns = clock.now_ns() - due_ns
            issued_ns = clock.sleep_until(governor.deadline_ns)
            driver.swap()
            governor.shown(0, cost_ns, Swap(issued_ns, issued_ns), cost_ns)
        outcome.add(driver.monitor, member.fps, started_ns, driver.shown_ns)
    return outcome


def frames_yielded(member):
    """To be even, a cap of 60 runs at 59.94 on 119.88 Hz, where the plain clock would run at 60."""
    frames = 0
    for monitor, seconds in member.spells:
        if (refreshes := round(monitor.hertz / member.fps)) > 1 and not monitor.is_variable:
            slower_fps = member.fps - monitor.hertz / refreshes
            frames += slower_fps * seconds * (0 < slower_fps < 0.003 * member.fps)
    return frames


class Excess(NamedTuple):
    """How much worse glutpace does than the plain clock, and what it should not do at all."""

    lost_percent: float
    uneven_percent: float
    lag_ms: float
    late_percent: float
    overbooked_percent: float  # frames whose work is booked as over a millisecond too long
    spin_percent: float

    @classmethod
    def of(cls, member):
        (ours, window, costs_ms), plain = under_glutpace(member), on_the_plain_clock(member)
        least_uneven = max(plain.uneven, plain.forced_uneven) / plain.frames
        booked = zip(window.frames, costs_ms, strict=True)
        return cls(
            100 * (1 - (ours.frames + frames_yielded(member)) / plain.frames),
            100 * (ours.uneven / ours.frames - least_uneven),
            ours.lag_ms - plain.lag_ms,
            100 * fmean(window.late),
            100 * fmean(frame.work_ns / MS > cost_ms + 1.1 for frame, cost_ms in booked),
            100 * window.driver.spun_ns / (SECONDS * SECOND),
        )


if __name__ == "__main__":
    excesses = [Excess.of(Member.random(seed)) for seed in range(int(sys.argv[1]))]
    for name, figures in zip(Excess._fields, zip(*excesses, strict=True), strict=True):
        print(f"{name:20}{max(figures):7.3f} at seed {figures.index(max(figures))}")
