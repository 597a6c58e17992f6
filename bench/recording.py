"""What a recording costs: its size, a seek, opening it, memory at one hour and at ten, and the server's CPU.

The hour is a real room on a clock that skips, with 10 moves a second. The ten hours are that hour's stream ten times
over, with later times and play numbers, put through a live set and a `Recorder`. Times are CPU time.
"""

import asyncio
import contextlib
import itertools
import json
import math
import multiprocessing
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar, cast

from serving import CATALOGUE, KINDS, Scale, SkippingLoop, moves, skipping
from websockets.sync.client import connect

from emberwire.protocol.live import LiveSet
from emberwire.protocol.messages import Snapshot
from emberwire.protocol.recording import Recorder, Recording, Tape, Writer
from emberwire.protocol.recording.cursor import Cursor
from emberwire.protocol.records import MAX_LAG, Commands
from emberwire.server import Room, Server
from emberwire.server.feed import TICK_RATE, Feed
from emberwire.server.lane import QUEUE_LIMIT, Lane
from emberwire.server.viewer import Viewer

T = TypeVar("T")

HOUR = 3600
MOVES_A_SECOND = 10
ACTORS = 16
SEEKS = 300
_SPAWNING = multiprocessing.get_context("spawn")


class Game:
    def __init__(self, room: Room, actors: int = 0) -> None:
        self._room, self._actors, self._plays = room, actors, moves(room)

    def warm_up(self) -> None:
        """Play every move once, so that packing their looks is no part of what is measured next."""
        for _ in itertools.islice(self._plays, KINDS):
            pass

    async def run(self, seconds: float) -> float:
        """The CPU time that it took, in every thread."""
        room, rate = self._room, TICK_RATE if self._actors else MOVES_A_SECOND
        began, cpu = room.wall, time.process_time()
        for tick in range(round(seconds * rate)):
            if tick % (rate // MOVES_A_SECOND) == 0:
                next(self._plays)
            for number in range(self._actors):
                turn = room.time * (0.3 + number / 40)
                place = 8 * math.sin(turn + number), 1, 8 * math.cos(1.3 * turn)
                room.anchor(f"actor {number}", place, facing=turn, actor="mage")
            await asyncio.sleep(began + (tick + 1) / rate - room.wall)
        return time.process_time() - cpu


async def record(path: Path, seconds: float, actors: int = 0) -> None:
    feed = Feed("bench", CATALOGUE, QUEUE_LIMIT)
    recorder = feed.record(lambda: Writer(path, "bench"))
    await Game(feed.room, actors).run(seconds)
    feed.stop_recording()
    recorder.wait()
    feed.close()
    assert not recorder.gaps
    assert not recorder.problem


def hourly_mb_with_actors(path: Path, seconds: int = 120) -> float:
    """Without its looks, which a file has once however long it is."""
    skipping(record(path, seconds, ACTORS))
    with Recording(path) as recording:
        looks = sum(recording.offset_after(at, recording.size) - at for at in recording.index.define_offsets)
        return (recording.size - looks) / seconds * HOUR / 1e6


# Reading.


def cpu_ms(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return 1000 * (clock() - began)


def seek_ms(recording: Recording, seconds: float) -> float:
    """Through to the framed Snapshot, for a viewer who knows no look yet."""

    def seek() -> None:
        tape = Tape(recording, recording.first + seconds)
        Lane(tape.live, 0, TICK_RATE, QUEUE_LIMIT).restart(tape.live, tape.news, cast(Viewer, Scale()), 0)

    return cpu_ms(seek)


def seeks(path: Path) -> dict[str, float]:
    chance = random.Random(0)
    with Recording(path) as recording:
        first = seek_ms(recording, 1800)
        anywhere = [seek_ms(recording, chance.uniform(0, HOUR)) for _ in range(SEEKS)]
        # A seek reads on from a snapshot, so each minute is sampled all through.
        pairs = [(seek_ms(recording, 60 + second), seek_ms(recording, 3540 + second)) for second in range(60)]
    early, late = map(statistics.mean, zip(*pairs, strict=True))
    return {"first": first, "minute_1": early, "minute_59": late, f"worst_of_{SEEKS}": max(anywhere)}


def open_ms(path: Path) -> float:
    return cpu_ms(lambda: Recording(path, quiet=True).close())


def crashed(path: Path) -> Path:
    """A copy that stops short of its index."""
    copy = path.with_suffix(".crashed")
    with Recording(path) as recording:
        copy.write_bytes(path.read_bytes()[: recording.index.end - 100])
    return copy


# Memory. Each of these runs in a new process.


def apart(work: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, _SPAWNING) as pool:
        return pool.submit(work, *arguments).result()


def peak_mb() -> float:
    with contextlib.suppress(OSError):  # Linux's `ru_maxrss` starts at the parent's.
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1000)


def opening(path: Path) -> tuple[float, float]:
    return open_ms(path), peak_mb()


def playing(path: Path) -> float:
    with Recording(path) as recording:
        tape = Tape(recording, recording.first)
        while tape.position < recording.last:
            tape.wind(tape.position + 10)
        assert not recording.losses
    return peak_mb()


def later(commands: Commands, hours: int) -> Commands:
    shifted = {}
    for table, data in commands.items():
        rows = table.read(bytearray(data))
        rows["time"] += hours * HOUR
        if "play" in table.fields:
            rows["play"] += hours * HOUR * MOVES_A_SECOND
        shifted[table] = rows.tobytes()
    return shifted


def repeating(hour: Path, path: Path, hours: int) -> list[float]:
    """The peak memory by the end of each hour."""
    live, peaks = LiveSet(), []
    recorder = Recorder(lambda: Writer(path, "bench"), live, 0)
    with Recording(hour) as recording:
        recording.index.share_definitions(live)
        for number in range(hours):
            for message in iter(Cursor(recording, 0).next, None):
                wall = number * HOUR + message.wall_ms / 1000
                if isinstance(message, Snapshot):
                    live.prune(wall - MAX_LAG)
                    # A real room leaves the disk time to keep up.
                    while not (recorder.writer and recorder.writer.index.last_ms > 1000 * (wall - 60)):
                        time.sleep(0.001)
                    continue
                live.apply(commands := later(message.commands, number))
                recorder.add(commands, live, wall)
                recorder.cut(live, wall)
            peaks.append(peak_mb())
    recorder.finish(live, hours * HOUR)
    recorder.wait()
    assert not recorder.gaps
    assert not recorder.problem
    return peaks


# The server's CPU.


def share_without_viewers(folder: Path, turns: int = 300, seconds: float = 4) -> dict[str, float]:
    """Two rooms play the same moves in short turns, so that both meet the same machine. One is recorded throughout."""

    async def room() -> Feed:
        return Feed("bench", CATALOGUE, QUEUE_LIMIT)

    with asyncio.Runner(loop_factory=SkippingLoop) as plain, asyncio.Runner(loop_factory=SkippingLoop) as recorded:
        feeds = {runner: runner.run(room()) for runner in (plain, recorded)}
        games, spent = {runner: Game(feed.room) for runner, feed in feeds.items()}, dict.fromkeys(feeds, 0.0)
        elsewhere = time.process_time() - time.thread_time()
        recorder = feeds[recorded].record(lambda: Writer(folder / "skipping.ember", "bench"))
        for turn in range(turns):
            for runner in (plain, recorded)[:: 1 if turn % 2 else -1]:
                began = time.thread_time()
                runner.run(games[runner].run(seconds))
                spent[runner] += time.thread_time() - began
        feeds[recorded].stop_recording()
        recorder.wait()
        added = spent[recorded] - spent[plain] + time.process_time() - time.thread_time() - elsewhere
        for feed in feeds.values():
            feed.close()
    return {"percent": 100 * added / spent[plain], "ms_a_second": 1000 * added / turns / seconds}


def watch(url: str) -> None:
    with connect(url, proxy=None, max_size=None) as connection:
        for _ in connection:
            pass


async def share_in_real_time(folder: Path, viewers: int, seconds: float = 12) -> dict[str, float]:
    """Turns would differ by more than recording costs, so its work is timed: every cut, and the whole writer thread."""
    async with Server(port=0) as server:
        feed = server._feed("main")
        watchers = [_SPAWNING.Process(target=watch, args=(server.url(),)) for _ in range(viewers)]
        for watcher in watchers:
            watcher.start()
        while len(feed.viewers) < viewers:
            await asyncio.sleep(0.05)
        game, recorder = Game(feed.room), server.record("main", folder / f"real {viewers}.ember")
        game.warm_up()
        await game.run(4)
        cut, cuts = recorder.cut, []
        recorder.cut = lambda live, wall: cuts.append(cpu_ms(lambda: cut(live, wall), time.thread_time))
        began = time.thread_time()
        total = await game.run(seconds)
        added = total - (time.thread_time() - began) + sum(cuts) / 1000
    for watcher in watchers:
        watcher.join()
    return {"percent": 100 * added / (total - added), "ms_a_second": 1000 * added / seconds}


def measure() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        one, ten = folder / "one.ember", folder / "ten.ember"
        skipping(record(one, HOUR))
        peaks = apart(repeating, one, ten, 10)
        files = {"1_hour": one, "10_hours": ten}
        opened = {length: apart(opening, path) for length, path in files.items()}
        opened |= {f"{length}_crashed": apart(opening, crashed(path)) for length, path in files.items()}
        return {
            "mb": {length: path.stat().st_size / 1e6 for length, path in files.items()},
            f"mb_an_hour_with_{ACTORS}_actors": hourly_mb_with_actors(folder / "actors.ember"),
            "seek_ms": apart(seeks, one),
            "open_ms": {length: ms for length, (ms, _) in opened.items()},
            "peak_mb_opening": {length: peak for length, (_, peak) in opened.items()},
            "peak_mb_playing": {length: apart(playing, path) for length, path in files.items()},
            "peak_mb_recording": {"1_hour": peaks[0], "10_hours": peaks[-1]},
            "cpu_added_flat_out_no_viewer": share_without_viewers(folder),
            "cpu_added_real_time_no_viewer": asyncio.run(share_in_real_time(folder, 0)),
            "cpu_added_real_time_one_viewer": asyncio.run(share_in_real_time(folder, 1)),
        }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
