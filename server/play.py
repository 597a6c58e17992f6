"""One run of a recipe: the handle that the game holds, and the runtime behind it."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import End, Event, EventLog, Phase
from emberwire.protocol.ramps import area_after
from emberwire.protocol.records import CHANNELS, END, EVERY_SPAWN, PHASE, RAMP, REASONS, STOP

from .anchor import Anchor
from .dials import Tuning
from .params import SETTABLE, channel_goals
from .progress import Progress
from .recipe import Recipe
from .recipe_frames import explain
from .spawns import Spawns
from .strikes import Strikes
from .timeline import MAX_STRANDS, PlayClock, RecipeError, Signal, Strand, Wait
from .vec import Vec
from .watchdog import watched

if TYPE_CHECKING:
    from .room import Room

T = TypeVar("T")
Listener = Callable[[Event], object]

logger = logging.getLogger("emberwire.server")

MAX_RAMP = 3600.0
MAX_REACH = 1e5  # From a play's origin, to keep its places within what 32-bit floats hold well.
MAX_ACTIONS = 10_000  # Spawns, events and waits in any one second of a play.
_CHANNEL_NUMBERS = {name: number for number, name in enumerate(CHANNELS)}
_FAILURES = (Exception, asyncio.CancelledError)  # The second comes of reading a cancelled future.


class Landing(NamedTuple):
    point: Vec
    normal: Vec | None


class Ramp(NamedTuple):
    time: float
    seconds: float
    start: float
    goal: float
    area: float = 0.0

    def area_at(self, time: float) -> float:
        return self.area + float(area_after(max(time - self.time, 0), self.seconds, self.start, self.goal))

    def value_at(self, time: float) -> float:
        if not self.seconds or time >= self.time + self.seconds:
            return self.goal
        return self.start + (self.goal - self.start) * max((time - self.time) / self.seconds, 0)


_UNSET = [Ramp(0, 0, value, value) for value in (*CHANNELS.values(), 0.0)]  # The last is for any dial.


class Play(EventLog):
    """Made by `Room.play`. It ends exactly once, and after that its methods do nothing."""

    def __init__(
        self, room: "Room", handle: int, recipe: Recipe, params: dict[str, Any], origin: Vec, start: float
    ) -> None:
        super().__init__()
        self.room = room
        self.handle = handle
        self.recipe = recipe
        self.params = params
        self.origin = origin
        self.start = start
        self.number = handle & 0xFFFFFFFF  # On the wire.
        self.over = False
        self.clock = PlayClock()
        self.time = start  # The play time of the running step.
        self.landing: Signal[Landing | None] | None = None  # Set for a steered shot.
        self.strikes = Strikes(self) if recipe.strikable else None
        self.spawns = Spawns(start)
        self.endless = recipe.kind != "move"
        self._module = recipe.timeline.__module__
        self._target: Anchor | None = None
        self._follow: Anchor | None = None
        self._anchors: list[Anchor] = []
        self.next_wait: Wait | None = None  # Made, and not yet awaited.
        self._uncast = True
        self._strands: dict[Strand[Any], None] = {}
        self._listeners: list[Listener] = []
        self._ramps: dict[int, Ramp] = {}
        self.tuning = Tuning(self, recipe.dials) if recipe.dials else None
        self._filling: Progress | None = None
        self._budget_renews, self._actions = start, 0

    def __repr__(self) -> str:
        return f"<Play {self.handle} of {self.recipe.name!r}>"

    # What the game calls.

    @property
    def progress(self) -> float:
        """The `progress` control as it stands now."""
        return self.channel_at("progress", self.room.time)

    def on(self, listener: Listener) -> None:
        """Call `listener` with each event, starting with those so far. If it raises, the play ends."""
        check_listener(listener)
        for event in self._replay():
            self._tell(listener, event)
        if not self.end:
            self._listeners.append(listener)
        self.room.settle()

    def set(self, params: Mapping[str, object] | None = None, /, *, seconds: float = 0, **more: object) -> None:
        """Ramp controls such as `intensity` and `color`, or a world system's parameters, to new values."""
        names = (*SETTABLE, *self.recipe.params)
        given = checks.fields("parameter", {} if params is None else params, names)
        given |= checks.fields("parameter", more, names)
        self.room.settle()  # What the recipe was already due to set must not undo this.
        self.change(given, max(self.room.time, self.start), seconds)
        self.room.settle()

    def height(self, x: float, z: float) -> float:
        """The height of an ocean's surface now, just as viewers draw it."""
        return self.room.world.height(self, x, z, self.room.time)

    def stop(self) -> None:
        """End now. Nothing new is born, and what is in the air dies away."""
        self.room.settle()  # A hit that is already due still lands, however late the driver is.
        self.finish("stopped", self.room.time)
        self.room.settle()

    def impact(self, point: Any, normal: Any = None) -> None:
        """Tell a steered shot that it has struck something, or a strikable play that it was struck."""
        where = Vec(*checks.point("point", point))
        checks.number("the impact's distance from the play", (where - self.origin).length, 0, MAX_REACH)
        facing = None if normal is None else Vec(*checks.point("normal", normal)).unit((0, 1, 0))
        if not self.strikes:
            self._land(Landing(where, facing))
            return
        self.room.settle()  # The recipe must not take it at a time before it came.
        if not self.over:
            self.strikes.add(Landing(where, facing), self._play_time_now())
            self.room.settle()

    def fizzle(self) -> None:
        """Tell a steered shot that it has missed."""
        self._land(None)

    def _land(self, landing: Landing | None) -> None:
        if self.landing is None:
            raise BadInput(
                "only a play started with follow= can be told to impact or fizzle; a strikable one takes impacts"
            )
        if not self.over:
            self.resolve(self.landing, landing, self._play_time_now())
            self.room.settle()

    def _play_time_now(self) -> float:
        return max(self.clock.play_time(self.room.time), self.time)

    # What the room and the recipe's `Cast` call.

    @property
    def step_time(self) -> float:
        """The room time of the running step."""
        return self.clock.room_time(self.time)

    @property
    def filling(self) -> Progress:
        """Made on first use, since few plays have any progress."""
        self._filling = self._filling or Progress(self)
        return self._filling

    def aim(self, target: Vec | Anchor, follow: Anchor | None) -> None:
        """Note the anchors whose removal concerns the play even before it has spawned on them."""
        if isinstance(target, Anchor):
            self._target = target
            if self.endless:
                self.use(target)
        if follow:
            self._follow, self.landing = follow, Signal()

    def fork(self, coroutine: Coroutine[Any, Any, T]) -> Strand[T]:
        if not inspect.iscoroutine(coroutine):
            raise RecipeError(f"fork takes a call of an async function, as in fx.fork(orb(1)), not {coroutine!r}")
        strand = Strand(coroutine)
        if self.over:
            strand.close()
        elif len(self._strands) == MAX_STRANDS:
            strand.close()
            raise RecipeError(f"a play may run {MAX_STRANDS} coroutines at once")
        else:
            self._strands[strand] = None
            self.room.schedule(self, strand, self.time)
        return strand

    def resolve(self, signal: Signal[T], value: T, play_time: float) -> None:
        if not signal.done:
            signal.done, signal.value = True, value
            for strand in signal.waiting:
                self.room.schedule(self, strand, play_time)

    def step(self, strand: Strand[Any], play_time: float) -> None:
        """Run `strand` until it next waits."""
        self.time = play_time
        self._announce_cast()
        try:
            self.spend()
            try:
                awaited = watched(self._module, strand.coroutine.send, None)
            except StopIteration:
                self.check_awaited()
                raise
            if type(awaited) is Wait:
                self.next_wait = None
                self.room.schedule(self, strand, play_time + awaited.seconds)
            elif isinstance(awaited, Signal):
                self.check_awaited()
                awaited.waiting.append(strand)
            else:
                raise RecipeError("recipes run on the room's clock: await fx.wait(), not asyncio")
        except StopIteration as returned:
            self._strands.pop(strand, None)
            self.resolve(strand, returned.value, play_time)
            if not self._strands:
                self.finish("finished", self.clock.room_time(play_time))
        except _FAILURES as error:
            logger.exception("recipe %r failed; play %d ends", self.recipe.name, self.handle)
            self.finish("error", self.clock.room_time(play_time), explain(error, self._module))
        if self.over:
            self._close(strand)

    def check_awaited(self) -> None:
        if self.next_wait and not self.over:
            raise RecipeError(f"`await` is missing before fx.wait({self.next_wait.seconds:g})")

    def spend(self) -> None:
        """Count one action, so that a runaway recipe cannot hang the room."""
        self.check_awaited()
        if self.time >= self._budget_renews:
            self._budget_renews, self._actions = self.time + 1, 0
        self._actions += 1
        if self._actions > MAX_ACTIONS:
            raise RecipeError(f"a play may spawn, emit or wait {MAX_ACTIONS} times in a second")

    def change(self, given: Mapping[str, object], time: float, seconds: float) -> None:
        """Set controls and parameters: all of them, or none if one is wrong."""
        if not self.tuning and (fixed := sorted(given.keys() & self.recipe.params)):
            raise BadInput(f"{fixed[0]!r} is fixed once a play starts; these can change: {', '.join(SETTABLE)}")
        goals, seconds = channel_goals(given), checks.number("seconds", seconds, 0, MAX_RAMP)
        changes = self.tuning.checked(given) if self.tuning else {}
        if not self.over:
            self.ramp(goals, time, seconds)
            if self.tuning:
                self.tuning.turn(changes, time, seconds)

    def ramp(self, goals: dict[str, float], time: float, seconds: float) -> None:
        untinted = self.channel_at("tint", time) == 0
        for name, goal in goals.items():
            # The tint's strength does the fading; its hue should not pass through black.
            jumps = untinted and name in ("red", "green", "blue")
            ramp = self.ramp_channel(_CHANNEL_NUMBERS[name], goal, time, 0 if jumps else seconds)
            if ramp and name == "progress":
                self.filling.follow(ramp)

    def ramp_channel(self, channel: int, goal: float, time: float, seconds: float) -> Ramp | None:
        """The new ramp, or None if the channel is there already."""
        last = self.ramp_of(channel)
        begin = max(time, last.time) if channel in self._ramps else time  # Viewers search a channel's ramps by time.
        start = last.value_at(begin)
        if start == goal == last.goal:
            return None
        area = last.area_at(begin) if channel >= len(CHANNELS) else 0.0
        ramp = self._ramps[channel] = Ramp(begin, seconds, start, goal, area)
        self.room.send(RAMP, RAMP.pack(begin, self.number, channel, seconds, start, goal, area))
        return ramp

    def ramp_of(self, channel: int) -> Ramp:
        return self._ramps.get(channel) or _UNSET[min(channel, len(CHANNELS))]

    def channel_at(self, name: str, time: float) -> float:
        return self.ramp_of(_CHANNEL_NUMBERS[name]).value_at(time)

    def use(self, anchor: Anchor) -> None:
        """Keep `anchor` streamed for as long as the play shows."""
        if self not in anchor.plays and not self.over:
            anchor.plays[self] = None
            self._anchors.append(anchor)

    def become_endless(self) -> None:
        """The recipe now waits for a stop, which removing its target must bring."""
        self.endless = True
        if self._target:
            self.use(self._target)
            if self._target.removed:
                self.finish("stopped", self.clock.room_time(self.time))

    def lose_anchor(self, anchor: Anchor) -> None:
        """A move plays on at the anchor's last position. What would never end without the anchor ends now."""
        if anchor is self._follow and self.landing and not self.landing.done:
            self.fizzle()
        elif self.endless:
            ridden = any(anchor.number in anchors for anchors in self.spawns.lasting.values())
            if ridden or anchor is self._target:
                self.finish("stopped", self.room.time)

    def emit(self, phase: str, time: float) -> None:
        """Tell the game and viewers of a phase."""
        if not self.over:
            self._announce_cast()
            self.room.send(PHASE, PHASE.pack(time, self.number, self.room.log.number(phase)))
            self.announce(Phase(self.handle, time, phase))

    def announce(self, event: Event) -> None:
        """Queue an event. Listeners hear it between steps, where they may safely call back in."""
        if not self.over:
            self.room.announcements.append((self, event))

    def deliver(self, event: Event) -> None:
        self.record(event)
        for listener in (*self._listeners, *self.room.listeners):
            self._tell(listener, event)
        if self.end:
            self._listeners.clear()

    def finish(self, reason: str, time: float, error: str | None = None) -> None:
        if self.over:
            return
        self.announce(End(self.handle, time, reason, error))
        self.over = True
        for strand in self._strands:
            self._close(strand)
        self._strands.clear()
        play_time, cut_short = self.clock.play_time(time), reason != "finished"
        for index in [EVERY_SPAWN] if cut_short else self.spawns.lasting:
            self.room.send(STOP, STOP.pack(play_time, self.number, index))
        self.room.send(END, END.pack(time, self.number, REASONS.index(reason)))
        gone = self.spawns.gone_by(play_time, cut_short=cut_short) + self.clock.held
        for anchor in self._anchors:
            del anchor.plays[self]
            anchor.needed_until = max(anchor.needed_until, gone)
        self.room.forget(self)

    def _announce_cast(self) -> None:
        if self._uncast:
            self._uncast = False
            self.announce(Phase(self.handle, self.start, "cast"))

    def _close(self, strand: Strand[Any]) -> None:
        if strand.done:
            return
        try:
            watched(self._module, strand.close)  # Its `finally` blocks run.
        except _FAILURES:
            logger.exception("recipe %r failed while play %d was ending", self.recipe.name, self.handle)

    def _tell(self, listener: Listener, event: Event) -> None:
        try:
            listener(event)
        except _FAILURES as error:
            what = event.name if isinstance(event, Phase) else type(event).__name__.lower()
            logger.exception("a listener failed on the %s of %r; play %d ends", what, self.recipe.name, self.handle)
            self.finish("error", self.room.time, f"a listener failed on the {what}: {explain(error, self._module)}")


def check_listener(listener: object) -> None:
    if not callable(listener) or inspect.iscoroutinefunction(listener):
        raise BadInput(f"a listener must be a plain function, not {listener!r}; async code can read play.events()")
