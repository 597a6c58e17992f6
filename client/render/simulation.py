"""The half of a frame that needs no camera: keeps the GPU's tables current and steps the particles."""

import math
from collections.abc import Mapping
from typing import Any

from emberwire.protocol.checks import Point
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet
from emberwire.protocol.looks import LAYER, LOOK, POOLS
from emberwire.protocol.messages import Definitions, LookData
from emberwire.protocol.quality import Tier
from emberwire.shaders.layouts import PERIOD, REFERENCE_GRID, STEP, Pools

from .passes import Turnout
from .tables import Tables
from .terrain import Terrain
from .wardrobe import Wardrobe
from .world import World


class Simulation:
    def __init__(self, queue: Any, buffers: Mapping[str, Any], pools: Pools) -> None:
        self.busy: frozenset[str] = frozenset()  # The pools that may have something to show.
        self.wardrobe = Wardrobe({})
        self.terrain = Terrain(queue, buffers)
        self.world = World(queue, buffers["world"])
        self._queue = queue
        self._buffers = buffers
        self._pools = pools
        self._parity = 0
        self._uploaded: Definitions = {}
        self.forget()

    def forget(self) -> None:
        """Make the next step simulate every particle from its birth."""
        self.tables = Tables(LiveSet(), 0, (0, 0, 0), self._pools)
        self.turnout = Turnout()

    def wear(self, wardrobe: Wardrobe) -> None:
        """The next step hands out its models. Until then none is drawn, since the actors' rows are stale."""
        self.wardrobe, self.turnout = wardrobe, self.turnout._replace(model_vertices=0)
        self.tables.expires = -math.inf

    def upload(
        self, live: LiveSet, time: float, near: Point, tier: Tier, strobe: float, speed: float, repeat: float
    ) -> None:
        """Ready the buffers for the step pass, which must run once if anything is `busy`."""
        x, y, z = (round(coordinate / REFERENCE_GRID) * REFERENCE_GRID for coordinate in near)
        if self.terrain.upload(live, time, (x, y, z)):
            self.forget()
        self.world.upload(live, time, (x, y, z))
        tables = self.tables
        covered = tables.cover(live, time, (x, y, z))
        rebuilt = not covered or live.revision != tables.revision
        if rebuilt:
            self._upload_looks(live.definitions)
            if not (covered and tables.extend(live, time)):
                tables = self.tables = Tables(live, time, (x, y, z), self._pools, tables)
                model_vertices, refused = self.wardrobe.dress(tables.actors, tables.actor_names)
                self.turnout, tables.dropped = Turnout(len(tables.actors), model_vertices), tables.dropped + refused
                self._write("actors", tables.actors)
            self._write("spawns", tables.spawns)
            self._write("keys", tables.keys.rows)
        self.busy = frozenset(pool for pool, until in zip(POOLS, tables.busy_until, strict=True) if time <= until)
        self._parity ^= bool(self.busy)
        tables.simulated_until = time
        step = time - tables.base, len(tables.spawns), self._parity, rebuilt, tier.density, tier.garnish, tier.lights
        stage = len(tables.actors), time % PERIOD, strobe, live.rate_at(time) * speed > 1, repeat
        self._queue.write_buffer(self._buffers["tick"], 0, STEP.pack(*step, *stage))

    def _write(self, buffer: str, rows: Rows) -> None:
        if len(rows):
            self._queue.write_buffer(self._buffers[buffer], 0, rows.view("u1"))

    def _upload_looks(self, definitions: Definitions) -> None:
        if definitions is self._uploaded:
            return
        for number, look in definitions.items():
            if isinstance(look, LookData) and self._uploaded.get(number) is not look:
                offset = int(LOOK.read(look.header)["first_layer"][0]) * LAYER.size
                self._queue.write_buffer(self._buffers["layers"], offset, look.layers)
        self._uploaded = definitions
