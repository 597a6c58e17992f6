"""Named points that the game moves and effects follow."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.records import ACTORS, BODY, HORIZON, KEY, MAX_BACKDATE, REST

from .vec import Vec

if TYPE_CHECKING:
    from .play import Play
    from .room import Room

MAX_LEAD = 2.0
_FIELD_INTERVAL = 0.06
_DEPARTURE = 1 / 30  # How long an anchor takes to reach its first position after a rest.


class _Key(NamedTuple):
    time: float
    position: Vec
    facing: float


class Anchor:
    """Made by `Room.anchor`. `position` is the middle of the body; `facing` turns +X about +Y."""

    def __init__(self, room: "Room", name: str, number: int, position: Vec, time: float) -> None:
        self.name = name
        self.number = number
        self.position = position
        self.facing = 0.0
        self.radius = 0.4
        self.height = 1.8
        self.actor: str | None = None
        self.tracked = False
        self.removed = False
        self.plays: dict[Play, None] = {}  # Those that name it, in order.
        self.needed_until = -math.inf  # Effects of finished plays may still be riding it.
        self._room = room
        self._moved_at = time
        self._streamed_at = -math.inf
        self._jumped = False
        self._sent: _Key | None = None

    def __repr__(self) -> str:
        return f"<Anchor {self.name!r} at {tuple(self.position)}>"

    def move(
        self, position: Any, *, facing: float | None = None, at: float | None = None, teleport: bool = False
    ) -> None:
        """Viewers glide from one position to the next, unless `teleport` says to jump."""
        if self.removed:
            raise BadInput(f"anchor {self.name!r} has been removed")
        self._room.anchor(self.name, position, facing=facing, at=at, teleport=teleport)

    def remove(self) -> None:
        """Take the anchor away, as `Room.remove_anchor` does."""
        if not self.removed:
            self._room.remove_anchor(self.name)

    # What the room and its plays call.

    def place(self, position: Vec, facing: float, time: float, teleport: bool) -> None:
        if position == self.position and facing == self.facing:
            return
        self.position, self.facing, self._moved_at = position, facing, time
        self._jumped |= teleport
        if self.actor or self.tracked or self.plays or time < self.needed_until:
            self._room.stream_anchor(self)
        else:
            self._jumped = True  # Viewers have lost track of it, so they must not glide.

    def dress(self, traits: dict[str, Any], time: float) -> None:
        """Apply what `check_traits` returned, and tell viewers if it concerns them."""
        if all(getattr(self, trait) == value for trait, value in traits.items()):
            return
        was_public = self.actor or self.tracked
        vars(self).update(traits)
        public = bool(self.actor or self.tracked) and not self.removed
        if public or was_public:
            actor = ACTORS.index(self.actor or "none")
            body = BODY.pack(time, self.number, public, actor, self.radius, self.height, self.name.encode())
            self._room.send(BODY, body)
            self.introduce(time)

    def introduce(self, time: float) -> None:
        """Make sure that viewers know where the anchor is from `time` on."""
        forgotten_before = time - HORIZON
        if self._sent and (self._jumped or self._sent.time < forgotten_before):
            self.stream()  # Left to the end of the tick, a further move would put the jump after `time`.
        if not self._sent or self._sent.time < forgotten_before:
            self._jumped = False
            # As early as it may be, since a backdated move cannot come before it.
            self._send_key(min(max(self._moved_at, time - MAX_BACKDATE), time), self.position, self.facing)

    def stream_if_due(self, wall: float) -> bool:
        """One that only carries fields is sent half as often, since nothing sharp rides it."""
        unseen = self.plays and not (self.actor or self.tracked) and all(play.tuning for play in self.plays)
        if unseen and wall < self._streamed_at + _FIELD_INTERVAL:
            return False
        self._streamed_at = wall
        self.stream()
        return True

    def stream(self) -> None:
        """Send the newest position, after a key that holds the old one if it jumped or was at rest."""
        sent, jumped, self._jumped = self._sent, self._jumped, False
        if sent:
            if sent.position == self.position and sent.facing == self.facing:
                return
            rate = self._room.rate  # Games move anchors by the wall clock, however fast the room runs.
            if jumped:
                self._send_key(self._moved_at, sent.position, sent.facing)
            elif self._moved_at - sent.time > REST * rate:
                self._send_key(self._moved_at - _DEPARTURE * rate, sent.position, sent.facing)
        self._send_key(self._moved_at, self.position, self.facing)

    def _send_key(self, time: float, position: Vec, facing: float) -> None:
        time = max(time, self._sent.time) if self._sent else time
        self._sent = _Key(time, position, facing)
        self._room.send(KEY, KEY.pack(time, self.number, *position, math.remainder(facing, math.tau)))


def check_traits(radius: object, height: object, actor: object, tracked: object) -> dict[str, Any]:
    """The traits that were given, checked."""
    traits: dict[str, Any] = {}
    if radius is not None:
        traits["radius"] = checks.number("radius", radius, 0.01, 100)
    if height is not None:
        traits["height"] = checks.number("height", height, 0.01, 100)
    if actor is not None:
        kind = checks.one_of("actor", actor, ACTORS)
        traits["actor"] = None if kind == "none" else kind
    if tracked is not None:
        traits["tracked"] = checks.flag("tracked", tracked)
    return traits
