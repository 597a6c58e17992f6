"""One run of a recipe: the handle that the game holds, and the runtime behind it."""

import logging
from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import End, Event, EventLog, Phase
from emberwire.protocol.records import CHANNELS, END, EVERY_SPAWN, RAMP, REASONS, STOP

from .anchor import Anchor
from .params import SETTABLE, channel_goals
from .recipe import Recipe
from .timeline import MAX_STRANDS, PlayClock, RecipeError, Signal, Strand, Wait
from .vec import Vec

if TYPE_CHECKING:
    from .room import Room

T = TypeVar("T")
Listener = Callable[[Event], object]

logger = logging.getLogger("emberwire.server")

MAX_RAMP = 3600.0
MAX_REACH = 1e5  # From a play's origin, to keep its places within what 32-bit floats hold well.
MAX_ACTIONS = 10_000  # Spawns, events and waits in any one second of a play.
_CHANNEL_NUMBERS = {name: number for number, name in enumerate(CHANNELS)}


class Landing(NamedTuple):
    point: Vec
    normal: Vec | None


class Ramp(NamedTuple):
    time: float
    seconds: float
    start: float
    goal: float

    def value_at(self, time: float) -> float:
        done = min(max((time - self.time) / self.seconds, 0), 1) if self.seconds else 1
        return self.start + (self.goal - self.start) * done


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
        self.anchors: list[Anchor] = []
        self.lasting: dict[int, tuple[int, int]] = {}  # Spawns that wait for a stop, with their anchors.
        self.visible_until = start  # The play time by which its timed spawns are gone.
        self.tail = 0.0  # The longest that any spawn lingers after a stop.
        self._uncast = True
        self._strands: dict[Strand[Any], None] = {}
        self._listeners: list[Listener] = []
        self._ramps: dict[str, Ramp] = {}
        self._budget_renews, self._actions = start, 0

    def __repr__(self) -> str:
        return f"<Play {self.handle} of {self.recipe.name!r}>"

    # What the game calls.

    def on(self, listener: Listener) -> None:
        """Call `listener` with each event, starting with those so far. If it raises, the play ends."""
        for event in self.history:
            self._tell(listener, event)
        self._listeners.append(listener)
        self.room.settle()

    def set(self, params: Mapping[str, object] | None = None, /, *, seconds: float = 0, **more: object) -> None:
        """Ramp `intensity`, `density`, `smoke`, `whiteness` or `color` to new values."""
        names = (*SETTABLE, *self.recipe.params)
        given = checks.fields("parameter", {} if params is None else params, names)
        given |= checks.fields("parameter", more, names)
        if fixed := sorted(given.keys() & self.recipe.params):
            raise BadInput(f"{fixed[0]!r} is fixed once a play starts; these can change: {', '.join(SETTABLE)}")
        goals, seconds = channel_goals(given), checks.number("seconds", seconds, 0, MAX_RAMP)
        if not self.over:
            self.ramp(goals, max(self.room.time, self.start), seconds)

    def stop(self) -> None:
        """End now. Nothing new is born, and what is in the air dies away."""
        self.finish("stopped", self.room.time)
        self.room.settle()

    def impact(self, point: Any, normal: Any = None) -> None:
        """Tell a steered shot that it has struck something."""
        where = Vec(*checks.point("point", point))
        checks.number("the impact's distance from the play", (where - self.origin).length, 0, MAX_REACH)
        facing = None if normal is None else Vec(*checks.point("normal", normal)).unit((0, 1, 0))
        self._land(Landing(where, facing))

    def fizzle(self) -> None:
        """Tell a steered shot that it has missed."""
        self._land(None)

    def _land(self, landing: Landing | None) -> None:
        if self.landing is None:
            raise BadInput("only a play started with follow= can be told to impact or fizzle")
        if not self.over:
            self.resolve(self.landing, landing, max(self.clock.play_time(self.room.time), self.time))
            self.room.settle()

    # What the room and the recipe's `Cast` call.

    def fork(self, coroutine: Coroutine[Any, Any, T]) -> Strand[T]:
        strand = Strand(coroutine)
        self._strands[strand] = None
        if len(self._strands) > MAX_STRANDS:
            raise RecipeError(f"a play may run {MAX_STRANDS} coroutines at once")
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
        if self._uncast:
            self._uncast = False
            self.announce(Phase(self.handle, self.start, "cast"))
        try:
            self.spend()
            awaited = strand.coroutine.send(None)
            if type(awaited) is Wait:
                self.room.schedule(self, strand, play_time + awaited.seconds)
            elif isinstance(awaited, Signal):
                awaited.waiting.append(strand)
            else:
                raise RecipeError("recipes run on the room's clock: await fx.wait(), not asyncio")
        except StopIteration as returned:
            self._strands.pop(strand, None)
            self.resolve(strand, returned.value, play_time)
            if not self._strands:
                self.finish("finished", self.clock.room_time(play_time))
        except Exception:
            logger.exception("recipe %r failed; play %d ends", self.recipe.name, self.handle)
            self.finish("error", self.clock.room_time(play_time))
        if self.over:
            self._close(strand)

    def spend(self) -> None:
        """Count one action, so that a runaway recipe cannot hang the room."""
        if self.time >= self._budget_renews:
            self._budget_renews, self._actions = self.time + 1, 0
        self._actions += 1
        if self._actions > MAX_ACTIONS:
            raise RecipeError(f"a play may spawn, emit or wait {MAX_ACTIONS} times in a second")

    def ramp(self, goals: dict[str, float], time: float, seconds: float) -> None:
        untinted = "tint" not in self._ramps or self._ramps["tint"].value_at(time) == 0
        for channel, goal in goals.items():
            last = self._ramps.get(channel)
            if (last.goal if last else CHANNELS[channel]) == goal and (not last or last.value_at(time) == goal):
                continue
            start = last.value_at(time) if last else CHANNELS[channel]
            if untinted and channel in ("red", "green", "blue"):
                start = goal  # The tint's strength does the fading; its hue should not pass through black.
            ramp = self._ramps[channel] = Ramp(max(time, last.time) if last else time, seconds, start, goal)
            self.room.send(RAMP, RAMP.pack(ramp.time, self.number, _CHANNEL_NUMBERS[channel], *ramp[1:]))

    def use(self, anchor: Anchor) -> None:
        if self not in anchor.plays:
            anchor.plays[self] = None
            self.anchors.append(anchor)

    def depends_on(self, anchor: Anchor) -> bool:
        """Whether the play could never end once `anchor` is gone."""
        return any(anchor.number in ridden for ridden in self.lasting.values())

    def announce(self, event: Event) -> None:
        """Queue an event. Listeners hear it between steps, where they may safely call back in."""
        if not self.over:
            self.room.announcements.append((self, event))

    def deliver(self, event: Event) -> None:
        self.record(event)
        for listener in (*self._listeners, *self.room.listeners):
            self._tell(listener, event)

    def finish(self, reason: str, time: float) -> None:
        if self.over:
            return
        self.announce(End(self.handle, time, reason))
        self.over = True
        for strand in self._strands:
            self._close(strand)
        self._strands.clear()
        play_time = self.clock.play_time(time)
        cut_short = [EVERY_SPAWN] if reason != "finished" else self.lasting
        for index in cut_short:
            self.room.send(STOP, STOP.pack(play_time, self.number, index))
        self.room.send(END, END.pack(time, self.number, REASONS.index(reason)))
        gone = max(self.visible_until, play_time + self.tail) + self.clock.held
        for anchor in self.anchors:
            del anchor.plays[self]
            anchor.needed_until = max(anchor.needed_until, gone)
        self.room.forget(self)

    def _close(self, strand: Strand[Any]) -> None:
        try:
            strand.close()
        except Exception:
            logger.exception("recipe %r failed while play %d was ending", self.recipe.name, self.handle)

    def _tell(self, listener: Listener, event: Event) -> None:
        try:
            listener(event)
        except Exception:
            what = event.name if isinstance(event, Phase) else type(event).__name__.lower()
            logger.exception("a listener failed on the %s of %r; play %d ends", what, self.recipe.name, self.handle)
            self.finish("error", self.room.time)
