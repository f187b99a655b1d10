"""A private X server that lives as long as this process."""

import atexit
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from glutpace.errors import SetupError

SCREEN = "1920x1080x24"


def _authority_file() -> str:
    """A fresh X cookie, so that other users cannot connect. It has no name to clean up."""
    if sys.platform != "linux":
        raise SetupError("--headless needs Xvfb, which is for Linux; leave the option out")
    local_family = struct.pack(">H", 256)
    fields = os.uname().nodename.encode(), b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16)
    descriptor, name = tempfile.mkstemp()
    os.remove(name)
    os.write(descriptor, local_family + b"".join(struct.pack(">H", len(f)) + f for f in fields))
    return f"/proc/{os.getpid()}/fd/{descriptor}"


def _stop(server: "subprocess.Popen[bytes]") -> None:
    """A server that does not answer must not hold up the exit."""
    if threading.current_thread() is not threading.main_thread():
        return  # The main thread may still be using it. It is signalled when the process ends.
    for ask in (server.terminate, server.kill):
        ask()
        with suppress(subprocess.TimeoutExpired):
            server.wait(2)


def start_private_display() -> None:
    """Starts Xvfb and points this process, and its children, at it."""
    authority = _authority_file()
    if not shutil.which("Xvfb"):
        raise SetupError("running with no screen needs Xvfb: sudo apt-get install xvfb")
    from glutpace.system.linux import end_with_parent

    options = f"-displayfd 1 -screen 0 {SCREEN} -nolisten tcp -noreset -auth {authority}"
    server = subprocess.Popen(
        ["Xvfb", *options.split()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # or Ctrl-C would end it while the program still has a window
        preexec_fn=end_with_parent,
    )
    assert server.stdout
    with server.stdout:
        number = server.stdout.readline().decode().strip()
    atexit.register(_stop, server)
    if not number:
        raise SetupError("Xvfb did not start; run `Xvfb :99` to see why")
    os.environ.update(DISPLAY=f":{number}", XAUTHORITY=authority)
    os.environ.pop("WAYLAND_DISPLAY", None)
