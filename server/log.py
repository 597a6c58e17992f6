"""A room's command log: what has not been sent yet, and the live set of what has."""

from collections import defaultdict

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Layout
from emberwire.protocol.live import LiveSet
from emberwire.protocol.looks import LAYER, MAX_ROOM_LAYERS, PackedLook
from emberwire.protocol.messages import MAX_ROOM_MODEL_BYTES, Definitions, LookData
from emberwire.protocol.records import Commands

MAX_DEFINITIONS = 0xFFFF


class CommandLog:
    def __init__(self) -> None:
        self.live = LiveSet()
        self.pending: defaultdict[Layout, list[bytes]] = defaultdict(list)
        self._numbers: dict[str | bytes, int] = {}
        self._undeclared: Definitions = {}
        self._layers = self._model_bytes = 0

    def number(self, thing: str | PackedLook | bytes) -> int:
        """The number by which records refer to a name, a look or a model. Equal ones share it."""
        key = thing.layers if isinstance(thing, PackedLook) else thing  # Bytes keep their hash, and a tuple does not.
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

    def _define(self, thing: str | PackedLook | bytes) -> int:
        number = len(self._numbers)
        layers = len(thing.layers) // LAYER.size if isinstance(thing, PackedLook) else 0
        model_bytes = self._model_bytes + len(thing) * isinstance(thing, bytes)
        if model_bytes > MAX_ROOM_MODEL_BYTES:
            raise BadInput(f"the arenas that a room has ever had may come to {MAX_ROOM_MODEL_BYTES >> 20} MiB")
        if number >= MAX_DEFINITIONS or self._layers + layers > MAX_ROOM_LAYERS:
            raise BadInput(
                f"a room holds {MAX_ROOM_LAYERS} layers and {MAX_DEFINITIONS} looks and names; "
                "define looks once, and vary them with spawn's arguments"
            )
        self._undeclared[number] = (
            LookData(thing.header(self._layers), thing.layers) if isinstance(thing, PackedLook) else thing
        )
        self._layers, self._model_bytes = self._layers + layers, model_bytes
        return number
