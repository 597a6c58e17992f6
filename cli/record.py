"""`emberwire record`."""

import asyncio
import math
import os
import time
from argparse import Namespace

from emberwire.client import BadInput, EmberwireError, record
from emberwire.protocol import checks

from .stopping import stop_signal


def run(arguments: Namespace) -> None:
    duration = math.inf if arguments.duration is None else checks.number("--duration", arguments.duration, 0.001, 1e9)
    if os.path.lexists(arguments.output):  # Said before connecting, which may take a while to fail.
        raise BadInput(f"{arguments.output} exists already, and a recording never replaces a file")
    asyncio.run(_record(arguments.url, arguments.output, duration))


async def _record(url: str, path: str, duration: float) -> None:
    async with record(url, path) as recorder:
        stopping = stop_signal(interrupt=True)
        print(f"recording {path}", flush=True)
        deadline = time.monotonic() + duration
        while not (stopping.is_set() or recorder.problem) and (left := deadline - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.1))
        seconds = recorder.duration
    if recorder.problem:
        raise EmberwireError(f"{recorder.problem}; what was recorded before that still plays")
    print(f"wrote {path}, {seconds:.1f} s")
