"""`Trackball`: a camera that the mouse turns, pans and zooms."""

import math

from glutpace.loop import current_window
from glutpace.system.native import pyopengl_platform

pyopengl_platform()

from OpenGL import GL  # noqa: E402

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # w, x, y, z

_ZOOM_STEP = 1.1
_ZOOM_RANGE = 100.0  # times nearer or farther than at first
_BALL_RADIUS = 0.8  # of half the window's shorter side
_DOWN, _LEFT_BUTTON, _RIGHT_BUTTON = 0, 0, 2
_WHEEL_STEPS = {3: 1, 4: -1}  # GLUT reports the wheel as two more buttons


class Trackball:
    """Looks at the origin from `distance` away, down the negative z axis at first.

    Give `mouse` to `glutMouseFunc` and `motion` to `glutMotionFunc`, and call `apply` before
    drawing. `fov_degrees` is the projection's vertical angle, which lets a pan follow the pointer.
    """

    def __init__(self, distance: float = 5.0, fov_degrees: float = 45.0) -> None:
        if not 0 < distance < math.inf:
            raise ValueError(f"distance must be a positive, finite number, not {distance}")
        if not 0 < fov_degrees < 180:
            raise ValueError(f"fov_degrees must lie between 0 and 180, not {fov_degrees}")
        self.fov_degrees = fov_degrees
        self.distance = self._first_distance = distance
        self.rotation: Quaternion = 1.0, 0.0, 0.0, 0.0
        self.offset = 0.0, 0.0  # of the origin from the middle of the view: right and up
        self._button: int | None = None
        self._pointer = 0, 0

    def mouse(self, button: int, state: int, x: int, y: int) -> None:
        if state != _DOWN:
            if button == self._button:
                self._button = None
        elif button in _WHEEL_STEPS:
            self.zoom(_WHEEL_STEPS[button])
        else:
            self._button, self._pointer = button, (x, y)

    def motion(self, x: int, y: int) -> None:
        """Turns while the left button is down, and pans while the right one is."""
        (from_x, from_y), self._pointer = self._pointer, (x, y)
        width, height = current_window.size_px() or (1, 1)
        if self._button == _LEFT_BUTTON:
            self._roll(_on_ball(from_x, from_y, width, height), _on_ball(x, y, width, height))
        elif self._button == _RIGHT_BUTTON:
            pixel = 2 * self.distance * math.tan(math.radians(self.fov_degrees) / 2) / height
            self.pan((x - from_x) * pixel, (from_y - y) * pixel)

    def rotate(self, degrees: float, x: float, y: float, z: float) -> None:
        """Turns the scene as `glRotate` would, about an axis of the view: x right, y up."""
        _check_finite(degrees, x, y, z)
        if length := math.hypot(x, y, z):
            half = math.radians(degrees) / 2
            scale = math.sin(half) / length
            turn = math.cos(half), x * scale, y * scale, z * scale
            self.rotation = _unit_product(turn, self.rotation)
            current_window.redraw()

    def pan(self, right: float, up: float) -> None:
        """Moves the scene across the view, in its own units."""
        _check_finite(right, up)
        self.offset = self.offset[0] + right, self.offset[1] + up
        current_window.redraw()

    def zoom(self, steps: float) -> None:
        """Moves nearer by a tenth for each step, or away for negative steps."""
        _check_finite(steps)
        limit = math.log(_ZOOM_RANGE, _ZOOM_STEP)
        level = math.log(self._first_distance / self.distance, _ZOOM_STEP) + steps
        self.distance = self._first_distance / _ZOOM_STEP ** max(-limit, min(level, limit))
        current_window.redraw()

    def reset(self) -> None:
        self.distance, self.offset = self._first_distance, (0.0, 0.0)
        self.rotation = 1.0, 0.0, 0.0, 0.0
        current_window.redraw()

    def matrix(self) -> list[float]:
        """The view matrix, column by column, as `glUniformMatrix4fv` takes it."""
        w, x, y, z = self.rotation
        return [
            *(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0.0),
            *(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0.0),
            *(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0.0),
            *(*self.offset, -self.distance, 1.0),
        ]

    def apply(self) -> None:
        """Multiplies the current matrix by the view, as `gluLookAt` does."""
        GL.glMultMatrixd(self.matrix())

    def _roll(self, start: Vector, end: Vector) -> None:
        (ax, ay, az), (bx, by, bz) = start, end
        axis = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
        angle = math.atan2(math.hypot(*axis), ax * bx + ay * by + az * bz)
        self.rotate(math.degrees(angle), *axis)


def _on_ball(x: int, y: int, width: int, height: int) -> Vector:
    """The point under the pointer on a ball that flares into a sheet, so that it has no rim."""
    radius_px = _BALL_RADIUS * min(width, height) / 2
    right, up = (x - width / 2) / radius_px, (height / 2 - y) / radius_px
    reach = math.hypot(right, up)
    return right, up, math.sqrt(1 - reach**2) if reach**2 < 0.5 else 0.5 / reach


def _unit_product(a: Quaternion, b: Quaternion) -> Quaternion:
    """b and then a, scaled to length 1 so that rounding cannot build up."""
    (aw, ax, ay, az), (bw, bx, by, bz) = a, b
    w = aw * bw - ax * bx - ay * by - az * bz
    x = aw * bx + ax * bw + ay * bz - az * by
    y = aw * by - ax * bz + ay * bw + az * bx
    z = aw * bz + ax * by - ay * bx + az * bw
    length = math.hypot(w, x, y, z)
    return w / length, x / length, y / length, z / length


def _check_finite(*amounts: float) -> None:
    if not all(map(math.isfinite, amounts)):
        raise ValueError(f"a Trackball moves by finite amounts, not {amounts}")
