"""Scripted events reach a program's callbacks as real ones do."""

import json
import re
from contextlib import closing

import pytest
from driving import drive
from harness import eventually

from glutpace.capture.actions import read_event
from glutpace.testing import EventError

# A window at the screen's corner, with a subwindow in a subwindow, and another window beside it.
TRACER = """
def tracer(name):
    def trace(*event):
        has_modifiers = name.startswith(("Keyboard", "Special", "Mouse"))
        modifiers = glutGetModifiers() if has_modifiers else None
        menu = glutGetMenu() if "Menu" in name or name == "choice" else None
        kind = type(event[0]).__name__
        say([name, glutGetWindow(), modifiers, menu, kind, *map(str, event)])
        if event[0] == b"j" and name == "KeyboardUp":
            glutWarpPointer(7, 8)
    return trace
def trace_all(*more):
    glutDisplayFunc(draw)
    for name in ("Keyboard", "KeyboardUp", "Special", "SpecialUp", "Mouse", "Motion",
                 "PassiveMotion", "Entry", *more):
        globals()[f"glut{name}Func"](tracer(name))
first = window(); trace_all()
colours = glutCreateMenu(tracer("choice"))
glutAddMenuEntry(b"Red", 1)
glutCreateMenu(tracer("choice"))
glutAddMenuEntry(b"Quit", 2)
glutAddSubMenu(b"Colours", colours)
glutAttachMenu(GLUT_RIGHT_BUTTON)
glutMenuStatusFunc(tracer("MenuStatus"))
child = glutCreateSubWindow(first, 100, 100, 80, 80); trace_all("MouseWheel")
glutCreateSubWindow(child, 40, 40, 30, 30); trace_all()
window(left=200); trace_all()
glutTimerFunc(50, lambda _: say("ready"), 0)
glutMainLoop()
"""
# Each scripted event, and what a hand does for it. The picture and the screen agree on points.
EVENTS = [
    ("move=20,30", "mousemove 20 30"),
    ("key=w", "key w"),
    ("key=W", "keydown Shift_L key w keyup Shift_L"),
    ("key=ctrl+s", "keydown Control_L key s keyup Control_L"),
    ("key=ctrl+3", "keydown Control_L key 3 keyup Control_L"),
    ("key=alt+shift+Left", "keydown Alt_L keydown Shift_L key Left keyup Shift_L keyup Alt_L"),
    ("key=+", "keydown Shift_L key equal keyup Shift_L"),
    *((f"key={name}", f"key {name}") for name in ("space", "Return", "Escape", "Tab", "Delete")),
    *((f"key={name}", f"key {name}") for name in ("BackSpace", "F2", "Page_Down", "Insert")),
    ("down=shift", "keydown Shift_L"),
    ("click=40,50", "mousemove 40 50 click 1"),
    ("key=A", "key a"),
    ("up=shift", "keyup Shift_L"),
    ("click=40,50,wheelup", "click 4"),
    ("click=110,120,right", "mousemove 110 120 click 3"),
    ("click=110,120,wheeldown", "click 5"),
    ("key=x", "key x"),
    ("key=j", "key j"),
    ("move=150,150", "mousemove 150 150"),
    ("click=10,10,middle", "mousemove 10 10 click 2"),
    ("drag=10,10,110,110", "mousedown 1 mousemove 110 110 mouseup 1"),
    ("drag=150,150,20,20", "mousemove 150 150 mousedown 1 mousemove 20 20 mouseup 1"),
    ("move=150,150", "mousemove 150 150"),
    ("click=350,50", "mousemove 350 50 click 1"),
    ("key=Up", "key Up"),
    ("move=900,900", "mousemove 900 900"),
]
# In these, `menus=N` has the hand wait until so many menus are on screen.
TO_SUBMENU = "mousemove 40 68 mousemove 60 68 menus=2 mousemove 115 68 mousemove 125 68"
MENU_EVENTS = [
    ("click=20,30,right", "mousemove 20 30 click 3 menus=1"),
    ("click=5,5", "mousemove 5 5 click 1 menus=0"),
    ("move=20,30", "mousemove 20 30"),
    ("menu=Quit", "mousedown 3 menus=1 mousemove 40 40 mouseup 3 menus=0"),
    ("move=20,30", "mousemove 20 30"),
    ("menu=Colours/Red", f"click 3 menus=1 {TO_SUBMENU} mousedown 1 menus=0"),
]


def scripted_trace(events):
    with drive(TRACER) as program:
        for event, _ in events:
            program.send(event)
            program.advance()
        return [line for line in map(json.loads, program.output.splitlines()) if line != "ready"]


def pointer(screen):
    with closing(screen.connect()) as connection:
        reply = connection.screen().root.query_pointer()
        return reply.root_x, reply.root_y


def real_trace(launch, screen, events):
    program = launch(TRACER)
    assert program.hear() == "ready"
    for event, words in events:
        for moves, menus in re.findall(r"(.+?)(?:menus=(\d)|$)", words):
            screen.send(*moves.split())
            eventually(lambda n=menus: not n or len(screen.windows("freeglut menu")) == int(n))
        if event == "key=j":
            eventually(lambda: pointer(screen) == (107, 108))
    screen.click_close()
    trace = program.result()
    screen.send("mouseup", 1)
    return trace


def test_keys_and_the_mouse_give_the_trace_that_real_ones_do(launch, screen):
    def without_echoes(trace):
        """With XInput 2, freeglut reports each crossing of a window's edge more than once."""
        states = {}
        for line in trace:
            if line[0] != "Entry" or states.get(line[1], "0") != line[-1]:
                yield line
            if line[0] == "Entry":
                states[line[1]] = line[-1]

    scripted = [*without_echoes(scripted_trace(EVENTS))]
    assert scripted == [*without_echoes(real_trace(launch, screen, EVENTS))]
    assert len({line[1] for line in scripted}) == 4 and len(scripted) > 90


def test_menus_give_the_trace_that_real_ones_do(launch, screen):
    def essence(trace):
        """A real hand has to travel to the entry, across the menu's own window."""
        kept = [line for line in trace if line[0] in ("MenuStatus", "choice", "Mouse")]
        return [line[:6] if line[0] == "MenuStatus" and line[5] == "0" else line for line in kept]

    scripted = essence(scripted_trace(MENU_EVENTS))
    assert scripted == essence(real_trace(launch, screen, MENU_EVENTS))
    assert [line[-1] for line in scripted if line[0] == "choice"] == ["2", "1"]


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ("w", "KIND=VALUE"),
        ("key=", "KIND=VALUE"),
        ("jump=1", "key, down, up"),
        ("key=Lft", "no key 'Lft'"),
        ("key=ctrl+", "no key"),
        ("type=a中", "Latin-1"),
        ("click=1", "X,Y"),
        ("click=1.5,2", "whole numbers"),
        ("click=1,2,rihgt", "left, middle, right"),
        ("click=-1,2", "outside"),
        ("drag=1,2,3", "X,Y,X,Y"),
        ("move=1,99999999999", "X,Y"),
        ("size=0,10", "from 1"),
    ],
)
def test_a_misspelt_event_says_what_to_write(event, words):
    with pytest.raises(EventError, match=words):
        read_event(event)
