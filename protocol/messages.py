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
NUDGES = ("burst", "shape", "palette", "more", "fewer")


class ProtocolError(EmberwireError):
    """The other end sent something that this version cannot read."""


class VersionError(ProtocolError):
    """The other end speaks another version, so trying again will not help."""


class LookData(NamedTuple):
    header: bytes
    layers: bytes


# Looks and names share one numbering, and travel once per connection.
Definitions = dict[int, str | LookData]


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


Message = Snapshot | Batch | Define | Tier | Report | Pin | Pointing | Nudge

_TYPES = (Snapshot, Batch, Define, Tier, Report, Pin, Pointing, Nudge)
_TABLE_NUMBERS = {table: number for number, table in enumerate(TABLES)}
_MAX_COUNTER = 2**63


def encode(message: Message) -> bytes:
    body: list[Any] = list(message)
    if isinstance(message, (Snapshot, Batch)):
        numbered = {_TABLE_NUMBERS[table]: data for table, data in message.commands.items()}
        body[message._fields.index("commands")] = numbered
    if isinstance(message, (Snapshot, Define)):
        body[-1] = {number: _deflated(each) for number, each in message.definitions.items()}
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


@functools.lru_cache(4096)
def _deflated(definition: str | LookData) -> str | tuple[bytes, bytes]:
    """Layers are mostly defaults, and shrink about tenfold."""
    return definition if isinstance(definition, str) else (definition.header, zlib.compress(definition.layers))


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
    return {
        checks.whole("definition number", number, 0, 0xFFFF): each if isinstance(each, str) else _look(*each)
        for number, each in numbered.items()
    }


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
)
