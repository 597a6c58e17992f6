"""A room's world systems: at most one sky, ocean, crowd and swarm, and a bounded number of fields."""

from typing import TYPE_CHECKING

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.records import SYSTEM
from emberwire.protocol.systems import FIELD, OCEAN, SYSTEMS, System
from emberwire.protocol.systems.ocean import wave_height

from .recipe import Recipe
from .vec import Vec

if TYPE_CHECKING:
    from .play import Play

MAX_FIELDS = 16


class World:
    def __init__(self) -> None:
        self.pointers: set[object] = set()  # Viewers' fields, which do not count against the game's.
        self._shown: dict[System, tuple[Play, Vec, float]] = {}
        self._fields: list[Play] = []

    def playing(self, system: System) -> "Play | None":
        play = self._shown[system][0] if system in self._shown else None
        return None if play is None or play.over else play

    def extent(self, system: System) -> tuple[Vec, float]:
        """The place and scale of one that is playing."""
        return self._shown[system][1:]

    def check_space(self, recipe: Recipe) -> None:
        if recipe.dials and recipe.dials.system is FIELD:
            self._fields = [play for play in self._fields if not play.over]
            if len(self._fields) - len(self.pointers) >= MAX_FIELDS:
                raise BadInput(f"this room already has its limit of {MAX_FIELDS} fields; stop one first")

    def admit(self, play: "Play") -> None:
        if play.recipe.dials and play.recipe.dials.system is FIELD:
            self._fields.append(play)

    def show(self, play: "Play", place: Vec, scale: float, seed: int) -> None:
        """From the running step on, in place of any other of its kind."""
        system = play.recipe.dials and play.recipe.dials.system
        if system not in SYSTEMS:
            raise BadInput("only a recipe with the dials of a sky, ocean, crowd or swarm can be presented")
        assert system is not None
        if (before := self.playing(system)) and before is not play:
            before.finish("stopped", max(play.step_time, before.start))
        self._shown[system] = play, place, scale
        play.room.send(SYSTEM, SYSTEM.pack(play.step_time, play.number, SYSTEMS.index(system), seed, *place, scale))

    def height(self, play: "Play", x: float, z: float, time: float) -> float:
        if not (play.tuning and play.recipe.dials and play.recipe.dials.system is OCEAN):
            raise BadInput(f"only an ocean has a height, and this is a {play.recipe.name!r}")
        x, _, z = checks.point("a place on the ocean", (x, 0, z))
        amplitude, frequency = (play.tuning.value_at(dial, time) for dial in ("amplitude", "frequency"))
        level = self._shown[OCEAN][1].y if self.playing(OCEAN) is play else play.origin.y
        return level + wave_height(x, z, amplitude, frequency, play.tuning.area_at("speed", time))
