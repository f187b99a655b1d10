"""A monitor's exact refresh rate, from the timings of its video mode."""

from ctypes import CDLL, POINTER, Structure, c_int, c_uint, c_ulong, c_void_p
from functools import cache
from typing import Any

INTERLACE = 0x10
DOUBLE_SCAN = 0x20
SLOWEST_HZ = 23  # any less is an overflow in the timings that Xwayland makes up


def _struct(**fields: Any) -> Any:
    return type("Struct", (Structure,), {"_fields_": list(fields.items())})


# The fields are those of Xrandr.h, up to the last one needed.
Mode = _struct(
    id=c_ulong,
    size=c_uint * 2,
    dot_clock_hz=c_ulong,
    h_sync=c_uint * 2,
    h_total=c_uint,
    h_skew=c_uint,
    v_sync=c_uint * 2,
    v_total=c_uint,
    name=c_void_p,
    name_length=c_uint,
    flags=c_ulong,
)
Resources = _struct(
    timestamps=c_ulong * 2,
    crtc_count=c_int,
    crtcs=POINTER(c_ulong),
    output_count=c_int,
    outputs=c_void_p,
    mode_count=c_int,
    modes=POINTER(Mode),
)
Crtc = _struct(timestamp=c_ulong, x=c_int, y=c_int, width=c_uint, height=c_uint, mode=c_ulong)


@cache
def _library() -> CDLL:
    library = CDLL("libXrandr.so.2")
    library.XDefaultRootWindow.restype = c_ulong
    library.XRRGetScreenResourcesCurrent.restype = POINTER(Resources)
    library.XRRGetCrtcInfo.restype = POINTER(Crtc)
    return library


def _mode_hz(mode: Any) -> float | None:
    lines = mode.v_total * (2 if mode.flags & DOUBLE_SCAN else 1)
    dots = mode.h_total * lines / (2 if mode.flags & INTERLACE else 1)
    return mode.dot_clock_hz / dots if 0 < dots <= mode.dot_clock_hz / SLOWEST_HZ else None


def refresh_hz(display_address: int, x: int, y: int) -> float | None:
    """Of the monitor that shows this point, or else of the first one."""
    try:
        xrandr = _library()
    except OSError:
        return None
    display = c_void_p(display_address)
    root = c_ulong(xrandr.XDefaultRootWindow(display))
    if not (pointer := xrandr.XRRGetScreenResourcesCurrent(display, root)):
        return None
    resources = pointer.contents
    mode_rates = {mode.id: _mode_hz(mode) for mode in resources.modes[: resources.mode_count]}
    rates: list[float] = []
    for number in resources.crtcs[: resources.crtc_count]:
        if info := xrandr.XRRGetCrtcInfo(display, pointer, c_ulong(number)):
            crtc = info.contents
            if rate := mode_rates.get(crtc.mode):
                shows_point = 0 <= x - crtc.x < crtc.width and 0 <= y - crtc.y < crtc.height
                rates.insert(0 if shows_point else len(rates), rate)
            xrandr.XRRFreeCrtcInfo(info)
    xrandr.XRRFreeScreenResources(pointer)
    return rates[0] if rates else None
