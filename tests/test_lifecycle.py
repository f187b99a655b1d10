"""A window's states, and the dispatcher's answers, on the fake back end."""

import pytest
from simulation import Simulation

from glutpace.errors import GlutpaceError
from glutpace.loop.window import State


@pytest.fixture
def loop():
    return Simulation().loop


def opened(loop, parent=None):
    window = loop.open_window(loop.backend.glutCreateWindow, parent)
    window.context = window.number  # one of its own
    return window


def test_a_window_closed_in_its_own_callback_outlives_that_pass(loop):
    window, states = opened(loop), []
    opened(loop)

    def key(*event):
        loop.windows.close(window)
        loop.run_once()
        states.append(window.state)

    loop.events.listen(window, "Keyboard", key)
    loop.events.listen(window, "WMClose", lambda: states.append(window.state))
    loop.backend.send(window.number, "Keyboard", 97, 0, 0)
    loop.run_once()
    loop.run_once()
    assert [*states, window.state] == [State.CLOSING, State.NOTIFYING, State.GONE]


def test_a_failed_window_may_be_closed_by_its_button(loop):
    window = opened(loop)
    loop.dispatcher.fail(GlutpaceError("no context"))
    with pytest.raises(GlutpaceError, match="cannot make the window"):
        opened(loop)
    loop.backend.send(2, "WMClose")
    loop.run_once()
    assert list(loop.windows.all.values()) == [window]


def test_shutting_down_waits_until_no_callback_is_running(loop):
    parent, order = opened(loop), []
    for name, window in ("parent", parent), ("child", opened(loop, parent)):
        loop.events.listen(window, "WMClose", lambda name=name: order.append(name))
    loop.call_later(0, lambda _: (loop.close(), order.append(loop.is_open)))
    loop.backend.destroy = lambda number, _: [loop.backend.send(n, "WMClose") for n in (2, 1)]
    loop.run()
    assert order == [True, "child", "parent"]
    assert not loop.is_open and not loop.windows.all


def test_a_reshape_callback_never_gets_a_height_of_zero(loop):
    window, aspects = opened(loop), []
    loop.events.listen(window, "Reshape", lambda width, height: aspects.append(width / height))
    loop.backend.send(window.number, "Reshape", 120, 0)
    loop.run_once()
    assert aspects == [120]


def test_a_listener_is_not_told_of_the_warnings_that_it_causes(loop, capsys):
    report, heard = loop.dispatcher.report, []
    loop.dispatcher.listeners["Warning"] = lambda text: (heard.append(text), report("Warning", "b"))
    report("Warning", "a")
    report("Warning", "c")
    assert heard == ["a", "c"]
    assert capsys.readouterr().err == "freeglut: b\n" * 2


def test_the_loop_may_run_in_a_key_callback_but_not_in_a_reshape(loop):
    window, locks = opened(loop), []
    for name, event in ("Keyboard", (97, 0, 0)), ("Reshape", (1, 1)):
        loop.events.listen(window, name, lambda *_: locks.append(loop.dispatcher.is_locked))
        loop.backend.send(window.number, name, *event)
    loop.run_once()
    assert locks == [False, True]
