"""Runs the library so that Ctrl-C stops it, and long work shows its progress.

Python handles Ctrl-C only on its main thread, and only between calls. So that thread hands
its work to a helper, and waits. Any other thread simply calls the library.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from talus._errors import Error
from talus._library import STAGE_SIZE, Context, lib

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.1
_STACK_BYTES = 64 << 20


@dataclass
class Settings:
    """What every call may use. Change a field of ``talus.settings``."""

    progress: bool | Callable[[str, float], object] = True
    """Whether work of over a second shows its progress; or a function of stage and fraction."""
    memory: int | None = None
    """The bytes that one job may plan to use. By default, three quarters of what there is."""
    threads: int | None = None
    """The most cores to use. By default, all."""
    effort: int = 500
    """The millions of steps that one question about a Game or a Ruleset may take."""


settings = Settings()
_memory = (0, float("-inf"))  # what was available, and when


def _free_addresses() -> float:
    """Under a limit on addresses, Python itself has taken some of them."""
    if sys.platform != "linux":
        return float("inf")
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit != resource.RLIM_INFINITY:
        with contextlib.suppress(OSError), open("/proc/self/statm", encoding="ascii") as sizes:
            return max(1 << 20, limit - int(sizes.read().split()[0]) * resource.getpagesize())
    return float("inf")


def new_context() -> Context:
    global _memory
    now = time.monotonic()
    if now > _memory[1] + 1:
        _memory = (lib.talus_available_memory(), now)
    memory = settings.memory or int(min(_memory[0], _free_addresses())) // 4 * 3
    return Context(memory_limit=memory, threads=settings.threads or 0)


class _Helper:
    """The main thread's second. It stays, so that the library's own threads do too."""

    def __init__(self) -> None:
        self.jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self.waiter: Job | None = None
        usual = threading.stack_size(_STACK_BYTES)
        try:
            self.thread = threading.Thread(target=self._serve, name="talus", daemon=True)
            self.thread.start()
        finally:
            threading.stack_size(usual)

    def _serve(self) -> None:
        while True:
            self.jobs.get()()


_helper: _Helper | None = None


def _forget_helper() -> None:
    global _helper
    _helper = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_helper)


class Job:
    """One call of the library, with a context that can be watched and cancelled."""

    def __init__(self) -> None:
        self.context = new_context()
        self._watch = lib.talus_watch_new(ctypes.byref(self.context))
        if not self._watch:
            raise Error("no memory for a job", "memory")
        self._errands: queue.SimpleQueue[Callable[[], None] | None] | None = None
        self.thread: threading.Thread | None = None  # the one that does the work
        self._is_done = False
        self._failure: BaseException | None = None
        self._line = ""

    def __del__(self, free: Callable[[Any], None] = lib.talus_free) -> None:
        free(getattr(self, "_watch", None))

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def fail(self, failure: BaseException) -> None:
        """Stops the work; ``run`` then raises the first failure."""
        self._failure = self._failure or failure
        lib.talus_watch_cancel(self._watch)

    def run(self, work: Callable[[Context], T]) -> T:
        global _helper
        outcome: list[T] = []

        def attempt() -> None:
            self.thread = threading.current_thread()
            try:
                outcome.append(work(self.context))
            except BaseException as failure:
                self.fail(failure)
            self._is_done = True
            if self._errands:
                self._errands.put(None)

        is_main = threading.current_thread() is threading.main_thread()
        if is_main and not (_helper and _helper.waiter):
            _helper = _helper or _Helper()
            self._wait_for(_helper, attempt)
        else:
            attempt()
        if self._failure:
            raise self._failure
        return outcome[0]

    def on_caller(self, errand: Callable[[], T]) -> T | None:
        """For callbacks: runs ``errand`` where the user is. None if it, or the job, failed."""
        replies: queue.SimpleQueue[T | None] = queue.SimpleQueue()

        def attempt() -> None:
            reply = None
            try:
                reply = None if self._failure else errand()
            except BaseException as failure:
                self.fail(failure)
            finally:
                replies.put(reply)

        if self._errands:
            self._errands.put(attempt)
        else:
            attempt()
        return replies.get()

    def _wait_for(self, helper: _Helper, attempt: Callable[[], None]) -> None:
        errands = self._errands = queue.SimpleQueue()
        start = time.monotonic()
        helper.waiter = self
        helper.jobs.put(attempt)
        # The library is using our memory, so even after Ctrl-C we wait for it to stop.
        while not self._is_done:
            try:
                errand = errands.get(timeout=_TICK_SECONDS)
                if errand:
                    errand()
                    start = time.monotonic()
            except queue.Empty:
                self._show_progress(time.monotonic() - start)
            except BaseException as failure:
                self.fail(failure)
        helper.waiter = None
        if self._line:
            print("\r" + " " * len(self._line), end="\r", file=sys.stderr, flush=True)

    def _show_progress(self, seconds: float) -> None:
        try:
            stage = ctypes.create_string_buffer(STAGE_SIZE)
            fraction = lib.talus_watch_progress(self._watch, stage)
            words = stage.value.decode(errors="ignore")
            if callable(settings.progress):
                if fraction >= 0:
                    settings.progress(words, fraction)
            elif settings.progress and seconds > _QUIET_SECONDS and _is_watched():
                line = f"{words}: {fraction:.0%}" if fraction >= 0 else f"{seconds:.0f} s"
                line = line.ljust(len(self._line))
                if line != self._line:
                    self._line = line
                    print("\r" + line, end="", file=sys.stderr, flush=True)
        except BaseException as failure:
            self.fail(failure)


def _is_watched() -> bool:
    """Whether somebody sees standard error: a log should not fill with progress."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
