"""`Cast`, the `fx` that a recipe receives: where the play is, and the verbs to act with."""

import math
import random
from collections.abc import Collection, Coroutine
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, Point
from emberwire.protocol.events import Hit, Swing
from emberwire.protocol.records import HIT, HOLD, NO_ANCHOR, ROLES, SPAWN, STOP

from . import limbs, stock
from .anchor import Anchor
from .params import SETTABLE
from .play import MAX_REACH, Play
from .recipe import Element, Look
from .timeline import RecipeError, Signal, Strand, Wait
from .vec import ORIGIN, Vec

T = TypeVar("T")

MAX_STEERED_FLIGHT = 60.0
_HITSTOP_LEAD = 0.04  # The hold starts a little after the hit, so that it freezes the flash at its peak.
_HITSTOPS = {"first": 0.03, "link": 0.0, "tick": 0.0, "final": 0.07}
_LEAST_FLIGHT = 0.05
_RESERVED_PHASES = ("cast", "hit", "swing", "full", "end")
_MAX_SWING = 3600.0
_MAX_OFFSET = 4 * MAX_REACH
_MAX_HALF = 6e4  # Bend and roll travel as 16-bit floats.


@dataclass(frozen=True)
class Beside:
    """A place that keeps its offset from an anchor."""

    anchor: Anchor
    offset: Vec


class _Hand(Beside):
    """Its offset comes from the body's size, which must not change when a shot lands."""


Place = Point | Anchor | Beside


class Body(NamedTuple):
    radius: float
    height: float


_USUAL_BODY = Body(0.4, 1.8)


class Spawned:
    """A look that is showing."""

    __slots__ = ("_gone", "_index", "_play")

    def __init__(self, play: Play, index: int, gone: float) -> None:
        self._play = play
        self._index = index
        self._gone = gone  # After this play time its number may belong to another spawn.

    def stop(self) -> None:
        """Release it: streams run dry and held shapes fade."""
        play = self._play
        if play.time < self._gone and not play.over:
            self._gone = -math.inf
            play.spawns.release(self._index, play.time)
            play.room.send(STOP, STOP.pack(play.time, play.number, self._index))


class Cast:
    """Made by `Room.play`. docs/recipes.md describes every verb."""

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
        ground: float | None,
        hitstop: bool,
        given: Collection[str],
        scatter: random.Random,
    ) -> None:
        self.element = element
        self.source = source
        self.target = target
        self.follow = follow
        self.scale = scale
        self.random = scatter  # For looks only: hit counts, times and powers must not depend on it.
        self._play = play
        self._room = play.room
        self._own_ground = ground
        self._power = power
        self._hitstop = hitstop
        self._given = given
        self._hits = 0
        self._landed_push: Vec | None = None  # Which way a steered shot struck.

    # Where things are.

    def where(self, place: Place) -> Vec:
        """Where `place` is at this moment."""
        if type(place) is Vec:
            return place
        if isinstance(place, Anchor):
            return place.position
        if isinstance(place, Beside):
            return place.anchor.position + place.offset
        if isinstance(place, Coroutine):
            place.close()
            raise RecipeError(f"a place is needed here; is an `await` missing before {place.__name__}()?")
        return Vec(*place)

    def beside(self, place: Place, offset: Point) -> Place:
        """The place at `offset` from `place`, which goes on following it if it moves."""
        if isinstance(place, Anchor):
            return Beside(place, Vec(*offset))
        if isinstance(place, Beside):
            return Beside(place.anchor, place.offset + offset)
        return self.where(place) + offset

    def floor_under(self, place: Place) -> Vec:
        x, _, z = self.where(place)
        return Vec(x, self._room.ground.height(x, z) if self._own_ground is None else self._own_ground, z)

    @property
    def ground(self) -> float:
        """The height of the floor under the target."""
        return self.floor_under(self.target).y

    def body(self, place: Place) -> Body:
        """The size of the body at `place`. A bare point is the middle of a person."""
        anchor = place.anchor if isinstance(place, Beside) else place
        return Body(anchor.radius, anchor.height) if isinstance(anchor, Anchor) else _USUAL_BODY

    @property
    def distance(self) -> float:
        return math.dist(self.where(self.source), self.where(self.target))

    @property
    def direction(self) -> Vec:
        """From source to target; where they coincide, the way that the source faces."""
        facing = self.source.facing if isinstance(self.source, Anchor) else 0.0
        return (self.where(self.target) - self.where(self.source)).unit((math.cos(facing), 0.0, -math.sin(facing)))

    @property
    def hand(self) -> Place:
        """Just in front of the source's body, or the source itself if it is a bare point."""
        if not isinstance(self.source, Anchor):
            return self.source
        clear = min(self.source.radius + 0.4, self.distance / 2)
        return _Hand(self.source, self.direction * clear + (0, self.source.height * 0.16, 0))

    # What the game has said.

    def given(self, name: str) -> bool:
        """Whether the caller set this parameter or control when it started the play."""
        return checks.one_of("parameter", name, (*self._play.recipe.params, *SETTABLE)) in self._given

    @property
    def progress(self) -> float:
        return self._play.channel_at("progress", self._play.step_time)

    async def until_full(self) -> None:
        """Wait for `progress` to reach 1, unless it is there already."""
        await self._play.filling.until_full()

    async def struck(self) -> Vec:
        """Wait for the game's next `play.impact`, and return its point."""
        play = self._play
        if not play.strikes:
            raise RecipeError("fx.struck() needs @recipe(strikable=True)")
        play.spend()
        point, normal = await play.strikes.take()
        self._landed_push = -normal if normal else None
        return point

    # Time.

    def wait(self, seconds: float) -> Wait:
        play = self._play
        play.check_awaited()
        play.next_wait = wait = Wait(checks.number("a wait", seconds, 0, 1e9))
        return wait

    def until_stopped(self) -> Signal[None]:
        """Await this to keep a lasting recipe going."""
        self._play.become_endless()
        return Signal()

    def fork(self, coroutine: Coroutine[Any, Any, T]) -> Strand[T]:
        """Run `coroutine` alongside. The play lasts until every fork has returned."""
        return self._play.fork(coroutine)

    def finish(self) -> None:
        """End the play as finished, without waiting for its other coroutines."""
        self._play.finish("finished", self._play.step_time)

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
        if play.over:
            return Spawned(play, 0, -math.inf)
        if not isinstance(look, Look):
            raise RecipeError(f"spawn takes a Look, such as Look(*layers), not a {type(look).__name__}")
        packed, size = look.packed(self.element), scale * self.scale
        if not (seconds >= 0 and 1e-3 <= size <= 1e3 and abs(bend) <= _MAX_HALF and abs(roll) <= _MAX_HALF):
            raise RecipeError(
                f"spawn takes seconds from 0, a scale from 0.001 to 1000, and bend and roll within {_MAX_HALF:g}, "
                f"not {seconds}, {size}, {bend} and {roll}"
            )
        source_anchor, source = self._encode(at)
        target_anchor, target = (source_anchor, source) if to is None else self._encode(to)
        number, anchors, seed = room.log.number(packed), (source_anchor, target_anchor), self.random.getrandbits(16)
        index, gone = play.spawns.add(play.time, seconds, max(packed.span), max(packed.tail), anchors)
        identity = play.time, play.number, index, number
        room.send(SPAWN, SPAWN.pack(*identity, *source, *target, *anchors, seconds, size, bend, roll, seed))
        return Spawned(play, index, gone)

    def wear(self, look: Look, place: Place | None = None, *, seconds: float = math.inf, scale: float = 1.0) -> Spawned:
        """Show `look` over the target's body, or another: from feet to crown, with the body's radius as its bend."""
        place = self.target if place is None else place
        radius, height = self.body(place)
        feet, crown = self.beside(place, (0, -height / 2, 0)), self.beside(place, (0, height / 2, 0))
        scale *= height / _USUAL_BODY.height
        if scale > 0:  # No body that a game may give should be too large or too small to wear a look.
            scale = min(max(scale, 2e-3 / self.scale), 999 / self.scale)
        return self.spawn(look, feet, crown, seconds=seconds, scale=scale, bend=radius)

    def swing(
        self,
        look: Look,
        pivot: Place,
        through: Place,
        *,
        seconds: float,
        sweep: float,
        roll: float = 0.0,
        limb: str = "blade",
        scale: float = 1.0,
    ) -> Spawned:
        """Swing `limb` by `sweep` radians about `pivot`, passing `through` at half time, and tell the game its path."""
        seconds, look = checks.number("a swing's seconds", seconds, 0, _MAX_SWING), _with_limb(look, limb, "blade")
        spawned = self.spawn(look, pivot, through, seconds=seconds, scale=scale, bend=sweep, roll=roll)
        centre = self.where(pivot)
        self._announce_swing(limb, seconds, centre, limbs.swing_path(centre, self.where(through), sweep, roll))
        return spawned

    def jab(
        self,
        look: Look,
        start: Place,
        end: Place,
        *,
        seconds: float,
        bend: float = 0.0,
        roll: float = 0.0,
        limb: str = "fist",
        scale: float = 1.0,
    ) -> Spawned:
        """Drive `limb` from `start` to `end`, bowed by `bend` metres, and tell the game its path."""
        seconds, look = checks.number("a jab's seconds", seconds, 0, _MAX_SWING), _with_limb(look, limb, "head")
        spawned = self.spawn(look, start, end, seconds=seconds, scale=scale, bend=bend, roll=roll)
        point = self.where(start)
        self._announce_swing(limb, seconds, point, limbs.jab_path(point, self.where(end), bend, roll))
        return spawned

    def set(self, *, seconds: float = 0, **controls: object) -> None:
        """Ramp the play's own controls, as `Play.set` does."""
        play = self._play
        play.spend()
        play.change(checks.fields("control", controls, (*SETTABLE, *play.recipe.params)), play.step_time, seconds)
        if "progress" in controls and not play.over:
            play.filling.catch_up(play.step_time)

    def present(self, place: Place | None = None) -> None:
        """Show the world system whose dials the recipe has, at `place` or the target, until the play ends."""
        self._play.spend()
        if not self._play.over:
            point = self.where(self.target if place is None else place)
            self._room.world.show(self._play, point, self.scale, self.random.getrandbits(16))

    # What the game hears.

    def emit(self, name: str) -> None:
        """Announce a phase, such as "release"."""
        play, name = self._play, checks.name("phase", name)
        if name in _RESERVED_PHASES:
            raise BadInput(f"{name!r} is not a phase that a recipe can emit")
        play.spend()
        play.emit(name, play.step_time)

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
        push = self.direction if direction is None else _unit(direction)
        local = self._relative(point)
        play.spend()
        if play.over:
            return
        time = play.clock.room_time(play.time)
        hitstop = self._hold(hitstop) if hitstop and self._hitstop else 0.0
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
        distance = math.dist(self.where(source.anchor if isinstance(source, _Hand) else source), self.where(target))
        seconds = max(distance / checks.number("speed", speed, 1e-3, 1e6), _LEAST_FLIGHT)
        self.spawn(look, self.where(source), target, seconds=seconds, scale=scale, bend=bend, roll=roll)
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
        push = (self._landed_push or self.direction) if direction is None else _unit(direction)
        self.spawn(look or stock.IMPACTS[role], point, point + push, seconds=0, scale=scale)
        self.hit(point, role=role, power=power, direction=push, hitstop=_HITSTOPS[role])

    async def _ride(self, anchor: Anchor, look: Look, scale: float) -> Vec:
        play, launched_from = self._play, anchor.position
        assert play.landing is not None
        if not play.landing.done and not anchor.removed:
            shot = self.spawn(look, anchor, scale=scale)
            self._room.schedule(play, None, play.time + MAX_STEERED_FLIGHT)
            await play.landing
            shot.stop()
        landing = play.landing.value if play.landing.done else None
        if landing is None:
            self.spawn(stock.fizzle, anchor.position, seconds=0, scale=scale)
            self.emit("fizzle")
            self.finish()
            await Signal()  # The play is over, so this never returns.
        assert landing is not None
        point, normal = landing
        self._landed_push = -normal if normal else (point - launched_from).unit(self.direction)
        return point

    # Records.

    def _announce_swing(self, limb: str, seconds: float, pivot: Vec, path: tuple[Point, ...]) -> None:
        play = self._play
        play.announce(Swing(play.handle, play.step_time, limb.strip().casefold(), seconds, pivot, path))

    def _hold(self, seconds: float) -> float:
        play = self._play
        play_time = play.time + _HITSTOP_LEAD
        time = play_time + play.clock.held  # After every earlier hold, even one at the same play time.
        if seconds := play.clock.hold(play_time, seconds):
            self._room.send(HOLD, HOLD.pack(time, play.number, seconds))
        return seconds

    def _encode(self, place: Place) -> tuple[int, Point]:
        """A place as a spawn carries it: an anchor's number, and an offset from that or from the play's origin."""
        if isinstance(place, (Anchor, Beside)):
            anchor, offset = (place, ORIGIN) if isinstance(place, Anchor) else (place.anchor, _near(*place.offset))
            if not anchor.removed:
                play = self._play
                play.use(anchor)
                anchor.introduce(play.clock.room_time(play.time))
                return anchor.number, offset
            place = self.where(place)
        return NO_ANCHOR, self._relative(place)

    def _relative(self, point: Point) -> Point:
        (x, y, z), origin = point, self._play.origin
        return _near(x - origin[0], y - origin[1], z - origin[2])


def _with_limb(look: Look, limb: str, site: str) -> Look:
    return limbs.with_limb(look, limb, site) if isinstance(look, Look) else look  # `spawn` says what is wrong.


def _near(x: float, y: float, z: float) -> Point:
    if not math.hypot(x, y, z) <= _MAX_OFFSET:
        raise RecipeError(f"a place must be finite and within {_MAX_OFFSET:g} m of its play, not {(x, y, z)} from it")
    return x, y, z


def _unit(direction: Point) -> Vec:
    if not math.hypot(*direction) < math.inf:
        raise RecipeError(f"a direction must be finite, not {tuple(direction)}")
    return (direction if type(direction) is Vec else Vec(*direction)).unit()
