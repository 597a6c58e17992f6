"""Lets the next frames be drawn while this one is encoded."""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from emberwire.protocol.layout import Rows

AHEAD = 4


@contextlib.contextmanager
def drawn_ahead(frames: Iterable[Rows]) -> Iterator[Iterator[Rows]]:
    """`frames`, and any error among them, from a thread that stays up to `AHEAD` in front and ends with the block."""
    source, thread = iter(frames), ThreadPoolExecutor(1, "emberwire-draw")

    def taken() -> Iterator[Rows]:
        coming = deque(thread.submit(next, source, None) for _ in range(AHEAD))
        while (frame := coming.popleft().result()) is not None:
            coming.append(thread.submit(next, source, None))
            yield frame

    try:
        yield taken()
    finally:
        thread.shutdown(cancel_futures=True)
