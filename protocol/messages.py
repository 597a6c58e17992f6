"""The viewer socket's messages, each a msgpack array that starts with its type. See docs/protocol.md."""

import functools
import reprlib
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import msgpack

from . import checks
from .checks import BadInput, EmberwireError
from .looks import LAYER, LOOK, MAX_LOOK_LAYERS, MAX_ROOM_LAYERS
from .quality import TIERS, Report, Tier
from .records import TABLES, Commands

VERSION = 1
DEFAULT_PORT = 8765
DEFAULT_ROOM = "main"
MAX_REPORT_FRAMES = 256
MAX_ROOM_MODEL_BYTES = 64 << 20
SPEEDS = 0.1, 8.0  # Of a replay.
SCRUBS = {
    **dict.fromkeys(("seek", "skip", "step"), (-1e12, 1e12)),
    **dict.fromkeys(("pause", "loop", "live"), (0, 1)),
    "marker": (-1, 1),
    "speed": SPEEDS,
}
NUDGES = ("burst", "shape", "palette", "more", "fewer")


class ProtocolError(EmberwireError):
    """The other end sent something that this version cannot read."""


class VersionError(ProtocolError):
    """The other end speaks another version, so trying again will not help."""


class LookData(NamedTuple):
    header: bytes
    layers: bytes


# Names, looks and models share one numbering, and travel once per connection.
Definitions = dict[int, str | LookData | bytes]


class Snapshot(NamedTuple):
    epoch: int
    sequence: int
    wall_ms: int
    interval_ms: int
    commands: Commands
    definitions: Definitions


class Batch(NamedTuple):
    sequence: int
    wall_ms: int
    commands: Commands


class Define(NamedTuple):
    definitions: Definitions


class Pin(NamedTuple):
    tier: str | None  # None hands the choice back to the server.


class Pointing(NamedTuple):
    """Where a viewer's pointer is in the room's swarm."""

    position: checks.Point | None  # None lifts it.
    held: bool


class Nudge(NamedTuple):
    what: str  # One of NUDGES.


class Scrub(NamedTuple):
    """Moves a viewer's own playhead."""

    what: str  # One of SCRUBS.
    value: float


Message = Snapshot | Batch | Define | Tier | Report | Pin | Pointing | Nudge | Scrub

_TYPES = (Snapshot, Batch, Define, Tier, Report, Pin, Pointing, Nudge, Scrub)
_TABLE_NUMBERS = {table: number for number, table in enumerate(TABLES)}
_MAX_COUNTER = 2**63


def encode(message: Message) -> bytes:
    body: list[Any] = list(message)
    if isinstance(message, (Snapshot, Batch)):
        numbered = {_TABLE_NUMBERS[table]: data for table, data in message.commands.items()}
        body[message._fields.index("commands")] = numbered
    if isinstance(message, (Snapshot, Define)):
        definitions = message.definitions.items()
        body[-1] = {number: _deflated(each) if isinstance(each, LookData) else each for number, each in definitions}
    if isinstance(message, Snapshot):
        body.insert(0, VERSION)
    packed: bytes = msgpack.packb([_TYPES.index(type(message)), *body])
    return packed


def decode(data: bytes | str) -> Message:
    try:
        kind, *body = msgpack.unpackb(data, strict_map_key=False)
        return _READERS[checks.whole("message type", kind, 0, len(_READERS) - 1)](*body)
    except (ValueError, TypeError, AttributeError, zlib.error) as error:
        raise ProtocolError(f"unreadable message: {str(error) or 'not msgpack'}") from error


def checked_scrub(what: Any, value: Any) -> Scrub:
    what = checks.one_of("scrub", what, SCRUBS)
    return Scrub(what, checks.number(what, value, *SCRUBS[what]))


@functools.lru_cache(4096)
def _deflated(look: LookData) -> tuple[bytes, bytes]:
    """Layers are mostly defaults, and shrink about tenfold."""
    return look.header, zlib.compress(look.layers)


def _snapshot(version: Any, *body: Any) -> Snapshot:
    if version != VERSION:
        raise VersionError(f"the server speaks protocol version {reprlib.repr(version)}, this viewer version {VERSION}")
    *counters, commands, definitions = body
    epoch, sequence, wall_ms, interval_ms = map(_counter, counters)
    return Snapshot(epoch, sequence, wall_ms, interval_ms, _commands(commands), _definitions(definitions))


def _batch(sequence: Any, wall_ms: Any, commands: Any) -> Batch:
    return Batch(_counter(sequence), _counter(wall_ms), _commands(commands))


def _counter(value: Any) -> int:
    return checks.whole("a counter", value, 0, _MAX_COUNTER)


def _commands(numbered: Any) -> Commands:
    commands = {}
    for number, data in numbered.items():
        table = TABLES[checks.whole("table number", number, 0, len(TABLES) - 1)]
        if not isinstance(data, bytes) or len(data) % table.size:
            raise BadInput(f"{table.name} records are {table.size} bytes each")
        commands[table] = data
    return commands


def _definitions(numbered: Any) -> Definitions:
    definitions: Definitions = {}
    layer_bytes = 0
    for number, each in numbered.items():
        if not isinstance(each, (str, bytes)):
            each = _look(*each)
            layer_bytes += len(each.layers)
            checks.whole("the number of layers", layer_bytes // LAYER.size, 0, MAX_ROOM_LAYERS)
        definitions[checks.whole("definition number", number, 0, 0xFFFF)] = each
    return definitions


def _look(header: Any, deflated: Any) -> LookData:
    (look,) = LOOK.read(header)
    count = checks.whole("layer count", look["layer_count"], 1, MAX_LOOK_LAYERS)
    checks.whole("first layer", look["first_layer"], 0, MAX_ROOM_LAYERS - count)
    layers = zlib.decompressobj().decompress(deflated, count * LAYER.size + 1)
    if len(layers) != count * LAYER.size:
        raise BadInput(f"a look says that it has {count} layers, but has not")
    return LookData(header, layers)


def _tier(name: Any, density: Any, resolution: Any, divisor: Any, lights: Any, *flags: Any) -> Tier:
    return Tier(
        checks.name("tier", name),
        checks.number("density", density, 0, 1),
        checks.number("resolution", resolution, 0.1, 1),
        checks.whole("soft divisor", divisor, 1, 8),
        checks.whole("lights", lights, 0, 1024),
        *(checks.flag("a tier's switch", flag) for flag in flags),
    )


def _report(budget_ms: Any, frames_ms: Any, load: Any, hidden: Any) -> Report:
    checks.whole("the number of frames", len(frames_ms), 0, MAX_REPORT_FRAMES)
    return Report(
        checks.number("frame budget", budget_ms, 1, 1000),
        tuple(checks.number("frame time", frame, 0, 1e9) for frame in frames_ms),
        checks.number("load", load, 0, 1e9),
        checks.flag("hidden", hidden),
    )


_READERS: tuple[Callable[..., Message], ...] = (
    _snapshot,
    _batch,
    lambda definitions: Define(_definitions(definitions)),
    _tier,
    _report,
    lambda tier: Pin(None if tier is None else checks.one_of("quality tier", tier, TIERS)),
    lambda at, held: Pointing(None if at is None else checks.point("a pointer", at), checks.flag("held", held)),
    lambda what: Nudge(checks.one_of("nudge", what, NUDGES)),
    checked_scrub,
)
