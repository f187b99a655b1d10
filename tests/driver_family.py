"""Random drivers, and how a program fares on each: under the real loop, and on the plain clock."""

import random
from dataclasses import dataclass, replace
from statistics import fmean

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
        """Each wait's error and each frame's cost, which is the same sequence for both pacers."""
        waits, costs = random.Random(self.seed), random.Random(-self.seed)

        def oversleep_ns():
            return round(waits.random() * (4 * MS if waits.random() < self.late_wakes else 80 * US))

        return oversleep_ns, lambda: costs.uniform(*self.cost_ms)


@dataclass
class Outcome:
    frames: int = 0
    uneven: int = 0
    late: int = 0
    work_ms: float = 0.0  # the highest mean of any spell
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
        self.uneven += sum(abs(gap_ms - even_ms) > allowed_ms for gap_ms in gaps_ms(shown_ns))
        lag_ms = fmean(end - start for start, end in zip(started_ns, shown_ns, strict=True)) / MS
        self.frames += len(shown_ns)
        self.lag_ms += (lag_ms - self.lag_ms) * len(shown_ns) / self.frames


def under_glutpace(member):
    (oversleep_ns, cost_ms), outcome = member.noises(), Outcome()
    simulation = Simulation(member.fps, oversleep=oversleep_ns)
    window = simulation.animated_window(cost_ms)
    for window.driver.monitor, seconds in member.spells:
        window.forget()
        simulation.run(seconds)
        outcome.add(window.driver.monitor, member.fps, window.started_ns, window.shown_ns)
        outcome.late += sum(window.late)
        outcome.work_ms = max(outcome.work_ms, fmean(f.work_ns for f in window.frames) / MS)
    return outcome, window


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
            governor.shown(0, cost_ns, Swap(issued_ns, issued_ns))
        outcome.add(driver.monitor, member.fps, started_ns, driver.shown_ns)
    return outcome
