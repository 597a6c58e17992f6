"""A room's command log: what has not been sent yet, and the live set of what has."""

from collections import defaultdict

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Layout
from emberwire.protocol.live import LiveSet
from emberwire.protocol.looks import LAYER, MAX_ROOM_LAYERS, PackedLook
from emberwire.protocol.messages import Definitions, LookData
from emberwire.protocol.records import Commands

MAX_DEFINITIONS = 0xFFFF


class CommandLog:
    def __init__(self) -> None:
        self.live = LiveSet()
        self.pending: defaultdict[Layout, list[bytes]] = defaultdict(list)
        self._numbers: dict[str | bytes, int] = {}
        self._undeclared: Definitions = {}
        self._layers = 0

    def number(self, thing: str | PackedLook) -> int:
        """The number by which records refer to a name or a look. Equal looks share one."""
        key = thing if isinstance(thing, str) else thing.layers  # Bytes keep their hash; a tuple works it out anew.
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = self._define(thing)
        return number

    def drain(self) -> Commands:
        """Move the pending records into the live set, and return them."""
        commands = {table: b"".join(records) for table, records in self.pending.items()}
        self.pending.clear()
        self.live.define(self._undeclared)
        self._undeclared = {}
        self.live.apply(commands)
        return commands

    def _define(self, thing: str | PackedLook) -> int:
        number = len(self._numbers)
        layers = 0 if isinstance(thing, str) else len(thing.layers) // LAYER.size
        if number >= MAX_DEFINITIONS or self._layers + layers > MAX_ROOM_LAYERS:
            raise BadInput(
                f"a room holds {MAX_ROOM_LAYERS} layers and {MAX_DEFINITIONS} looks and names; "
                "define looks once, and vary them with spawn's arguments"
            )
        self._undeclared[number] = (
            thing if isinstance(thing, str) else LookData(thing.header(self._layers), thing.layers)
        )
        self._layers += layers
        return number
