"""The limiter for any loop."""

import os
import platform
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fake_backend import FakeClock, Monitor
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from simulation import gaps_ms, rate

from glutpace import Pacer, system
from glutpace.timing.pacer import ClockPacer
from glutpace.timing.units import MS, SECOND, US

SCHEDULER_REPORT = Path("/proc/thread-self/sched")


@settings(max_examples=30)
@given(st.floats(1, 1000))
def test_wait_holds_any_rate_on_a_clock_that_oversleeps(fps):
    rng = random.Random(1)
    clock = FakeClock(lambda: rng.randint(0, MS // 2))
    pacer, start_ns = ClockPacer(fps, clock), clock.now_ns()
    seconds = sum(pacer.wait() for _ in range(2000))
    assert seconds == approx((clock.now_ns() - start_ns) / SECOND) == approx(2000 / fps, abs=6e-4)
    assert pacer.stats().frames == 2000


def test_frame_starts_late_and_ends_on_time():
    rng, clock, flips_ns, steps, waits_ns = random.Random(1), FakeClock(), [], [], []
    pacer = ClockPacer(59.94, clock)
    for frame in range(600):
        with pacer.frame() as dt:
            started_ns = clock.now_ns()
            clock.work(5 if frame < 2 else rng.uniform(1, 5))
        flips_ns.append(clock.now_ns())
        steps.append(dt)
        waits_ns.append(clock.now_ns() - started_ns)
    assert gaps_ms(flips_ns[2:60]) == approx([1000 / 59.94] * 57)
    assert steps[2:] == approx([1 / 59.94] * 598)
    assert max(waits_ns) < 5.5 * MS
    assert pacer.stats().fps == approx(59.94, rel=1e-3)


def test_frame_follows_a_flip_that_waits_for_vsync():
    clock, monitor, flips_ns = FakeClock(), Monitor(59.94), []
    pacer = ClockPacer(60, clock)
    for _ in range(2000):
        with pacer.frame():
            started_ns = clock.now_ns()
            clock.work(3)
        flips_ns.append(clock.sleep_until(monitor.show(clock.now_ns())))
    assert rate(flips_ns[200:]) == approx(59.94)
    assert flips_ns[-1] - started_ns < 6 * MS


def test_the_rate_changes_and_a_stall_brings_no_burst():
    clock = FakeClock()
    pacer = ClockPacer(60, clock)
    pacer.wait()
    pacer.fps = 10
    assert pacer.wait() == approx(0.1)
    clock.work(5000)
    assert [pacer.wait(), pacer.wait()] == approx([5, 0.1])
    pacer.fps = 0
    clock.work(2)
    assert [pacer.wait(), pacer.wait()] == approx([0.002, 0])
    with pytest.raises(ValueError, match="not a frame rate"):
        pacer.fps = -1


def test_an_exception_leaves_the_block_and_the_pacer_usable():
    pacer = ClockPacer(60, FakeClock())
    with pytest.raises(ZeroDivisionError), pacer.frame():
        raise ZeroDivisionError
    assert pacer.wait() == approx(1 / 60)


def test_real_pacers_in_threads_are_independent_and_never_early():
    seconds = {}

    def run(fps):
        pacer = Pacer(fps)
        seconds[fps] = sum(pacer.wait() for _ in range(10))

    threads = [threading.Thread(target=run, args=(fps,)) for fps in (100, 250)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seconds[100] >= 0.0999 and seconds[250] >= 0.0399


def scheduling_after_a_sleep(policy):
    """The policy, nice value and time slice of a new thread that was given this policy."""

    def run():
        os.sched_setscheduler(0, policy, os.sched_param(0))
        os.setpriority(os.PRIO_PROCESS, 0, 19)
        system.sleep_ns(1)
        slice_ns = re.search(r"se\.slice\W+(\d+)", SCHEDULER_REPORT.read_text())[1]
        return os.sched_getscheduler(0), os.getpriority(os.PRIO_PROCESS, 0), int(slice_ns)

    with ThreadPoolExecutor() as pool:
        return pool.submit(run).result()


@pytest.mark.skipif(
    not SCHEDULER_REPORT.exists() or [*map(int, re.findall(r"\d+", platform.release()))] < [6, 12],
    reason="only Linux 6.12 and later let a thread choose its time slice",
)
def test_a_sleep_shortens_an_ordinary_threads_time_slice_and_keeps_its_priority():
    assert scheduling_after_a_sleep(os.SCHED_OTHER) == (os.SCHED_OTHER, 19, 100 * US)
    assert scheduling_after_a_sleep(os.SCHED_BATCH)[:2] == (os.SCHED_BATCH, 19)


def test_it_needs_no_display_and_loads_neither_opengl_nor_numpy():
    source = (
        "import os, sys; os.environ.pop('DISPLAY', None); import glutpace;"
        "glutpace.Pacer(1000).wait(); print({'OpenGL', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == "set()"
