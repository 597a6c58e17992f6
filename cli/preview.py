"""Stages one recipe between two actors, and frames it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from emberwire.client.render import Camera
from emberwire.protocol import checks
from emberwire.protocol.events import Hit
from emberwire.protocol.live import LiveSet, Moment
from emberwire.protocol.records import HORIZON, PLAY, RAMP, SPAWN
from emberwire.server import Catalogue, Places, Room

from .framing import framing

LONGEST = 20.0  # A recipe that has not ended by then is taken to be a lasting one.
_LASTING_PREVIEW = 4.0
_AFTERGLOW = 1.9
# A spell is seen from its target's end, where the payoff is. A cut is seen from behind, inside its arc.
_SPELL_YAW, _MELEE_YAW = 18, -24
_MELEE_REACH = 3.0
_FACING_CAMERA = -0.7
_BYSTANDERS = (1.9, 0, -2.6), (3.6, 0, 0.9), (-3.4, 0, -3.0)  # From the target, for a recipe that takes more.
_PEAK = 0.09  # After the last hit.


class Preview:
    """The play runs in a room of its own, on time that the caller supplies."""

    def __init__(self, catalogue: Catalogue, name: str, element: str | None, **options: Any) -> None:
        self._catalogue, self._element, self._options = catalogue, element, options
        self._recipe = checks.lookup("recipe", name, catalogue.recipes)
        melee, is_close = self._recipe.staging.melee, 0 < self._recipe.reach <= _MELEE_REACH
        self._is_melee = is_close and self._recipe.kind == "move" if melee is None else melee
        room = self._start()
        # A dry run tells how long it is and how much space it takes.
        room.advance(LONGEST)
        live = LiveSet()
        live.apply(room.drain())
        end = self.play.end
        if end and end.reason == "error":
            raise checks.EmberwireError(f"recipe {name!r} failed")
        hits = [event for event in self.play.history if isinstance(event, Hit)]
        self.hit_times = [hit.time for hit in hits]
        self.duration = end.time + _AFTERGLOW if end else _LASTING_PREVIEW
        usual_moment = self.hit_times[-1] + _PEAK if hits and end else self.duration / 2
        self.moment = usual_moment if self._recipe.staging.moment is None else self._recipe.staging.moment
        spawns, origin = live[SPAWN], live[PLAY]["origin"][0]
        fixed = [spawns[end][spawns[f"{end}_anchor"] == 0] + origin for end in ("source", "target")]
        # An area on the floor reaches as far toward the camera as it does ahead.
        on_floor = (spawns["source_anchor"] == 0) & (spawns["source"][:, 1] == -origin[1])
        areas = spawns[on_floor]
        nearest = areas["source"] + origin + (areas["target"] - areas["source"])[:, ::-1] * 0.45
        self._bodies = np.array([anchor.position for anchor in room.anchors.values()])
        self._points = np.concatenate([*fixed, nearest, self._bodies])
        # When what lasts has stopped changing, and the last particle from before then has gone.
        changes = np.concatenate([spawns["time"], live[RAMP]["time"] + live[RAMP]["duration"]])
        self.settled = None if end else float(changes.max(initial=0)) + HORIZON
        self.loops = not end and self._recipe.kind in ("loop", "status") and self._recipe.staging.loops
        self._is_friendly = bool(hits) and not any(hit.power for hit in hits) and "foe" in room.anchors
        self._rewind()

    def live_at(self, time: float) -> LiveSet:
        """Times must not go backward."""
        self._room.advance(time)
        self._room.drain()
        self._room.tidy()
        return self._room.live

    def moments(self, times: Iterable[float], *, last_pass: bool = False) -> Iterator[Moment]:
        self._rewind()
        return (Moment(self.live_at(time), time, time) for time in times)

    def camera(self, aspect: float, times: Sequence[float] = ()) -> Camera:
        """As close as it can be with every place that the recipe uses in view, and some room to spare."""
        if self._recipe.staging.camera:
            return Camera(*self._recipe.staging.camera)
        scale = self._options.get("scale", 1.0)
        staging = self._recipe.staging
        aside = 0.85 * staging.beyond if staging.aside is None else staging.aside
        reach = np.array([(-staging.behind, 0, 0), (staging.beyond, 0, 0), (0, 0, aside)]) * scale
        floor = self._points * (1, 0, 1)
        tops = self._bodies * (1, 0, 1) + (0, staging.height * scale, 0)
        spread = (np.concatenate([self._points, floor])[:, None] + reach).reshape(-1, 3)
        points = np.concatenate([spread, tops, self._points + np.array((0, 0.7 * staging.beyond * scale, 0))])
        usual_yaw = _MELEE_YAW if self._is_melee else _SPELL_YAW
        return framing(points, usual_yaw if staging.yaw is None else staging.yaw, staging.pitch, aspect)

    def _rewind(self) -> None:
        self._room = self._start()
        if self._is_friendly:
            self._room.anchor("foe", actor="knight")  # A move that does no harm is meant for an ally.

    def _start(self) -> Room:
        room, recipe = Room(catalogue=self._catalogue, scatter=0), self._recipe
        actor = "none" if not recipe.staging.actors else "knight" if self._is_melee else "mage"
        caster = foe = room.anchor("caster", (0, 1, 0), actor=actor)
        if recipe.reach and recipe.kind == "move":
            foe = room.anchor("foe", (recipe.reach, 1, 0), facing=math.pi, actor="brute")
        elif recipe.staging.actors:
            room.anchor("caster", facing=_FACING_CAMERA, actor="knight")
        options = dict(self._options)
        for name, setting in recipe.staging.setting:
            room.play(name, **setting)
        if recipe.kind == "world":
            self.play = room.play(recipe.name, self._element, target=recipe.staging.at, **options)
            return room
        for name, param in recipe.params.items():
            if isinstance(param, Places) and name not in options.get("params", ()):
                bystanders = [
                    room.anchor(f"foe{number}", foe.position + offset, facing=math.pi, actor="brute")
                    for number, offset in enumerate(_BYSTANDERS[: param.limit], 2)
                ]
                options["params"] = {name: bystanders, **options.get("params", {})}
        self.play = room.play(recipe.name, self._element, source=caster, target=foe, **options)
        return room
