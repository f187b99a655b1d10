import math

import numpy as np
import pytest
from harness import eventually
from hypothesis import given
from hypothesis import strategies as st

from glutpace.trackball import Trackball

MARKER = """
    camera = glutpace.Trackball(distance=4)

    def display():
        glClear(GL_COLOR_BUFFER_BIT)
        glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluPerspective(45, 1, 0.1, 100)
        glMatrixMode(GL_MODELVIEW); glLoadIdentity(); camera.apply()
        glTranslatef(0, 0, {z})
        glRectf(-0.2, -0.2, 0.2, 0.2)
        glutSwapBuffers()

    window(display)
    glutMouseFunc(camera.mouse)
    glutMotionFunc(camera.motion)
    glutMainLoop()
"""


def view(camera):
    return np.reshape(camera.matrix(), (4, 4)).T


def marker(screen):
    """The middle and the area of the white square."""
    rows, columns = np.nonzero(screen.grab().min(axis=2) == 255)
    return (round(columns.mean() + 0.5), round(rows.mean() + 0.5), len(rows)) if len(rows) else None


def test_turns_are_about_the_axes_of_the_view():
    camera = Trackball(distance=3)
    camera.rotate(90, 0, 1, 0)
    assert view(camera) @ [0, 0, 1, 1] == pytest.approx([1, 0, -3, 1])
    camera.rotate(90, 0, 0, 5)
    assert view(camera) @ [0, 0, 1, 1] == pytest.approx([0, 1, -3, 1])


@given(st.lists(st.tuples(*[st.floats(-720, 720, width=32)] * 4), max_size=30))
def test_no_series_of_turns_distorts_the_scene(turns):
    camera = Trackball()
    for turn in turns:
        camera.rotate(*turn)
    rotation = view(camera)[:3, :3]
    assert rotation @ rotation.T == pytest.approx(np.eye(3))
    assert np.linalg.det(rotation) == pytest.approx(1)


def test_zoom_is_bounded_and_reset_undoes_everything():
    camera = Trackball(distance=2)
    camera.zoom(1e9)
    assert camera.distance == pytest.approx(0.02)
    camera.zoom(-1e9)
    assert camera.distance == pytest.approx(200)
    camera.rotate(10, 1, 2, 3)
    camera.pan(1, 2)
    camera.reset()
    assert camera.matrix() == Trackball(distance=2).matrix()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Trackball(distance=0),
        lambda: Trackball(distance=math.nan),
        lambda: Trackball(fov_degrees=180),
        lambda: Trackball().zoom(math.nan),
        lambda: Trackball().pan(math.inf, 0),
        lambda: Trackball().rotate(math.nan, 1, 0, 0),
    ],
)
def test_bad_numbers_are_refused(mistake):
    with pytest.raises(ValueError, match=r"distance|fov_degrees|finite"):
        mistake()


def test_a_pan_follows_the_pointer_and_the_wheel_zooms_a_still_picture(launch, screen):
    launch(MARKER.format(z=0))
    *_, area = eventually(lambda: marker(screen))
    screen.send("mousemove", 100, 100, "mousedown", 3, "mousemove", 130, 80, "mouseup", 3)
    eventually(lambda: marker(screen) == (130, 80, area))
    screen.send("click", "--repeat", 4, "--delay", 1, 4)
    eventually(lambda: marker(screen)[2] > 1.9 * area)


def test_a_drag_carries_the_near_side_along_and_back(launch, screen):
    launch(MARKER.format(z=1), way="import")
    first = eventually(lambda: marker(screen))
    screen.send("mousemove", 100, 100, "mousedown", 1, "mousemove", 130, 120)
    eventually(lambda: marker(screen)[0] > 120 and marker(screen)[1] > 112)
    screen.send("mousemove", 100, 100, "mouseup", 1)
    eventually(lambda: marker(screen) == first)


def test_it_redraws_beside_pyopengls_own_glut(launch):
    source = """
        import os
        from glutpace import Trackball
        frames = []
        def display():
            frames.append(draw())
            if len(frames) == 20:
                say("redrawn")
                os._exit(0)
            Trackball().zoom(1)
        window(display)
        glutMainLoop()
    """
    assert launch(source, way="plain").result() == ["redrawn"]
