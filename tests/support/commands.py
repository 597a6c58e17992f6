"""Runs `emberwire` in a process of its own, as a user does."""

import contextlib
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DEADLINE = 120  # Only a failing test waits this long.
EMBERWIRE = sys.executable, "-m", "emberwire.cli"

NO_VULKAN = dict.fromkeys(("VK_ICD_FILENAMES", "VK_DRIVER_FILES"), "/nonexistent")
NO_DRIVERS = NO_VULKAN | {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def unavailable(reason):
    """Skip for want of a program or driver, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or unavailable(f"{name} is not on the PATH")


def environment(changes=None):
    """Never with the display of whoever runs the tests."""
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "WGPU_BACKEND_TYPE"
    return {name: value for name, value in os.environ.items() if name not in hidden} | (changes or {})


@contextlib.contextmanager
def started(*arguments, command=EMBERWIRE, env=None, **options):
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        env=environment(env),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        # Tests that run as a background job would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process):
    out, err = process.communicate(timeout=DEADLINE)
    return subprocess.CompletedProcess(process.args, process.returncode, out.decode(), err.decode())


def run(*arguments, **options):
    with started(*arguments, **options) as process:
        return finish(process)


def succeed(*arguments, **options):
    """What it printed."""
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def complaint(result):
    """The one line that a refused command printed."""
    assert result.returncode in (1, 2), result
    (line,) = result.stderr.splitlines()
    assert line.startswith("emberwire: ")
    return line


def next_line(process):
    assert select.select([process.stdout], [], [], DEADLINE)[0], "it printed nothing"
    return process.stdout.readline().decode() or pytest.fail(f"it ended early: {finish(process).stderr}")


@contextlib.contextmanager
def serving(*arguments, port=0, **options):
    """The process, and the address of its main room."""
    with started("serve", "--port", port, *arguments, **options) as process:
        yield process, next_line(process).split()[-1]


def wait_for(condition, process=None):
    """What `condition` returns, once that is true. It fails at once if `process` ends."""
    deadline = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert process is None or process.poll() is None, finish(process).stderr
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
