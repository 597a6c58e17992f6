"""Keeps the GPU's copy of the room's arena current."""

import functools
import logging
from typing import Any, NamedTuple

from emberwire.protocol.arenas import checked_placement
from emberwire.protocol.checks import BadInput, Point
from emberwire.protocol.live import LiveSet
from emberwire.shaders.layouts import ARENA, ARENA_FIRST_VERTEX
from emberwire.shaders.pipelines import AS_ARENA

from .gltf import read_arena
from .gpu import Gpu
from .wardrobe import EVERY_ACTOR, Wardrobe

log = logging.getLogger(__name__)

FLOOR_GAP = 0.02  # Metres between an arena's lowest point and the built-in floor.
_KEPT_MODELS = 4  # So that a replay can be scrubbed across changes of arena.


class _Uploaded(NamedTuple):
    resources: dict[str, Any]
    vertex_count: int
    lowest: float


class Arena:
    def __init__(self, gpu: Gpu, resources: dict[str, Any]) -> None:
        self.shown: _Uploaded | None = None
        self._gpu = gpu
        self._resources = resources
        self._known: object = None
        # Keyed by the bytes, since a seek or a reconnection brings the same ones in a new live set.
        self._uploaded = functools.lru_cache(_KEPT_MODELS)(self._upload)

    def step(self, live: LiveSet, time: float, reference: Point) -> bool:
        """True if the resources to draw it from have changed."""
        record = live.arena_record(time)
        known = None if record is None else (live.identity, record.tobytes(), reference)
        if known == self._known:
            return False
        self._known, before = known, self.shown
        glb = None if record is None else live.definitions.get(int(record["model"]))
        self.shown = self._uploaded(glb) if glb and isinstance(glb, bytes) else None
        described = bytes(ARENA.size)
        if self.shown:
            try:
                described = _described(self.shown, record, reference)
                self._resources |= self.shown.resources
            except BadInput:  # No server sends such a place.
                self.shown = None
        self._gpu.device.queue.write_buffer(self._resources["arena"], 0, described)
        return self.shown is not before

    def _upload(self, glb: bytes) -> _Uploaded | None:
        try:
            model = read_arena(glb)
        except BadInput as error:
            log.warning("%s", error)
            return None
        made = Wardrobe({EVERY_ACTOR: model}).upload(self._gpu)
        resources = {AS_ARENA[name]: resource for name, resource in made.items()}
        return _Uploaded(resources, len(model.vertices), float(model.vertices["position"][:, 1].min()))


def _described(model: _Uploaded, record: Any, reference: Point) -> bytes:
    origin, scale = checked_placement(record["origin"].tolist(), float(record["scale"]))
    floor = min(origin[1] + model.lowest * scale - FLOOR_GAP, 0)
    place = (coordinate - near for coordinate, near in zip(origin, reference, strict=True))
    return ARENA.pack(model.vertex_count, 1, ARENA_FIRST_VERTEX, 0, *place, scale, floor - reference[1], True)
