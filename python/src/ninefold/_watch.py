"""Calls someone's function, and stops it if it takes too long."""

import contextvars
import ctypes
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")

# A function may catch the first exceptions that are meant to stop it.
_TRIES_TO_STOP = 20
_SECONDS_A_TRY = 0.02


class Stopped(BaseException):
    """Raised inside a call that has had its time. `except Exception` lets it pass."""


class _Call(Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        self.result: Result | None = None
        self._is_running, self._lock = True, threading.Lock()
        self.thread = threading.Thread(target=contextvars.copy_context().run, args=(self._run, work), daemon=True)

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            try:
                self.result = work()
            finally:
                with self._lock:
                    self._is_running = False
        except Stopped:
            pass

    def stop(self) -> None:
        """Python can raise in another thread only between two of its bytecodes, so one that waits is left behind."""
        for _ in range(_TRIES_TO_STOP):
            with self._lock:
                if not self._is_running or not self.thread.is_alive():
                    return
                thread = ctypes.c_ulong(self.thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))
            self.thread.join(_SECONDS_A_TRY)


def within(seconds: float, work: Callable[[], Result]) -> Result | None:
    """What `work` returns on a thread of its own, or `None` if that takes longer. Ctrl-C stops it too."""
    call, start = _Call(work), time.monotonic()
    try:
        call.thread.start()
        call.thread.join(min(seconds, threading.TIMEOUT_MAX))
        # Native code that holds the GIL keeps this thread waiting until it is done.
        return call.result if time.monotonic() - start <= seconds else None
    finally:
        call.stop()
