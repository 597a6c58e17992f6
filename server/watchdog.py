"""Ends a recipe's step that runs on and on without waiting. One thread watches every room in the process."""

import ctypes
import functools
import itertools
import operator
import os
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from .recipe import Element, Look
from .recipe_frames import is_recipe_code, is_runtime, module_of
from .timeline import RecipeError, Strand

T = TypeVar("T")

MAX_STEP_SECONDS = 1.0  # Of its thread's processor time, which load, suspension and breakpoints do not add to.
_LOOK_EVERY = 0.1
_RETRY_EVERY = 0.001  # A runaway may spend most of its time in calls that must not be interrupted.
_EXCUSED = ("importlib", "_frozen_importlib", "bdb", "pdb", "pydevd", "_pydev", "debugpy")  # Slow, but not stuck.


class _Runaway(BaseException):
    """Not an `Exception`, so that a recipe's own handlers let it through."""


class _Runner:
    """A thread that runs recipes. Make it on that thread."""

    def __init__(self) -> None:
        self.ident = threading.get_ident()
        self.step: list[str] | None = None  # A new list for each step, holding the name of the recipe's module.
        self._seen: list[str] | None = None
        self._seen_at = self._spent = 0.0
        self._processor_time: Callable[[], float] = time.process_time
        if hasattr(time, "pthread_getcpuclockid"):  # Windows and macOS cannot read another thread's time.
            self._processor_time = functools.partial(time.clock_gettime, time.pthread_getcpuclockid(self.ident))

    def check(self) -> bool:
        """Called by the watchdog. Interrupts an overdue step if that is safe now, and says whether it is overdue."""
        step, now = self.step, self._processor_time()
        # One long pause, such as a garbage collection, must not use up the budget alone.
        used = min(now - self._seen_at, 2 * _LOOK_EVERY)
        self._spent = self._spent + used if step is self._seen else 0.0
        self._seen, self._seen_at = step, now
        if step is None or self._spent < MAX_STEP_SECONDS:
            return False
        top = sys._current_frames().get(self.ident)
        if top is None or self.step is not step:
            return False
        frames = (frame for frame, _ in traceback.walk_stack(top))
        stack = list(itertools.takewhile(lambda frame: frame.f_code is not watched.__code__, frames))
        if any(module_of(frame).startswith(_EXCUSED) for frame in stack):
            self._spent = 0.0
            return False
        caller = next(filter(is_runtime, stack), None)
        if is_recipe_code(top, step[0]) and (caller is None or caller.f_code in _CALLERS_OF_RECIPES):
            _interrupt(self.ident, top)
        return True


# Besides `watched`, only these run a recipe's code, and so expect it to raise.
_CALLERS_OF_RECIPES = (Strand.close.__code__, Look.layers.__code__, Element.styled.__code__)


class _Watchdog:
    """Its thread starts with the first step, and sleeps for as long as no more come."""

    def __init__(self) -> None:
        self.awake = False
        self.local = threading.local()
        self._runners: weakref.WeakSet[_Runner] = weakref.WeakSet()
        self._alarm = threading.Event()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._watch, name="emberwire-watchdog", daemon=True)

    def enrol(self) -> _Runner:
        runner = self.local.runner = _Runner()
        with self._lock:
            self._runners.add(runner)
            if self._thread.ident is None:
                self._thread.start()
        return runner

    def wake(self) -> None:
        self.awake = True
        self._alarm.set()

    def _watch(self) -> None:
        pause = _LOOK_EVERY
        while self._alarm.wait():
            time.sleep(pause)
            # In this order, a step is either seen below or finds the watchdog asleep and wakes it.
            self._alarm.clear()
            self.awake = False
            pause = _RETRY_EVERY if self._check_steps() else _LOOK_EVERY

    def _check_steps(self) -> bool:
        with self._lock:
            running = [runner for runner in self._runners if runner.step]
        overdue = False
        for runner in running:
            self.wake()
            try:
                overdue |= runner.check()
            except OSError:  # Its thread has just ended, and its clock with it.
                continue
        return overdue


def watched(recipe_module: str, resume: Callable[..., T], *args: Any) -> T:
    """Call `resume`, which runs recipe code. Raises `RecipeError` from the line that it had reached if it overruns."""
    watchdog = _watchdog
    runner = getattr(watchdog.local, "runner", None) or watchdog.enrol()
    outer, runner.step = runner.step, [recipe_module]
    try:
        if not watchdog.awake:
            watchdog.wake()
        return resume(*args)
    except _Runaway as runaway:
        message = f"a recipe may compute for {MAX_STEP_SECONDS:g} s between waits; does a loop lack `await fx.wait()`?"
        raise RecipeError(message).with_traceback(runaway.__traceback__) from None
    finally:
        runner.step = outer


def _interrupt(ident: int, frame: FrameType) -> None:
    """Raise `_Runaway` in a thread, if it is still running `frame`.

    Python switches threads only between bytecodes. This chain of built-ins runs none from the check to the raise,
    so the thread cannot move on into other code in between.
    """
    tops = map(operator.methodcaller("get", ident), map(operator.call, [sys._current_frames]))
    calls = itertools.compress([(ctypes.c_ulong(ident), ctypes.py_object(_Runaway))], map(operator.is_, tops, [frame]))
    list(itertools.starmap(ctypes.pythonapi.PyThreadState_SetAsyncExc, calls))


def _replace_watchdog() -> None:
    global _watchdog
    _watchdog = _Watchdog()


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):  # Threads do not survive a fork.
    os.register_at_fork(after_in_child=_replace_watchdog)
