import re

import numpy as np
import pytest
from harness import eventually
from PIL import ImageColor

from glutpace.hud import panel as hud_panel
from glutpace.hud.panel import COMPACT, FULL, Panel

SIZE = 400
CORE = "glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE)"
BLUE = """
    {setup}
    def display():
        glClearColor(0, 0, 1, 1)
        glClear(GL_COLOR_BUFFER_BIT)
        glutSwapBuffers() if {mode} & GLUT_DOUBLE else glFlush()
    window(display, {mode}, size={size})
    glutIdleFunc(glutPostRedisplay)
    glutMainLoop()
"""
# Reports the text that the overlay holds once `ready` is true of it.
READING = """
    from glutpace.hud.panel import Panel
    texts, write = {{}}, Panel.write
    def record(panel, name, text):
        texts[name] = text
        write(panel, name, text)
        if {ready}:
            say(texts)
    Panel.write = record
    window(size=400)
    glutpace.on_tick(lambda dt: None, 100)
    glutMainLoop()
"""


def count(picture, color):
    return int((picture[..., :3] == ImageColor.getrgb(color)).all(axis=-1).sum())


def overlay_box(picture):
    """The left, top, width and height of the panel's border."""
    rows, columns = np.nonzero((picture == ImageColor.getrgb(hud_panel.EDGE)).all(axis=-1))
    if len(rows):
        return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1
    return None


def wait_for_overlay(screen, layout=FULL, size=SIZE, left=0):
    expected = size - layout.width - 8, 8, layout.width, layout.height
    eventually(lambda: overlay_box(screen.grab(left, 0, size, size)) == expected)


def test_the_graph_scrolls_and_marks_late_frames():
    panel = Panel(FULL)
    left, top, width, height = FULL.graph
    rgb = np.frombuffer(panel.bgra, np.uint8).reshape(FULL.height, -1, 4)[..., 2::-1]
    graph = rgb[top : top + height, left : left + width]
    panel.plot(5.0, 0.25, late=True)
    panel.plot(0.5, 0.25, late=False)
    assert count(graph[:, -2], hud_panel.LATE) == len(graph)
    assert count(graph[:, -1], hud_panel.WORK) == count(graph[:, -1], hud_panel.WAIT) == 12


@pytest.mark.parametrize("layout", [FULL, COMPACT], ids=["full", "compact"])
def test_a_figure_too_long_for_its_place_leaves_no_trace(layout):
    panel = Panel(layout)
    blank = panel.bgra[:]
    for name in layout.fields:
        panel.write(name, "gyp 8" * 20)
        assert not np.array_equal(panel.bgra, blank)
        panel.write(name, "")
        assert np.array_equal(panel.bgra, blank)


@pytest.mark.parametrize(
    ("setup", "mode", "options"),
    [
        ("", "GLUT_DOUBLE", []),
        ("", "GLUT_DOUBLE", ["--buffer", "single"]),
        ("", "GLUT_SINGLE", []),
        ("", "GLUT_SINGLE", ["--buffer", "double"]),
        ("", "(GLUT_DOUBLE | GLUT_MULTISAMPLE)", []),
        (CORE, "GLUT_DOUBLE", []),
    ],
    ids=["double", "forced single", "single", "forced double", "multisample", "core"],
)
def test_it_shows_in_any_kind_of_window(launch, screen, setup, mode, options):
    program = launch(BLUE.format(setup=setup, mode=mode, size=SIZE), "--hud", *options)
    wait_for_overlay(screen)
    screen.key("shift+F12")
    eventually(lambda: count(screen.grab(0, 0, SIZE, SIZE), "blue") == SIZE * SIZE)
    assert not program.stderr


def test_a_small_window_gets_a_small_panel(launch, screen):
    launch(BLUE.format(setup="", mode="GLUT_DOUBLE", size=200), "--hud")
    wait_for_overlay(screen, COMPACT, 200)
    screen.send("windowsize", screen.windows()[0], SIZE, SIZE)
    wait_for_overlay(screen)


def test_a_still_window_with_one_buffer_fills_the_size_that_it_asks_for(obedient, screen):
    set_up = """
        window(lambda: (glClear(GL_COLOR_BUFFER_BIT), glFlush()), GLUT_SINGLE)
        glClearColor(0, 0, 1, 1)
    """
    ask = obedient(set_up, "--hud")
    wait_for_overlay(screen, COMPACT, 200)
    ask("glutReshapeWindow(300, 200)")
    eventually(lambda: screen.pixel(295, 195) == (0, 0, 255))


def test_it_reads_out_the_cap_the_mode_and_the_ticks(launch):
    ready = 'name == "scale" and texts["fps"] != "0.0" and texts["could run"]'
    texts = launch(READING.format(ready=ready), "--hud", "--fps", "20").hear()
    assert (texts["cap"], texts["buffering"]) == ("of 20 fps", "double buffered")
    assert 0 < float(texts["1% low"]) <= float(texts["fps"]) + 0.1
    assert re.fullmatch(r"about [\d,.]+ fps", texts["could run"])
    assert texts["ticks"].endswith("/s")


def test_it_says_when_the_program_is_paused(launch, screen):
    launch(BLUE.format(setup="", mode="GLUT_DOUBLE", size=SIZE), "--hud")
    wait_for_overlay(screen)

    def has_notice():
        red, _, blue = screen.grab(SIZE - 70, 12, 58, 16).astype(int).T
        return (red - blue > 100).any()

    assert not has_notice()
    screen.key("shift+F5")
    eventually(has_notice)


def test_it_lists_the_hot_keys_only_while_they_work(obedient, screen):
    ask = obedient("window(size=400)", "--hud", "--no-hotkeys")
    wait_for_overlay(screen)

    def lists_keys():
        legend = screen.grab(SIZE - FULL.width, 8 + 169, FULL.width - 16, 26)
        return count(legend, hud_panel.GROUND) < legend[..., 0].size

    assert not lists_keys()
    ask("glutpace.set_hotkeys(True)")
    eventually(lists_keys)


def test_subwindows_share_one_overlay(launch, screen):
    source = """
        parent = window(size=400)
        panes = []
        for box in (0, 0, 400, 50), (0, 50, 400, 350):
            panes.append(glutCreateSubWindow(parent, *box))
            glutDisplayFunc(draw)
        glutIdleFunc(lambda: [glutPostWindowRedisplay(pane) for pane in panes])
        glutMainLoop()
    """
    launch(source, "--hud")
    expected = SIZE - FULL.width - 8, 58, FULL.width, FULL.height
    eventually(lambda: overlay_box(screen.grab(0, 0, SIZE, SIZE)) == expected)


# softpipe takes the way that a GPU does. It reads its front buffer as black, on PyOpenGL too.
@pytest.mark.parametrize(
    ("mode", "renderer"), [("single", "llvmpipe"), ("double", "llvmpipe"), ("double", "softpipe")]
)
def test_a_canvas_that_is_never_cleared_keeps_its_pixels(launch, monkeypatch, mode, renderer):
    monkeypatch.setenv("GALLIUM_DRIVER", renderer)
    source = """
        frames = []
        def display():
            if not frames:
                glBegin(GL_QUADS)
                for x, y in (0, 0), (1, 0), (1, 1), (0, 1):
                    glColor3f(x, y, 0.5); glVertex2f(2 * x - 1, 2 * y - 1)
                glEnd()
            frames.append(bytes(glReadPixels(0, 0, 400, 400, GL_RGB, GL_UNSIGNED_BYTE)))
            glFlush()
            if len(frames) == 5:
                say(len(set(frames)) == 1 and len(set(frames[0])) > 200)
                glutLeaveMainLoop()
        window(display, GLUT_SINGLE, size=400)
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
    """
    assert launch(source, "--hud", "--buffer", mode).result() == [True]


def test_state_and_pending_errors_are_left_as_they_were(launch, screen):
    source = """
        from glutpace.system.libraries import gl
        window(None, size=400)
        glEnable(GL_SCISSOR_TEST); glScissor(0, 0, 1, 1); glColorMask(0, 0, 0, 0)
        glActiveTexture(GL_TEXTURE1); glBindTexture(GL_TEXTURE_2D, int(glGenTextures(1)))
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, int(glGenBuffers(1)))
        glBindFramebuffer(GL_READ_FRAMEBUFFER, int(glGenFramebuffers(1)))
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 3); glPixelTransferf(GL_BLUE_SCALE, 0)
        names = [
            GL_SCISSOR_TEST, GL_TEXTURE_BINDING_2D, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_BLUE_SCALE,
            GL_READ_FRAMEBUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_ALIGNMENT, GL_DRAW_BUFFER,
        ]
        def display():
            before = [int(glGetIntegerv(name)) for name in names]
            gl.glEnable(0)
            glutSwapBuffers()
            errors = [gl.glGetError(), gl.glGetError()]
            say([errors == [GL_INVALID_ENUM, 0], before == [glGetIntegerv(name) for name in names]])
        glutDisplayFunc(display)
        glutMainLoop()
    """
    assert launch(source, "--hud").hear() == [True, True]
    wait_for_overlay(screen)


def test_it_leaves_pyopengl_for_the_program_to_import_and_loads_no_slow_library(start):
    source = (
        "import sys, glutpace.hud.overlay as hud, glutpace.hud.notice; hud.Panel(hud.FULL)\n"
        "print({'OpenGL', 'numpy', 'PIL'} & set(sys.modules))"
    )
    assert start("-c", source).line() == "set()"


def test_it_survives_a_window_that_shrinks_in_the_middle_of_a_frame(launch, screen, tmp_path):
    source = """
        def display():
            glClear(GL_COLOR_BUFFER_BIT)
            if glutpace.stats().frames == 3:
                say("drawing")
                while not os.path.exists("shrunk"):
                    time.sleep(0.01)
                glutLeaveMainLoop()
            glutSwapBuffers()
        window(display, GLUT_DOUBLE, size=1000)
        glutIdleFunc(glutPostRedisplay)
        glutMainLoop()
    """
    program = launch(source, "--hud", "--buffer", "single")
    program.hear()
    screen.send("search", "--name", "test", "windowsize", "--sync", 100, 100)
    (tmp_path / "shrunk").touch()
    assert program.wait() == 0
