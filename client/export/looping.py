"""Joins a film's end to its start."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from emberwire.protocol.layout import Rows

from .spool import spooled


def looped(frames: Iterable[Rows], count: int, lead: int) -> Iterator[Rows]:
    """`frames` has `lead` frames from before the start, and then the film's `count`.

    The film's last frames fade into those, and its very last is the one before its first.
    """
    frames = iter(frames)
    with spooled(itertools.islice(frames, lead)) as before:
        yield from itertools.islice(frames, count - lead)
        for number, (late, early) in enumerate(zip(frames, before, strict=True), 1):
            share = number / lead
            yield _mixed(late, early, share * share * (3 - 2 * share))


def cut_calmly(frames: Iterable[Rows], choices: int) -> Iterator[Rows]:
    """A loop can begin anywhere. This begins it after whichever of its first `choices` steps changes least."""
    frames, steps = iter(frames), []

    def opening() -> Iterator[Rows]:
        last = None
        for frame in itertools.islice(frames, choices + 1):
            steps.append(np.inf if last is None else np.abs(frame.astype(np.int16) - last).mean())
            yield (last := frame)

    with spooled(opening()) as first, spooled(itertools.islice(first, int(np.argmin(steps)))) as moved:
        yield from itertools.chain(first, frames, moved)


def _mixed(one: Rows, other: Rows, share: float) -> Rows:
    """Squares are close to amounts of light. A mean of the pixels themselves would dim whatever differs."""
    light = np.square(one, dtype=np.float32) * (1 - share) + np.square(other, dtype=np.float32) * share
    mixed: Rows = np.rint(np.sqrt(light)).astype(np.uint8)
    return mixed
