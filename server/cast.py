"""`Cast`, the `fx` that a recipe receives: where the play is, and the verbs to act with."""

import math
import random
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, Point
from emberwire.protocol.events import Hit, Phase
from emberwire.protocol.records import EVERY_SPAWN, HIT, HOLD, NO_ANCHOR, PHASE, ROLES, SPAWN, STOP

from . import stock
from .anchor import Anchor
from .params import SETTABLE, channel_goals
from .play import MAX_RAMP, MAX_REACH, Landing, Play
from .recipe import Element, Look
from .timeline import RecipeError, Signal, Strand, Wait
from .vec import ORIGIN, Vec

T = TypeVar("T")

MAX_STEERED_FLIGHT = 60.0
_HITSTOP_LEAD = 0.04  # The hold starts a little after the hit, so that it freezes the flash at its peak.
_HITSTOPS = {"first": 0.03, "link": 0.0, "tick": 0.0, "final": 0.07}
_LEAST_FLIGHT = 0.05


@dataclass(frozen=True)
class Beside:
    """A place that keeps its offset from an anchor."""

    anchor: Anchor
    offset: Vec


Place = Point | Anchor | Beside


class Spawned:
    """A look that is showing."""

    def __init__(self, play: Play, index: int) -> None:
        self._play = play
        self._index: int | None = index

    def stop(self) -> None:
        """Release it: streams run dry and held shapes fade."""
        play = self._play
        if self._index is not None and not play.over:
            play.lasting.pop(self._index, None)
            play.room.send(STOP, STOP.pack(play.time, play.number, self._index))
            self._index = None


class Cast:
    def __init__(
        self,
        play: Play,
        element: Element,
        *,
        source: Vec | Anchor,
        target: Vec | Anchor,
        follow: Anchor | None,
        power: float,
        scale: float,
        ground: float,
        hitstop: bool,
        scatter: random.Random,
    ) -> None:
        self.element = element
        self.source = source
        self.target = target
        self.follow = follow
        self.scale = scale
        self.ground = ground
        self.random = scatter  # For looks only: hit counts, times and powers must not depend on it.
        self._play = play
        self._room = play.room
        self._power = power
        self._hitstop = hitstop
        self._spawns = 0
        self._hits = 0
        self._landed: Landing | None = None

    # Where things are.

    def where(self, place: Place) -> Vec:
        """Where `place` is at this moment."""
        if isinstance(place, Anchor):
            return place.position
        if isinstance(place, Beside):
            return place.anchor.position + place.offset
        return place if type(place) is Vec else Vec(*place)

    def beside(self, place: Place, offset: Point) -> Place:
        """The place at `offset` from `place`, which goes on following it if it moves."""
        if isinstance(place, Anchor):
            return Beside(place, Vec(*offset))
        if isinstance(place, Beside):
            return Beside(place.anchor, place.offset + offset)
        return self.where(place) + offset

    def floor_under(self, place: Place) -> Vec:
        return self.where(place).at_height(self.ground)

    @property
    def distance(self) -> float:
        return (self.where(self.target) - self.where(self.source)).length

    @property
    def direction(self) -> Vec:
        """From source to target; where they coincide, the way that the source faces."""
        facing = self.source.facing if isinstance(self.source, Anchor) else 0.0
        return (self.where(self.target) - self.where(self.source)).unit((math.cos(facing), 0, -math.sin(facing)))

    @property
    def hand(self) -> Place:
        """Just in front of the source's body, or the source itself if it is a bare point."""
        if not isinstance(self.source, Anchor):
            return self.source
        clear = min(self.source.radius + 0.4, self.distance / 2)
        return self.beside(self.source, self.direction * clear + (0, self.source.height * 0.16, 0))

    # Time.

    def wait(self, seconds: float) -> Wait:
        return Wait(checks.number("a wait", seconds, 0, 1e9))

    def until_stopped(self) -> Signal[None]:
        """Await this to keep a lasting recipe going."""
        return Signal()

    def fork(self, coroutine: Coroutine[Any, Any, T]) -> Strand[T]:
        """Run `coroutine` alongside. The play lasts until every fork has returned."""
        return self._play.fork(coroutine)

    # What viewers see.

    def spawn(
        self,
        look: Look,
        at: Place,
        to: Place | None = None,
        *,
        seconds: float = math.inf,
        scale: float = 1.0,
        bend: float = 0.0,
        roll: float = 0.0,
    ) -> Spawned:
        """Show `look`. Its held layers last for `seconds`, while its head travels from `at` to `to`."""
        play, room = self._play, self._room
        play.spend()
        index = self._spawns % EVERY_SPAWN
        while index in play.lasting:
            index = (index + 1) % EVERY_SPAWN
        self._spawns = index + 1
        if play.over:
            return Spawned(play, index)
        packed = look.packed(self.element)
        size = scale * self.scale
        if not (seconds >= 0 and 1e-3 <= size <= 1e3 and abs(bend) <= 1e3 and abs(roll) <= 1e3):
            raise RecipeError(
                "spawn takes seconds from 0, a scale from 0.001 to 1000, and bend and roll within 1000, "
                f"not {seconds}, {size}, {bend} and {roll}"
            )
        source_anchor, source = self._encode(at)
        target_anchor, target = (source_anchor, source) if to is None else self._encode(to)
        span, tail = max(packed.span), max(packed.tail)
        play.visible_until = max(play.visible_until, play.time + span)
        play.tail = max(play.tail, tail)
        if tail >= 0 and seconds == math.inf:
            play.lasting[index] = source_anchor, target_anchor
        elif tail >= 0:
            play.visible_until = max(play.visible_until, play.time + seconds + tail)
        record = SPAWN.pack(
            *(play.time, play.number, index, room.log.number(packed)),
            *(*source, *target, source_anchor, target_anchor),
            *(seconds, size, bend, roll, self.random.getrandbits(16)),
        )
        room.send(SPAWN, record)
        return Spawned(play, index)

    def set(self, *, seconds: float = 0, **controls: object) -> None:
        """Ramp the play's own controls, as `Play.set` does."""
        play = self._play
        play.spend()
        goals = channel_goals(checks.fields("control", controls, SETTABLE))
        if not play.over:
            play.ramp(goals, play.clock.room_time(play.time), checks.number("seconds", seconds, 0, MAX_RAMP))

    # What the game hears.

    def emit(self, name: str) -> None:
        """Announce a phase, such as "release"."""
        play, name = self._play, checks.name("phase", name)
        if name in ("hit", "end"):
            raise BadInput(f"{name!r} is not a phase that a recipe can emit")
        play.spend()
        if not play.over:
            time = play.clock.room_time(play.time)
            self._room.send(PHASE, PHASE.pack(time, play.number, self._room.log.number(name)))
            play.announce(Phase(play.handle, time, name))

    def hit(
        self,
        place: Place,
        *,
        role: str = "final",
        power: float = 1.0,
        direction: Point | None = None,
        hitstop: float = 0.0,
    ) -> None:
        """Report a hit, and hold the play still for `hitstop` seconds. It shows nothing."""
        play, point = self._play, self.where(place)
        role = checks.one_of("role", role, ROLES)
        power = checks.number("a hit's power", power, 0, 10) * self._power
        hitstop = checks.number("hitstop", hitstop, 0, 1)
        push = self.direction if direction is None else Vec(*direction).unit()
        local = self._relative(point)
        play.spend()
        if play.over:
            return
        time = play.clock.room_time(play.time)
        hold_at = play.time + _HITSTOP_LEAD
        hold_time = hold_at + play.clock.held
        hitstop = play.clock.hold(hold_at, hitstop) if self._hitstop else 0.0
        if hitstop:
            self._room.send(HOLD, HOLD.pack(hold_time, play.number, hitstop))
        packed_push = (round(push[0] * 127), round(push[1] * 127), round(push[2] * 127))
        index = self._hits & 0xFFFF
        self._room.send(HIT, HIT.pack(time, play.number, *local, *packed_push, ROLES.index(role), index, power))
        play.announce(Hit(play.handle, time, point, push, power, self._hits, role, hitstop))
        self._hits += 1

    # Whole beats, in the element's own style.

    async def charge(self, place: Place, *, seconds: float, scale: float = 1.0) -> None:
        """Gather energy at `place`."""
        self.spawn(stock.charge, place, self.beside(place, self.direction), seconds=seconds, scale=scale)
        await self.wait(seconds)

    async def missile(
        self,
        source: Place,
        target: Place,
        *,
        speed: float,
        bend: float = 0.0,
        roll: float = 0.0,
        scale: float = 1.0,
        look: Look = stock.shot,
    ) -> Vec:
        """Fly a shot and return where it lands.

        In a steered play it rides the game's anchor instead, and a fizzle ends the play here.
        """
        if self.follow is not None:
            return await self._ride(self.follow, look, scale)
        start = self.where(source)
        distance = (self.where(target) - start).length
        seconds = max(distance / checks.number("speed", speed, 1e-3, 1e6), _LEAST_FLIGHT)
        self.spawn(look, start, target, seconds=seconds, scale=scale, bend=bend, roll=roll)
        await self.wait(seconds)
        return self.where(target)

    def impact(
        self,
        place: Place,
        *,
        role: str = "final",
        power: float = 1.0,
        direction: Point | None = None,
        scale: float = 1.0,
        look: Look | None = None,
    ) -> None:
        """Show a hit and report it. First and final hits get the heavy treatment."""
        point, role = self.where(place), checks.one_of("role", role, ROLES)
        normal = self._landed.normal if self._landed else None
        push = Vec(*direction).unit() if direction is not None else -normal if normal else self.direction
        self.spawn(look or stock.IMPACTS[role], point, point + push, seconds=0, scale=scale)
        self.hit(point, role=role, power=power, direction=push, hitstop=_HITSTOPS[role])

    async def _ride(self, anchor: Anchor, look: Look, scale: float) -> Vec:
        play = self._play
        assert play.landing is not None
        if not play.landing.done and not anchor.removed:
            shot = self.spawn(look, anchor, scale=scale)
            self._room.schedule(play, None, play.time + MAX_STEERED_FLIGHT)
            await play.landing
            shot.stop()
        self._landed = play.landing.value if play.landing.done else None
        if self._landed is None:
            self.spawn(stock.fizzle, anchor.position, seconds=0, scale=scale)
            self.emit("fizzle")
            play.finish("finished", play.clock.room_time(play.time))
            await self.until_stopped()
        assert self._landed is not None
        return self._landed.point

    def _encode(self, place: Place) -> tuple[int, Point]:
        anchor = place if isinstance(place, Anchor) else place.anchor if isinstance(place, Beside) else None
        if anchor is None or anchor.removed:
            return NO_ANCHOR, self._relative(self.where(place))
        self._play.use(anchor)
        anchor.introduce(self._play.clock.room_time(self._play.time))
        offset = checks.point("an offset", place.offset, MAX_REACH) if isinstance(place, Beside) else ORIGIN
        return anchor.number, offset

    def _relative(self, point: Vec) -> Vec:
        local = point - self._play.origin
        if not math.hypot(*local) <= 4 * MAX_REACH:
            raise RecipeError(f"{tuple(point)} is not a finite place near the play")
        return local
