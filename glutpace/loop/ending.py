"""Ending the process when the program's own threads, or its bare `except`, would prevent it."""

import atexit
import os
import sys
import threading
from collections.abc import Collection
from typing import NoReturn

THREAD_GRACE_S = 1


def exit_now(status: int) -> NoReturn:
    atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(status)


def abandon(unwanted: Collection[threading.Thread]) -> None:
    """Python would wait for these threads, and nobody has told them to end. Others may finish."""
    threads = {t for t in threading.enumerate() if not t.daemon} - {threading.main_thread()}
    if threads.intersection(unwanted):
        for thread in threads:
            thread.join(THREAD_GRACE_S if thread in unwanted else None)
        if any(thread.is_alive() for thread in threads):
            exit_now(0)
